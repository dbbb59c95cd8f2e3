/* The window's surface: the letterboxed frame, what is drawn over it, and the cursor. */
#pragma once

#include <SDL.h>

#include "app/viewport.h"
#include "game/game.h"
#include "media/mirror.h"

typedef struct AgeDisplay {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *frame;  /* NULL until there is one */
    SDL_Texture *border; /* NULL while it is a plain colour */
    AgeMirror mirror;    /* updating it puts the game's frame into `frame` */
    AgePoint frame_size;
    SDL_Rect changed;   /* the part of `frame` that the window does not show yet */
    SDL_Cursor *cursor; /* NULL while it is the system's */
    AgeScaling scaling;
    AgeViewport viewport;
    AgePoint pixels; /* the window's size */
    AgePoint units;  /* the same as events count it, which on a dense screen is less */
    bool fullscreen;
} AgeDisplay;

/* Fails if there is no screen. */
bool age_display_connect(AgeError *error);

/* `display` starts as zeros. Close it even after a failure. `size` is in the window's units. */
bool age_display_open(AgeDisplay *display, const char *title, AgePoint size, AgeError *error);
void age_display_close(AgeDisplay *display);

/* Lets go of the frame and the border picture. */
void age_display_forget_textures(AgeDisplay *display);

/* Sets the title, and forgets the last game's cursor. `canvas` is zeros if none follows. */
void age_display_set_game(AgeDisplay *display, const char *title, AgePoint canvas);

/* Leaves a window alone that is maximized or fills the screen. */
void age_display_resize(AgeDisplay *display, AgePoint size);

/* After a change of size or of `scaling`. */
void age_display_measure(AgeDisplay *display);
void age_display_set_fullscreen(AgeDisplay *display, bool fullscreen);

/* A resource that is no cursor, or AGE_NO_CURSOR, gives the system's. */
bool age_display_set_cursor(AgeDisplay *display, AgeGame *game, int32_t resource, AgeError *error);

/* The picture that fills a full screen around the frame. AGE_NO_RESOURCE, or a failure, leaves none. */
bool age_display_set_border(AgeDisplay *display, AgeGame *game, int32_t resource, AgeError *error);

AgePoint age_display_units_to_pixels(const AgeDisplay *display, AgePoint units);
AgePoint age_display_pixels_to_units(const AgeDisplay *display, AgePoint pixels);

/* The time between two refreshes of the screen that the window is on. */
uint32_t age_display_refresh_ms(const AgeDisplay *display);

/* Drawing begins with the frame and ends with age_display_present(). Places are in the window's pixels. */
void age_display_draw_frame(AgeDisplay *display, uint32_t border_rgb, bool dimmed);
void age_display_draw_pointer(AgeDisplay *display, AgePoint at);
void age_display_present(AgeDisplay *display);

/* For a window that shows the frame with nothing over it: shows just the rows that have changed. False if
 * that cannot be done, and all must be drawn. */
bool age_display_present_changes(AgeDisplay *display);

/* The surface borrows the pixels. */
SDL_Surface *age_surface_of(const AgeImage *image);
SDL_Texture *age_texture_of(SDL_Renderer *renderer, const AgeImage *image);
