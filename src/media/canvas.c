#include "media/canvas.h"

#include "media/draw/effects.h"
#include "media/lineage.h"
#include "platform/threads.h"

/* A longer chain of pending canvases is composed at once, which bounds recursion and memory.
 */
enum {
    MAX_PENDING_DEPTH = 8
};

typedef enum Recipe {
    RECIPE_BLANK,
    RECIPE_PICTURE,
    RECIPE_DRAWING,
    RECIPE_EFFECT,
    RECIPE_REPLAY,
} Recipe;

struct AgeCanvas {
    size_t owners;
    AgeCanvasInfo info;
    AgeBitmap bitmap;    /* none while the work is pending */
    AgeBlock *version;   /* an empty block whose address identifies these pixels, even after they are freed */
    AgeLineage *lineage; /* if NULL, age_canvas_lineage() makes one from the pixels */
    bool unrecorded;

    /* For a finished drawing: the version of the pixels that it was drawn on, and each band's part that it
     * changed. Both are NULL if all of it may have changed. */
    AgeBlock *base_version;
    AgeRect *changed;

    Recipe recipe;
    int depth;       /* the length of the longest chain of pending canvases behind this one */
    AgeCanvas *base; /* what a drawing starts from, or pixels that the next one may reuse; NULL for none */
    AGE_ARRAY(AgeLayer) layers;
    bool self_contained; /* the base does not show; `layers` is kept to compare with the next drawing
                          */
    bool on_blank;       /* self-contained because of a clear, not because a layer hides the base */
    AgeEffect effect;
    AGE_ARRAY(AgeCanvas *) inputs; /* two for each layer, or for the effect; NULL for none */
    AgeReplayFunction *replay;
    void *replay_context;
};

static AgeCanvas *new_canvas(AgeCanvasInfo info, Recipe recipe)
{
    AgeCanvas *canvas = AGE_NEW(AgeCanvas);
    info.opaque |= info.no_alpha;
    *canvas = (AgeCanvas){.owners = 1, .info = info, .version = age_block_new(NULL, 0), .recipe = recipe};
    return canvas;
}

AgeCanvas *age_canvas_new_blank(int32_t width, int32_t height, bool no_alpha)
{
    AgeCanvas *canvas = new_canvas((AgeCanvasInfo){width, height, no_alpha}, RECIPE_BLANK);
    canvas->lineage = age_lineage_new(AGE_LINEAGE_BLANK, canvas->info, NULL);
    return canvas;
}

AgeCanvas *age_canvas_new_from(AgeBitmap bitmap, bool no_alpha, bool opaque)
{
    AgeCanvas *canvas =
        new_canvas((AgeCanvasInfo){bitmap.width, bitmap.height, no_alpha, opaque}, RECIPE_BLANK);
    canvas->bitmap = bitmap;
    return canvas;
}

AgeCanvas *age_canvas_new_picture(AgePictureSource source, int32_t width, int32_t height, bool has_alpha)
{
    AgeCanvasInfo info = {width, height, .opaque = !has_alpha && source.color_key == 0};
    AgeCanvas *canvas = new_canvas(info, RECIPE_PICTURE);
    canvas->lineage = age_lineage_new(AGE_LINEAGE_PICTURE, info, NULL);
    canvas->lineage->picture = source;
    return canvas;
}

AgeCanvas *age_canvas_new_from_lineage(AgeLineage *lineage, AgeReplayFunction *replay, void *context)
{
    Recipe recipe = lineage->kind == AGE_LINEAGE_PICTURE ? RECIPE_PICTURE : RECIPE_REPLAY;
    AgeCanvas *canvas = new_canvas(lineage->info, lineage->kind == AGE_LINEAGE_BLANK ? RECIPE_BLANK : recipe);
    canvas->lineage = age_lineage_retain(lineage);
    canvas->replay = replay;
    canvas->replay_context = context;
    return canvas;
}

AgeCanvas *age_canvas_unrecorded(AgeCanvas *canvas)
{
    age_lineage_release(canvas->lineage);
    canvas->lineage = NULL;
    canvas->unrecorded = true;
    return canvas;
}

AgeCanvas *age_canvas_retain(AgeCanvas *canvas)
{
    if (canvas)
        canvas->owners++;
    return canvas;
}

