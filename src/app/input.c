/* Keys, buttons and the mouse: to the open menu if there is one, and otherwise through the bindings. */
#include "app/menus/menus.h"

static bool game_has_input(const AgeApp *app)
{
    return app->play.session && !age_menu_top(app);
}

void age_input_hold(AgeApp *app, int32_t control, bool down)
{
    if (app->input.held[control] == down || !app->play.session)
        return;
    app->input.held[control] = down;
    age_session_send(app->play.session, (AgeAction){down ? AGE_ACTION_PRESS : AGE_ACTION_RELEASE, control});
}

void age_input_release_all(AgeApp *app)
{
    for (int32_t control = 0; control < AGE_CONTROLS; control++)
        age_input_hold(app, control, false);
    memset(app->input.doing, 0, sizeof app->input.doing);
    app->input.touch = (AgeTouchGesture){0};
    app->input.pad.repeating = AGE_NO_TRIGGER;
}

void age_input_move_pointer(AgeApp *app, AgePoint point)
{
    if (!game_has_input(app) || (point.x == app->input.pointer.x && point.y == app->input.pointer.y))
        return;
    app->input.pointer = point;
    age_session_send(app->play.session, (AgeAction){AGE_ACTION_MOVE, .x = point.x, .y = point.y});
}

void age_app_point(AgeApp *app, AgePoint point)
{
    age_pad_set_pointing(app, false);
    age_input_move_pointer(app, point);
}

/* ---- In a menu ---- */

static bool find_navigation(AgeTrigger trigger, AgeNavigation *navigation)
{
    static const AgeTrigger keys[][4] = {
        [AGE_NAVIGATE_UP] = {AGE_TRIGGER_UP, AGE_TRIGGER_PAD_UP},
        [AGE_NAVIGATE_RIGHT] = {AGE_TRIGGER_RIGHT, AGE_TRIGGER_PAD_RIGHT},
        [AGE_NAVIGATE_DOWN] = {AGE_TRIGGER_DOWN, AGE_TRIGGER_PAD_DOWN},
        [AGE_NAVIGATE_LEFT] = {AGE_TRIGGER_LEFT, AGE_TRIGGER_PAD_LEFT},
        [AGE_NAVIGATE_NEXT] = {AGE_TRIGGER_TAB},
        [AGE_NAVIGATE_PREVIOUS] = {AGE_TRIGGER_TAB | AGE_WITH_SHIFT},
        [AGE_NAVIGATE_PAGE_UP] = {AGE_TRIGGER_PAGE_UP, AGE_TRIGGER_PAD_LB},
        [AGE_NAVIGATE_PAGE_DOWN] = {AGE_TRIGGER_PAGE_DOWN, AGE_TRIGGER_PAD_RB},
        [AGE_NAVIGATE_FIRST] = {AGE_TRIGGER_HOME, AGE_TRIGGER_PAD_LT},
        [AGE_NAVIGATE_LAST] = {AGE_TRIGGER_END, AGE_TRIGGER_PAD_RT},
        [AGE_NAVIGATE_ACCEPT] = {AGE_TRIGGER_ENTER, AGE_TRIGGER_KEYPAD_ENTER, AGE_TRIGGER_SPACE,
                                 AGE_TRIGGER_PAD_A},
    };
    for (*navigation = 0; *navigation < AGE_COUNT_OF(keys); ++*navigation) {
        for (size_t i = 0; i < AGE_COUNT_OF(keys[0]); i++) {
            if (keys[*navigation][i] == trigger)
                return true;
        }
    }
    return false;
}

/* The menu over a game names a key on each of its buttons, and those keys work there too. */
static void press_button_of_key(AgeApp *app, const AgeMenu *menu, AgeTrigger trigger)
{
    const char *key = age_say_trigger(app, trigger);
    size_t item = 0;
    while (item < menu->items.count && (!*key || strcmp(menu->items.items[item].text, key) != 0))
        item++;
    age_app_activate(app, item);
}

/* Only a fresh press answers, so a key that was held to hurry the game cannot dismiss a dialog. */
void age_input_navigate(AgeApp *app, AgeTrigger trigger, bool repeats)
{
    const AgeMenu *menu = age_menu_current(app);
    bool is_on_field =
        menu->focus < menu->items.count && menu->items.items[menu->focus].kind == AGE_ITEM_FIELD;
    AgeNavigation navigation;
    if (trigger == AGE_TRIGGER_PAD_A && is_on_field) {
        age_app_open_keyboard(app, menu->focus);
    } else if (find_navigation(trigger, &navigation)) {
        if (app->host.navigate && (!repeats || navigation != AGE_NAVIGATE_ACCEPT))
            app->host.navigate(app->host.context, navigation);
    } else if (repeats) {
        return;
    } else if (trigger == AGE_TRIGGER_ESCAPE || trigger == AGE_TRIGGER_PAD_B ||
               trigger == AGE_TRIGGER_MOUSE_RIGHT) {
        age_app_back(app);
    } else {
        AgeFunction command = age_bindings_resolve(&app->bindings, trigger) - AGE_FUNCTION_COMMAND;
        if (command == AGE_COMMAND_MENU || command == AGE_COMMAND_FULLSCREEN)
            age_app_command(app, (AgeCommand)command);
        else if (strcmp(menu->name, "pause") == 0)
            press_button_of_key(app, menu, trigger);
    }
}

