/* frame_times GAME INPUT_FILE [--narrow] plays a recording in the desktop's player, and prints the
 * milliseconds that each frame takes, and how many of them SDL takes to accept its pixels and sound. It is
 * the peer of browser_bench.ts, and does the same work: it steps the app by 16 ms, draws the frame if it has
 * changed, and hands that over. Showing the frame in the window is left out, as the browser's compositing is.
 * --narrow draws with vectors of 128 bits, which are all that a browser has. */
#include <stdio.h>

#include "app/app.h"
#include "bench.h"
#include "media/draw/kernels.h"
#include "player/display.h"
#include "player/speaker.h"

enum {
    FRAME_MS = 16
};

typedef struct Window {
    AgeDisplay display;
    AgeSpeaker speaker;
    int64_t now;
    double output_seconds;
} Window;

static bool is_narrow;

/* The linker sends the library's calls of age_fastest_kernels() to the second of these. */
const AgeKernels *fastest_kernels(void) __asm__("__real_age_fastest_kernels");
const AgeKernels *chosen_kernels(void) __asm__("__wrap_age_fastest_kernels");

const AgeKernels *chosen_kernels(void)
{
    return is_narrow ? age_kernels_at(1) : fastest_kernels();
}

static int64_t clock_ms(void *window)
{
    return ((Window *)window)->now;
}

static void play_sound(void *context, const int16_t *samples, size_t frames)
{
    Window *window = context;
    double began = bench_seconds();
    age_speaker_play(&window->speaker, samples, frames);
    window->output_seconds += bench_seconds() - began;
}

static void upload(void *context, const AgeBitmap *frame, AgeRect part)
{
    Window *window = context;
    double began = bench_seconds();
    window->display.mirror.copy(&window->display, frame, part);
    window->output_seconds += bench_seconds() - began;
}

static void time_frames(Window *window, AgeSession *session, AgeError *error)
{
    AgeApp *app = age_app_new(&(AgeAppOptions){0}, &(AgeAppHost){window, clock_ms, play_sound});
    age_app_attach(app, session, AGE_ATTACH_TRIAL);
    AgeMirror mirror = {window, upload};
    for (AgeSessionStatus status = AGE_SESSION_RUNNING; status == AGE_SESSION_RUNNING;) {
        window->now += FRAME_MS;
        window->output_seconds = 0;
        double began = bench_seconds();
        status = age_app_step(app, error);
        age_session_update_mirror(session, &mirror);
        printf("%.4f %.4f\n", 1000 * (bench_seconds() - began), 1000 * window->output_seconds);
        SDL_ClearQueuedAudio(window->speaker.device); /* a full queue would drop the next sound */
    }
    age_mirror_forget(&mirror);
    age_app_free(app);
}

static bool open_window(Window *window, AgeError *error)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    return age_display_connect(error) && age_speaker_open(&window->speaker, error) &&
           age_display_open(&window->display, "", (AgePoint){800, 600}, error);
}

int main(int count, char **words)
{
    AgeError error = {"usage: frame_times GAME INPUT_FILE [--narrow]"};
    is_narrow = count == 4 && strcmp(words[3], "--narrow") == 0;
    AgeInputFile input = {0};
    Window window = {0};
    AgeGame *game = count == 3 + is_narrow && age_input_file_read(words[2], &input, &error) &&
                            open_window(&window, &error)
                        ? age_game_open(words[1], NULL, &error)
                        : NULL;
    AgeMachineOptions options = {
        .engine = {.random_seed = input.header.random_seed, .date = input.header.date},
        .pixels = true,
        .samples = true,
    };
    AgeSession *session = game ? age_session_new(game, &options, &error) : NULL;
    if (session) {
        age_session_enable_rewind(session, AGE_DEFAULT_REWIND_BUDGET);
        age_session_start(session, AGE_ROOT_SCRIPT, &(AgeRunOptions){&input, .live = true});
        time_frames(&window, session, &error);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    age_session_free(session);
    age_game_free(game);
    age_input_file_free(&input);
    age_speaker_close(&window.speaker);
    age_display_close(&window.display);
    SDL_Quit();
    return session ? 0 : 1;
}
