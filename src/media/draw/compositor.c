/* The target is finished one band at a time, so that it stays in the cache while layer after layer is blended
 * onto it. Within a band, what an opaque layer covers is left out. Bands do not depend on each other,
 * so several cores share a large frame. */
#include "media/draw/compositor.h"

#include "media/draw/copy.h"
#include "media/draw/shapes.h"
#include "media/draw/slices.h"

enum {
    MAX_KEPT_COLUMNS = 1 << 17 /* in all the samplers of one thread; that is 3.5 MB */
};

static bool is_opaque_sprite(const AgeLayer *layer)
{
    return layer->item.shape == AGE_SHAPE_SPRITE && layer->opaque &&
           layer->item.sprite.color >= AGE_ALPHA_MASK;
}

AgeRect age_layer_bounds(const AgeLayer *layer, AgeRect bounds)
{
    const AgeDrawItem *item = &layer->item;
    return item->shape == AGE_SHAPE_SPRITE ? age_sprite_bounds(&item->sprite, bounds)
                                           : age_triangle_bounds(item->triangle, bounds);
}

AgeRect age_layer_occlusion(const AgeLayer *layer, AgeRect bounds)
{
    const AgeDrawItem *item = &layer->item;
    if (item->shape != AGE_SHAPE_SPRITE)
        return (AgeRect){0};
    bool replaces = item->blend == AGE_BLEND_COPY
                        ? is_opaque_sprite(layer) || !item->sprite.alpha_test
                        : is_opaque_sprite(layer) && item->blend == AGE_BLEND_NORMAL;
    return replaces ? age_sprite_interior(&item->sprite, bounds) : (AgeRect){0};
}

bool age_layer_keeps_opaque(const AgeLayer *layer)
{
    return layer->item.blend == AGE_BLEND_ADD ||
           (is_opaque_sprite(layer) && layer->item.blend != AGE_BLEND_SUBTRACT);
}

typedef struct LayerExtent {
    AgeRect reach;
    AgeRect cover;
} LayerExtent;

/* A layer's share of the band at hand. */
typedef struct Task {
    size_t layer;
    AgeRect part;
} Task;

/* Takes off whichever end of the part lies under `covered`. */
static AgeRect uncovered(AgeRect part, AgeRect covered)
{
    if (part.left >= covered.left)
        part.left = AGE_MAX(part.left, covered.right);
    if (part.right <= covered.right)
        part.right = AGE_MIN(part.right, covered.left);
    return part;
}

/* Lists the work in `area`, a part of one band, from the front to the back, keeping track of the widest
 * stretch that is covered. A triangle is drawn even there, for the depths that it leaves. */
static size_t list_tasks(AgeLayers layers, const LayerExtent *extents, AgeRect area, Task *tasks,
                         bool *is_covered)
{
    size_t task_count = 0;
    AgeRect covered = {0};
    for (size_t i = layers.count; i-- > 0;) {
        const LayerExtent *extent = &extents[i];
        if (extent->reach.top >= area.bottom || extent->reach.bottom <= area.top)
            continue;
        AgeRect part = age_rect_intersection(extent->reach, area);
        if (layers.items[i].item.shape == AGE_SHAPE_SPRITE)
            part = uncovered(part, covered);
        if (!age_rect_is_empty(part))
            tasks[task_count++] = (Task){i, part};
        AgeRect cover = age_rect_intersection(extent->cover, area);
        if (age_rect_height(cover) == age_rect_height(area) &&
            age_rect_width(cover) > age_rect_width(covered))
            covered = cover;
    }
    *is_covered = age_rect_width(covered) == age_rect_width(area);
    return task_count;
}

/* Games keep their polygons at depth 0, where each simply lies over the last. */
static bool needs_depths(AgeLayers layers)
{
    for (size_t i = 0; i < layers.count; i++) {
        const AgeDrawItem *item = &layers.items[i].item;
        for (int corner = 0; item->shape == AGE_SHAPE_TRIANGLE && corner < 3; corner++) {
            if (item->triangle[corner].position.z != 0)
                return true;
        }
    }
    return false;
}