static void forget_layers(AgeCanvas *canvas)
{
    AGE_EACH (layer, &canvas->layers)
        age_block_release(layer->version);
    age_array_free(&canvas->layers);
    canvas->self_contained = false;
}

static void forget_past(AgeCanvas *canvas)
{
    age_canvas_release(canvas->base);
    canvas->base = NULL;
    AGE_EACH (input, &canvas->inputs)
        age_canvas_release(*input);
    age_array_free(&canvas->inputs);
    if (!canvas->self_contained)
        forget_layers(canvas);
    canvas->depth = 0;
}

void age_canvas_release(AgeCanvas *canvas)
{
    if (!canvas || --canvas->owners > 0)
        return;
    forget_past(canvas);
    forget_layers(canvas);
    age_block_release(canvas->version);
    age_block_release(canvas->base_version);
    free(canvas->changed);
    age_lineage_release(canvas->lineage);
    age_bitmap_free(&canvas->bitmap);
    free(canvas);
}

AgeCanvasInfo age_canvas_info(const AgeCanvas *canvas)
{
    return canvas->info;
}

const AgePictureSource *age_canvas_picture(const AgeCanvas *canvas)
{
    return canvas->recipe == RECIPE_PICTURE ? &canvas->lineage->picture : NULL;
}

static AgeRect bounds_of(const AgeCanvas *canvas)
{
    return (AgeRect){0, 0, canvas->info.width, canvas->info.height};
}

static AgeLayers layers_of(const AgeCanvas *canvas)
{
    return (AgeLayers){canvas->layers.items, canvas->layers.count};
}

/* Computing the pixels */

static uint32_t blank_color(const AgeCanvas *canvas)
{
    return canvas->info.opaque ? AGE_BLACK : 0;
}

static AgeBitmap blank_bitmap(const AgeCanvas *canvas)
{
    return age_bitmap_new(canvas->info.width, canvas->info.height, blank_color(canvas));
}

/* The pixels of a canvas that is not a drawing, before any effect. */
static AgeBitmap first_pixels(const AgeCanvas *canvas)
{
    AgeBitmap bitmap = {0};
    if (canvas->recipe == RECIPE_PICTURE)
        bitmap =
            age_picture_source_pixels(age_canvas_picture(canvas), canvas->info.width, canvas->info.height);
    else if (canvas->recipe == RECIPE_REPLAY)
        bitmap = canvas->replay(canvas->replay_context, canvas->lineage);
    return bitmap.bands ? bitmap : blank_bitmap(canvas);
}

static const AgeBitmap *input_pixels(const AgeCanvas *canvas, size_t index)
{
    AgeCanvas *input = canvas->inputs.items[index];
    return input ? age_canvas_pixels(input) : NULL;
}

typedef AGE_ARRAY(AgeCanvas *) Canvases;

/* Decoding touches nothing but the picture's own canvas, so several can be decoded at once. */
static void decode_picture(void *context, size_t index, int worker)
{
    (void)worker;
    AgeCanvas *picture = ((const Canvases *)context)->items[index];
    picture->bitmap = first_pixels(picture);
}

static void list_pending_pictures(AgeCanvas *canvas, Canvases *pictures, Canvases *seen)
{
    if (!canvas || canvas->bitmap.bands)
        return;
    AGE_EACH (other, seen) {
        if (*other == canvas)
            return;
    }
    age_array_push(seen, canvas);
    if (canvas->recipe == RECIPE_PICTURE)
        age_array_push(pictures, canvas);
    AGE_EACH (input, &canvas->inputs)
        list_pending_pictures(*input, pictures, seen);
}

/* A change of scene often shows several new pictures in one frame. */
static void decode_pictures_for(AgeCanvas *canvas)
{
    Canvases pictures = {0};
    Canvases seen = {0};
    list_pending_pictures(canvas, &pictures, &seen);
    if (pictures.count > 1)
        age_parallel_for(pictures.count, age_core_count(), decode_picture, &pictures);
    age_array_free(&seen);
    age_array_free(&pictures);
}

/* The base is released before the drawing starts: if it had no other owner, its bands are drawn on in place.
 */
