/* Keeping the window in line with the app: its title, size and mode, the game's cursor and picture, and the
 * menus over them. */
#include "player/internal.h"

void age_player_renew_textures(AgePlayer *player)
{
    age_display_forget_textures(&player->display);
    age_menu_view_forget_textures(&player->menus);
    player->frame_serial = UINT64_MAX;
    player->border_picture = AGE_NO_RESOURCE;
    player->needs_drawing = true;
}

static void follow_window(AgePlayer *player, const AgeAppView *view)
{
    AgeDisplay *display = &player->display;
    if (view->game_serial != player->game_serial) {
        player->game_serial = view->game_serial;
        player->cursor = AGE_NO_CURSOR;
        age_player_renew_textures(player);
        age_display_set_game(display, view->title, view->canvas);
    }
    if (view->size_serial != player->size_serial) {
        player->size_serial = view->size_serial;
        age_display_resize(display, view->window_size);
    }
    if (view->fullscreen != display->fullscreen)
        age_display_set_fullscreen(display, view->fullscreen);
    if (view->scaling != display->scaling) {
        display->scaling = view->scaling;
        age_display_measure(display);
    }
}

static void follow_game(AgePlayer *player, AgeSession *session, bool shows_menu)
{
    AgeDisplay *display = &player->display;
    AgeSessionView view = age_session_view(session);
    AgeGame *game = age_session_game(session);
    AgeError problem;
    int32_t cursor = shows_menu ? AGE_NO_CURSOR : view.cursor;
    if (cursor != player->cursor) {
        player->cursor = cursor;
        if (!age_display_set_cursor(display, game, cursor, &problem))
            age_player_report(player, problem.message);
    }
    player->needs_drawing |= view.border_color != player->border_color;
    player->border_color = view.border_color;
    /* The original too loads it only for a full screen. */
    if (display->fullscreen && view.border_picture != player->border_picture) {
        player->border_picture = view.border_picture;
        player->needs_drawing = true;
        if (!age_display_set_border(display, game, player->border_picture, &problem))
            age_player_report(player, problem.message);
    }
}

/* Returns whether there is a new frame. */
static bool follow_frame(AgePlayer *player, AgeSession *session)
{
    AgeDisplay *display = &player->display;
    uint64_t began = SDL_GetTicks64();
    age_session_follow_output(session, display->viewport.size.x, display->viewport.size.y, (int64_t)began);
    if (age_session_view(session).frame_serial == player->frame_serial)
        return false;
    age_session_update_mirror(session, &display->mirror);
    player->frame_serial = age_session_view(session).frame_serial;
    uint64_t now = SDL_GetTicks64();
    age_session_note_frame_time(session, (int64_t)now, (double)(now - began));
    return true;
}

static void draw(AgePlayer *player, const AgeAppView *view)
{
    AgeDisplay *display = &player->display;
    if (view->session && !(view->menu && view->menu->layout == AGE_LAYOUT_PAGE))
        age_display_draw_frame(display, age_session_view(view->session).border_color, view->menu);
    if (view->draws_pointer)
        age_display_draw_pointer(display, age_viewport_to_window(&display->viewport, view->pointer));
    age_menu_view_draw(&player->menus, view);
    age_display_present(display);
}

void age_player_update_view(AgePlayer *player)
{
    AgeAppView view = age_app_view(player->app);
    follow_window(player, &view);
    if (view.session)
        follow_game(player, view.session, view.menu);
    bool has_new_frame = view.session && follow_frame(player, view.session);
    view = age_app_view(player->app);
    age_menu_view_follow(&player->menus);
    bool must_draw_all =
        player->needs_drawing || player->menus.needs_drawing || view.serial != player->view_serial;
    bool is_overlaid = view.menu || view.notice || view.draws_pointer;
    if (must_draw_all || (has_new_frame && (is_overlaid || !age_display_present_changes(&player->display))))
        draw(player, &view);
    player->view_serial = view.serial;
    player->needs_drawing = player->menus.needs_drawing = false;
}
