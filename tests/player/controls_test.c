/* The window's controls: mouse, keys, pad and touch, in a game and in the menus. */
#include "player/rig.h"

/* A retail menu's loop. g[1] gathers the buttons seen down, g[2] and g[3] are where, and g[4] is the wheel.
 */
static const char menu_loop[] = "        register-mouse-callback 50, tick\n"
                                "again:  dispatch-mouse-callback\n"
                                "        sleep 1\n"
                                "        jmp again\n"
                                "tick:   consume-mouse-wheel-delta l[0]\n"
                                "        add g[4], g[4], l[0]\n"
                                "        get-mouse-button-state l[0]\n"
                                "        jcc l[0], none, done\n"
                                "        or g[1], g[1], l[0]\n"
                                "        get-cursor-virtual g[2], g[3]\n"
                                "done:   ret\n";

TEST(an_instant_click_reaches_a_script_menu_where_it_was_made)
{
    Rig *rig = open_rig(menu_loop);
    click(30, 40);
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 500, .y = 500}});
    run_until(rig, rig->engine->input.devices.x == 500);
    assert_int_equal(global(rig, 1), 1);
    assert_int_equal(global(rig, 2), 30);
    close_rig(rig);
}

TEST(a_pad_alone_points_clicks_and_scrolls)
{
    Rig *rig = open_rig(menu_loop);
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    run_until(rig, rig->engine->input.devices.x == 799);
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, 0);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    tap_pad(SDL_CONTROLLER_BUTTON_B);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MAX);
    run_until(rig, global(rig, 4) == AGE_WHEEL_NOTCH);
    assert_int_equal(global(rig, 1), 3);
    assert_int_equal(global(rig, 2), 799);

    tap_pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    push((SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}});
    run_until(rig, rig->engine->input.devices.down[AGE_PAD_BUTTON_0]);
    close_rig(rig);
}

TEST(a_pad_alone_works_the_menu_and_quits)
{
    Rig *rig = open_rig(menu_loop);
    tap_pad(SDL_CONTROLLER_BUTTON_START);
    for (int row = 0; row < 4; row++)
        tap_pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    run_until(rig, rig->engine->text.auto_on);

    tap_pad(SDL_CONTROLLER_BUTTON_START);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, 0);
    tap_pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    tap_pad(SDL_CONTROLLER_BUTTON_A);
    run_until(rig, rig->status == AGE_SESSION_QUIT);
    close_rig(rig);
}

TEST(touch_alone_clicks_scrolls_and_works_the_menu)
{
    Rig *rig = open_rig(menu_loop);
    tap_fingers(1, 0.25f, 0.5f);
    run_until(rig, global(rig, 1) == 1);
    assert_int_equal(global(rig, 2), 200);
    assert_int_equal(global(rig, 3), 300);
    tap_fingers(2, 0.5f, 0.5f);
    run_until(rig, global(rig, 1) == 3);

    finger(SDL_FINGERDOWN, 0, 0.5f, 0.5f);
    finger(SDL_FINGERDOWN, 1, 0.6f, 0.5f);
    finger(SDL_FINGERMOTION, 0, 0.5f, 0.4f);
    finger(SDL_FINGERUP, 0, 0.5f, 0.4f);
    finger(SDL_FINGERUP, 1, 0.6f, 0.4f);
    run_until(rig, global(rig, 4) == -AGE_WHEEL_NOTCH);

    tap_fingers(3, 0.5f, 0.5f);
    AgePoint skip = place_of(rig, "pause", "Skip", 50);
    tap_fingers(1, (float)skip.x / 800, (float)skip.y / 600);
    run_until(rig, rig->engine->text.skip.toggle);
    close_rig(rig);
}

TEST(the_mouse_sets_a_volume_and_the_keys_switch_the_screen)
{
    Rig *rig = open_rig(menu_loop);
    strike(SDL_SCANCODE_F10, 0);
    click_item(rig, "pause", "Sound and speed");
    click_item(rig, "sound", "Music");
    run_until(rig, rig->engine->settings.volumes[AGE_SOUND_MUSIC] == 5000);
    strike(SDL_SCANCODE_LEFT, 0);
    run_until(rig, rig->engine->settings.volumes[AGE_SOUND_MUSIC] == 4500);
    strike(SDL_SCANCODE_RETURN, KMOD_LALT);
    run_until(rig, rig->player->display.fullscreen);
    assert_int_equal(rig->engine->settings.screen_mode, 0);
    assert_int_equal(global(rig, 1), 0);
    close_rig(rig);
}

