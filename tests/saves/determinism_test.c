/* A snapshot holds everything that the future depends on: restored at any instruction of the demo, into a
 * machine that has been doing something else, it gives the trace, frames and samples of the unbroken run. */
#include "base/file.h"
#include "base/map.h"
#include "runtime/game.h"
#include "runtime/playback.h"
#include "runtime/screen.h"
#include "runtime/snapshot.h"
#include "runtime/sound.h"
#include "support/sandbox.h"
#include "support/test.h"

enum {
    POINTS = 12,
    SLICE_MS = 100,
    SLICES_COMPARED = 6, /* after each point */
};

typedef struct Run {
    AgeMachine *machine;
    AgePlayback playback;
    uint64_t trace; /* a digest of the events so far */
} Run;

typedef struct Point {
    AgeState snapshot;
    AgePlayback playback;
    uint64_t trace;
    uint64_t steps;
    uint64_t frames[SLICES_COMPARED];
    uint64_t samples[SLICES_COMPARED];
} Point;

static void digest_event(void *context, const AgeTraceEvent *event)
{
    Run *run = context;
    const uint64_t words[] = {run->trace, event->kind,  event->depth,
                              event->pc,  event->steps, run->machine ? run->machine->engine->clock.now : 0};
    run->trace = age_hash((AgeBytes){(const uint8_t *)words, sizeof words});
}

static void start(Run *run, AgeGame *game, const AgeInputFile *input, bool media)
{
    *run = (Run){.playback = {input}};
    AgeMachineOptions options = {.pixels = media, .samples = media, .sink = {run, digest_event, true}};
    AgeError error;
    run->machine = age_machine_new(game, &options, &error);
    assert_succeeds(run->machine, error);
    age_engine_start(run->machine->engine, 0, 0);
}

static AgePlaybackStatus play_until(Run *run, AgeTime limit)
{
    AgeError error;
    AgePlaybackStatus status = age_playback_run(&run->playback, run->machine, limit, &error);
    assert_succeeds(status != AGE_PLAYBACK_FAILED, error);
    return status;
}

static uint64_t digest_frame(AgeScreen *screen)
{
    const AgeImage *frame = age_screen_frame(screen);
    uint64_t digest = 0;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++)
        digest = digest * 31 + frame->pixels[i];
    return digest;
}

static void watch_and_listen(Run *run, uint64_t frames[SLICES_COMPARED], uint64_t samples[SLICES_COMPARED])
{
    const AgeClock *clock = &run->machine->engine->clock;
    for (int slice = 0; slice < SLICES_COMPARED; slice++) {
        AgeTime from = clock->now;
        play_until(run, from + SLICE_MS);
        size_t count = 2 * age_sound_frames(from, clock->now);
        int16_t *mix = age_alloc(count, sizeof *mix);
        age_sound_mix(run->machine->sound, from, clock->now, mix);
        samples[slice] = age_hash((AgeBytes){(const uint8_t *)mix, count * sizeof *mix});
        frames[slice] = slice % 3 == 0 ? digest_frame(run->machine->screen) : 0; /* frames are dear */
        free(mix);
    }
}

/* One point in each equal part of the run. */
static void record_points(Run *run, uint64_t total_steps, Point points[POINTS])
{
    AgeEngine *engine = run->machine->engine;
    for (uint64_t i = 0; i < POINTS; i++) {
        uint64_t part = total_steps / (POINTS + 1);
        uint64_t steps = i * part + age_hash((AgeBytes){(const uint8_t *)&i, sizeof i}) % part;
        age_engine_pause_at(engine, AGE_MAX(steps, engine->vm.steps + 1));
        assert_int_equal(play_until(run, AGE_TIME_NEVER), AGE_PLAYBACK_PAUSED);
        age_engine_pause_at(engine, UINT64_MAX);
        points[i] = (Point){age_snapshot_capture(run->machine), run->playback, run->trace, engine->vm.steps};
        watch_and_listen(run, points[i].frames, points[i].samples);
    }
    play_until(run, AGE_TIME_NEVER);
}

/* Plays on as far as the next point, or the end. */
static void check_point(Run *run, const Point *point, const Point *next, uint64_t final_trace)
{
    age_snapshot_restore(run->machine, &point->snapshot, AGE_RESTORE_EXACT);
    run->playback = point->playback;
    run->trace = point->trace;
    age_engine_pause_at(run->machine->engine, UINT64_MAX);
    Point seen;
    watch_and_listen(run, seen.frames, seen.samples);
    assert_memory_equal(seen.frames, point->frames, sizeof seen.frames);
    assert_memory_equal(seen.samples, point->samples, sizeof seen.samples);
    age_engine_pause_at(run->machine->engine, next ? next->steps : UINT64_MAX);
    play_until(run, AGE_TIME_NEVER);
    assert_int_equal(run->trace, next ? next->trace : final_trace);
}

static void check_input(AgeGame *game, const AgeInputFile *input)
{
    Run unbroken;
    start(&unbroken, game, input, false);
    play_until(&unbroken, AGE_TIME_NEVER);
    uint64_t total_steps = unbroken.machine->engine->vm.steps;
    age_machine_free(unbroken.machine);

    Run run;
    Point points[POINTS];
    start(&run, game, input, true);
    record_points(&run, total_steps, points);
    assert_int_equal(run.trace, unbroken.trace);
    age_machine_free(run.machine);

    start(&run, game, input, true);
    for (int turn = 0; turn < POINTS; turn++) {
        int i = turn * 7 % POINTS; /* each once, jumping both ways */
        check_point(&run, &points[i], i + 1 < POINTS ? &points[i + 1] : NULL, unbroken.trace);
    }
    for (int i = 0; i < POINTS; i++)
        age_state_free(&points[i].snapshot);
    age_machine_free(run.machine);
}

static void check_demo(const char *input_name)
{
    char *demo = age_path_join(test_build_dir(), "demo");
    char *path = age_format("%s/demo/play/%s", test_source_dir(), input_name);
    AgeError error;
    AgeGame *game = age_game_open(demo, NULL, &error);
    assert_succeeds(game, error);
    AgeInputFile input = {0};
    assert_succeeds(age_input_file_read(path, &input, &error), error);
    check_input(game, &input);
    age_input_file_free(&input);
    age_game_free(game);
    free(path);
    free(demo);
}

TEST(the_story_goes_on_the_same_from_any_snapshot)
{
    check_demo("ending-dawn.txt");
}

TEST(the_menus_go_on_the_same_from_any_snapshot)
{
    check_demo("tour.txt");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_story_goes_on_the_same_from_any_snapshot),
        sandbox_test(the_menus_go_on_the_same_from_any_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