static void compose_drawing(AgeCanvas *canvas, const AgeTarget *target)
{
    for (size_t i = 0; i < canvas->inputs.count; i++)
        canvas->layers.items[i / AGE_TEXTURE_STAGES].textures[i % AGE_TEXTURE_STAGES] =
            input_pixels(canvas, i);
    AgeCanvas *base = canvas->base;
    canvas->bitmap = base ? age_bitmap_share(age_canvas_pixels(base)) : blank_bitmap(canvas);
    if (base && (base->self_contained || !canvas->self_contained)) {
        AgeLayers replaced = canvas->self_contained ? layers_of(base) : (AgeLayers){0};
        canvas->changed = age_changed_parts(replaced, layers_of(canvas), bounds_of(canvas));
        canvas->base_version = age_block_retain(base->version);
    }
    bool needs_clearing = base && canvas->on_blank;
    age_canvas_release(base);
    canvas->base = NULL;
    uint32_t blank = blank_color(canvas);
    age_compose(target, layers_of(canvas), canvas->changed, needs_clearing ? &blank : NULL);
}

const AgeBitmap *age_canvas_pixels(AgeCanvas *canvas)
{
    if (canvas->bitmap.bands)
        return &canvas->bitmap;

    decode_pictures_for(canvas);
    AgeTarget target = {&canvas->bitmap, canvas->info.no_alpha, age_fastest_kernels()};
    if (canvas->recipe == RECIPE_DRAWING)
        compose_drawing(canvas, &target);
    else
        canvas->bitmap = first_pixels(canvas);
    if (canvas->recipe == RECIPE_EFFECT)
        age_apply_effect(&target, &canvas->effect, input_pixels(canvas, 0), input_pixels(canvas, 1));
    forget_past(canvas);
    return &canvas->bitmap;
}

void age_canvas_update_mirror(AgeCanvas *canvas, AgeMirror *mirror)
{
    const AgeBitmap *pixels = age_canvas_pixels(canvas);
    if (mirror->version == canvas->version)
        return;
    bool has_base = canvas->changed && mirror->version == canvas->base_version;
    for (int32_t top = 0; top < pixels->height; top += AGE_BAND_ROWS) {
        AgeRect part = has_base ? canvas->changed[top / AGE_BAND_ROWS] : age_bitmap_band(pixels, top);
        if (!age_rect_is_empty(part))
            mirror->copy(mirror->context, pixels, part);
    }
    age_mirror_forget(mirror);
    mirror->version = age_block_retain(canvas->version);
}

AgeLineage *age_canvas_lineage(AgeCanvas *canvas)
{
    if (!canvas->lineage) {
        AgeBitmap pixels = age_bitmap_share(age_canvas_pixels(canvas));
        canvas->lineage = age_lineage_weigh(age_lineage_new(AGE_LINEAGE_PIXELS, canvas->info, NULL));
        canvas->lineage->pixels = pixels;
    }
    return canvas->lineage;
}

void age_canvas_set_lineage(AgeCanvas *canvas, AgeLineage *lineage)
{
    age_canvas_pixels(canvas);
    age_lineage_retain(lineage);
    age_lineage_release(canvas->lineage);
    canvas->lineage = lineage;
}

/* Changing a canvas */

void age_canvas_replace(AgeCanvas **canvas, AgeCanvas *successor)
{
    age_canvas_release(*canvas);
    *canvas = successor;
}

/* Starts the lineage of a canvas that succeeds `old`, and returns it; or NULL if `old` keeps none. */
static AgeLineage *record(AgeCanvas *successor, AgeLineageKind kind, AgeCanvas *old, bool old_shows)
{
    successor->unrecorded = old->unrecorded;
    if (old->unrecorded)
        return NULL;
    AgeLineage *base = old_shows ? age_canvas_lineage(old) : NULL;
    successor->lineage =
        age_lineage_new(kind, successor->info, base && base->kind != AGE_LINEAGE_BLANK ? base : NULL);
    return successor->lineage;
}

static bool writes_opaque(const AgeEdit *edit, const AgeCanvas *source)
{
    return edit->kind != AGE_EDIT_GLYPH &&
           (edit->opaque || (source ? source->info.opaque : edit->color >= AGE_ALPHA_MASK));
}