TEST(a_script_cannot_turn_off_quick_save_and_the_menu_names_only_keys_that_work)
{
    Rig *rig = open_rig("set-system-key-disable-mask -1\nagain: add g[1], g[1], 1\nsleep 10\njmp again\n");
    run_until(rig, global(rig, 1) > 0);
    strike(SDL_SCANCODE_F5, 0);
    run_until(rig, view(rig).notice && strstr(view(rig).notice, "Quick save written"));
    int32_t after_saving = global(rig, 1);
    run_until(rig, global(rig, 1) > after_saving + 50);
    int32_t later = global(rig, 1);
    strike(SDL_SCANCODE_F9, 0);
    run_until(rig, global(rig, 1) < later);

    strike(SDL_SCANCODE_ESCAPE, 0);
    run_until(rig, shows(rig, "pause"));
    AgeBuffer keys = {0};
    AGE_EACH (item, &view(rig).menu->items)
        age_buffer_put_text(&keys, item->text);
    assert_string_equal(age_buffer_text(&keys), "EscF2F3F5F9F7F8");
    age_buffer_free(&keys);
    close_rig(rig);
}

TEST(a_name_is_typed_through_an_input_method)
{
    Rig *rig = open_rig("set-string gs[1], \"あい\"\nedit-fullwidth-string-dialog gs[0], gs[1]\nexit\n");
    run_until(rig, shows(rig, "dialog"));
    strike(SDL_SCANCODE_BACKSPACE, 0);
    type_text(SDL_TEXTEDITING, "ひめ");
    strike(SDL_SCANCODE_RETURN, 0); /* the input method's, not the dialog's */
    type_text(SDL_TEXTINPUT, "姫");
    type_text(SDL_TEXTINPUT, "A");
    strike(SDL_SCANCODE_RETURN, 0);
    run_until(rig, rig->status == AGE_SESSION_HALTED);
    const AgeStringCell *name = &rig->engine->vm.globals[AGE_BANK_STRING].strings[0];
    assert_string_equal(age_string_cell_text(name), "\x82\xa0\x95\x50\x82\x60");
    close_rig(rig);
}

static void assert_ascii_becomes(int revision, const char *expected)
{
    Rig *rig = open_rig_of_revision(revision, "edit-fullwidth-string-dialog gs[0], gs[1]\nexit\n");
    run_until(rig, shows(rig, "dialog"));
    type_text(SDL_TEXTINPUT, "A ");
    SDL_SetClipboardText("1");
    strike(SDL_SCANCODE_V, KMOD_LCTRL);
    strike(SDL_SCANCODE_RETURN, 0);
    run_until(rig, rig->status == AGE_SESSION_HALTED);
    assert_string_equal(age_string_cell_text(&rig->engine->vm.globals[AGE_BANK_STRING].strings[0]), expected);
    close_rig(rig);
}

TEST(ascii_is_widened_only_for_an_editor_that_refuses_it)
{
    assert_ascii_becomes(433, "\x82\x60\x81\x40\x82\x50");
    assert_ascii_becomes(438, "A 1");
}

TEST(a_script_error_is_shown_and_can_be_skipped)
{
    Rig *rig = open_rig("coroutine-resume\nmov g[1], 7\nexit\n");
    run_until(rig, shows(rig, "halt"));
    assert_contains(view(rig).menu->items.items[0].detail, "no yield handler is running\nscripts: scene");
    strike(SDL_SCANCODE_RETURN, 0);
    run_until(rig, rig->status == AGE_SESSION_HALTED);
    assert_int_equal(global(rig, 1), 7);
    close_rig(rig);
}

