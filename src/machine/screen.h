/* Holds a machine's pixels: the surfaces, the back buffer and the presented frame. Each is a lazy canvas
 * (media/canvas.h), so a picture takes this way to the player:
 *
 *     load     screen_pictures.c reads the picture's header, and makes a canvas for the surface's slot
 *     draw     the engine's draw list is recorded on the back buffer
 *     present  the back buffer becomes the presented frame, and the serial number changes
 *     frame    a front end asks for that frame; only now is the picture decoded and composed
 *
 * All of that is at scale 1. At a larger render scale the frame's lineage is replayed instead
 * (media/replay.h), and the pixels of scale 1 are computed only if a copy, a thumbnail or a save needs them.
 */
#pragma once

#include "engine/gfx/host.h"
#include "media/edit.h"
#include "media/mirror.h"

typedef struct AgeGame AgeGame;
typedef struct AgeScreen AgeScreen;

/* Without `pixels` it reads only the sizes of pictures: every slot seems empty, and the frame stays black. */
AgeScreen *age_screen_new(AgeGame *game, bool pixels);
void age_screen_free(AgeScreen *screen);

AgeGfxHost age_screen_host(AgeScreen *screen);
void age_screen_transfer(AgeScreen *screen, AgeStateStream *stream);

/* Who paints the glyphs of age_screen_draw_glyph(). It is called again whenever one is replayed. */
void age_screen_set_glyph_painter(AgeScreen *screen, AgeGlyphPainter painter);

/* The render scale: 1 at first, and up to AGE_MAX_RENDER_SCALE. A huge canvas may get less than is set. */
void age_screen_set_scale(AgeScreen *screen, int32_t scale);
int32_t age_screen_scale(const AgeScreen *screen);

/* What the player sees: opaque, and the canvas's size times the render scale. It stays as it is until the
 * next call. */
const AgeImage *age_screen_frame(AgeScreen *screen);

/* The presented frame without the copy that age_screen_frame() makes. Valid until the screen is next used. */
const AgeBitmap *age_screen_frame_bitmap(AgeScreen *screen);

/* Draws the frame at the render scale, and copies to the mirror what has changed. */
void age_screen_update_mirror(AgeScreen *screen, AgeMirror *mirror);

/* The presented frame at scale 1, whatever the render scale. Valid until the screen is next used. */
const AgeBitmap *age_screen_native_frame(AgeScreen *screen);

/* Differs whenever age_screen_frame() may give another picture. Asking composes nothing. */
uint64_t age_screen_frame_serial(const AgeScreen *screen);

/* Surfaces. These take any slot number. A bitmap is NULL for an empty slot, and lasts until the next call
 * that concerns the screen. To make or replace a surface, go through the engine, which must know its size. */

const AgeBitmap *age_screen_surface(AgeScreen *screen, int32_t slot);

void age_screen_draw_glyph(AgeScreen *screen, int32_t slot, const AgeStyledGlyph *text);

/* Copies a picture to the surface's top left corner, clipped. */
void age_screen_put_image(AgeScreen *screen, int32_t slot, const AgeImage *image);

/* Takes a movie's picture, and puts it in the top left corner of the slot's mask if it has one, or else of
 * its surface. */
void age_screen_show_movie_picture(AgeScreen *screen, int32_t slot, AgeBitmap picture);

/* Takes the message about a picture that has a valid header but did not decode, or returns NULL. The text is
 * valid until the next call. It is kept out of the trace, which must not depend on whether pixels are drawn.
 */
const char *age_screen_next_problem(AgeScreen *screen);

typedef void AgeTextureListener(void *context, const AgeTextureEvent *event);
void age_screen_listen(AgeScreen *screen, AgeTextureListener *listener, void *context);