void age_canvas_apply_edit(AgeCanvas **canvas, const AgeEdit *edit, AgeCanvas *source, int32_t scale,
                           AgeGlyphPainter painter)
{
    AgeCanvasInfo info = (*canvas)->info;
    AgeEdit done = *edit;
    if (edit->kind != AGE_EDIT_GLYPH)
        done.opaque |= info.no_alpha;
    bool covers = age_edit_covers(edit, (AgeRect){0, 0, info.width / scale, info.height / scale});
    bool is_whole_fill = covers && edit->kind == AGE_EDIT_FILL;
    uint32_t color = is_whole_fill ? done.color | (done.opaque ? AGE_ALPHA_MASK : 0) : 0;
    AgeBitmap pixels = covers ? age_bitmap_new(info.width, info.height, color)
                              : age_bitmap_share(age_canvas_pixels(*canvas));
    AgeCanvas *result =
        age_canvas_new_from(pixels, info.no_alpha, writes_opaque(&done, source) && (covers || info.opaque));

    AgeLineage *lineage = record(result, AGE_LINEAGE_EDIT, *canvas, !covers);
    if (lineage) {
        lineage->edit = done;
        if (source)
            age_lineage_add_input(lineage, age_canvas_lineage(source));
        age_lineage_weigh(lineage);
    }
    age_canvas_retain(source);
    age_canvas_replace(canvas, result); /* first, so that bands with no other owner are not copied */
    if (!is_whole_fill)
        age_edit_apply(&done, &result->bitmap, source ? age_canvas_pixels(source) : NULL, scale, painter);
    age_canvas_release(source);
}

static AgeCanvas *depend_on(AgeCanvas *canvas, AgeCanvas *input)
{
    if (input && input->depth >= MAX_PENDING_DEPTH)
        age_canvas_pixels(input);
    if (input)
        canvas->depth = AGE_MAX(canvas->depth, input->depth + 1);
    return age_canvas_retain(input);
}

static AgeCanvas *stage_of(const AgeDrawItem *item, int stage, AgeCanvas *const *surfaces)
{
    return item->surfaces[stage] == AGE_NO_SURFACE ? NULL : surfaces[item->surfaces[stage]];
}

/* False for a sprite that cannot be drawn. */
static bool make_layer(const AgeDrawItem *item, AgeCanvas *const *surfaces, AgeLayer *layer)
{
    const AgeCanvas *texture = stage_of(item, 0, surfaces);
    *layer = (AgeLayer){.item = *item, .opaque = texture && texture->info.opaque};
    return item->shape != AGE_SHAPE_SPRITE || (texture && !age_rect_is_empty(item->sprite.source) &&
                                               age_rect_contains(bounds_of(texture), item->sprite.source));
}

/* The last item that hides the whole canvas, or the count if none does. */
static size_t find_backdrop(const AgeCanvas *canvas, AgeDrawList list, AgeCanvas *const *surfaces)
{
    AgeRect bounds = bounds_of(canvas);
    for (size_t i = list.count; i-- > 0;) {
        AgeLayer layer;
        if (make_layer(&list.items[i], surfaces, &layer) &&
            age_rect_contains(age_layer_occlusion(&layer, bounds), bounds))
            return i;
    }
    return list.count;
}

/* The newest ancestor that has pixels. A drawing that hides its base starts from those, since most bands of a
 * frame equal the last frame's and need not be drawn again. */
static AgeCanvas *last_finished(AgeCanvas *canvas)
{
    while (canvas && !canvas->bitmap.bands)
        canvas = canvas->base;
    return canvas;
}

static bool is_untouched_blank(const AgeCanvas *canvas)
{
    return canvas->recipe == RECIPE_BLANK && !canvas->bitmap.bands;
}

/* The blank remembers the last full drawing, since the next one often repeats it. */
void age_canvas_clear(AgeCanvas **canvas)
{
    AgeCanvas *old = *canvas;
    if (is_untouched_blank(old))
        return;
    AgeCanvas *blank = age_canvas_new_blank(old->info.width, old->info.height, old->info.no_alpha);
    blank->base = age_canvas_retain(old->self_contained ? old : last_finished(old));
    age_canvas_replace(canvas, old->unrecorded ? age_canvas_unrecorded(blank) : blank);
}

static void add_layer(AgeCanvas *drawing, AgeLayer layer, AgeCanvas *const *surfaces)
{
    const AgeCanvas *texture = stage_of(&layer.item, 0, surfaces);
    layer.version = texture ? age_block_retain(texture->version) : NULL;
    age_array_push(&drawing->layers, layer);
    for (int stage = 0; stage < AGE_TEXTURE_STAGES; stage++)
        age_array_push(&drawing->inputs, depend_on(drawing, stage_of(&layer.item, stage, surfaces)));
}

