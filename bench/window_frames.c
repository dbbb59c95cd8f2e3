/* window_frames GAME INPUT_FILE shows every frame of a run in the window, and never sleeps between two. It is
 * built for Linux and for Windows, so that under_wine.c can compare them. */
#include <stdio.h>

#include "player/player.h"

enum {
    FRAME_MS = 16
};

static void show_frames(AgeSession *session, AgePlayer *player, AgeError *error)
{
    for (AgeSessionStatus status = AGE_SESSION_RUNNING; status == AGE_SESSION_RUNNING;) {
        int16_t samples[2 * FRAME_MS * AGE_MAX_FRAMES_PER_MS];
        AgeTime from = age_session_now(session);
        status = age_session_run(session, from + FRAME_MS, error);
        age_session_mix(session, from, age_session_now(session), samples);
        age_player_refresh(player);
    }
}

int main(int count, char **words)
{
    AgeError error = {"usage: window_frames GAME INPUT_FILE"};
    AgeInputFile input = {0};
    AgeGame *game = count == 3 && age_input_file_read(words[2], &input, &error)
                        ? age_game_open(words[1], NULL, &error)
                        : NULL;
    AgeMachineOptions machine = {.pixels = true, .samples = true};
    AgeSession *session = game ? age_session_new(game, &machine, &error) : NULL;
    AgePlayerOptions window = {.app.render_scale = 1, .session = session, .mode = AGE_ATTACH_TRIAL};
    AgePlayer *player = session ? age_player_open(&window, &error) : NULL;
    if (player) {
        age_session_enable_rewind(session, AGE_DEFAULT_REWIND_BUDGET);
        age_session_start(session, AGE_ROOT_SCRIPT, &(AgeRunOptions){&input, .live = true});
        show_frames(session, player, &error);
        age_player_close(player);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    age_session_free(session);
    age_game_free(game);
    age_input_file_free(&input);
    return player ? 0 : 1;
}
