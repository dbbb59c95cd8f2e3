/* The screen as front ends, text and movies use it. The engine's side is in screen_host.c. */
#include "game/game.h"
#include "machine/screen_internal.h"

AgeCanvas *age_screen_new_black_frame(const AgeScreen *screen)
{
    const AgeGameInfo *info = age_game_info(screen->game);
    return age_canvas_new_blank(info->width, info->height, true);
}

AgeScreen *age_screen_new(AgeGame *game, bool pixels)
{
    AgeScreen *screen = AGE_NEW(AgeScreen);
    screen->game = game;
    screen->pixels = pixels;
    screen->back_buffer = age_screen_new_black_frame(screen);
    screen->shown = age_canvas_retain(screen->back_buffer);
    screen->serial = 1;
    screen->scale = 1;
    screen->problem_lock = age_mutex_new();
    screen->replayer.pictures = (AgePictureOpener){screen, age_screen_reopen_picture};
    return screen;
}

void age_screen_free(AgeScreen *screen)
{
    if (!screen)
        return;
    for (int slot = 0; slot < AGE_SURFACES; slot++) {
        age_canvas_release(screen->surfaces[slot]);
        age_canvas_release(screen->masks[slot]);
    }
    age_canvas_release(screen->back_buffer);
    age_canvas_release(screen->shown);
    age_replayer_clear(&screen->replayer);
    age_image_free(&screen->frame);
    age_mutex_free(screen->problem_lock);
    free(screen);
}

void age_screen_set_glyph_painter(AgeScreen *screen, AgeGlyphPainter painter)
{
    screen->replayer.painter = painter;
}

void age_screen_set_scale(AgeScreen *screen, int32_t scale)
{
    while (scale > 1 && !age_replay_fits(age_canvas_info(screen->shown), scale))
        scale--;
    if (scale == screen->scale)
        return;
    screen->scale = scale;
    screen->serial++;
    age_replayer_clear(&screen->replayer);
}

int32_t age_screen_scale(const AgeScreen *screen)
{
    return screen->scale;
}

const AgeBitmap *age_screen_native_frame(AgeScreen *screen)
{
    return age_canvas_pixels(screen->shown);
}

static AgeCanvas *scaled_frame(AgeScreen *screen)
{
    if (screen->scale == 1)
        return screen->shown;
    /* Frames that build on each other are flattened now and then, which needs all of them at scale 1. Drawing
     * one at a time spares the player a long frame. */
    AgeLineage *lineage = age_canvas_lineage(screen->shown);
    if (lineage->base)
        age_screen_native_frame(screen);
    return age_replay_frame(&screen->replayer, lineage, screen->scale);
}

const AgeBitmap *age_screen_frame_bitmap(AgeScreen *screen)
{
    return age_canvas_pixels(scaled_frame(screen));
}

void age_screen_update_mirror(AgeScreen *screen, AgeMirror *mirror)
{
    age_canvas_update_mirror(scaled_frame(screen), mirror);
}

const AgeImage *age_screen_frame(AgeScreen *screen)
{
    if (screen->frame_serial != screen->serial) {
        const AgeBitmap *shown = age_screen_frame_bitmap(screen);
        if (screen->frame.width != shown->width) {
            age_image_free(&screen->frame);
            screen->frame = age_image_new(shown->width, shown->height);
        }
        age_bitmap_copy_to_image(shown, &screen->frame);
        screen->frame_serial = screen->serial;
    }
    return &screen->frame;
}

uint64_t age_screen_frame_serial(const AgeScreen *screen)
{
    return screen->serial;
}

const char *age_screen_next_problem(AgeScreen *screen)
{
    bool has_problem = screen->has_problem;
    screen->has_problem = false;
    return has_problem ? screen->problem.message : NULL;
}

void age_screen_listen(AgeScreen *screen, AgeTextureListener *listener, void *context)
{
    screen->listener = listener;
    screen->listener_context = context;
}

/* Surfaces */

AgeCanvas **age_screen_slot(AgeScreen *screen, int32_t slot)
{
    return slot >= 0 && slot < AGE_SURFACES && screen->surfaces[slot] ? &screen->surfaces[slot] : NULL;
}

const AgeBitmap *age_screen_surface(AgeScreen *screen, int32_t slot)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    return surface ? age_canvas_pixels(*surface) : NULL;
}

void age_screen_limit_history(AgeScreen *screen, AgeCanvas *canvas)
{
    if (!canvas || age_canvas_lineage(canvas)->weight <= AGE_MAX_LINEAGE_WEIGHT)
        return;
    AgeBitmap enlarged = {0};
    if (screen->scale > 1 && age_replay_fits(age_canvas_info(canvas), screen->scale))
        enlarged = age_replay(&screen->replayer, age_canvas_lineage(canvas), screen->scale);
    age_canvas_set_lineage(canvas, NULL);
    age_canvas_lineage(canvas)->enlarged = enlarged;
}

static AgeRect bounds_of(AgeCanvas *canvas)
{
    return canvas ? age_lineage_bounds(age_canvas_lineage(canvas)) : (AgeRect){0};
}

void age_screen_edit(AgeScreen *screen, AgeCanvas **target, const AgeEdit *edit, AgeCanvas *source)
{
    if (!target || !age_edit_fits(edit, bounds_of(*target), bounds_of(source)))
        return;
    if (!age_edit_covers(edit, bounds_of(*target)))
        age_screen_limit_history(screen, *target);
    age_screen_limit_history(screen, source);
    age_canvas_apply_edit(target, edit, source, 1, screen->replayer.painter);
}

void age_screen_draw_glyph(AgeScreen *screen, int32_t slot, const AgeStyledGlyph *text)
{
    age_screen_edit(screen, age_screen_slot(screen, slot), &(AgeEdit){AGE_EDIT_GLYPH, .text = *text}, NULL);
}

/* Takes `picture`. */
static void put_picture(AgeScreen *screen, AgeCanvas **canvas, AgeBitmap picture, bool opaque)
{
    AgeCanvasInfo info = age_canvas_info(*canvas);
    if (opaque && picture.width == info.width && picture.height == info.height) { /* no old pixel is needed */
        age_canvas_replace(canvas, age_canvas_new_from(picture, info.no_alpha, true));
        return;
    }
    AgeCanvas *source = age_canvas_new_from(picture, false, opaque);
    AgeRect area = age_rect_intersection(bounds_of(source), bounds_of(*canvas));
    age_screen_edit(screen, canvas, &(AgeEdit){AGE_EDIT_COPY, .to = area, .from = area}, source);
    age_canvas_release(source);
}

void age_screen_put_image(AgeScreen *screen, int32_t slot, const AgeImage *image)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    if (surface)
        put_picture(screen, surface, age_bitmap_from_image(image), !image->has_alpha);
}

void age_screen_show_movie_picture(AgeScreen *screen, int32_t slot, AgeBitmap picture)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    if (surface)
        put_picture(screen, screen->masks[slot] ? &screen->masks[slot] : surface, picture, true);
    else
        age_bitmap_free(&picture);
}
