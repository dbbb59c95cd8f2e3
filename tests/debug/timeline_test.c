/* Whatever way leads to a step, the machine there is the same. */
#include "base/file.h"
#include "debug/debugger.h"
#include "machine/snapshot.h"
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/scene.h"
#include "support/test.h"

enum {
    VISITS = 40,
    FRAME_MS = 16,
};

typedef struct Visit {
    uint64_t step;
    uint64_t digest;
} Visit;

typedef struct Subject {
    AgeGame *game;
    AgeInputFile input;
    AgeSession *session;
    AgeMachine *machine;
    AgeSources sources;
    AgeDebugger *debugger;
    Dice dice;
    Visit *visit;    /* the last */
    int frames_left; /* until the user interrupts */
    int lines_printed;
} Subject;

static uint64_t digest_of(AgeMachine *machine)
{
    AgeState snapshot = age_snapshot_capture(machine);
    uint64_t digest = age_hash(age_buffer_bytes(&snapshot.bytes));
    AGE_EACH (block, &snapshot.blocks)
        digest = digest * 31 + age_hash((AgeBytes){(*block)->data, (*block)->size});
    age_state_free(&snapshot);
    return digest;
}

static void count_line(void *subject, const char *line)
{
    (void)line;
    ((Subject *)subject)->lines_printed++;
}

/* A player who clicks about, also in the middle of a millisecond in which the debugger has paused. */
static AgeSessionStatus play_frame(AgePlayer *context, AgeError *error)
{
    static const AgeAction moves[] = {{AGE_ACTION_MOVE, .x = 260, .y = 352},
                                      {AGE_ACTION_MOVE, .x = 400, .y = 212},
                                      {AGE_ACTION_MOVE, .x = 400, .y = 300}};
    Subject *subject = (Subject *)context;
    AgeMachine *machine = subject->machine;
    const AgeAction actions[] = {moves[dice_roll(&subject->dice, AGE_COUNT_OF(moves))],
                                 {AGE_ACTION_PRESS, AGE_MOUSE_LEFT},
                                 {AGE_ACTION_RELEASE, AGE_MOUSE_LEFT}};
    uint32_t choice = dice_roll(&subject->dice, 4 * AGE_COUNT_OF(actions));
    if (choice < AGE_COUNT_OF(actions))
        assert_succeeds(age_session_act(subject->session, &actions[choice], error), *error);
    if (subject->visit)
        subject->visit->digest = digest_of(machine); /* what is done during a pause belongs to that step */
    subject->visit = NULL;
    age_session_run(subject->session, machine->engine->clock.now + FRAME_MS, error);
    return --subject->frames_left == 0 ? AGE_SESSION_QUIT : AGE_SESSION_RUNNING;
}

static void refresh_nothing(AgePlayer *context)
{
    (void)context;
}

/* With no input file it is played live. */
static void open_demo(Subject *subject, const char *input)
{
    AgeError error;
    char *path = age_format("%s/demo/play/%s", test_source_dir(), input ? input : "");
    *subject = (Subject){age_game_open(test_demo_dir(), NULL, &error), .dice = dice_new()};
    assert_succeeds(subject->game && (!input || age_input_file_read(path, &subject->input, &error)), error);
    free(path);
    subject->sources.game = subject->game;
    AgeMachineOptions options = {.engine.random_seed = 1};
    subject->session = age_session_new(subject->game, &options, &error);
    subject->machine = age_session_machine(subject->session);
    age_session_start(subject->session, 0, &(AgeRunOptions){input ? &subject->input : NULL, .live = !input});
    AgeDebuggee debuggee = {subject->session,
                            &subject->sources,
                            {input ? NULL : (AgePlayer *)subject, play_frame, refresh_nothing}};
    subject->debugger = age_debugger_new(&debuggee, (AgeDebugClient){{subject, count_line}});
}

static void close_demo(Subject *subject)
{
    age_debugger_free(subject->debugger);
    age_sources_free(&subject->sources);
    age_session_free(subject->session);
    age_input_file_free(&subject->input);
    age_game_free(subject->game);
}

