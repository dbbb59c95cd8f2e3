#include "model/settings.h"

AgeSettings age_settings_default(const AgeGameInfo *info)
{
    int32_t fixed_music_source = age_game_info_number(info, "NOSETMUSIC", 0);
    return (AgeSettings){
        .screen_mode = 1, /* the original starts in full screen */
        .force_screen = age_game_info_number(info, "FORCESCREEN", 0),
        .music = fixed_music_source ? (int32_t)((uint32_t)fixed_music_source - 1) : 0,
        .effects = 1,
        .voice = 1,
        .movie = 1,
        .volumes = {-1, -1, -1, -1, -1},
        .duck_music = 1,
        .duck_percent = 50,
        .message_speed = 5,
        .window_alpha = 8,
        .antialiasing = 1,
        .auto_times = {500, 2000},
    };
}

void age_settings_transfer(AgeSettings *settings, AgeStateStream *stream)
{
    age_state_raw(stream, settings, sizeof *settings);
}
