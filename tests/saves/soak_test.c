/* A long spell of random play on the demo, with saves, loads and rewinds: no error, and memory stays flat.
 * AGEVM_SOAK_MINUTES gives its length in game time, and AGEVM_SEED another player. */
#include <malloc.h>
#include <stdio.h>

#include "machine/snapshot.h"
#include "machine/sound.h"
#include "machine/storage.h"
#include "saves/demo.h"
#include "saves/quick_files.h"
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/test.h"

enum {
    DEFAULT_MINUTES = 3,
    ROUNDS = 6,              /* memory is weighed after each */
    REWIND_BUDGET = 1 << 20, /* small, so that even the default run fills it */
    ALLOWED_GROWTH = 1 << 20,
    LISTENING_MS = 20,
    STORY_DEPTH = 2, /* the root script, and a scene or the cave */
};

typedef struct Soak {
    Demo demo;
    Dice dice;
    AgeRewind *rewind;
    uint64_t played_ms; /* the engine's own clock goes back with each rewind */
    size_t pages, quick_saves, quick_loads, rewinds;
} Soak;

static size_t slots_written;

static bool count_and_write_slot(void *storage, int32_t number, const AgeSlot *slot, AgeError *error)
{
    slots_written++;
    return age_storage_host(storage).write_slot(storage, number, slot, error);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t heap_in_use(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static bool try_action(Soak *soak, AgeAction action, AgeError *error)
{
    return age_session_act(soak->demo.session, &action, error);
}

static void act(Soak *soak, AgeAction action)
{
    AgeError error;
    assert_succeeds(try_action(soak, action, &error), error);
}

/* The demo asks its questions itself, so a dialog can only be a report of some failure. */
static void wait_for(Soak *soak, uint32_t ms)
{
    AgeEngine *engine = soak->demo.machine->engine;
    uint32_t page = engine->text.pages_waited;
    for (AgeTime until = engine->clock.now + ms; engine->clock.now < until;) {
        AgeSessionStatus status = age_session_run(soak->demo.session, until, NULL);
        if (age_dialog_is_open(&engine->dialog))
            fail_msg("%s", engine->dialog.message);
        if (status == AGE_SESSION_HALTED) {
            assert_int_equal(engine->vm.halt, AGE_HALT_EXIT_REQUEST); /* Quit, on the title screen */
            age_engine_reload_root(engine);
        }
    }
    soak->pages += engine->text.pages_waited != page;
    soak->played_ms += ms;
}

static void hold(Soak *soak, int32_t control, uint32_t ms)
{
    act(soak, (AgeAction){AGE_ACTION_PRESS, control});
    wait_for(soak, ms);
    act(soak, (AgeAction){AGE_ACTION_RELEASE, control});
    wait_for(soak, AGE_TAP_MS);
}

static void click_anywhere(Soak *soak)
{
    const AgeGameInfo *info = age_game_info(soak->demo.game);
    int32_t x = (int32_t)dice_roll(&soak->dice, (uint32_t)info->width);
    int32_t y = (int32_t)dice_roll(&soak->dice, (uint32_t)info->height);
    act(soak, (AgeAction){AGE_ACTION_MOVE, .x = x, .y = y});
    hold(soak, AGE_MOUSE_LEFT, AGE_TAP_MS);
}

/* In the cave this leads to the battle, which chance alone would seldom reach. */
static void click_on_the_gloom(Soak *soak)
{
    act(soak, (AgeAction){AGE_ACTION_MOVE, .x = 720, .y = 236});
    hold(soak, AGE_MOUSE_LEFT, AGE_TAP_MS);
}

static void read_on(Soak *soak)
{
    for (uint32_t taps = 1 + dice_roll(&soak->dice, 4); taps > 0; taps--)
        hold(soak, AGE_KEY_ENTER, AGE_TAP_MS);
}

static void hold_an_arrow(Soak *soak)
{
    static const int32_t arrows[] = {AGE_KEY_UP, AGE_KEY_DOWN, AGE_KEY_LEFT, AGE_KEY_RIGHT};
    int32_t arrow = arrows[dice_roll(&soak->dice, AGE_COUNT_OF(arrows))];
    hold(soak, arrow, dice_roll(&soak->dice, 600));
}

static void hold_any_control(Soak *soak)
{
    bool is_key = dice_roll(&soak->dice, 2);
    uint32_t control =
        is_key ? dice_roll(&soak->dice, AGE_KEY_CODES) : AGE_MOUSE_LEFT + dice_roll(&soak->dice, 12);
    hold(soak, (int32_t)control, dice_roll(&soak->dice, 800));
}

static void turn_the_wheel(Soak *soak)
{
    act(soak, (AgeAction){AGE_ACTION_WHEEL, .y = dice_roll(&soak->dice, 2) ? 1 : -1});
}

/* Most moves lead deeper into the menus, where the story stands still. */
static void back_out_of_screens(Soak *soak)
{
    AgeVm *vm = &soak->demo.machine->engine->vm;
    for (int tries = 0; tries < 3 && vm->depth > STORY_DEPTH; tries++)
        hold(soak, AGE_MOUSE_RIGHT, AGE_TAP_MS);
}

/* Save is the first button of the game's menu, and Load the second. Either may want a "Yes". */
static void go_to_a_slot(Soak *soak)
{
    hold(soak, AGE_MOUSE_RIGHT, AGE_TAP_MS);
    if (dice_roll(&soak->dice, 2))
        hold(soak, AGE_KEY_DOWN, AGE_TAP_MS);
    for (int taps = 0; taps < 3; taps++)
        hold(soak, AGE_KEY_ENTER, AGE_TAP_MS);
    back_out_of_screens(soak);
}

static void use_the_players_menu(Soak *soak)
{
    AgeMenuCommand command = dice_roll(&soak->dice, AGE_MENU_COMMANDS);
    if (command >= AGE_MENU_QUICK_SAVE && command < AGE_MENU_FIRST_SETTING)
        return; /* these have moves of their own, since they can fail */
    uint32_t value = dice_roll(&soak->dice, (uint32_t)age_menu_setting_limit(command) + 1);
    act(soak, (AgeAction){AGE_ACTION_MENU, (int32_t)command, (int32_t)value});
}

static void quick_save_or_load(Soak *soak)
{
    bool loads = soak->quick_saves > soak->quick_loads;
    act(soak, (AgeAction){AGE_ACTION_MENU, loads ? AGE_MENU_QUICK_LOAD : AGE_MENU_QUICK_SAVE});
    ++*(loads ? &soak->quick_loads : &soak->quick_saves);
}

static void rewind_a_page(Soak *soak)
{
    bool must_work = age_rewind_page_count(soak->rewind) >= 2;
    AgeError error;
    bool worked = try_action(soak, (AgeAction){AGE_ACTION_MENU, AGE_MENU_REWIND}, &error);
    assert_succeeds(worked || !must_work, error);
    soak->rewinds += worked;
}

static void watch_and_listen(Soak *soak)
{
    AgeMachine *machine = soak->demo.machine;
    AgeTime from = machine->engine->clock.now;
    wait_for(soak, LISTENING_MS);
    int16_t *mix = age_alloc(2 * age_sound_frames(from, from + LISTENING_MS), sizeof *mix);
    age_sound_mix(machine->sound, from, from + LISTENING_MS, mix);
    free(mix);
    demo_digest_frame(&soak->demo);
    const char *problem = age_session_next_problem(soak->demo.session);
    if (problem)
        fail_msg("%s", problem);
}

static const struct {
    uint32_t percent;
    void (*make)(Soak *soak);
} moves[] = {
    {30, read_on},       {6, back_out_of_screens},  {18, click_anywhere},    {4, click_on_the_gloom},
    {12, hold_an_arrow}, {8, hold_any_control},     {2, turn_the_wheel},     {6, go_to_a_slot},
    {5, rewind_a_page},  {3, use_the_players_menu}, {2, quick_save_or_load}, {4, watch_and_listen},
};

static void make_a_move(Soak *soak)
{
    size_t move = 0;
    for (uint32_t roll = dice_roll(&soak->dice, 100); roll >= moves[move].percent; move++)
        roll -= moves[move].percent;
    moves[move].make(soak);
    assert_true(age_rewind_memory(soak->rewind) <= REWIND_BUDGET || age_rewind_page_count(soak->rewind) == 1);
}

/* What is in use depends on the screen, so it is always weighed at the same moment of the game, to which the
 * machine goes for a visit. Caches and anything leaked stay with it. */
static size_t weigh_memory(Soak *soak, const AgeState *start)
{
    AgeMachine *machine = soak->demo.machine;
    AgeError error;
    assert_succeeds(age_storage_flush(machine->storage, &error), error);
    quick_save_to(machine, "interval");
    age_rewind_clear(soak->rewind);
    age_snapshot_restore(machine, start, AGE_RESTORE_STORY);
    size_t size = heap_in_use();
    assert_succeeds(quick_load_from(machine, "interval", &error), error);
    return size;
}

TEST(random_play_meets_no_error_and_keeps_memory_flat)
{
    uint64_t minutes = number_from_environment("AGEVM_SOAK_MINUTES", DEFAULT_MINUTES);
    Soak soak = {.dice = dice_new()};
    demo_open(&soak.demo, (AgeMachineOptions){.pixels = true, .samples = true, .save_dir = "saves"});
    soak.demo.machine->engine->host.save.write_slot = count_and_write_slot;
    soak.rewind = age_session_enable_rewind(soak.demo.session, REWIND_BUDGET);
    AgeState start = age_snapshot_capture(soak.demo.machine);

    size_t sizes[ROUNDS];
    for (uint64_t round = 0; round < ROUNDS; round++) {
        while (soak.played_ms < minutes * 60000 * (round + 1) / ROUNDS)
            make_a_move(&soak);
        sizes[round] = weigh_memory(&soak, &start);
        printf("%5.1f min: %zu pages, %zu endings, %zu saves, %zu loads, %zu quick saves, %zu quick loads, "
               "%zu rewinds; "
               "heap %zu KB\n",
               (double)soak.played_ms / 60000, soak.pages, soak.demo.endings, slots_written, soak.demo.loads,
               soak.quick_saves, soak.quick_loads, soak.rewinds, sizes[round] >> 10);
    }
    assert_true(slots_written > 0 && soak.demo.loads > 0 && soak.quick_loads > 0 && soak.rewinds > 0);
    assert_true(sizes[ROUNDS - 1] <=
                sizes[ROUNDS / 2 - 1] + ALLOWED_GROWTH); /* the first half fills caches */
    age_state_free(&start);
    demo_close(&soak.demo);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(random_play_meets_no_error_and_keeps_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
