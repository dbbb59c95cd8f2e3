/* Snapshots in a game of the largest known size, with every one of its 7.5 million integers in use. The peer
 * is the least that a snapshot without sharing would cost: one memcpy of that bank. */
#include <stdio.h>

#include "bench.h"
#include "formats/assembler.h"
#include "runtime/game.h"
#include "runtime/rewind.h"
#include "runtime/snapshot.h"

enum {
    CELLS = 7500000,
    STRINGS = 130000,
    PAGES = 1000,
    MEMORY_TARGET = 256 << 20,
    STEPS_BACK = 100000, /* how far from a snapshot a debugger may have to run again */
    ROUNDS = 20,
};

/* Each page writes near and far in the bank, and shows two rows of glyph objects. */
static const char source[] = "       define-adv-text-layout 1, 800, 170, 0, 430\n"
                             "       set-adv-text-bounds 1, 720, 147\n"
                             "       set-adv-text-object-range 1, 55000, 500\n"
                             "       set-font-size 24\n"
                             "page:  add g[0], g[0], 1\n"
                             "       mul l[0], g[0], 7001\n"
                             "       lookup-array lp[0], g[0], l[0]\n"
                             "       mov lp[0], g[0]\n"
                             "       reset-adv-text-layout 1\n"
                             "       show-text 0, \"灯台の明かりが消えてから、もう三日になる。\"\n"
                             "       end-text-line 0\n"
                             "       show-text 0, \"今夜こそ、誰かが階段を上らなければならない。\"\n"
                             "       wait-for-input 1\n"
                             "       jcc g[1], none, page\n"
                             "spin:  add g[2], g[2], 1\n"
                             "       jmp spin\n";

typedef struct Subject {
    AgeMachine *machine;
    AgeRewind *rewind;
    AgeState snapshot;
    int32_t *copy;
} Subject;

static AgeMachine *new_machine(AgeGame *game, AgeError *error)
{
    AgeGameInfo *info = age_game_edit_info(game);
    info->banks_grow = false;
    info->bank_sizes[AGE_BANK_INT] = CELLS;
    info->bank_sizes[AGE_BANK_STRING] = STRINGS;
    AgeBuffer script = {0};
    bool assembled = age_assemble("bench.age", age_bytes_of_text(source),
                                  &(AgeAssemblerOptions){info->codepage}, &script, error);
    age_game_add(game, "BENCH.BIN", age_buffer_bytes(&script));
    age_buffer_free(&script);
    return assembled ? age_machine_new(game, &(AgeMachineOptions){.pixels = true}, error) : NULL;
}

static AgeBank *integers(const Subject *subject)
{
    return &subject->machine->engine->vm.globals[AGE_BANK_INT];
}

static AgeWait turn_page(AgeEngine *engine)
{
    age_text_pass_wait(engine);
    age_engine_wake(engine);
    return age_engine_run_until(engine, engine->clock.now + 2000);
}

static void copy_bank(void *context)
{
    Subject *subject = context;
    memcpy(subject->copy, integers(subject)->ints, CELLS * sizeof(int32_t));
}

static void rewind_page(void *context)
{
    Subject *subject = context;
    age_rewind_back(subject->rewind);
}

static void step_back(void *context)
{
    Subject *subject = context;
    AgeEngine *engine = subject->machine->engine;
    age_snapshot_restore(subject->machine, &subject->snapshot, AGE_RESTORE_EXACT);
    age_engine_pause_at(engine, engine->vm.steps + STEPS_BACK);
    age_engine_run_until(engine, AGE_TIME_NEVER);
}

/* The mean for a page. The first snapshot copies the bank, and is not counted. */
static double observe_pages(Subject *subject)
{
    double seconds = 0;
    for (int page = 0; page < PAGES; page++) {
        AgeWait wait = turn_page(subject->machine->engine);
        double start = bench_seconds();
        age_rewind_observe(subject->rewind, wait);
        seconds += page > 0 ? bench_seconds() - start : 0;
    }
    return seconds / (PAGES - 1);
}

static bool measure(Subject *subject)
{
    AgeBank *bank = integers(subject);
    for (uint32_t i = 2; i < CELLS; i++)
        bank->ints[i] = (int32_t)i;
    age_bank_touch_range(bank, 0, CELLS);
    double peer = bench_best_of(ROUNDS, copy_bank, subject);
    const char *peer_name = "memcpy of the bank";

    age_engine_start(subject->machine->engine, 0, 0);
    bool met =
        bench_report((BenchResult){"snapshot of a page", observe_pages(subject), peer_name, peer, 0.25});
    size_t pages = age_rewind_page_count(subject->rewind);
    size_t memory = age_rewind_memory(subject->rewind);
    printf("%zu pages of rewind hold %zu MB (target: %d pages in %d MB)\n", pages, memory >> 20, PAGES,
           MEMORY_TARGET >> 20);
    met &= pages == PAGES && memory <= MEMORY_TARGET;
    met &= bench_report(
        (BenchResult){"rewind a page", bench_best_of(ROUNDS, rewind_page, subject), peer_name, peer, 1});

    bank->ints[1] = true;
    age_bank_touch(bank, 1);
    turn_page(subject->machine->engine);
    subject->snapshot = age_snapshot_capture(subject->machine);
    double stepping = bench_best_of(ROUNDS, step_back, subject);
    return bench_report((BenchResult){"step back over 100,000 steps", stepping, peer_name, peer, 10}) && met;
}

int main(void)
{
    AgeError error;
    AgeGame *game = age_game_new_bare(AGE_DEFAULT_REVISION, NULL, &error);
    Subject subject = {game ? new_machine(game, &error) : NULL};
    if (!subject.machine) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    subject.rewind = age_rewind_new(subject.machine, SIZE_MAX);
    subject.copy = age_alloc(CELLS, sizeof(int32_t));
    bool met = measure(&subject);
    free(subject.copy);
    age_state_free(&subject.snapshot);
    age_rewind_free(subject.rewind);
    age_machine_free(subject.machine);
    age_game_free(game);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
