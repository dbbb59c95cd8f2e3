/* Each function here that gives a canvas borrows it from the cache, unless it says otherwise. */
#include "media/replay.h"

#include <math.h>

#include "media/draw/resize.h"

enum {
    MAX_PIXELS = 2 * AGE_MAX_IMAGE_PIXELS,
    SHARP_BLUR_LENGTH = 20, /* a longer blur moves its samples by more than a game pixel */
    LARGER_VERSION = 0,     /* less the render scale, it takes the place of the scale in a key */
};

void age_replayer_clear(AgeReplayer *replayer)
{
    age_canvas_cache_free(&replayer->cache);
    age_canvas_replace(&replayer->last_frame, NULL);
}

bool age_replay_fits(AgeCanvasInfo info, int32_t scale)
{
    return AGE_MAX(info.width, info.height) * scale <= AGE_MAX_IMAGE_SIDE &&
           (int64_t)info.width * info.height * scale * scale <= MAX_PIXELS;
}

static AgeCacheKey whole_key(AgeLineage *lineage, int32_t scale)
{
    return (AgeCacheKey){lineage, age_lineage_bounds(lineage), scale};
}

static AgeCanvas *canvas_of_pixels(AgeBitmap pixels, AgeCanvasInfo info)
{
    return age_canvas_unrecorded(age_canvas_new_from(pixels, info.no_alpha, info.opaque));
}

/* The caller owns the result. */
static AgeCanvas *new_blank(AgeCanvasInfo info, int32_t scale)
{
    return age_canvas_unrecorded(
        age_canvas_new_blank(info.width * scale, info.height * scale, info.no_alpha));
}

static AgeCanvas *whole_of(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale);

/* Pictures
 *
 * A picture has no steps that could be done at a larger scale, so its pixels are enlarged. That goes for a
 * movie's too, for a long blur, which has no detail to lose, and for a surface that would be too large. */

static bool is_picture(const AgeLineage *lineage, int32_t scale)
{
    bool is_long_blur = lineage->kind == AGE_LINEAGE_EFFECT && age_effect_is_blur(&lineage->effect) &&
                        fabsf(lineage->effect.length) > SHARP_BLUR_LENGTH;
    return scale > 1 && (lineage->kind == AGE_LINEAGE_PICTURE || lineage->kind == AGE_LINEAGE_PIXELS ||
                         is_long_blur || !age_replay_fits(lineage->info, scale));
}

/* A canvas, and the rectangle of it that a sprite or a copy reads. */
typedef struct Texture {
    AgeCanvas *canvas;
    AgeRect rect;
    int32_t density; /* its pixels along each of the game's */
} Texture;

static Texture texture_in(AgeCanvas *whole, const AgeLineage *lineage, AgeRect rect)
{
    int32_t density = age_canvas_info(whole).width / lineage->info.width;
    return (Texture){whole, age_rect_scaled(rect, density), density};
}

/* The best pixels that there are of a picture: a larger version, or else those of scale 1. */
static AgeCanvas *best_version(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale)
{
    AgeCacheKey key = whole_key(lineage, LARGER_VERSION - scale);
    AgeCanvas *canvas = age_canvas_cache_find(&replayer->cache, key);
    if (canvas)
        return canvas;
    AgeCanvasInfo info = lineage->info;
    AgeBitmap larger = {0};
    if (lineage->kind == AGE_LINEAGE_PICTURE)
        larger = age_picture_source_larger(&lineage->picture, info.width, info.height, scale);
    else if (lineage->kind == AGE_LINEAGE_PIXELS && lineage->enlarged.bands)
        larger = age_bitmap_share(&lineage->enlarged);
    canvas =
        larger.bands ? canvas_of_pixels(larger, info) : age_canvas_retain(whole_of(replayer, lineage, 1));
    return age_canvas_cache_add(&replayer->cache, key, canvas);
}

/* A rectangle of a picture, resized by itself. A large one may be a view that scrolls, and differ at each
 * frame, so it is cut from the whole picture. */
