/* The player's options: the part of SYS4REG.INI that the engine acts on. */
#pragma once

#include "base/state_stream.h"
#include "model/game_info.h"

typedef enum AgeSoundCategory {
    AGE_SOUND_MASTER,
    AGE_SOUND_MUSIC,
    AGE_SOUND_EFFECTS,
    AGE_SOUND_VOICE,
    AGE_SOUND_MOVIE,
    AGE_SOUND_CATEGORIES,
} AgeSoundCategory;

/* Every field is a word, as scripts and the file see it. Scripts can store any value. */
typedef struct AgeSettings {
    int32_t screen_mode; /* 0 full screen, 1 a window */
    int32_t force_screen;

    int32_t music; /* on when 0 or more; switching subtracts or adds 3 */
    int32_t effects;
    int32_t voice;
    int32_t movie;
    int32_t volumes[AGE_SOUND_CATEGORIES]; /* 0..10000, or -1 for never set */
    int32_t duck_music;
    int32_t duck_percent;

    int32_t message_speed;
    int32_t message_fade;
    int32_t window_alpha;
    int32_t antialiasing;
    int32_t auto_times[2]; /* after a voice; with no voice */
    int32_t auto_pitches[2];
    int32_t auto_option;
    int32_t read_skip;
    int32_t advance_on_wheel;

    int32_t effect_skip_on_click;
} AgeSettings;

/* What a new profile starts with. */
AgeSettings age_settings_default(const AgeGameInfo *info);

void age_settings_transfer(AgeSettings *settings, AgeStateStream *stream);
