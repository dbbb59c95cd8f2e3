/* Telling the page what to show: the frame, the open menu, the game's text and its cursor. */
#include "web/internal.h"

#include <inttypes.h>

#include "base/map.h"
#include "formats/cursor.h"
#include "formats/shuffle.h"
#include "platform/web/worker.h"
#include "session/backlog.h"

enum {
    MAX_RENDER_SCALE = 2, /* more would take more memory than a phone gives a tab */
    STRIP_ROWS = 64,      /* as many as stay in the cache between being converted and drawn */
    CALL_PIXELS = 2500,   /* as many as can be sent in the time that a call to the canvas takes */
    PAGES_SHOWN = 100,    /* beside the game; the backlog's own menu has them all */
};

/* ---- Pixels ---- */

/* From 0xAARRGGBB to the bytes R, G, B and A. */
static void convert_pixels(uint32_t *restrict to, const uint32_t *restrict from, size_t count)
{
    const AgeByteVector order = {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15};
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        for (size_t four = i; four < i + 16; four += 4) {
            AgeByteVector pixels = age_shuffle((const uint8_t *)(from + four), order);
            memcpy(to + four, &pixels, sizeof pixels);
        }
    }
    for (; i < count; i++)
        to[i] = (from[i] & 0xff00ff00) | (from[i] >> 16 & 0xff) | (from[i] & 0xff) << 16;
}

static void send_image(AgeWeb *web, const AgeImage *image)
{
    age_array_resize(&web->pixels, (size_t)image->width * (size_t)image->height);
    convert_pixels(web->pixels.items, image->pixels, web->pixels.count);
    age_worker_show(web->pixels.items, image->width, image->height);
}

static void follow_output(const AgeWeb *web, const AgeAppView *view)
{
    int32_t most = view->scaling == AGE_SCALE_SMOOTH ? MAX_RENDER_SCALE : 1;
    age_session_follow_output(view->session, AGE_MIN(web->output.x, most * view->canvas.x),
                              AGE_MIN(web->output.y, most * view->canvas.y), (int64_t)age_worker_clock_ms());
}

static void send_strip(AgeWeb *web)
{
    const AgeBitmap *frame = web->strip_frame;
    AgeRect strip = web->strip;
    if (age_rect_is_empty(strip))
        return;
    size_t width = (size_t)frame->width;
    age_array_resize(&web->pixels, width * STRIP_ROWS);
    for (int32_t y = strip.top; y < strip.bottom; y++)
        convert_pixels(web->pixels.items + (size_t)(y - strip.top) * width,
                       age_bitmap_row(frame, y) + strip.left, (size_t)age_rect_width(strip));
    age_worker_draw(web->pixels.items, strip.left, strip.top, age_rect_width(strip), age_rect_height(strip),
                    frame->width, frame->height);
    web->strip = (AgeRect){0};
}

/* Parts come band by band, from the top. Those that lie under each other go to the canvas in one call. */
static void add_to_strip(void *context, const AgeBitmap *frame, AgeRect part)
{
    AgeWeb *web = context;
    AgeRect both = age_rect_union(web->strip, part);
    int64_t needless = age_rect_area(both) - age_rect_area(web->strip) - age_rect_area(part);
    if (age_rect_height(both) > STRIP_ROWS || needless > CALL_PIXELS)
        send_strip(web);
    web->strip = age_rect_union(web->strip, part);
    web->strip_frame = frame;
}

void age_web_forget_shown(AgeWeb *web)
{
    memset(&web->shown, 0xff, sizeof web->shown);
    age_mirror_forget(&web->canvas);
    web->canvas = (AgeMirror){web, add_to_strip};
}

static void send_frame(AgeWeb *web, AgeSession *session)
{
    double began = age_worker_clock_ms();
    age_session_update_mirror(session, &web->canvas);
    send_strip(web);
    double now = age_worker_clock_ms();
    age_session_note_frame_time(session, (int64_t)now, now - began);
}

void age_web_send_picture(AgeWeb *web, const char *number)
{
    const AgeMenu *menu = age_app_view(web->app).menu;
    size_t item = 0;
    while (menu && item < menu->items.count && menu->items.items[item].picture != strtoull(number, NULL, 16))
        item++;
    const AgeImage *picture = age_app_picture(web->app, item);
    if (picture)
        send_image(web, picture);
}

/* A cursor that cannot be read leaves the browser's own. */
static void send_cursor(AgeWeb *web, AgeGame *game, int32_t id)
{
    AgeBuffer file = {0};
    AgeCursorPicture cursor = {0};
    AgeError unused;
    if (id != AGE_NO_CURSOR && age_game_read(game, id, &file, &unused) &&
        age_cursor_decode(age_buffer_bytes(&file), &cursor, &unused))
        send_image(web, &cursor.image);
    age_web_post(json_pack("{ss si si}", "kind", "cursor", "x", cursor.hotspot_x, "y", cursor.hotspot_y));
    age_image_free(&cursor.image);
    age_buffer_free(&file);
}

/* ---- The border, menus and text ---- */

/* The original too loads the picture only for a full screen. One that cannot be read leaves the colour. */
static void send_border(AgeWeb *web, const AgeAppView *view, const AgeSessionView *game, bool is_new)
{
    int32_t id = view->fullscreen ? game->border_picture : AGE_NO_RESOURCE;
    uint64_t border = (uint64_t)(uint32_t)id << 32 | game->border_color;
    if (!is_new && border == web->shown.border)
        return;
    web->shown.border = border;
    AgeImage picture = {0};
    if (id != AGE_NO_RESOURCE &&
        age_game_picture(age_session_game(view->session), id, &picture, &(AgeError){0}))
        send_image(web, &picture);
    age_web_post(
        json_pack("{ss so}", "kind", "border", "color", json_sprintf("#%06" PRIx32, game->border_color)));
    age_image_free(&picture);
}

