/* The screen as front ends, text and movies use it, and its state. The engine's side is in screen_host.c. */
#include "runtime/game.h"
#include "runtime/screen_internal.h"

static AgeCanvas *new_black_frame(const AgeScreen *screen)
{
    const AgeGameInfo *info = age_game_info(screen->game);
    return age_canvas_new_blank(info->width, info->height, true);
}

AgeScreen *age_screen_new(AgeGame *game, bool pixels)
{
    AgeScreen *screen = AGE_NEW(AgeScreen);
    screen->game = game;
    screen->pixels = pixels;
    screen->back_buffer = new_black_frame(screen);
    screen->shown = age_canvas_retain(screen->back_buffer);
    screen->serial = 1;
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
    age_image_free(&screen->frame);
    free(screen);
}

bool age_screen_has_pixels(const AgeScreen *screen)
{
    return screen->pixels;
}

const AgeImage *age_screen_frame(AgeScreen *screen)
{
    if (screen->frame_serial != screen->serial) {
        const AgeBitmap *shown = age_canvas_pixels(screen->shown);
        if (!screen->frame.pixels)
            screen->frame = age_image_new(shown->width, shown->height);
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

AgeBitmap *age_screen_edit_surface(AgeScreen *screen, int32_t slot)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    return surface ? age_canvas_edit(surface, false) : NULL;
}

void age_screen_clear_surface(AgeScreen *screen, int32_t slot)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    if (surface)
        age_canvas_clear(surface);
}

bool age_screen_opaque_after(const AgeCanvas *canvas, AgeRect rect, bool new_pixels_are_opaque)
{
    AgeCanvasInfo info = age_canvas_info(canvas);
    return new_pixels_are_opaque &&
           (info.opaque || age_rect_contains(rect, (AgeRect){0, 0, info.width, info.height}));
}

static void put_image(AgeCanvas **canvas, const AgeImage *image, bool opaque)
{
    bool no_alpha = age_canvas_info(*canvas).no_alpha;
    AgeRect area = {0, 0, image->width, image->height};
    AgeBitmap *bitmap = age_canvas_edit(canvas, age_screen_opaque_after(*canvas, area, opaque));
    area = age_rect_intersection(area, age_bitmap_bounds(bitmap));
    for (int32_t y = 0; y < area.bottom; y++) {
        uint32_t *row = age_bitmap_writable_row(bitmap, y);
        memcpy(row, image->pixels + (size_t)y * (size_t)image->width, (size_t)area.right * sizeof *row);
        for (int32_t x = 0; no_alpha && !opaque && x < area.right; x++)
            row[x] |= AGE_ALPHA_MASK;
    }
}

void age_screen_put_image(AgeScreen *screen, int32_t slot, const AgeImage *image)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    if (surface)
        put_image(surface, image, !image->has_alpha);
}

void age_screen_show_movie_picture(AgeScreen *screen, int32_t slot, const AgeImage *picture)
{
    AgeCanvas **surface = age_screen_slot(screen, slot);
    if (surface)
        put_image(screen->masks[slot] ? &screen->masks[slot] : surface, picture, true);
}

/* State. A picture is remembered by its id, and anything else by its bands, which are shared. */

typedef enum StoredAs {
    STORED_NOTHING,
    STORED_PICTURE,
    STORED_PIXELS,
} StoredAs;

static void transfer_picture(AgeScreen *screen, AgeCanvas **canvas, AgeStateStream *stream)
{
    const AgePictureSource *held = *canvas ? age_canvas_picture(*canvas) : NULL;
    AgePictureSource source = held ? *held : (AgePictureSource){0};
    age_state_i32(stream, &source.resource);
    age_state_u32(stream, &source.color_key);

    /* A picture that is in its place already need not be decoded again. */
    if (!held || held->resource != source.resource || held->color_key != source.color_key)
        age_screen_put(canvas, age_screen_open_picture(screen, source.resource, source.color_key));
}

static void transfer_pixels(AgeCanvas **canvas, AgeStateStream *stream)
{
    AgeCanvasInfo info = stream->restoring ? (AgeCanvasInfo){0} : age_canvas_info(*canvas);
    AgeBitmap bitmap = stream->restoring ? (AgeBitmap){0} : *age_canvas_pixels(*canvas);
    age_state_bool(stream, &info.no_alpha);
    age_state_bool(stream, &info.opaque);
    age_bitmap_transfer(&bitmap, stream);
    if (stream->restoring)
        age_screen_put(canvas, bitmap.bands ? age_canvas_new_from(bitmap, info.no_alpha, info.opaque) : NULL);
}

static void transfer_canvas(AgeScreen *screen, AgeCanvas **canvas, AgeStateStream *stream)
{
    StoredAs stored = STORED_NOTHING;
    if (*canvas && screen->pixels)
        stored = age_canvas_picture(*canvas) ? STORED_PICTURE : STORED_PIXELS;
    stored = age_state_ranged(stream, stored, STORED_NOTHING, STORED_PIXELS);
    if (stored == STORED_PICTURE)
        transfer_picture(screen, canvas, stream);
    else if (stored == STORED_PIXELS)
        transfer_pixels(canvas, stream);
    if (stream->restoring && (stored == STORED_NOTHING || !screen->pixels))
        age_screen_put(canvas, NULL);
}

static void transfer_frame(AgeScreen *screen, AgeCanvas **frame, AgeStateStream *stream)
{
    const AgeGameInfo *game = age_game_info(screen->game);
    transfer_canvas(screen, frame, stream);
    AgeCanvasInfo info = *frame ? age_canvas_info(*frame) : (AgeCanvasInfo){0};
    bool fits = info.width == game->width && info.height == game->height && info.no_alpha;
    age_state_check(stream, fits || !*frame);
    if (!fits)
        age_screen_put(frame, new_black_frame(screen));
}

/* Only the slots up to the last one in use. */
static void transfer_slots(AgeScreen *screen, AgeCanvas **canvases, AgeStateStream *stream)
{
    int32_t used = AGE_SURFACES;
    while (used > 0 && !canvases[used - 1])
        used--;
    int32_t stored = age_state_ranged(stream, used, 0, AGE_SURFACES);
    for (int32_t slot = 0; slot < stored; slot++)
        transfer_canvas(screen, &canvases[slot], stream);
    for (int32_t slot = stored; slot < used; slot++)
        age_screen_put(&canvases[slot], NULL);
}

void age_screen_transfer(AgeScreen *screen, AgeStateStream *stream)
{
    transfer_slots(screen, screen->surfaces, stream);
    transfer_slots(screen, screen->masks, stream);
    transfer_frame(screen, &screen->back_buffer, stream);
    transfer_frame(screen, &screen->shown, stream);
    if (stream->restoring)
        screen->serial++;
}
