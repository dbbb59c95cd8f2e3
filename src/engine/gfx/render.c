/* Renders: walking the handles in order, and when the main loop does so by itself. */
#include <math.h>

#include "engine/gfx/internal.h"

/* Of set-present-clear. */
enum {
    CLEAR_WHOLE_FRAMES = 1,
    CLEAR_RANGE_PRESENTS = 2,
};

typedef struct RenderContext {
    const AgePose *camera_pose; /* NULL to draw without the camera */
    bool target_has_alpha;
} RenderContext;

static RenderContext context_for(const AgeEngine *engine, const AgePose *camera_pose, int32_t target)
{
    const AgeSurface *surface = age_surface(&engine->gfx, target);
    return (RenderContext){camera_pose, surface && surface->kind != AGE_SURFACE_OPAQUE_TARGET};
}

static AgeBlend blend_of(int32_t mode, const RenderContext *context)
{
    if (mode == AGE_BLEND_ADD || mode == AGE_BLEND_SUBTRACT ||
        (mode == AGE_BLEND_COPY && context->target_has_alpha))
        return mode;
    return AGE_BLEND_NORMAL;
}

/* The placement of `part`, which is what clipping has left of `whole`. Each texel stays where the whole
 * rectangle would have put it: SYS4415 scrolls its maps by starting the rectangle left of the surface. */
static AgeAffine place_part(AgeAffine placement, AgeRect whole, AgeRect part)
{
    float cut_left = (float)((int64_t)part.left - whole.left);
    float cut_top = (float)((int64_t)part.top - whole.top);
    placement.dx += cut_left * placement.xx + cut_top * placement.yx;
    placement.dy += cut_left * placement.xy + cut_top * placement.yy;
    return placement;
}

/* Scripts release surfaces under live objects as a matter of course, so an empty slot is no warning. */
static void draw_object(AgeEngine *engine, const AgeGfxNode *node, const AgeAppearance *appearance,
                        const RenderContext *context)
{
    AgeGfx *gfx = &engine->gfx;
    const AgeObject *object = node->object;
    const AgeSurface *surface = age_surface(gfx, object->surface);
    if (!surface)
        return;
    AgeSprite sprite = {.source = age_rect_intersection(appearance->source, age_surface_bounds(surface)),
                        .color = appearance->pose.color,
                        .alpha_test = engine->rules.alpha_test};
    AgeBlend blend = blend_of(object->blend_mode, context);
    if (age_rect_is_empty(sprite.source) || (blend != AGE_BLEND_COPY && !(sprite.color & AGE_ALPHA_MASK)))
        return;

    bool under_camera = context->camera_pose && age_range_holds(gfx->camera.range, node->handle);
    sprite.placement =
        age_place_object(object, appearance, under_camera ? &gfx->camera.object : NULL, context->camera_pose);
    if (!engine->rules.subpixel_placement) {
        sprite.placement.dx = truncf(sprite.placement.dx);
        sprite.placement.dy = truncf(sprite.placement.dy);
    }
    sprite.placement = place_part(sprite.placement, appearance->source, sprite.source);
    age_array_push(
        &gfx->draw_items,
        (AgeDrawItem){AGE_SHAPE_SPRITE, blend, {object->surface, AGE_NO_SURFACE}, .sprite = sprite});
}

static bool is_animated(const AgeGfxNode *node)
{
    return node->object && (node->object->flags & (AGE_OBJECT_ONE_SHOT | AGE_OBJECT_CYCLIC));
}

static void render_node(AgeEngine *engine, const AgeGfxNode *node, const RenderContext *context)
{
    if (node->polygon)
        age_polygon_render(engine, node->polygon);

    bool is_bound = node->object && (node->object->flags & AGE_OBJECT_BOUND);
    if (!is_bound || !(is_animated(node) || age_gfx_draws(engine)))
        return;
    AgeAppearance appearance = age_animation_evaluate(engine, node->object);
    if (age_gfx_draws(engine))
        draw_object(engine, node, &appearance, context);
}

void age_render_capture(AgeEngine *engine, const AgePose *camera_pose, AgeHandleRange range, int32_t slot)
{
    RenderContext context = context_for(engine, camera_pose, slot);
    AgeNodeSpan span = age_nodes_in(&engine->gfx, range);
    AGE_EACH (node, &span)
        render_node(engine, node, &context);
    age_surface_clear(engine, slot);
    age_draw_into(engine, slot);
}

/* A range present passes over this handle, whose animations must not be forgotten for that. */
static void keep_animating(AgeEngine *engine, const AgeGfxNode *node)
{
    const AgeObject *object = node->object;
    uint32_t flags = object && (object->flags & AGE_OBJECT_BOUND) ? object->flags : 0;
    bool fading = node->polygon && node->polygon->fading;
    if (fading || (flags & (AGE_OBJECT_ONE_SHOT | AGE_OBJECT_CYCLIC)))
        age_gfx_redraw_within(engine, age_animation_interval(engine));
    if (fading || ((flags & AGE_OBJECT_ONE_SHOT) && !(object->one_shots.control & 1)))
        engine->gfx.running = true;
}

static void clear_target(AgeEngine *engine)
{
    if (engine->gfx.target == AGE_BACK_BUFFER)
        AGE_GFX_HOST(engine, clear, AGE_BACK_BUFFER);
    else
        age_surface_clear(engine, engine->gfx.target);
}