static json_t *item_json(const AgeMenuItem *item)
{
    static const char *const kinds[] = {
        [AGE_ITEM_HEADING] = "heading", [AGE_ITEM_PARAGRAPH] = "paragraph", [AGE_ITEM_PROGRESS] = "progress",
        [AGE_ITEM_PICTURE] = "picture", [AGE_ITEM_BUTTON] = "button",       [AGE_ITEM_LINK] = "link",
        [AGE_ITEM_TOGGLE] = "toggle",   [AGE_ITEM_SLIDER] = "slider",       [AGE_ITEM_CHOICE] = "choice",
        [AGE_ITEM_FIELD] = "field",     [AGE_ITEM_CARD] = "card",           [AGE_ITEM_QUOTE] = "quote",
    };
    json_t *choices = json_array();
    AGE_EACH (choice, &item->choices)
        json_array_append_new(choices, age_web_text(*choice));
    return json_pack("{ss so so so si si so so sb sb sb sb}", "kind", kinds[item->kind], "label",
                     age_web_text(item->label), "detail", age_web_text(item->detail), "text",
                     age_web_text(item->text), "value", item->value, "limit", item->limit, "choices", choices,
                     "picture", item->picture ? json_sprintf("%" PRIx64, item->picture) : json_string(""),
                     "disabled", item->is_disabled, "primary", item->is_primary, "warning", item->is_warning,
                     "beside", item->is_beside);
}

static json_t *menu_json(const AgeMenu *menu)
{
    json_t *items = json_array();
    AGE_EACH (item, &menu->items)
        json_array_append_new(items, item_json(item));
    return json_pack("{ss sI sb sb sb sb so so so sI sb}", "name", menu->name, "id", (json_int_t)menu->id,
                     "isDialog", menu->layout == AGE_LAYOUT_DIALOG, "hasPage", menu->page_id != 0, "isWide",
                     menu->is_wide, "isModal", menu->is_modal, "title", age_web_text(menu->title), "back",
                     age_web_text(menu->back), "items", items, "focus", (json_int_t)menu->focus,
                     "capturesInput", menu->captures_input);
}

static void send_menu(AgeWebShown *shown, const AgeMenu *menu)
{
    uint64_t serial = menu ? menu->serial : 0;
    uint32_t id = menu ? menu->id : 0;
    if (serial == shown->menu && id == shown->menu_id)
        return;
    shown->menu = serial;
    shown->menu_id = id;
    age_web_post(json_pack("{ss so?}", "kind", "menu", "menu", menu ? menu_json(menu) : NULL));
}

static void send_pages(AgeWebShown *shown, const AgeSession *session)
{
    size_t count = session ? age_backlog_count(session) : 0;
    uint64_t hash = count ? count + age_hash(age_bytes_of_text(age_backlog_page(session, 0).text)) : 0;
    if (hash == shown->pages)
        return;
    shown->pages = hash;
    json_t *pages = json_array();
    for (size_t age = AGE_MIN(count, PAGES_SHOWN); age-- > 0;) {
        AgePage page = age_backlog_page(session, age);
        json_array_append_new(pages, json_pack("{so so}", "speaker", age_web_text(page.speaker), "text",
                                               age_web_text(page.text)));
    }
    age_web_post(json_pack("{ss so}", "kind", "pages", "pages", pages));
}

static void send_view(AgeWebShown *shown, const AgeAppView *view)
{
    bool skip = view->session && age_session_menu_value(view->session, AGE_MENU_SKIP);
    bool automatic = view->session && age_session_menu_value(view->session, AGE_MENU_AUTO);
    bool turbo = view->session && age_session_menu_value(view->session, AGE_MENU_TURBO) > 1;
    uint32_t switches = (uint32_t)(skip | automatic << 1 | turbo << 2);
    if (view->serial == shown->view && switches == shown->switches)
        return;
    shown->view = view->serial;
    shown->switches = switches;
    age_web_post(json_pack("{ss sb so so ss s[ii] sb sb sb sb so? s{sb sb sb}}", "kind", "view", "playing",
                           view->session != NULL, "title", age_web_text(view->title), "notice",
                           age_web_text(view->notice ? view->notice : ""), "language", view->language,
                           "canvas", view->canvas.x, view->canvas.y, "wholePixels",
                           view->scaling == AGE_SCALE_WHOLE, "fullscreen", view->fullscreen, "recording",
                           view->is_recording, "replaying", view->is_replaying, "pointer",
                           view->draws_pointer ? json_pack("[ii]", view->pointer.x, view->pointer.y) : NULL,
                           "switches", "skip", skip, "auto", automatic, "turbo", turbo));
}

uint32_t age_web_present(AgeWeb *web)
{
    AgeAppView view = age_app_view(web->app);
    AgeWebShown *shown = &web->shown;
    if (view.session) {
        bool is_new = view.game_serial != shown->game;
        follow_output(web, &view);
        AgeSessionView game = age_session_view(view.session);
        if (is_new || game.frame_serial != shown->frame)
            send_frame(web, view.session);
        if (is_new || game.cursor != shown->cursor)
            send_cursor(web, age_session_game(view.session), game.cursor);
        send_border(web, &view, &game, is_new);
        shown->game = view.game_serial;
        shown->frame = game.frame_serial;
        shown->cursor = game.cursor;
    }
    send_view(shown, &view);
    send_menu(shown, view.menu);
    send_pages(shown, view.session);
    return view.idle_ms;
}
