#include "player/menu_view.h"

enum {
    SCROLL_MARGIN = 44, /* points that stay in sight around the focus */
    NOTICE_WIDTH = 640,
    DIM_LEVEL = 0x60,
};

void age_menu_view_open(AgeMenuView *view, AgeApp *app, const AgeDisplay *display)
{
    *view = (AgeMenuView){app, display, age_painter_new(display->renderer), .hovered = AGE_SPOT_NONE};
    SDL_StopTextInput();
}

void age_menu_view_close(AgeMenuView *view)
{
    age_painter_free(&view->painter);
    age_array_free(&view->boxes.items);
    age_array_free(&view->earlier);
}

void age_menu_view_forget_textures(AgeMenuView *view)
{
    age_painter_forget_textures(&view->painter);
    if (view->page)
        SDL_DestroyTexture(view->page);
    view->page = NULL;
    view->page_id = 0;
}

/* ---- Following the app ---- */

SDL_Rect age_menu_view_box(const AgeMenuView *view, size_t item)
{
    SDL_Rect box = view->boxes.items.items[item];
    box.y -= item == 0 && view->boxes.pins_field ? 0 : view->scroll;
    return box;
}

void age_menu_view_scroll_to(AgeMenuView *view, int scroll)
{
    scroll = AGE_MAX(AGE_MIN(scroll, view->boxes.content_height - view->boxes.body.h), 0);
    view->needs_drawing |= scroll != view->scroll;
    view->scroll = scroll;
}

static void reveal_focus(AgeMenuView *view)
{
    if (view->focus >= view->boxes.items.count || (view->focus == 0 && view->boxes.pins_field))
        return;
    SDL_Rect box = view->boxes.items.items[view->focus], body = view->boxes.body;
    int margin = age_pixels(&view->painter, SCROLL_MARGIN);
    int least = box.y + box.h + margin - body.y - body.h, most = box.y - margin - body.y;
    bool is_first = true;
    for (size_t i = view->boxes.pins_field; i < view->focus; i++)
        is_first &= !age_item_takes_focus(&view->menu->items.items[i]);
    age_menu_view_scroll_to(view, AGE_MIN(AGE_MAX(is_first ? 0 : view->scroll, least), most));
}

/* A menu that comes back into sight is scrolled as it was. Returns whether this one is new. */
static bool change_menu(AgeMenuView *view, uint32_t id)
{
    age_array_push(&view->earlier, (AgeMenuScroll){view->menu_id, view->scroll});
    if (view->menu && view->menu->layout == AGE_LAYOUT_PAGE && !*view->menu->back && id > view->menu_id)
        view->earlier.count = 0; /* nothing lies below a page that has no way back */
    bool is_new = true;
    view->scroll = 0;
    while (view->earlier.count > 0 && age_array_last(&view->earlier)->menu_id >= id) {
        AgeMenuScroll last = view->earlier.items[--view->earlier.count];
        is_new = last.menu_id != id;
        view->scroll = is_new ? 0 : last.scroll;
    }
    view->menu_id = id;
    view->press = (AgeMenuPress){0};
    view->hovered = AGE_SPOT_NONE;
    return is_new;
}

/* The input method puts its candidates next to the field. */
static void follow_typing(AgeMenuView *view, bool has_moved)
{
    const AgeMenu *menu = view->menu;
    bool is_typing =
        menu && menu->focus < menu->items.count && menu->items.items[menu->focus].kind == AGE_ITEM_FIELD;
    if (has_moved)
        view->caret = (AgeCaret){0};
    if (is_typing && !view->is_typing) {
        SDL_Rect box = age_menu_view_box(view, menu->focus);
        AgePoint corner = age_display_pixels_to_units(view->display, (AgePoint){box.x, box.y});
        AgePoint size = age_display_pixels_to_units(view->display, (AgePoint){box.w, box.h});
        SDL_StartTextInput();
        SDL_SetTextInputRect(&(SDL_Rect){corner.x, corner.y, size.x, size.y});
    } else if (view->is_typing && !is_typing) {
        SDL_StopTextInput();
    }
    view->is_typing = is_typing;
}

bool age_menu_view_follow(AgeMenuView *view)
{
    const AgeMenu *menu = view->menu = age_app_view(view->app).menu;
    uint32_t id = menu ? menu->id : 0;
    bool is_another = id != view->menu_id, is_new = is_another && change_menu(view, id);
    bool has_moved = menu && !is_another && menu->focus != view->focus;
    AgePoint window = view->display->pixels;
    bool is_resized = window.x != view->window.x || window.y != view->window.y;
    if (menu && (menu->serial != view->menu_serial || is_resized)) {
        age_menu_lay_out(&view->boxes, &view->painter, menu, view->display);
        view->menu_serial = menu->serial;
        view->window = window;
        age_menu_view_scroll_to(view, view->scroll);
    }
    if (menu) {
        view->focus = menu->focus;
        if (is_new || is_resized || (has_moved && !view->press.is_down))
            reveal_focus(view);
    }
    follow_typing(view, is_another || has_moved);
    return menu;
}

/* ---- Drawing ---- */

static void draw_item(AgeMenuView *view, size_t index)
{
    AgeItemView item = {
        &view->menu->items.items[index],
        age_menu_view_box(view, index),
        index == view->menu->focus,
        (int)index == view->hovered,
        &view->caret,
        view->app,
        index,
    };
    if (SDL_HasIntersection(&item.box, &view->painter.clip))
        age_item_paint(&view->painter, &item);
}

static void draw_panel(AgePainter *painter, SDL_Rect box, uint32_t color)
{
    int radius = age_pixels(painter, AGE_THEME_RADIUS) * 3 / 2, edge = AGE_MAX(age_pixels(painter, 1), 1);
    age_paint_box(painter, box, radius, AGE_THEME_LINE);
    age_paint_box(painter, age_rect_inset(box, edge), radius - edge, color);
}

