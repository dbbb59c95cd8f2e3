/* Comparing two lists of layers. Most frames are the last one with a glyph or an icon changed, so only a
 * small part needs drawing again. */
#include "media/draw/compositor.h"

static bool is_same_placement(const AgeAffine *a, const AgeAffine *b)
{
    return a->dx == b->dx && a->dy == b->dy && a->xx == b->xx && a->xy == b->xy && a->yx == b->yx &&
           a->yy == b->yy;
}

static bool is_same_sprite(const AgeSprite *a, const AgeSprite *b)
{
    return a->color == b->color && a->alpha_test == b->alpha_test && a->clamped == b->clamped &&
           memcmp(&a->source, &b->source, sizeof a->source) == 0 &&
           is_same_placement(&a->placement, &b->placement);
}

static bool is_same_triangle(const AgeVertex a[3], const AgeVertex b[3])
{
    for (int i = 0; i < 3; i++) {
        AgeVector p = a[i].position, q = b[i].position;
        if (p.x != q.x || p.y != q.y || p.z != q.z || a[i].color != b[i].color || a[i].u != b[i].u ||
            a[i].v != b[i].v)
            return false;
    }
    return true;
}

/* A layer has a version only of its first texture, so one with a second always counts as changed. */
static bool is_same_layer(const AgeLayer *a, const AgeLayer *b)
{
    const AgeDrawItem *x = &a->item, *y = &b->item;
    if (x->shape != y->shape || x->blend != y->blend || a->version != b->version)
        return false;
    if (x->shape == AGE_SHAPE_SPRITE)
        return is_same_sprite(&x->sprite, &y->sprite);
    return x->surfaces[1] == AGE_NO_SURFACE && y->surfaces[1] == AGE_NO_SURFACE &&
           is_same_triangle(x->triangle, y->triangle);
}

static void drop_common_end(AgeLayers *a, AgeLayers *b)
{
    while (a->count > 0 && b->count > 0 && is_same_layer(&a->items[a->count - 1], &b->items[b->count - 1])) {
        a->count--;
        b->count--;
    }
}

bool age_layers_are_same(AgeLayers a, AgeLayers b)
{
    drop_common_end(&a, &b);
    return a.count == 0 && b.count == 0;
}

static void add_changes(const AgeLayer *layer, AgeRect bounds, AgeRect *changed)
{
    AgeRect reach = age_layer_bounds(layer, bounds);
    if (age_rect_is_empty(reach))
        return;
    for (int32_t band = reach.top / AGE_BAND_ROWS; band * AGE_BAND_ROWS < reach.bottom; band++) {
        AgeRect rows = age_rect_at(0, band * AGE_BAND_ROWS, bounds.right, AGE_BAND_ROWS);
        changed[band] = age_rect_union(changed[band], age_rect_intersection(reach, rows));
    }
}

/* Pairing the layers off from both ends finds a run that was added or removed, and any changed in place. */
AgeRect *age_changed_parts(AgeLayers before, AgeLayers after, AgeRect bounds)
{
    AgeRect *changed = age_alloc((size_t)bounds.bottom / AGE_BAND_ROWS + 1, sizeof *changed);
    drop_common_end(&before, &after);
    for (size_t i = 0; i < AGE_MAX(before.count, after.count); i++) {
        if (i < before.count && i < after.count && is_same_layer(&before.items[i], &after.items[i]))
            continue;
        if (i < before.count)
            add_changes(&before.items[i], bounds, changed);
        if (i < after.count)
            add_changes(&after.items[i], bounds, changed);
    }
    return changed;
}