/* A NULL range is the whole frame. The target is not cleared unless the script has asked for that: menus
 * count on the old picture staying where nothing is drawn. */
void age_render(AgeEngine *engine, const AgeHandleRange *range)
{
    AgeGfx *gfx = &engine->gfx;
    if (gfx->present_clear & (range ? CLEAR_RANGE_PRESENTS : CLEAR_WHOLE_FRAMES))
        clear_target(engine);
    gfx->dirty = gfx->running = gfx->render_deferred = false;
    gfx->redraw_at = AGE_TIME_NEVER;

    AgePose camera_pose = age_animation_evaluate(engine, &gfx->camera.object).pose;
    AgeCommandSet drawn = age_commands_run(engine, &camera_pose);
    RenderContext context = context_for(engine, &camera_pose, gfx->target);
    AgeParticlePass particles = {0};
    bool draws = age_gfx_draws(engine);
    AGE_EACH (node, &gfx->nodes) {
        if (!draws && !node->polygon && !is_animated(node))
            continue; /* without pixels, a render only moves animations on */
        if (range && !age_range_holds(*range, node->handle)) {
            keep_animating(engine, node);
            continue;
        }
        age_scene3d_draw_under(engine, &particles, node->handle);
        if (!age_commands_hide(gfx, drawn, node->handle))
            render_node(engine, node, &context);
    }
    age_scene3d_finish_render(engine, &particles, range);
    age_draw_into(engine, gfx->target);
    if (gfx->target == AGE_BACK_BUFFER)
        age_gfx_present(engine);

    gfx->forced = false;
    if (engine->rules.commands_retire_during_wait || !(engine->run_state & AGE_RUN_EFFECT_WAIT))
        age_commands_retire(engine);
}

void age_gfx_show_objects(AgeEngine *engine)
{
    engine->gfx.target = AGE_BACK_BUFFER;
    age_render(engine, NULL);
}

void age_render_deferred(AgeEngine *engine)
{
    if (engine->gfx.render_deferred)
        age_render(engine, NULL);
}

/* The original renders after every opcode that changes something, and nobody sees those frames. Here such
 * a render is deferred until the script is held, time moves on, or an opcode would change its result. */
void age_gfx_serve_frame(AgeEngine *engine)
{
    AgeGfx *gfx = &engine->gfx;
    AgeClock *clock = &engine->clock;
    bool time_moved = gfx->served_at != clock->now;
    gfx->served_at = clock->now;

    bool presenting =
        gfx->tick_presentation || (engine->run_state & (AGE_RUN_EFFECT_WAIT | AGE_RUN_MODAL_MOVIE));
    if (presenting)
        age_clock_sample_frame(clock);
    if (!presenting || !age_engine_can_present(engine) || (engine->run_state & AGE_RUN_TIMED_SEQUENCE)) {
        age_render_deferred(engine);
        return;
    }

    gfx->render_deferred |= gfx->dirty || gfx->redraw_at <= clock->now;
    /* Put off, a forced render would also complete whatever the script arms next. */
    bool is_urgent = gfx->forced && !age_is_fast_forward(engine);
    if (time_moved || is_urgent || (engine->run_state & AGE_RUN_HOLDS))
        age_render_deferred(engine);
    age_clock_wake_at(clock, gfx->render_deferred ? clock->now : gfx->redraw_at);
}

/* Opcodes */

static void render_for_script(AgeEngine *engine, const AgeHandleRange *range)
{
    if (engine->block_depth == 0)
        age_clock_sample_frame(&engine->clock);
    age_render(engine, range);
}

static void present_frame(AgeEngine *engine, AgeArgs *args)
{
    (void)args;
    render_for_script(engine, NULL);
}

static void present_range(AgeEngine *engine, AgeArgs *args)
{
    AgeHandleRange range = age_range_operands(args, 0);
    age_render_deferred(engine);
    render_for_script(engine, &range);
}

/* Any number that is no slot's means the back buffer. An empty slot leaves the target as it was. */
static void select_render_target(AgeEngine *engine, AgeArgs *args)
{
    int32_t slot = age_int(args, 0);
    age_render_deferred(engine);
    if (slot < 0 || slot >= AGE_SURFACES)
        engine->gfx.target = AGE_BACK_BUFFER;
    else if (age_surface_require(engine, slot))
        engine->gfx.target = slot;
}

static void clear_render_target(AgeEngine *engine, AgeArgs *args)
{
    (void)args;
    age_render_deferred(engine);
    clear_target(engine);
}

static void set_present_clear(AgeEngine *engine, AgeArgs *args)
{
    engine->gfx.present_clear = (uint32_t)age_int(args, 0);
}

const AgeOpcodeBinding age_gfx_render_bindings[] = {
    {AGE_OP_PRESENT_FRAME, present_frame},
    {AGE_OP_PRESENT_GFX_OBJECT_RANGE, present_range},
    {AGE_OP_SELECT_RENDER_TARGET, select_render_target},
    {AGE_OP_CLEAR_RENDER_TARGET, clear_render_target},
    {AGE_OP_SET_PRESENT_CLEAR, set_present_clear},
    {0},
};