static void stroll(Subject *subject, uint32_t longest_stride, Visit visits[VISITS])
{
    const AgeVm *vm = &subject->debugger->engine->vm;
    for (Visit *visit = visits; visit < visits + VISITS; visit++) {
        visit->step = vm->steps + 1 + dice_roll(&subject->dice, longest_stride);
        assert_int_equal(age_debugger_go_to(subject->debugger, visit->step).reason, AGE_STOP_ARRIVED);
        assert_int_equal(vm->steps, visit->step);
        visit->digest = digest_of(subject->machine);
        subject->visit = visit;
    }
}

static void revisit(Subject *subject, const Visit visits[VISITS])
{
    AgeTimeline *timeline = subject->debugger->timeline;
    uint64_t present = digest_of(subject->machine);
    int lines_printed = subject->lines_printed;
    assert_true(lines_printed > 0);
    for (int round = 0; round < VISITS; round++) {
        const Visit *visit = &visits[dice_roll(&subject->dice, VISITS - 1)];
        age_timeline_seek(timeline, visit->step + 1);
        age_debugger_move(subject->debugger, (AgeMotion){AGE_STEP_INTO, .backward = true});
        assert_int_equal(subject->debugger->engine->vm.steps, visit->step);
        assert_int_equal(digest_of(subject->machine), visit->digest);
    }
    age_timeline_seek(timeline, 0);
    while (age_timeline_is_in_past(timeline))
        assert_int_equal(age_timeline_advance(timeline, AGE_PRESENT, &(AgeError){0}), AGE_SESSION_RUNNING);
    assert_int_equal(digest_of(subject->machine), present);
    assert_int_equal(subject->lines_printed, lines_printed);
}

TEST(the_past_of_an_input_file_is_as_it_was)
{
    Subject subject;
    Visit visits[VISITS];
    open_demo(&subject, "ending-dawn.txt");
    stroll(&subject, 1000, visits);
    revisit(&subject, visits);
    close_demo(&subject);
}

TEST(the_past_of_live_play_is_as_it_was)
{
    Subject subject;
    Visit visits[VISITS];
    open_demo(&subject, NULL);
    stroll(&subject, 1000, visits);
    subject.frames_left = 100;
    assert_int_equal(age_debugger_move(subject.debugger, (AgeMotion){0}).reason, AGE_STOP_CLOSED);
    revisit(&subject, visits);

    /* Playing on from the past, with other luck. */
    age_timeline_seek(subject.debugger->timeline, visits[VISITS / 4].step);
    age_timeline_branch(subject.debugger->timeline);
    stroll(&subject, 1000, visits);
    revisit(&subject, visits);
    close_demo(&subject);
}

TEST(stopping_at_every_instruction_does_not_change_the_run)
{
    Subject unbroken, stepped;
    open_demo(&unbroken, "ending-dawn.txt");
    open_demo(&stepped, "ending-dawn.txt");
    assert_int_equal(age_debugger_move(unbroken.debugger, (AgeMotion){0}).reason, AGE_STOP_HALTED);
    while (age_debugger_move(stepped.debugger, (AgeMotion){AGE_STEP_INTO}).reason == AGE_STOP_ARRIVED)
        continue;
    assert_int_equal(digest_of(stepped.machine), digest_of(unbroken.machine));
    assert_int_equal(stepped.lines_printed, unbroken.lines_printed);
    close_demo(&unbroken);
    close_demo(&stepped);
}