TEST(closing_a_game_that_gets_no_automatic_state_asks_first_and_stops_the_clock)
{
    Rig *rig = open_rig(menu_loop);
    const SDL_Event close = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}};
    push(close);
    run_until(rig, shows(rig, "question"));
    AgeTime stopped_at = rig->engine->clock.now;
    push(close);
    run_until(rig, rig->status == AGE_SESSION_QUIT);
    assert_int_equal(rig->engine->clock.now, stopped_at);
    close_rig(rig);
}

TEST(a_script_shapes_the_cursor_and_a_bad_one_is_survived)
{
    Rig *rig = open_rig("set-cursor-resource @HAND.CUR\nwait-for-input 1\nclear-cursor-resource\n"
                        "wait-for-input 1\nset-cursor-resource 0x777\nwait-for-input 1\nexit\n");
    run_until(rig, rig->player->cursor == 0);
    assert_null(view(rig).notice);
    click(1, 1);
    run_until(rig, rig->player->cursor == AGE_NO_CURSOR);
    click(1, 1);
    run_until(rig, view(rig).notice);
    assert_contains(view(rig).notice, "cursor 0x777");
    close_rig(rig);
}

static uint32_t window_corner(const Rig *rig)
{
    uint32_t pixel = 0;
    SDL_RenderReadPixels(rig->player->display.renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888,
                         &pixel, sizeof pixel);
    return pixel & AGE_RGB_MASK;
}

TEST(a_full_screen_shows_the_border_picture_and_a_bad_one_is_survived)
{
    needs_posix("a full screen in SDL's dummy driver");
    Rig *rig = open_rig("set-display-background-image @BORDER.AGF\nrequest-screen-mode 0\nwait-for-input 1\n"
                        "set-display-background-color 0x112233\nwait-for-input 1\n"
                        "set-display-background-image @HAND.CUR\nwait-for-input 1\nexit\n");
    run_until(rig, window_corner(rig) == BORDER_RGB);
    click(1, 1);
    run_until(rig, window_corner(rig) == 0x112233);
    click(1, 1);
    run_until(rig, view(rig).notice);
    assert_contains(view(rig).notice, "border picture 0x0");
    close_rig(rig);
}

TEST(the_window_equals_the_frame_after_changes_to_a_few_rows)
{
    Rig *rig =
        open_rig("       create-texture 4, 800, 600, 0\n fill-surface-rect 4, 0, 0, 800, 600, 255, 0x204060\n"
                 "       create-texture 5, 20, 20, 0\n fill-surface-rect 5, 0, 0, 20, 20, 255, 0xffff00\n"
                 "       draw-texture 1, 4, 0, 0, 800, 600, 0, 0\n"
                 "again: add g[0], g[0], 59\n draw-texture 2, 5, 0, 0, 20, 20, 100, g[0]\n"
                 "       present-frame\n sleep 20\n lt l[0], g[0], 590\n jcc l[0], again, none\n"
                 "       mov g[1], 1\n wait-for-input 1\n exit\n");
    run_until(rig, global(rig, 1) == 1);
    const AgeImage *frame = age_session_frame(rig->session);
    uint32_t column[600];
    SDL_RenderReadPixels(rig->player->display.renderer, &(SDL_Rect){110, 0, 1, 600}, SDL_PIXELFORMAT_ARGB8888,
                         column, sizeof *column);
    assert_int_equal(column[595] & AGE_RGB_MASK, 0xffff00);
    for (int y = 0; y < 600; y++)
        assert_int_equal(column[y] & AGE_RGB_MASK, frame->pixels[y * 800 + 110] & AGE_RGB_MASK);
    close_rig(rig);
}