/* A long title gets smaller before it is cut. */
static void draw_header(AgeMenuView *view)
{
    AgePainter *painter = &view->painter;
    const AgeMenuBoxes *boxes = &view->boxes;
    age_paint_box(painter, boxes->panel, 0, AGE_THEME_PANEL);
    AgeLabelStyle style = {AGE_THEME_TITLE_SIZE, AGE_THEME_TEXT, .max_lines = 2};
    if (age_text_width(painter, view->menu->title, style.size) > boxes->title.w)
        style.size = AGE_THEME_TEXT_SIZE;
    int height = age_text_height(painter, view->menu->title, boxes->title.w, style);
    age_paint_text(painter, view->menu->title, boxes->title.x, (boxes->panel.h - height) / 2, boxes->title.w,
                   style);
    AgeMenuItem back = {AGE_ITEM_BUTTON, view->menu->back, "", ""};
    if (*back.label)
        age_item_paint(painter,
                       &(AgeItemView){&back, boxes->back, .is_hovered = view->hovered == AGE_SPOT_BACK});
    if (boxes->pins_field)
        draw_item(view, 0);
}

static void draw_scroll_bar(AgeMenuView *view)
{
    SDL_Rect body = view->boxes.body;
    int content = view->boxes.content_height, width = age_pixels(&view->painter, 6);
    if (content <= body.h)
        return;
    int track = body.h - 2 * width, length = AGE_MAX((int)((int64_t)track * body.h / content), 6 * width);
    int top = body.y + width + (int)((int64_t)(track - length) * view->scroll / (content - body.h));
    age_paint_box(&view->painter, (SDL_Rect){body.x + body.w - 2 * width, top, width, length}, width,
                  view->hovered == AGE_SPOT_SCROLL_BAR ? AGE_THEME_FAINT : AGE_THEME_LINE);
}

static void draw_body(AgeMenuView *view, SDL_Rect window)
{
    age_paint_clip(&view->painter, view->boxes.body);
    for (size_t i = view->boxes.pins_field; i < view->boxes.items.count; i++)
        draw_item(view, i);
    draw_scroll_bar(view);
    age_paint_clip(&view->painter, window);
}

static void show_page(AgeMenuView *view, uint8_t level)
{
    SDL_SetTextureColorMod(view->page, level, level, level);
    SDL_RenderCopy(view->painter.renderer, view->page, NULL, NULL);
}

/* Without a texture to keep it in, the page goes straight to the window. */
static void draw_page(AgeMenuView *view, SDL_Rect window)
{
    AgePainter *painter = &view->painter;
    AgePoint size = {0};
    SDL_QueryTexture(view->page, NULL, NULL, &size.x, &size.y);
    if (size.x != window.w || size.y != window.h) {
        if (view->page)
            SDL_DestroyTexture(view->page);
        view->page = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                       window.w, window.h);
    }
    view->page_id = view->page ? view->menu_id : 0;
    SDL_SetRenderTarget(painter->renderer, view->page);
    age_paint_box(painter, view->boxes.body, 0, AGE_THEME_BACKGROUND);
    draw_header(view);
    draw_body(view, window);
    SDL_SetRenderTarget(painter->renderer, NULL);
    show_page(view, UINT8_MAX);
}

static void draw_dialog(AgeMenuView *view, SDL_Rect window, bool is_over_game)
{
    AgePainter *painter = &view->painter;
    const AgeMenuBoxes *boxes = &view->boxes;
    if (view->page_id && view->menu->page_id == view->page_id)
        show_page(view, DIM_LEVEL);
    else if (!is_over_game)
        age_paint_box(painter, window, 0, AGE_THEME_BACKGROUND);
    draw_panel(painter, boxes->panel, AGE_THEME_PANEL);
    age_paint_text(painter, view->menu->title, boxes->title.x, boxes->title.y, boxes->title.w,
                   age_dialog_title_style());
    draw_body(view, window);
}

/* Over a game it stands at the top, clear of the text window. Over a page it stands clear of the header. */
static void draw_notice(AgePainter *painter, const char *notice, SDL_Rect window, bool is_at_top)
{
    AgeLabelStyle style = {AGE_THEME_TEXT_SIZE, AGE_THEME_TEXT, .max_lines = 8};
    int padding = age_pixels(painter, AGE_THEME_PADDING);
    int width = AGE_MIN(age_text_width(painter, notice, style.size), age_pixels(painter, NOTICE_WIDTH));
    width = AGE_MIN(width, window.w - 4 * padding);
    int height = age_text_height(painter, notice, width, style) + padding;
    SDL_Rect box = {(window.w - width) / 2 - padding, is_at_top ? padding : window.h - height - padding,
                    width + 2 * padding, height};
    draw_panel(painter, box, AGE_THEME_HOVER);
    age_paint_text(painter, notice, box.x + padding, box.y + padding / 2, width, style);
}

void age_menu_view_draw(AgeMenuView *view, const AgeAppView *app_view)
{
    AgePainter *painter = &view->painter;
    SDL_Rect window = {0, 0, view->display->pixels.x, view->display->pixels.y};
    painter->scale = age_menu_scale(view->display);
    age_painter_begin(painter);
    age_paint_clip(painter, window);
    if (view->menu && view->menu->layout == AGE_LAYOUT_PAGE)
        draw_page(view, window);
    else if (view->menu)
        draw_dialog(view, window, app_view->session);
    if (app_view->notice)
        draw_notice(painter, app_view->notice, window, !view->menu || view->menu->layout != AGE_LAYOUT_PAGE);
    SDL_RenderSetClipRect(painter->renderer, NULL);
}
