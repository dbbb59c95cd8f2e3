/* The window when a game's drive is unplugged in the middle of play. */
#include "player/rig.h"
#include "session/states.h"
#include "support/run_until.h"

/* An installed game that waits on a page, and then calls a script that it has not read yet. */
static Rig *open_installed_rig(void)
{
    sandbox_write("source/game.json", "{\"format\": 1, \"title\": \"Title\", \"banks\": {\"ints\": 16}, "
                                      "\"records\": [\"SYSTEM4.age\", \"NEXT.age\"]}");
    sandbox_write("source/SYSTEM4.age", "define-adv-text-layout 1, 760, 150, 20, 440\n"
                                        "show-text 1, \"A\"\nwait-for-input 1\n"
                                        "call-script @NEXT.BIN\nexit\n");
    sandbox_write("source/NEXT.age", "mov g[1], 2\nidle: sleep 100\njmp idle\n");
    assert_int_equal(run_agevm("pack", "source", "-o", "game").status, 0);
    Rig *rig = AGE_NEW(Rig);
    AgeError error;
    assert_succeeds(rig->game = age_game_open("game", NULL, &error), error);
    start_rig(rig, 0);
    age_session_enable_rewind(rig->session, 1 << 20);
    run_until(rig, age_session_view(rig->session).page_waits);
    return rig;
}

static bool has_quick_save(const Rig *rig)
{
    AgeStateList list = age_states_list(rig->session, AGE_STATE_QUICK);
    bool found = list.count == 1;
    age_state_list_free(&list);
    return found;
}

static void save_and_play_on_with_the_drive_back(Rig *rig)
{
    run_until(rig, shows(rig, "lost-file"));
    assert_contains(view(rig).menu->items.items[0].detail, "ALF: No such file");
    strike(SDL_SCANCODE_RETURN, 0);
    run_until(rig, has_quick_save(rig));
    assert_true(shows(rig, "lost-file"));

    assert_int_equal(rename("unplugged", "game"), 0);
    strike(SDL_SCANCODE_ESCAPE, 0);
    run_until(rig, !view(rig).menu);
    AgeError error;
    assert_succeeds(age_session_act(rig->session, &(AgeAction){AGE_ACTION_MENU, AGE_MENU_QUICK_LOAD}, &error),
                    error);
    click(10, 10);
    run_until(rig, global(rig, 1) == 2);
    close_rig(rig);
}

TEST(an_unplugged_drive_stops_the_game_and_offers_a_save)
{
    Rig *rig = open_installed_rig();
    assert_int_equal(rename("game", "unplugged"), 0);
    save_and_play_on_with_the_drive_back(rig);
}

TEST(a_script_that_is_lost_before_anyone_notices_leaves_the_last_page_to_save)
{
    Rig *rig = open_installed_rig();
    assert_int_equal(rename("game", "unplugged"), 0);
    age_session_act(rig->session, &(AgeAction){.kind = AGE_ACTION_PRESS, .which = AGE_MOUSE_LEFT},
                    &(AgeError){0});
    engine_run_until(rig->engine, rig->engine->clock.now + 100);
    age_session_act(rig->session, &(AgeAction){.kind = AGE_ACTION_RELEASE, .which = AGE_MOUSE_LEFT},
                    &(AgeError){0});
    engine_run_until(rig->engine, rig->engine->clock.now + 100);
    assert_int_equal(rig->engine->vm.halt, AGE_HALT_UNRESOLVED_CALL);
    run_until(rig, shows(rig, "halt"));
    strike(SDL_SCANCODE_RETURN, 0);
    save_and_play_on_with_the_drive_back(rig);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(an_unplugged_drive_stops_the_game_and_offers_a_save),
        sandbox_test(a_script_that_is_lost_before_anyone_notices_leaves_the_last_page_to_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
