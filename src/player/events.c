/* Sorting SDL's events. Pointing at a menu and typing in one go to the menu's view, and the rest to the app.
 */
#include "player/internal.h"
#include "player/x11.h"

static bool points_at_menu(AgePlayer *player)
{
    const AgeMenu *menu = age_app_view(player->app).menu;
    return menu && !menu->captures_input;
}

static void handle_window(AgePlayer *player, const SDL_WindowEvent *event)
{
    switch (event->event) {
    case SDL_WINDOWEVENT_RESIZED:
        if (!(SDL_GetWindowFlags(player->display.window) & SDL_WINDOW_MAXIMIZED))
            age_app_set_window_size(player->app, (AgePoint){event->data1, event->data2});
        break;
    case SDL_WINDOWEVENT_SIZE_CHANGED:
    case SDL_WINDOWEVENT_EXPOSED:
        age_display_measure(&player->display);
        player->needs_drawing = true;
        break;
    case SDL_WINDOWEVENT_MINIMIZED:
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_MAXIMIZED:
        age_app_set_hidden(player->app, event->event == SDL_WINDOWEVENT_MINIMIZED);
        break;
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST:
        age_app_set_focused(player->app, event->event == SDL_WINDOWEVENT_FOCUS_GAINED);
        if (!player->menus.is_typing)
            SDL_StopTextInput(); /* Windows turns its input method off only for a window that has the focus */
        break;
    case SDL_WINDOWEVENT_CLOSE:
        age_app_request_quit(player->app);
        break;
    default:
        break;
    }
}

static void handle_key(AgePlayer *player, const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = event->keysym;
    if (key.scancode >= (SDL_Scancode)AGE_TRIGGER_MOUSE)
        return;
    age_app_press(player->app,
                  (AgeTrigger)key.scancode | (key.mod & KMOD_ALT ? AGE_WITH_ALT : 0) |
                      (key.mod & KMOD_SHIFT ? AGE_WITH_SHIFT : 0),
                  event->state == SDL_PRESSED);
}

static void move_mouse(AgePlayer *player, AgePoint units)
{
    if (units.x == player->warp_target.x && units.y == player->warp_target.y)
        return;
    player->warp_target = (AgePoint){-1, -1};
    AgePoint pixel = age_display_units_to_pixels(&player->display, units);
    if (age_app_view(player->app).menu)
        age_menu_view_point(&player->menus, pixel);
    else
        age_app_point(player->app, age_viewport_to_canvas(&player->display.viewport, pixel));
}

static void handle_mouse_button(AgePlayer *player, const SDL_MouseButtonEvent *event)
{
    AgePoint units = {event->x, event->y};
    bool down = event->state == SDL_PRESSED;
    move_mouse(player, units);
    bool is_for_menu = event->button == SDL_BUTTON_LEFT && points_at_menu(player);
    if (is_for_menu)
        age_menu_view_press(&player->menus, age_display_units_to_pixels(&player->display, units), down,
                            false);
    if (event->button <= SDL_BUTTON_X2 && (!is_for_menu || !down))
        age_app_press(player->app, AGE_TRIGGER_MOUSE + event->button - SDL_BUTTON_LEFT, down);
}

static void handle_wheel(AgePlayer *player, const SDL_MouseWheelEvent *event)
{
    if (points_at_menu(player))
        age_menu_view_turn_wheel(&player->menus, event->y);
    else
        age_app_turn_wheel(player->app, event->x, event->y);
}

static void handle_finger(AgePlayer *player, const SDL_TouchFingerEvent *event)
{
    if (SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return; /* a touchpad, which is a mouse already */
    AgePoint size = player->display.pixels;
    AgePoint pixel = {(int32_t)(event->x * (float)size.x), (int32_t)(event->y * (float)size.y)};
    AgeTouchPhase phase = event->type == SDL_FINGERDOWN ? AGE_TOUCH_DOWN : AGE_TOUCH_MOVE;
    phase = event->type == SDL_FINGERUP ? AGE_TOUCH_UP : phase;
    bool is_for_menu = points_at_menu(player);
    if (age_app_view(player->app).session)
        age_app_touch(player->app, phase, (int32_t)(event->fingerId & INT32_MAX),
                      age_viewport_to_canvas(&player->display.viewport, pixel));
    if (is_for_menu && phase == AGE_TOUCH_MOVE)
        age_menu_view_point(&player->menus, pixel);
    else if (is_for_menu)
        age_menu_view_press(&player->menus, pixel, phase == AGE_TOUCH_DOWN, true);
}

void age_player_handle_event(AgePlayer *player, const SDL_Event *event)
{
    if (age_menu_view_edit(&player->menus, event))
        return;
    switch (event->type) {
    case SDL_QUIT:
        player->is_destroyed = true;
        break;
    case SDL_SYSWMEVENT:
        player->is_destroyed = age_x11_window_is_destroyed(player->display.window, event);
        break;
    case SDL_WINDOWEVENT:
        handle_window(player, &event->window);
        break;
    case SDL_RENDER_TARGETS_RESET: /* by Direct3D, after a resize or the lock screen */
        player->menus.page_id = 0;
        player->needs_drawing = true;
        break;
    case SDL_RENDER_DEVICE_RESET: /* the graphics driver has been restarted, or the card unplugged */
        age_player_renew_textures(player);
        break;
    case SDL_DROPFILE:
        age_app_open(player->app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(player, &event->key);
        break;
    case SDL_MOUSEMOTION:
        move_mouse(player, (AgePoint){event->motion.x, event->motion.y});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_mouse_button(player, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(player, &event->wheel);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        handle_finger(player, &event->tfinger);
        break;
    default:
        age_gamepad_handle(player, event);
        break;
    }
}
