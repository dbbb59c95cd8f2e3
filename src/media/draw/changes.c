#include "media/draw/changes.h"

static bool is_same_placement(const AgeAffine *a, const AgeAffine *b)
{
    return a->dx == b->dx && a->dy == b->dy && a->xx == b->xx && a->xy == b->xy && a->yx == b->yx &&
           a->yy == b->yy;
}

static bool is_same_sprite(const AgeSprite *a, const AgeSprite *b)
{
    return a->color == b->color && a->alpha_test == b->alpha_test &&
           memcmp(&a->source, &b->source, sizeof a->source) == 0 &&
           is_same_placement(&a->placement, &b->placement);
}

/* Games use triangles for fades, so they are not worth comparing. */
static bool is_same_layer(const AgeLayer *a, const AgeLayer *b)
{
    return a->item.shape == AGE_SHAPE_SPRITE && b->item.shape == AGE_SHAPE_SPRITE &&
           a->version == b->version && a->item.blend == b->item.blend &&
           is_same_sprite(&a->item.sprite, &b->item.sprite);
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

static void mark_bands(const AgeLayer *layer, AgeRect bounds, bool *changed)
{
    AgeRect reach = age_layer_reach(layer, bounds);
    if (age_rect_is_empty(reach))
        return;
    for (int32_t band = reach.top / AGE_BAND_ROWS; band * AGE_BAND_ROWS < reach.bottom; band++)
        changed[band] = true;
}

/* Pairing the layers off from both ends finds a run that was added or removed, and any changed in place. */
bool *age_changed_bands(AgeLayers before, AgeLayers after, AgeRect bounds)
{
    bool *changed = age_alloc((size_t)bounds.bottom / AGE_BAND_ROWS + 1, sizeof *changed);
    drop_common_end(&before, &after);
    for (size_t i = 0; i < AGE_MAX(before.count, after.count); i++) {
        if (i < before.count && i < after.count && is_same_layer(&before.items[i], &after.items[i]))
            continue;
        if (i < before.count)
            mark_bands(&before.items[i], bounds, changed);
        if (i < after.count)
            mark_bands(&after.items[i], bounds, changed);
    }
    return changed;
}