static AgeCanvas *cell_of(AgeReplayer *replayer, AgeLineage *lineage, AgeRect rect, int32_t scale)
{
    AgeCacheKey key = {lineage, rect, scale};
    AgeCanvas *cell = age_canvas_cache_find(&replayer->cache, key);
    if (cell)
        return cell;
    int64_t whole_area = age_rect_area(age_lineage_bounds(lineage));
    bool is_view = age_rect_area(rect) < whole_area && age_rect_area(rect) >= whole_area / 4 &&
                   age_replay_fits(lineage->info, scale);
    Texture source = texture_in(best_version(replayer, lineage, scale), lineage, rect);
    const AgeBitmap *pixels = age_canvas_pixels(source.canvas);
    AgeBitmap resized = is_view ? age_resize_from_whole(pixels, source.rect, source.density, scale,
                                                        age_canvas_pixels(whole_of(replayer, lineage, scale)))
                                : age_resize(pixels, source.rect, source.density, scale);
    return age_canvas_cache_add(&replayer->cache, key, canvas_of_pixels(resized, lineage->info));
}

/* What to read a rectangle from, if it is shown `zoom` times its size. A picture is sampled straight from its
 * own pixels whenever it has enough of them. */
static Texture texture_for(AgeReplayer *replayer, AgeLineage *lineage, AgeRect rect, int32_t scale,
                           float zoom)
{
    if (!is_picture(lineage, scale))
        return texture_in(whole_of(replayer, lineage, scale), lineage, rect);
    if (zoom * (float)scale <= 1)
        return texture_in(whole_of(replayer, lineage, 1), lineage, rect);
    AgeCanvasInfo size = {age_rect_width(rect), age_rect_height(rect)};
    if (zoom > 1 || !age_replay_fits(size, scale)) {
        Texture best = texture_in(best_version(replayer, lineage, scale), lineage, rect);
        if (best.density >= scale || !age_replay_fits(size, scale))
            return best;
    }
    return (Texture){
        cell_of(replayer, lineage, rect, scale), {0, 0, size.width * scale, size.height * scale}, scale};
}

/* Steps. Each does a node's own work on a canvas that holds its base. */

/* Rounded, so that an object which is only turned counts as unscaled. */
static float zoom_of(const AgeAffine *at)
{
    float squared = AGE_MAX(at->xx * at->xx + at->xy * at->xy, at->yx * at->yx + at->yy * at->yy);
    return floorf(sqrtf(squared) * 1024 + 0.5f) / 1024;
}

typedef AGE_ARRAY(AgeCanvas *) Canvases;

static int32_t add_texture(Canvases *textures, AgeCanvas *canvas)
{
    age_array_push(textures, age_canvas_retain(canvas));
    return (int32_t)textures->count - 1;
}

static void scale_sprite(AgeReplayer *replayer, const AgeLineage *drawing, AgeDrawItem *item, int32_t scale,
                         Canvases *textures)
{
    AgeSprite *sprite = &item->sprite;
    AgeAffine at = sprite->placement;
    Texture texture =
        texture_for(replayer, drawing->inputs.items[item->surfaces[0]], sprite->source, scale, zoom_of(&at));
    float factor = (float)scale / (float)texture.density;
    sprite->source = texture.rect;
    sprite->placement = (AgeAffine){at.xx * factor, at.xy * factor,       at.yx * factor,
                                    at.yy * factor, at.dx * (float)scale, at.dy * (float)scale};
    sprite->clamped = scale > 1;
    item->surfaces[0] = add_texture(textures, texture.canvas);
    item->surfaces[1] = AGE_NO_SURFACE;
}

static void scale_triangle(AgeReplayer *replayer, const AgeLineage *drawing, AgeDrawItem *item, int32_t scale,
                           Canvases *textures)
{
    for (size_t corner = 0; corner < AGE_COUNT_OF(item->triangle); corner++) {
        item->triangle[corner].position.x *= (float)scale;
        item->triangle[corner].position.y *= (float)scale;
    }
    for (int stage = 0; stage < AGE_TEXTURE_STAGES; stage++) {
        if (item->surfaces[stage] == AGE_NO_SURFACE)
            continue;
        AgeLineage *input = drawing->inputs.items[item->surfaces[stage]];
        item->surfaces[stage] =
            add_texture(textures, texture_for(replayer, input, age_lineage_bounds(input), scale, 1).canvas);
    }
}

