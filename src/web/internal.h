/* The browser's front end, as far as it is C. It runs the player of app/ in a worker, and describes to the
 * page what there is to show. The page is in web/, at the top of the source tree.
 *
 * The worker calls the age_web_ functions below, and those of app/app.h that take only numbers and text. */
#pragma once

#include <jansson.h>

#include "app/app.h"

/* What the page was last told, so that only changes are sent. */
typedef struct AgeWebShown {
    uint64_t view;
    uint64_t menu;
    uint32_t menu_id;
    uint64_t frame;
    uint32_t game;
    int32_t cursor;
    uint64_t border; /* its picture and colour */
    uint32_t switches;
    uint64_t pages; /* a hash */
} AgeWebShown;

typedef struct AgeWeb {
    AgeApp *app;
    AgeWebShown shown;
    AgeMirror canvas;
    AgeRect strip; /* a part of `strip_frame` that has yet to go to the canvas; empty between two frames */
    const AgeBitmap *strip_frame;
    AgePoint output;            /* the size at which the page shows the frame, in the screen's pixels */
    AGE_ARRAY(uint32_t) pixels; /* as a canvas takes them */
} AgeWeb;

/* `language` is the browser's. The result lasts as long as the worker. */
AgeWeb *age_web_new(const char *language);

/* The app to pass input to. */
AgeApp *age_web_app(const AgeWeb *web);

/* Runs the game up to the present. What it writes must be stored before age_web_present() is called. */
void age_web_step(AgeWeb *web);

/* Sends whatever has changed, and returns for how many milliseconds the next step can wait. */
uint32_t age_web_present(AgeWeb *web);

/* Sends a picture of the open menu, if it still has that one. `number` is an item's, in hexadecimal. */
void age_web_send_picture(AgeWeb *web, const char *number);

/* The id of the open menu, or 0. The page may still be showing an earlier one. */
uint32_t age_web_menu_id(AgeWeb *web);

/* Input that age_app_ functions take in a form that JavaScript cannot pass. `code` is a KeyboardEvent's. */
void age_web_key(AgeWeb *web, const char *code, int32_t modifiers, bool down);
void age_web_point(AgeWeb *web, int32_t x, int32_t y);
void age_web_touch(AgeWeb *web, AgeTouchPhase phase, int32_t finger, int32_t x, int32_t y);
void age_web_resize(AgeWeb *web, int32_t width, int32_t height); /* the picture's, in the screen's pixels */

/* A button of the page's toolbar, such as "menu" or "skip". */
void age_web_command(AgeWeb *web, const char *name);

/* Text as a JSON value. NULL is empty, and bytes that are not UTF-8 are escaped. */
json_t *age_web_text(const char *text);

/* Sends a message to the worker, and frees it. */
void age_web_post(json_t *message);

/* Makes the next age_web_present() send everything. */
void age_web_forget_shown(AgeWeb *web);
