/* A canvas is a picture that is drawn lazily: it records drawing commands, and computes its pixels only
 * when age_canvas_pixels() asks for them. Surfaces and frames are canvases, so a run that skips through a
 * thousand frames composes only the one that is looked at.
 *
 * A canvas never changes. Drawing on one makes a new canvas, which holds references to the old one (its
 * base) and to the textures as they were at that moment. When a drawing covers everything, the base is not
 * needed, and is dropped with all its pending work. For example:
 *
 *     frame = age_canvas_new_blank(800, 600, true);
 *     age_canvas_draw(&frame, day, surfaces);     A: a full-screen background. Nothing is decoded.
 *     age_canvas_draw(&frame, night, surfaces);   B: another one. It hides A, which is freed undrawn.
 *     age_canvas_draw(&frame, hero, surfaces);    C: one sprite, with B as its base.
 *     age_canvas_pixels(frame);                   Decodes two pictures, composes B, and draws C over it.
 *
 * The pixels are exactly those that drawing every step at once would give. Canvases are reference-counted,
 * and not thread-safe. */
#pragma once

#include "media/edit.h"
#include "media/mirror.h"
#include "media/picture_source.h"
#include "model/draw_list.h"

typedef struct AgeCanvas AgeCanvas;
typedef struct AgeLineage AgeLineage;

/* Gives a picture's canvas for the caller to own, or NULL if the resource is no picture. */
typedef struct AgePictureOpener {
    void *context;
    AgeCanvas *(*open)(void *context, int32_t resource, uint32_t color_key);
} AgePictureOpener;

/* What is known of a canvas without its pixels. */
typedef struct AgeCanvasInfo {
    int32_t width;
    int32_t height;
    bool no_alpha; /* it has no alpha channel, and so is always opaque */
    bool opaque;   /* every pixel is known to be opaque now */
} AgeCanvasInfo;

/* Transparent, or black with `no_alpha`. */
AgeCanvas *age_canvas_new_blank(int32_t width, int32_t height, bool no_alpha);

/* Takes over the bitmap. */
AgeCanvas *age_canvas_new_from(AgeBitmap bitmap, bool no_alpha, bool opaque);

/* A picture that turns out not to decode is blank, or black if it was to be opaque. */
AgeCanvas *age_canvas_new_picture(AgePictureSource source, int32_t width, int32_t height, bool has_alpha);

/* Retains the lineage. If that has steps, `replay` is called when the pixels are first needed. */
typedef AgeBitmap AgeReplayFunction(void *context, AgeLineage *lineage);
AgeCanvas *age_canvas_new_from_lineage(AgeLineage *lineage, AgeReplayFunction *replay, void *context);

/* Makes a new canvas, and all that are drawn from it, keep no lineage. Returns it. */
AgeCanvas *age_canvas_unrecorded(AgeCanvas *canvas);

/* Retaining or releasing NULL does nothing. */
AgeCanvas *age_canvas_retain(AgeCanvas *canvas);
void age_canvas_release(AgeCanvas *canvas);

AgeCanvasInfo age_canvas_info(const AgeCanvas *canvas);

/* NULL unless the canvas came straight from age_canvas_new_picture(). */
const AgePictureSource *age_canvas_picture(const AgeCanvas *canvas);

/* Computes the pixels at the first call. They are valid as long as the canvas. */
const AgeBitmap *age_canvas_pixels(AgeCanvas *canvas);

/* Computes the pixels, and copies to the mirror those that it may lack. */
void age_canvas_update_mirror(AgeCanvas *canvas, AgeMirror *mirror);

/* How the canvas was made: see lineage.h. The result is borrowed from the canvas. */
AgeLineage *age_canvas_lineage(AgeCanvas *canvas);

/* Computes the pixels, and then gives the canvas another account of them, which it retains. With NULL it
 * forgets its history, and its lineage is just its pixels. Not for a picture. */
void age_canvas_set_lineage(AgeCanvas *canvas, AgeLineage *lineage);

/* The functions below put a new canvas in `*canvas`. Other owners of the old one see no change. */

/* Releases `*canvas`, and takes over `successor`. Either may be NULL. */
void age_canvas_replace(AgeCanvas **canvas, AgeCanvas *successor);

/* Does an edit at once: see age_edit_apply(). The source may be the canvas itself, whose pixels are then read
 * as they were. */
void age_canvas_apply_edit(AgeCanvas **canvas, const AgeEdit *edit, AgeCanvas *source, int32_t scale,
                           AgeGlyphPainter painter);

void age_canvas_clear(AgeCanvas **canvas);

/* The items' surfaces are indices into `surfaces`. A sprite that reaches past its surface is left out.
 * A list that repeats the canvas's last full drawing leaves `*canvas` as it is. */
void age_canvas_draw(AgeCanvas **canvas, AgeDrawList list, AgeCanvas *const *surfaces);

/* See age_apply_effect(). What the effect does not reach is blank. */
void age_canvas_apply_effect(AgeCanvas **canvas, const AgeEffect *effect, AgeCanvas *first,
                             AgeCanvas *second);