static void redo_drawing(AgeReplayer *replayer, const AgeLineage *drawing, int32_t scale, AgeCanvas **canvas)
{
    Canvases textures = {0};
    size_t count = drawing->items.count;
    AgeDrawItem *items = age_alloc(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = drawing->items.items[i];
        if (items[i].shape == AGE_SHAPE_SPRITE)
            scale_sprite(replayer, drawing, &items[i], scale, &textures);
        else
            scale_triangle(replayer, drawing, &items[i], scale, &textures);
    }
    age_canvas_draw(canvas, (AgeDrawList){items, count}, textures.items);
    free(items);
    AGE_EACH (texture, &textures)
        age_canvas_release(*texture);
    age_array_free(&textures);
}

/* An effect reads no more of an input than its own size. The caller owns the result. */
static AgeCanvas *effect_input(AgeReplayer *replayer, const AgeLineage *effect, size_t index, int32_t scale)
{
    if (index >= effect->inputs.count)
        return NULL;
    AgeLineage *input = effect->inputs.items[index];
    AgeRect rect = age_rect_intersection(age_lineage_bounds(input), age_lineage_bounds(effect));
    return age_canvas_retain(age_replay_fits(input->info, scale) ? whole_of(replayer, input, scale)
                                                                 : cell_of(replayer, input, rect, scale));
}

static int32_t scaled_coordinate(int32_t value, int32_t scale)
{
    return (int32_t)AGE_CLAMP((int64_t)value * scale, INT32_MIN, INT32_MAX);
}

static void redo_effect(AgeReplayer *replayer, const AgeLineage *lineage, int32_t scale, AgeCanvas **canvas)
{
    AgeEffect effect = lineage->effect;
    effect.x = scaled_coordinate(effect.x, scale);
    effect.y = scaled_coordinate(effect.y, scale);
    if (effect.kind == AGE_EFFECT_DIRECTIONAL_BLUR) /* a radial blur's length is a fraction */
        effect.length *= (float)scale;
    AgeCanvas *first = effect_input(replayer, lineage, 0, scale);
    AgeCanvas *second = effect_input(replayer, lineage, 1, scale);
    age_canvas_apply_effect(canvas, &effect, first, second);
    age_canvas_release(first);
    age_canvas_release(second);
}

static void redo_edit(AgeReplayer *replayer, const AgeLineage *lineage, int32_t scale, AgeCanvas **canvas)
{
    AgeEdit edit = lineage->edit;
    AgeCanvas *source = NULL;
    if (edit.kind == AGE_EDIT_MOSAIC) { /* its dots have the colours that they have at scale 1 */
        source = whole_of(replayer, lineage->inputs.items[0], 1);
    } else if (edit.kind == AGE_EDIT_COPY) {
        float zoom = AGE_MAX((float)age_rect_width(edit.to) / (float)age_rect_width(edit.from),
                             (float)age_rect_height(edit.to) / (float)age_rect_height(edit.from));
        Texture texture = texture_for(replayer, lineage->inputs.items[0], edit.from, scale, zoom);
        source = texture.canvas;
        edit.from = texture.rect;
    }
    age_canvas_apply_edit(canvas, &edit, source, scale, replayer->painter);
}

/* Chains */

static bool has_steps(const AgeLineage *lineage, int32_t scale)
{
    return lineage->kind >= AGE_LINEAGE_DRAWING && !is_picture(lineage, scale);
}

/* The canvas of a base, for the caller to own and draw on. If only its successor can ask for it again, it
 * leaves the cache, and its bands are drawn on in place. */
static AgeCanvas *take_base(AgeReplayer *replayer, AgeLineage *base, int32_t scale)
{
    AgeCanvas *canvas = whole_of(replayer, base, scale);
    if (base->owners == 1 && has_steps(base, scale))
        return age_canvas_cache_take(&replayer->cache, whole_key(base, scale));
    AgeCanvasInfo info = age_canvas_info(canvas);
    return canvas_of_pixels(age_bitmap_share(age_canvas_pixels(canvas)), info);
}

/* Does the steps since the newest ancestor that is in the cache. `canvas` is a blank of the lineage's size,
 * and is taken over. */