TEST(the_picture_comes_back_after_the_graphics_device_is_reset)
{
    Rig *rig =
        open_rig("create-texture 4, 800, 600, 0\n fill-surface-rect 4, 0, 0, 800, 600, 255, 0x204060\n"
                 "draw-texture 1, 4, 0, 0, 800, 600, 0, 0\n present-frame\n wait-for-input 1\n exit\n");
    run_until(rig, window_corner(rig) == 0x204060);
    AgeDisplay *display = &rig->player->display;
    const uint32_t lost = 0;
    SDL_UpdateTexture(display->frame, &(SDL_Rect){0, 0, 1, 1}, &lost, sizeof lost);
    age_display_draw_frame(display, 0, false);
    assert_int_equal(window_corner(rig), lost);
    push((SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    run_until(rig, window_corner(rig) == 0x204060);
    close_rig(rig);
}

TEST(a_long_label_wraps_and_stays_clear_of_its_slider)
{
    sandbox_write("scene.age", menu_loop);
    sandbox_write("patch/agevm-patch.json", "{\"format\": 1, \"interface\": {\"Text speed\": "
                                            "\"Vitesse de défilement du texte dans toutes les fenêtres\"}}");
    Rig *rig = AGE_NEW(Rig);
    AgeError error;
    int32_t script = 0;
    AgeGameOptions options = {NULL, {"patch"}, 1};
    assert_succeeds((rig->game = age_game_new_bare(AGE_DEFAULT_REVISION, &options, &error)) &&
                        age_game_resolve_script(rig->game, "scene.age", &script, &error),
                    error);
    start_rig(rig, script);
    strike(SDL_SCANCODE_F10, 0);
    click_item(rig, "pause", "Sound and speed");
    run_until(rig, shows(rig, "sound"));
    SDL_Rect plain = age_menu_view_box(&rig->player->menus, 3),
             tall = age_menu_view_box(&rig->player->menus, 4);
    assert_true(tall.h > plain.h * 5 / 4);

    /* Above the slider's knob, the label's first row would show. */
    SDL_Rect strip = age_item_control(&rig->player->menus.painter, tall);
    strip = (SDL_Rect){strip.x, tall.y + plain.h / 2, strip.w, 1};
    uint32_t pixels[800];
    SDL_RenderReadPixels(rig->player->display.renderer, &strip, SDL_PIXELFORMAT_ARGB8888, pixels,
                         sizeof pixels);
    for (int x = 0; x < strip.w; x++)
        assert_int_equal(pixels[x] & AGE_RGB_MASK, AGE_THEME_ROW);
    close_rig(rig);
}

TEST(a_finger_scrolls_a_list_without_choosing_from_it)
{
    Rig *rig = open_rig(menu_loop);
    strike(SDL_SCANCODE_F10, 0);
    click_item(rig, "pause", "Controls");
    run_until(rig, shows(rig, "controls"));
    finger(SDL_FINGERDOWN, 0, 0.5f, 0.75f);
    finger(SDL_FINGERMOTION, 0, 0.5f, 0.25f);
    finger(SDL_FINGERUP, 0, 0.5f, 0.25f);
    run_until(rig, rig->player->menus.scroll == 300);
    assert_true(shows(rig, "controls"));
    SDL_Rect back = rig->player->menus.boxes.back;
    tap_fingers(1, (float)(back.x + 9) / 800, (float)(back.y + 9) / 600);
    run_until(rig, shows(rig, "pause"));
    close_rig(rig);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(an_instant_click_reaches_a_script_menu_where_it_was_made),
        sandbox_test(a_pad_alone_points_clicks_and_scrolls),
        sandbox_test(a_pad_alone_works_the_menu_and_quits),
        sandbox_test(touch_alone_clicks_scrolls_and_works_the_menu),
        sandbox_test(the_mouse_sets_a_volume_and_the_keys_switch_the_screen),
        sandbox_test(a_script_cannot_turn_off_quick_save_and_the_menu_names_only_keys_that_work),
        sandbox_test(the_window_equals_the_frame_after_changes_to_a_few_rows),
        sandbox_test(the_picture_comes_back_after_the_graphics_device_is_reset),
        sandbox_test(a_long_label_wraps_and_stays_clear_of_its_slider),
        sandbox_test(a_finger_scrolls_a_list_without_choosing_from_it),
        sandbox_test(a_name_is_typed_through_an_input_method),
        sandbox_test(ascii_is_widened_only_for_an_editor_that_refuses_it),
        sandbox_test(a_script_error_is_shown_and_can_be_skipped),
        sandbox_test(closing_a_game_that_gets_no_automatic_state_asks_first_and_stops_the_clock),
        sandbox_test(a_script_shapes_the_cursor_and_a_bad_one_is_survived),
        sandbox_test(a_full_screen_shows_the_border_picture_and_a_bad_one_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
