/* The debugger in a game of the largest known size, with every one of its 7.5 million integers in use. The
 * peer is the least that going back would cost without shared pages: one memcpy of that bank. */
#include <stdio.h>

#include "bench.h"
#include "debug/debugger.h"
#include "large_game.h"

enum {
    STEPS = 30000000,
    STEPS_BACK = 200,
    ROUNDS = 3,
    TARGET_MS = 50,
};

/* Pages of text between bouts of computing, which write all over the bank. */
static const char source[] = "       define-adv-text-layout 1, 800, 170, 0, 430\n"
                             "       set-adv-text-object-range 1, 55000, 500\n"
                             "       mov g[1], 1\n"
                             "page:  add g[0], g[0], 1\n"
                             "       reset-adv-text-layout 1\n"
                             "       show-text 0, \"灯台の明かりが消えてから、もう三日になる。\"\n"
                             "       wait-for-input 1\n"
                             "       mul l[0], g[0], 7001\n"
                             "       mod l[0], l[0], 7400000\n"
                             "       add l[1], l[0], 2000\n"
                             "work:  lookup-array lp[0], g[2], l[0]\n"
                             "       add lp[0], lp[0], 1\n"
                             "       add l[0], l[0], 1\n"
                             "       lt l[2], l[0], l[1]\n"
                             "       jcc l[2], work, page\n";

typedef struct Subject {
    AgeSession *session;
    AgeSources sources;
    AgeDebugger *debugger;
} Subject;

/* There and back, so that it can be timed again. Forward is one instruction. */
static void step_back(void *context)
{
    Subject *subject = context;
    age_debugger_move(subject->debugger, (AgeMotion){AGE_STEP_INTO, .backward = true});
    age_debugger_move(subject->debugger, (AgeMotion){AGE_STEP_INTO});
}

/* The slowest of many places, which lie at all distances from their checkpoints. */
static double slowest_step_back(Subject *subject)
{
    double slowest = 0;
    for (uint64_t i = 0; i < STEPS_BACK; i++) {
        age_debugger_go_to(subject->debugger, STEPS - i * (AGE_CHECKPOINT_SPACING / STEPS_BACK * 3 + 1));
        double seconds = bench_best_of(ROUNDS, step_back, subject);
        slowest = AGE_MAX(slowest, seconds);
    }
    return slowest;
}

static double time_search(Subject *subject)
{
    AgeBuffer answer = {0};
    AgeVm *vm = &subject->debugger->engine->vm;
    AgeCells written_first = {age_ref_to(vm->globals, 1), 1};
    double start = bench_seconds();
    age_debugger_explain_cells(subject->debugger, written_first, &answer);
    age_buffer_free(&answer);
    return bench_seconds() - start;
}

static bool measure(Subject *subject)
{
    double peer = large_game_copy_time(subject->session);

    age_session_start(subject->session, 0, &(AgeRunOptions){0});
    subject->debugger =
        age_debugger_new(&(AgeDebuggee){subject->session, &subject->sources}, (AgeDebugClient){0});
    double start = bench_seconds();
    bool met = age_debugger_go_to(subject->debugger, STEPS).reason == AGE_STOP_ARRIVED;
    double running = bench_seconds() - start;

    double stepping = slowest_step_back(subject);
    bench_report((BenchResult){"slowest step back", stepping, "memcpy of the bank", peer});
    printf("a step back takes %.1f ms at most (target: %d ms)\n", stepping * 1000, TARGET_MS);
    bench_report((BenchResult){"who wrote it, 30 million steps ago", time_search(subject),
                               "running those steps", running});
    const AgeCheckpoints *checkpoints = age_timeline_checkpoints(subject->debugger->timeline);
    printf("%zu checkpoints hold %zu MB (limit: %d MB)\n", checkpoints->list.count, checkpoints->memory >> 20,
           AGE_CHECKPOINT_BUDGET >> 20);
    return met && stepping * 1000 < TARGET_MS && checkpoints->memory <= AGE_CHECKPOINT_BUDGET;
}

int main(void)
{
    AgeSession *session = large_game_new(source);
    Subject subject = {session, {age_session_game(session)}};
    bool met = measure(&subject);
    age_debugger_free(subject.debugger);
    age_sources_free(&subject.sources);
    large_game_free(session);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
