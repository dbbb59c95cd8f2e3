/* The app's open menu in the window: where its items go (menu_layout.c), drawing it (menu_view.c), and
 * working it by keys, pad, mouse and touch (menu_input.c). Places are in the window's pixels. */
#pragma once

#include "player/display.h"
#include "player/items.h"

typedef struct AgeMenuBoxes {
    SDL_Rect panel; /* a dialog's box, or a page's header */
    SDL_Rect title;
    SDL_Rect back;
    SDL_Rect body;             /* the part that scrolls */
    int content_height;        /* of all that is in it */
    bool pins_field;           /* the first item is a field, which stays in the header */
    AGE_ARRAY(SDL_Rect) items; /* before any scrolling */
} AgeMenuBoxes;

/* Also sets the painter's scale. */
void age_menu_lay_out(AgeMenuBoxes *boxes, AgePainter *painter, const AgeMenu *menu,
                      const AgeDisplay *display);
float age_menu_scale(const AgeDisplay *display);

/* What can be pointed at, besides an item. */
enum {
    AGE_SPOT_NONE = -1,
    AGE_SPOT_BACK = -2,
    AGE_SPOT_SCROLL_BAR = -3,
    AGE_SPOT_OUTSIDE = -4, /* of a dialog */
};

/* From a button or finger going down until it comes up. */
typedef struct AgeMenuPress {
    bool is_down;
    bool drags; /* it has moved, and scrolls the menu */
    int spot;
    AgePoint from;
    int scroll_from;
} AgeMenuPress;

typedef struct AgeMenuScroll {
    uint32_t menu_id;
    int scroll;
} AgeMenuScroll;

typedef struct AgeMenuView {
    AgeApp *app;
    const AgeDisplay *display;
    AgePainter painter;
    bool needs_drawing;

    const AgeMenu *menu; /* as of the last age_menu_view_follow(), or NULL */
    uint32_t menu_id;
    uint64_t menu_serial;
    AgePoint window;
    size_t focus;
    AgeMenuBoxes boxes;
    int scroll;
    AGE_ARRAY(AgeMenuScroll) earlier; /* of the menus below, which have lower ids */

    SDL_Texture *page; /* the last page that was drawn, which shows behind a dialog that it opens */
    uint32_t page_id;

    int hovered;
    AgeMenuPress press;
    bool is_typing;
    AgeCaret caret;
} AgeMenuView;

void age_menu_view_open(AgeMenuView *view, AgeApp *app, const AgeDisplay *display);
void age_menu_view_close(AgeMenuView *view);
void age_menu_view_forget_textures(AgeMenuView *view);

/* Catches up with the app and the window's size. False if no menu is open. */
bool age_menu_view_follow(AgeMenuView *view);

/* Draws the menu, if there is one, and the notice. */
void age_menu_view_draw(AgeMenuView *view, const AgeAppView *app_view);

/* Where an item is in the window now. */
SDL_Rect age_menu_view_box(const AgeMenuView *view, size_t item);
void age_menu_view_scroll_to(AgeMenuView *view, int scroll);

void age_menu_view_navigate(AgeMenuView *view, AgeNavigation navigation);
void age_menu_view_point(AgeMenuView *view, AgePoint pixel);
void age_menu_view_press(AgeMenuView *view, AgePoint pixel, bool down, bool by_finger);
void age_menu_view_turn_wheel(AgeMenuView *view, int32_t notches_up);

/* Whether the event was typing in a field. */
bool age_menu_view_edit(AgeMenuView *view, const SDL_Event *event);