static AgeCanvas *redo_steps(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale, AgeCanvas *canvas)
{
    AGE_ARRAY(AgeLineage *) steps = {0};
    AgeLineage *base = lineage;
    for (; base && has_steps(base, scale) && !age_canvas_cache_find(&replayer->cache, whole_key(base, scale));
         base = base->base)
        age_array_push(&steps, base);
    if (base)
        age_canvas_replace(&canvas, take_base(replayer, base, scale));

    while (steps.count > 0) {
        AgeLineage *step = steps.items[--steps.count];
        if (step->kind == AGE_LINEAGE_DRAWING)
            redo_drawing(replayer, step, scale, &canvas);
        else if (step->kind == AGE_LINEAGE_EFFECT)
            redo_effect(replayer, step, scale, &canvas);
        else
            redo_edit(replayer, step, scale, &canvas);
        age_canvas_pixels(canvas);

        /* A step with another owner may be an input of a later one, as when a surface scrolls. */
        AgeCacheKey key = whole_key(step, scale);
        if ((step == lineage || step->owners > 1) && !age_canvas_cache_find(&replayer->cache, key))
            age_canvas_cache_add(&replayer->cache, key, age_canvas_retain(canvas));
    }
    age_array_free(&steps);
    age_canvas_release(canvas);
    return age_canvas_cache_find(&replayer->cache, whole_key(lineage, scale));
}

/* A blank, or at scale 1 a picture. The caller owns the result. */
static AgeCanvas *new_origin(AgeReplayer *replayer, const AgeLineage *lineage, int32_t scale)
{
    AgeCanvasInfo info = lineage->info;
    if (lineage->kind == AGE_LINEAGE_PIXELS)
        return canvas_of_pixels(age_bitmap_share(&lineage->pixels), info);
    if (lineage->kind == AGE_LINEAGE_BLANK)
        return new_blank(info, scale);

    AgeCanvas *opened = replayer->pictures.open(replayer->pictures.context, lineage->picture.resource,
                                                lineage->picture.color_key);
    AgeCanvasInfo now = opened ? age_canvas_info(opened) : (AgeCanvasInfo){0};
    bool is_same_size = now.width == info.width && now.height == info.height;
    AgeBitmap pixels = is_same_size ? age_bitmap_share(age_canvas_pixels(opened))
                                    : age_bitmap_new(info.width, info.height, info.opaque ? AGE_BLACK : 0);
    age_canvas_release(opened);
    return canvas_of_pixels(pixels, info);
}

static AgeCanvas *whole_of(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale)
{
    if (is_picture(lineage, scale))
        return cell_of(replayer, lineage, age_lineage_bounds(lineage), scale);
    AgeCacheKey key = whole_key(lineage, scale);
    AgeCanvas *canvas = age_canvas_cache_find(&replayer->cache, key);
    if (canvas)
        return canvas;
    if (has_steps(lineage, scale))
        return redo_steps(replayer, lineage, scale, new_blank(lineage->info, scale));
    return age_canvas_cache_add(&replayer->cache, key, new_origin(replayer, lineage, scale));
}

AgeBitmap age_replay(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale)
{
    AgeBitmap pixels = age_bitmap_share(age_canvas_pixels(whole_of(replayer, lineage, scale)));
    age_canvas_cache_trim(&replayer->cache, age_replay_budget(scale));
    return pixels;
}

AgeCanvas *age_replay_frame(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale)
{
    AgeCanvas *last = replayer->last_frame;
    AgeCanvas *frame = age_canvas_cache_find(&replayer->cache, whole_key(lineage, scale));
    if (frame && frame == last)
        return frame;

    age_canvas_cache_forget_dead(&replayer->cache); /* the last frame's bands are then free to be drawn on */
    if (!frame && last && has_steps(lineage, scale) &&
        age_canvas_info(last).width == lineage->info.width * scale) {
        age_canvas_clear(&last);
        frame = redo_steps(replayer, lineage, scale, last);
    } else {
        age_canvas_release(last);
        frame = whole_of(replayer, lineage, scale);
    }
    replayer->last_frame = age_canvas_retain(frame);
    age_canvas_cache_trim(&replayer->cache, age_replay_budget(scale));
    return frame;
}
