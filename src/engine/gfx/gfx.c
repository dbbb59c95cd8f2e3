/* Graphics as a part of the engine: its start, its scene reset and its state. */
#include "engine/gfx/internal.h"

static void init(AgeEngine *engine)
{
    engine->gfx.border_picture = AGE_NO_RESOURCE;
    age_surfaces_create_captures(engine);
}

static void release(AgeEngine *engine)
{
    age_objects_erase_all(engine);
    age_array_free(&engine->gfx.nodes);
    age_array_free(&engine->gfx.commands);
    age_array_free(&engine->gfx.draw_items);
}

/* The textures outlive a reset, though their records do not. */
static void reset(AgeEngine *engine)
{
    AgeGfx *gfx = &engine->gfx;
    age_commands_remove_all(engine);
    age_objects_erase_all(engine);
    for (int slot = 0; slot < AGE_SURFACES; slot++)
        gfx->records[slot] = gfx->page_records[slot] = (AgeSurfaceRecord){.resource = AGE_NO_RESOURCE};
    gfx->records[AGE_SLOT_OLD_CAPTURE].created = gfx->records[AGE_SLOT_NEW_CAPTURE].created = true;

    gfx->camera = (AgeCamera){.object = age_fresh_object()};
    gfx->transition = (AgeTransition){0};
    gfx->window = (AgeEffectWindow){0};
    memset(gfx->digit_styles, 0, sizeof gfx->digit_styles);
    gfx->target = AGE_BACK_BUFFER;
    gfx->tick_presentation = gfx->dirty = gfx->render_owed = gfx->running = gfx->forced = false;
    gfx->redraw_at = AGE_TIME_NEVER;
    age_gfx_drop_temporary_flags(gfx);
}

static void transfer_surface(AgeSurface *surface, AgeStateStream *stream)
{
    bool present = surface->width > 0;
    age_state_bool(stream, &present);
    if (present) {
        age_state_i32(stream, &surface->width);
        age_state_i32(stream, &surface->height);
        surface->kind = age_state_ranged(stream, surface->kind, 0, AGE_SURFACE_TILED);
        present = age_state_check(stream, age_image_size_is_valid(surface->width, surface->height));
    }
    if (!present)
        *surface = (AgeSurface){0};
}

static void transfer(AgeEngine *engine, AgeStateStream *stream)
{
    AgeGfx *gfx = &engine->gfx;
    for (int slot = 0; slot < AGE_SURFACES; slot++)
        transfer_surface(&gfx->surfaces[slot], stream);
    age_state_raw(stream, gfx->records, sizeof gfx->records);
    age_state_raw(stream, gfx->page_records, sizeof gfx->page_records);
    age_nodes_transfer(engine, stream);
    age_state_raw(stream, &gfx->camera, sizeof gfx->camera);
    age_commands_transfer(gfx, stream);
    age_transition_transfer(&gfx->transition, stream);
    age_state_raw(stream, gfx->digit_styles, sizeof gfx->digit_styles);

    gfx->target = age_state_ranged(stream, gfx->target, AGE_BACK_BUFFER, AGE_SURFACES - 1);
    age_state_bool(stream, &gfx->tick_presentation);
    age_state_bool(stream, &gfx->dirty);
    age_state_bool(stream, &gfx->render_owed);
    age_state_bool(stream, &gfx->running);
    age_state_bool(stream, &gfx->forced);
    age_state_u32(stream, &gfx->redraw_at);
    age_state_u32(stream, &gfx->served_at);
    age_state_raw(stream, &gfx->window, sizeof gfx->window);
    age_state_u32(stream, &gfx->animation_flags);
    age_state_u32(stream, &gfx->present_clear);
    age_state_i32(stream, &gfx->tile_edge);
    age_state_u32(stream, &gfx->border_color);
    age_state_i32(stream, &gfx->border_picture);
}

static const AgeBinding *const bindings[] = {
    age_gfx_surface_bindings,
    age_gfx_copy_bindings,
    age_gfx_object_bindings,
    age_gfx_transform_bindings,
    age_gfx_animation_bindings,
    age_gfx_digit_bindings,
    age_gfx_polygon_bindings,
    age_gfx_render_bindings,
    age_gfx_command_bindings,
    age_gfx_transition_bindings,
    NULL,
};

const AgePart age_gfx_part = {bindings, init, release, reset, transfer};