TEST(a_long_run_stays_within_its_budget_and_within_reach)
{
    enum {
        BUDGET = 1 << 20,
        ROUND = 5, /* steps */
        ROUNDS = 2000000,
    };
    Scene *scene = scene_new("        mov g[0x10000], 7\n"
                             "again:  add g[0], g[0], 1\n"
                             "        and l[0], g[0], 0x3fff\n"
                             "        lookup-array lp[0], g[1], l[0]\n"
                             "        add lp[0], lp[0], 1\n"
                             "        jmp again\n");
    age_session_unobserve(scene->session, &scene->trace);
    AgeSources sources = {scene->game};
    AgeDebugger *debugger = age_debugger_new(
        &(AgeDebuggee){scene->session, &sources, .checkpoint_budget = BUDGET}, (AgeDebugClient){0});
    const AgeCheckpoints *checkpoints = age_timeline_checkpoints(debugger->timeline);
    static const int32_t rounds[] = {ROUNDS, ROUNDS - 1, 1, ROUNDS / 3};
    for (size_t i = 0; i < AGE_COUNT_OF(rounds); i++) {
        age_debugger_go_to(debugger, 1 + (uint64_t)rounds[i] * ROUND);
        assert_int_equal(scene_global(scene, 0), rounds[i]);
        assert_in_range(checkpoints->memory, BUDGET / 2, BUDGET);
        assert_true(debugger->engine->vm.steps -
                        age_checkpoints_find(checkpoints, debugger->engine->vm.steps)->steps <=
                    AGE_CHECKPOINT_SPACING);
    }
    AgeBuffer answer = {0};
    AgeVm *vm = &debugger->engine->vm;
    age_debugger_explain_cells(debugger, (AgeCells){age_ref_to(vm->globals, 0x10000), 1}, &answer);
    assert_contains(age_buffer_text(&answer), "g[0x10000]: 0 -> 7 at step 0");
    assert_int_equal(scene_global(scene, 0), ROUNDS / 3);
    age_buffer_free(&answer);
    age_debugger_free(debugger);
    age_sources_free(&sources);
    scene_free(scene);
}

/* Answers any dialog, and moves the pointer without end. */
static AgeSessionStatus fidget(AgePlayer *context, AgeError *error)
{
    AgeSession *session = (AgeSession *)context;
    if (age_session_view(session).awaits_answer) {
        age_session_act(session, &(AgeAction){AGE_ACTION_TYPE, .text = "星"}, error);
        age_session_act(session, &(AgeAction){AGE_ACTION_ANSWER, .value = true}, error);
    }
    for (int i = 0; i < AGE_MAX_JOURNAL_ENTRIES / 16; i++)
        age_session_act(
            session, &(AgeAction){AGE_ACTION_MOVE, .x = age_session_now(session) / 100, .y = i % 100}, error);
    age_session_run(session, age_session_now(session) + 1000, error);
    return AGE_SESSION_RUNNING;
}

TEST(answers_are_replayed_and_a_full_journal_forgets_its_oldest_part)
{
    Scene *scene = scene_new("        edit-fullwidth-string-dialog gs[0], gs[1]\n"
                             "again:  sleep 1000\n"
                             "        get-cursor-virtual g[0], g[1]\n"
                             "        jmp again\n");
    AgeSources sources = {scene->game};
    age_session_set_play(scene->session, &(AgeRunOptions){.live = true});
    AgeDebuggee debuggee = {scene->session, &sources, {(AgePlayer *)scene->session, fidget, refresh_nothing}};
    AgeDebugger *debugger = age_debugger_new(&debuggee, (AgeDebugClient){0});
    static const uint64_t steps[] = {10, 60};
    for (size_t i = 0; i < AGE_COUNT_OF(steps); i++) {
        age_debugger_go_to(debugger, steps[i]);
        uint64_t present = digest_of(scene->machine);
        assert_int_equal(debugger->engine->vm.globals[AGE_BANK_STRING].strings[0].length, 2);
        assert_int_equal(age_debugger_move(debugger, (AgeMotion){.backward = true}).reason,
                         AGE_STOP_BEGINNING);
        assert_in_range(debugger->engine->vm.steps, i, i * steps[i] / 2);
        while (age_timeline_is_in_past(debugger->timeline))
            age_timeline_advance(debugger->timeline, AGE_PRESENT, &(AgeError){0});
        assert_int_equal(digest_of(scene->machine), present);
    }
    age_debugger_free(debugger);
    age_sources_free(&sources);
    scene_free(scene);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_past_of_an_input_file_is_as_it_was),
        cmocka_unit_test(the_past_of_live_play_is_as_it_was),
        cmocka_unit_test(stopping_at_every_instruction_does_not_change_the_run),
        cmocka_unit_test(answers_are_replayed_and_a_full_journal_forgets_its_oldest_part),
        cmocka_unit_test(a_long_run_stays_within_its_budget_and_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