typedef struct Composition {
    const AgeTarget *target;
    AgeLayers layers;
    const LayerExtent *extents;
    const AgeRect *parts;
    const uint32_t *blank;
    bool needs_depths;
} Composition;

/* The memory that one thread works in. */
typedef struct Scratch {
    Task *tasks;
    AgeRowSampler *samplers; /* one for each layer */
    float *depths;
    size_t depth_count;
    size_t kept_columns;
} Scratch;

/* The layer's sampler is kept for the next band, if the sprite goes on there and there is room. */
static void draw_sprite(const Composition *job, Scratch *scratch, Task task)
{
    AgeRowSampler *sampler = &scratch->samplers[task.layer];
    scratch->kept_columns -= sampler->count;
    age_sprite_draw(job->target, &job->layers.items[task.layer], task.part, sampler);
    if (task.part.bottom == job->extents[task.layer].reach.bottom ||
        scratch->kept_columns + sampler->count > MAX_KEPT_COLUMNS)
        age_row_sampler_free(sampler);
    scratch->kept_columns += sampler->count;
}

static void compose_band(const Composition *job, Scratch *scratch, AgeRect band)
{
    const AgeTarget *target = job->target;
    AgeRect area = job->parts ? job->parts[band.top / AGE_BAND_ROWS] : band;
    if (age_rect_is_empty(area))
        return;
    for (size_t i = 0; i < scratch->depth_count; i++)
        scratch->depths[i] = 1;
    bool is_covered;
    size_t task_count = list_tasks(job->layers, job->extents, area, scratch->tasks, &is_covered);
    if ((is_covered || job->blank) && age_rect_contains(area, band))
        age_bitmap_discard_band(target->bitmap, band.top);
    if (job->blank && !is_covered)
        age_fill(target->bitmap, area, *job->blank);
    for (size_t i = task_count; i-- > 0;) {
        Task task = scratch->tasks[i];
        const AgeLayer *layer = &job->layers.items[task.layer];
        if (layer->item.shape == AGE_SHAPE_SPRITE)
            draw_sprite(job, scratch, task);
        else
            age_triangle_draw(target, layer, task.part, scratch->depths);
    }
}

static void compose_slice(void *context, int32_t top, int32_t bottom)
{
    const Composition *job = context;
    const AgeBitmap *bitmap = job->target->bitmap;
    size_t depth_count = job->needs_depths ? (size_t)bitmap->width * AGE_BAND_ROWS : 0;
    Scratch scratch = {age_alloc(job->layers.count, sizeof(Task)),
                       age_alloc(job->layers.count, sizeof(AgeRowSampler)),
                       depth_count > 0 ? age_alloc(depth_count, sizeof(float)) : NULL, depth_count};
    for (; top < bottom; top += AGE_BAND_ROWS)
        compose_band(job, &scratch, age_bitmap_band(bitmap, top));
    for (size_t i = 0; i < job->layers.count; i++)
        age_row_sampler_free(&scratch.samplers[i]);
    free(scratch.samplers);
    free(scratch.depths);
    free(scratch.tasks);
}

/* How many pixels of `reach` are to be drawn. */
static int64_t work_within(AgeRect reach, const AgeRect *parts)
{
    if (!parts)
        return age_rect_area(reach);
    int64_t pixels = 0;
    for (int32_t band = reach.top / AGE_BAND_ROWS; band * AGE_BAND_ROWS < reach.bottom; band++)
        pixels += age_rect_area(age_rect_intersection(reach, parts[band]));
    return pixels;
}

void age_compose(const AgeTarget *target, AgeLayers layers, const AgeRect *parts, const uint32_t *blank)
{
    AgeRect bounds = age_bitmap_bounds(target->bitmap);
    LayerExtent *extents = age_alloc(layers.count, sizeof *extents);
    int64_t work = 0;
    for (size_t i = 0; i < layers.count; i++) {
        extents[i] = (LayerExtent){age_layer_bounds(&layers.items[i], bounds),
                                   age_layer_occlusion(&layers.items[i], bounds)};
        work += work_within(extents[i].reach, parts);
    }
    Composition job = {target, layers, extents, parts, blank, needs_depths(layers)};
    age_draw_in_slices(bounds.bottom, work, compose_slice, &job);
    free(extents);
}