/* Scripts keep objects at alpha 0 for long, and their pictures need not even be decoded. */
static bool is_invisible(const AgeDrawItem *item)
{
    return item->shape == AGE_SHAPE_SPRITE && item->blend != AGE_BLEND_COPY &&
           (item->sprite.color & AGE_ALPHA_MASK) == 0;
}

static void record_drawing(AgeCanvas *drawing, AgeCanvas *old)
{
    AgeLineage *lineage = record(drawing, AGE_LINEAGE_DRAWING, old, !drawing->self_contained);
    if (!lineage)
        return;
    age_array_reserve(&lineage->items, drawing->layers.count);
    for (size_t i = 0; i < drawing->layers.count; i++) {
        AgeDrawItem item = drawing->layers.items[i].item;
        for (size_t stage = 0; stage < AGE_TEXTURE_STAGES; stage++) {
            AgeCanvas *input = drawing->inputs.items[i * AGE_TEXTURE_STAGES + stage];
            item.surfaces[stage] =
                input ? age_lineage_add_input(lineage, age_canvas_lineage(input)) : AGE_NO_SURFACE;
        }
        age_array_push(&lineage->items, item);
    }
    age_lineage_weigh(lineage);
}

void age_canvas_draw(AgeCanvas **canvas, AgeDrawList list, AgeCanvas *const *surfaces)
{
    size_t backdrop = find_backdrop(*canvas, list, surfaces);
    bool hidden = backdrop < list.count;
    AgeCanvas *drawing = new_canvas((*canvas)->info, RECIPE_DRAWING);
    bool cleared = is_untouched_blank(*canvas);
    drawing->self_contained = hidden || cleared;
    drawing->on_blank = !hidden && cleared;
    drawing->base = depend_on(drawing, drawing->self_contained ? last_finished(*canvas) : *canvas);

    bool opaque = hidden || drawing->info.opaque;
    age_array_reserve(&drawing->layers, list.count);
    for (size_t i = 0; i < list.count; i++) {
        const AgeDrawItem *item = &list.items[i];
        AgeLayer layer;
        if ((hidden && i < backdrop && item->shape == AGE_SHAPE_SPRITE) || is_invisible(item) ||
            !make_layer(item, surfaces, &layer))
            continue;
        opaque &= age_layer_keeps_opaque(&layer);
        add_layer(drawing, layer, surfaces);
    }
    drawing->info.opaque = opaque || drawing->info.no_alpha;

    /* Later games clear the screen before each frame, so the one to compare with may be behind the blank. */
    AgeCanvas *last = cleared ? (*canvas)->base : *canvas;
    if (drawing->self_contained && last && last->self_contained &&
        age_layers_are_same(layers_of(last), layers_of(drawing))) {
        age_canvas_replace(canvas, age_canvas_retain(last));
        age_canvas_release(drawing);
        return;
    }
    record_drawing(drawing, *canvas);
    age_canvas_replace(canvas, drawing);
}

static bool is_opaque_over(const AgeCanvas *source, const AgeCanvas *target)
{
    return source->info.opaque && age_rect_contains(bounds_of(source), bounds_of(target));
}

void age_canvas_apply_effect(AgeCanvas **canvas, const AgeEffect *effect, AgeCanvas *first, AgeCanvas *second)
{
    AgeCanvasInfo info = (*canvas)->info;
    info.opaque = effect->kind != AGE_EFFECT_MASK && is_opaque_over(first, *canvas) &&
                  (!second || is_opaque_over(second, *canvas));
    AgeCanvas *result = new_canvas(info, RECIPE_EFFECT);
    result->effect = *effect;
    age_array_push(&result->inputs, depend_on(result, first));
    age_array_push(&result->inputs, depend_on(result, second));
    AgeLineage *lineage = record(result, AGE_LINEAGE_EFFECT, *canvas, false);
    if (lineage) {
        lineage->effect = *effect;
        age_array_push(&lineage->inputs, age_lineage_retain(age_canvas_lineage(first)));
        if (second)
            age_array_push(&lineage->inputs, age_lineage_retain(age_canvas_lineage(second)));
        age_lineage_weigh(lineage);
    }
    age_canvas_replace(canvas, result);
}