/* ---- In the game ---- */

static AgeFunction function_for(AgeApp *app, AgeTrigger trigger)
{
    AgeTrigger plain = trigger & AGE_TRIGGER_MASK;
    AgeFunction function = age_bindings_resolve(&app->bindings, trigger);
    bool is_function_key = plain >= AGE_TRIGGER_F1 && plain <= AGE_TRIGGER_F12;
    if (function >= AGE_FUNCTION_COMMAND &&
        ((is_function_key && (trigger & AGE_WITH_SHIFT)) ||
         age_play_disables(app, plain, (AgeCommand)(function - AGE_FUNCTION_COMMAND))))
        return age_trigger_own_control(plain);

    if (function >= AGE_PAD_UP && function <= AGE_PAD_LEFT)
        age_pad_set_pointing(app, false);
    if (app->input.pad.pointing && (function == AGE_PAD_BUTTON_0 || function == AGE_PAD_BUTTON_0 + 1))
        return function == AGE_PAD_BUTTON_0 ? AGE_MOUSE_LEFT : AGE_MOUSE_RIGHT;
    return function;
}

static void turn_game_wheel(AgeApp *app, int32_t right, int32_t up)
{
    age_session_send(app->play.session,
                     (AgeAction){AGE_ACTION_WHEEL,
                                 .x = AGE_CLAMP(right, -AGE_MAX_WHEEL_NOTCHES, AGE_MAX_WHEEL_NOTCHES),
                                 .y = AGE_CLAMP(up, -AGE_MAX_WHEEL_NOTCHES, AGE_MAX_WHEEL_NOTCHES)});
}

static void press_in_game(AgeApp *app, AgeTrigger trigger, bool repeats)
{
    AgeTrigger plain = trigger & AGE_TRIGGER_MASK;
    AgeFunction function = repeats ? app->input.doing[plain] : function_for(app, trigger);
    AgeFunction command = function - AGE_FUNCTION_COMMAND;
    if (!function || (repeats && command != AGE_COMMAND_REWIND && command != AGE_COMMAND_FORWARD))
        return;
    app->input.doing[plain] = function;
    if (function < AGE_CONTROLS) {
        age_input_hold(app, function, true);
    } else if (command < 0) {
        turn_game_wheel(app, 0, function == AGE_FUNCTION_WHEEL_UP ? 1 : -1);
    } else {
        if (plain == AGE_TRIGGER_ESCAPE && command == AGE_COMMAND_MENU)
            age_input_hold(app, AGE_KEY_ESCAPE, true); /* scripts see it too, as in the original */
        age_app_command(app, (AgeCommand)command);
    }
}

static bool is_alt(AgeTrigger trigger)
{
    return trigger == AGE_TRIGGER_LEFT_ALT || trigger == AGE_TRIGGER_RIGHT_ALT;
}

static void release(AgeApp *app, AgeTrigger plain, bool was_down)
{
    AgeFunction function = app->input.doing[plain];
    app->input.doing[plain] = AGE_NO_FUNCTION;
    if (function && function < AGE_CONTROLS)
        age_input_hold(app, function, false);
    if (app->input.pad.repeating == plain)
        age_pad_hold_direction(app, AGE_NO_TRIGGER);
    /* Alt is bound when it is let go, since it may begin a combination. */
    if (was_down && is_alt(plain) && age_menu_top(app) && age_menu_current(app)->captures_input)
        age_capture_trigger(app, plain);
}

void age_app_press(AgeApp *app, AgeTrigger trigger, bool down)
{
    AgeTrigger plain = trigger & AGE_TRIGGER_MASK;
    if (plain == AGE_NO_TRIGGER || plain >= AGE_TRIGGERS)
        return;
    bool was_down = app->input.is_down[plain];
    app->input.is_down[plain] = down;
    const AgeMenu *menu = age_menu_current(app);
    if (!down) {
        release(app, plain, was_down);
    } else if (!menu) {
        press_in_game(app, trigger, was_down);
    } else if (menu->captures_input) {
        if (!was_down && !is_alt(plain))
            age_capture_trigger(app, trigger & ~AGE_WITH_SHIFT);
    } else {
        if (plain >= AGE_TRIGGER_PAD_UP)
            age_pad_hold_direction(app, plain);
        age_input_navigate(app, trigger, was_down);
    }
}

void age_app_turn_wheel(AgeApp *app, int32_t right, int32_t up)
{
    AgeTrigger trigger = up > 0 ? AGE_TRIGGER_WHEEL_UP : AGE_TRIGGER_WHEEL_DOWN;
    AgeFunction function = age_bindings_resolve(&app->bindings, trigger);
    bool is_unchanged = function == (up > 0 ? AGE_FUNCTION_WHEEL_UP : AGE_FUNCTION_WHEEL_DOWN);
    if (game_has_input(app) && is_unchanged && (right || up)) {
        turn_game_wheel(app, right, up);
    } else if (up && (game_has_input(app) || age_menu_current(app)->captures_input)) {
        age_app_press(app, trigger, true);
        age_app_press(app, trigger, false);
    }
}
