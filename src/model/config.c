#include "model/config.h"

AgeConfig age_config_from(const AgeGameInfo *info, const AgeRules *rules)
{
    int32_t auto_free = rules->reads_auto_free_textures ? age_game_info_number(info, "AUTOFREETEX", 0) : 0;
    return (AgeConfig){
        .draw_mode = age_game_info_number(info, "DRAWMODE", 0),
        .reload_frees_surfaces = auto_free & 1,
        .load_frees_surfaces = auto_free & 2,
        .two_global_sets = age_game_info_number(info, "ENABLEMEMFLIP", 0),

        .antialiased_fonts = age_game_info_number(info, "ENABLEANTIFONT", 1),
        .blank_extent_mode = age_game_info_number(info, "BLANKEXTENTMODE", 0),
        .ruby_shift_mode = age_game_info_number(info, "RUBYSHIFTMODE", 0),
        .cancel_skip_on_click = age_game_info_number(info, "CANCELMESSKIPONCLICK", 0),
        .skip_and_auto_coexist = age_game_info_number(info, "COEXISTMESSKIP", 0),
        .indicator_runs_on = age_game_info_number(info, "CONTROLDISIBLECURSOR", 0),

        .click_on_up = age_game_info_number(info, "CLICKONUP", 0),
        .wheel_up_action = age_game_info_number(info, "WHEELKEYUP", 3),
        .wheel_down_action = age_game_info_number(info, "WHEELKEYDOWN", 1),
        .hwheel_up_action = age_game_info_number(info, "HWHEELKEYUP", -1),
        .hwheel_down_action = age_game_info_number(info, "HWHEELKEYDOWN", -1),

        .movie_sound_category = age_game_info_number(info, "DEPENDMOVIESOUND", 1),
        .keep_music_volume = age_game_info_number(info, "KEEPMUSICVOLUME", 0),
        .transfer_music_volume = age_game_info_number(info, "TRANSFERMUSICVOLUME", 0),

        .save_version = age_game_info_number(info, "SAVEVERSION", rules->saves_floats ? 320 : 310),
        .no_save_dat = age_game_info_number(info, "NOSAVEDAT", 0),
    };
}
