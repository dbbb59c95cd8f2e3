/* The catalog settings that the engine acts on, with their defaults applied.
 * They never change during a run. */
#pragma once

#include "model/game_info.h"
#include "model/rules.h"

typedef struct AgeConfig {
    int32_t draw_mode;
    bool reload_frees_surfaces; /* AUTOFREETEX bit 0 */
    bool load_frees_surfaces;   /* AUTOFREETEX bit 1 */
    bool two_global_sets;       /* ENABLEMEMFLIP */

    bool antialiased_fonts; /* ENABLEANTIFONT */
    int32_t blank_extent_mode;
    int32_t ruby_shift_mode;
    int32_t cancel_skip_on_click; /* CANCELMESSKIPONCLICK */
    bool skip_and_auto_coexist;   /* COEXISTMESSKIP */
    bool indicator_runs_on;       /* CONTROLDISIBLECURSOR */

    bool click_on_up;
    int32_t wheel_up_action;
    int32_t wheel_down_action;
    int32_t hwheel_up_action; /* negative for none */
    int32_t hwheel_down_action;

    int32_t movie_sound_category; /* DEPENDMOVIESOUND */
    bool keep_music_volume;
    int32_t transfer_music_volume;

    int32_t save_version; /* 310 is version 3.10 */
    bool no_save_dat;
} AgeConfig;

AgeConfig age_config_from(const AgeGameInfo *info, const AgeRules *rules);
