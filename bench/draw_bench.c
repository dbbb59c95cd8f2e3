/* Composing a 1280 x 720 frame: a background, six large translucent sprites, 500 glyphs and one sprite that
 * is rotated and scaled. pixman and SDL's software renderer draw the same list, each in its own pixel format.
 * At render scale 2, pixman gets the pictures already enlarged. */
#include <SDL.h>
#include <math.h>
#include <pixman.h>
#include <sched.h>
#include <stdio.h>

#include "bench.h"
#include "media/draw/kernels.h"
#include "media/draw/pixel.h"
#include "media/draw/resize.h"
#include "media/replay.h"
#include "platform/threads.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    FIGURES = 6,
    FIGURE_WIDTH = 480,
    FIGURE_HEIGHT = 680,
    GLYPHS = 500,
    GLYPH_SIDE = 25,
    GLYPHS_PER_ROW = 50,
    EMBLEM_SIDE = 320,
    EMBLEM_DEGREES = 30,
    ITEMS = FIGURES + GLYPHS + 2,
    ROUNDS = 60,
    SLOW_ROUNDS = 10,
};

enum {
    BACKGROUND,
    GLYPH_SHEET,
    EMBLEM,
    FIRST_FIGURE,
    PICTURES = FIRST_FIGURE + FIGURES,
};

#define EMBLEM_SCALE 1.25f
#define PIXMAN_TARGET 0.5
#define SDL_TARGET 0.33
#define FRAME_BUDGET (1.0 / 60)  /* seconds */
#define MOST_MEAN_DIFFERENCE 2.0 /* levels, between a peer's frame and ours */

typedef struct Scene {
    AgeDrawItem items[ITEMS];
    AgeImage pictures[PICTURES];

    AgeCanvas *surfaces[PICTURES];
    AgeCanvas *other_background;
    AgeCanvas *frame;
    int32_t scale;
    AgeReplayer replayer;
    const AgeBitmap *pixels; /* of the frame, at that scale */
    AgeEffect effect;

    pixman_image_t *pixman_pictures[PICTURES];
    pixman_image_t *pixman_frame;

    SDL_Texture *sdl_pictures[PICTURES];
    SDL_Surface *sdl_frame;
    SDL_Renderer *renderer;
} Scene;

/* The scene */

/* Shading whose alpha falls to 0 at the rim of an ellipse in each cell; opaque if the cells have no size. */
static AgeImage paint(int32_t width, int32_t height, int32_t cell_width, int32_t cell_height)
{
    AgeImage image = age_image_new(width, height);
    image.has_alpha = cell_width > 0;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            double alpha = 1;
            if (image.has_alpha)
                alpha = 4 - 4 * hypot(2.0 * (x % cell_width) / cell_width - 1,
                                      2.0 * (y % cell_height) / cell_height - 1);
            image.pixels[y * width + x] =
                (uint32_t)(AGE_CLAMP(alpha, 0, 1) * 255) << 24 |
                (uint32_t)(x * 255 / width << 16 | y * 255 / height << 8 | (x + y) / 8);
        }
    }
    return image;
}

static AgeDrawItem sprite(int32_t picture, AgeRect source, AgeAffine placement, uint32_t alpha)
{
    return (AgeDrawItem){AGE_SHAPE_SPRITE,
                         AGE_BLEND_NORMAL,
                         {picture, AGE_NO_SURFACE},
                         .sprite = {source, placement, alpha << 24 | AGE_RGB_MASK}};
}

static void lay_out(Scene *scene)
{
    AgeDrawItem *item = scene->items;
    scene->pictures[BACKGROUND] = paint(WIDTH, HEIGHT, 0, 0);
    *item++ = sprite(BACKGROUND, (AgeRect){0, 0, WIDTH, HEIGHT}, age_affine_shift(0, 0), 255);

    for (int32_t i = 0; i < FIGURES; i++) {
        scene->pictures[FIRST_FIGURE + i] = paint(FIGURE_WIDTH, FIGURE_HEIGHT, FIGURE_WIDTH, FIGURE_HEIGHT);
        *item++ = sprite(FIRST_FIGURE + i, (AgeRect){0, 0, FIGURE_WIDTH, FIGURE_HEIGHT},
                         age_affine_shift((float)i * 157, 40), 200);
    }

    scene->pictures[GLYPH_SHEET] = paint(WIDTH, GLYPHS / GLYPHS_PER_ROW * GLYPH_SIDE, GLYPH_SIDE, GLYPH_SIDE);
    for (int32_t i = 0; i < GLYPHS; i++) {
        AgeRect cell = age_rect_at(i % GLYPHS_PER_ROW * GLYPH_SIDE, i / GLYPHS_PER_ROW * GLYPH_SIDE,
                                   GLYPH_SIDE, GLYPH_SIDE);
        *item++ =
            sprite(GLYPH_SHEET, cell, age_affine_shift((float)cell.left + 15, (float)cell.top + 450), 255);
    }

    scene->pictures[EMBLEM] = paint(EMBLEM_SIDE, EMBLEM_SIDE, EMBLEM_SIDE, EMBLEM_SIDE);
    float cosine = EMBLEM_SCALE * (float)cos(EMBLEM_DEGREES * M_PI / 180);
    float sine = EMBLEM_SCALE * (float)sin(EMBLEM_DEGREES * M_PI / 180);
    *item = sprite(EMBLEM, (AgeRect){0, 0, EMBLEM_SIDE, EMBLEM_SIDE},
                   (AgeAffine){cosine, sine, -sine, cosine, 600, 50}, 255);
}

/* Ours */

static void set_up_ours(Scene *scene)
{
    for (int i = 0; i < PICTURES; i++)
        scene->surfaces[i] = age_canvas_new_from(age_bitmap_from_image(&scene->pictures[i]), false,
                                                 !scene->pictures[i].has_alpha);
    scene->other_background =
        age_canvas_new_from(age_bitmap_from_image(&scene->pictures[BACKGROUND]), false, true);
    scene->frame = age_canvas_new_blank(WIDTH, HEIGHT, true);
}

static void draw_what_changed(Scene *scene)
{
    age_canvas_draw(&scene->frame, (AgeDrawList){scene->items, ITEMS}, scene->surfaces);
    scene->pixels = scene->scale == 1
                        ? age_canvas_pixels(scene->frame)
                        : age_canvas_pixels(age_replay_frame(&scene->replayer,
                                                             age_canvas_lineage(scene->frame), scene->scale));
}

/* Another background, though with the same pixels, leaves nothing of the last frame to reuse. */
static void draw_ours(void *context)
{
    Scene *scene = context;
    AgeCanvas *other = scene->other_background;
    scene->other_background = scene->surfaces[BACKGROUND];
    scene->surfaces[BACKGROUND] = other;
    draw_what_changed(scene);
}

static void draw_one_glyph_changed(void *context)
{
    Scene *scene = context;
    scene->items[FIGURES + GLYPHS].sprite.color ^= 1;
    draw_what_changed(scene);
}

static void apply_effect(void *context)
{
    Scene *scene = context;
    AgeCanvas *second = scene->effect.kind == AGE_EFFECT_CROSSFADE ? scene->surfaces[BACKGROUND] : NULL;
    AgeCanvas *result = age_canvas_new_blank(WIDTH, HEIGHT, false);
    age_canvas_apply_effect(&result, &scene->effect, scene->frame, second);
    age_canvas_pixels(result);
    age_canvas_release(result);
}

/* pixman, which takes premultiplied pictures */

static pixman_image_t *pixman_copy_of(const AgeBitmap *bitmap, bool has_alpha)
{
    pixman_image_t *image = pixman_image_create_bits(has_alpha ? PIXMAN_a8r8g8b8 : PIXMAN_x8r8g8b8,
                                                     bitmap->width, bitmap->height, NULL, 0);
    uint32_t *pixels = pixman_image_get_data(image);
    for (int32_t at = 0; at < bitmap->width * bitmap->height; at++) {
        uint32_t pixel = age_bitmap_row(bitmap, at / bitmap->width)[at % bitmap->width];
        pixels[at] = (age_pixel_blend(0, pixel, AGE_BLEND_NORMAL) & AGE_RGB_MASK) | (pixel & AGE_ALPHA_MASK);
    }
    return image;
}

static void set_up_pixman(Scene *scene)
{
    for (int i = 0; i < PICTURES; i++) {
        const AgeBitmap *picture = age_canvas_pixels(scene->surfaces[i]);
        AgeBitmap enlarged = age_resize(picture, age_bitmap_bounds(picture), 1, scene->scale);
        scene->pixman_pictures[i] = pixman_copy_of(&enlarged, scene->pictures[i].has_alpha);
        age_bitmap_free(&enlarged);
    }
    scene->pixman_frame =
        pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH * scene->scale, HEIGHT * scene->scale, NULL, 0);
}

static void draw_pixman_rotated(const Scene *scene, pixman_image_t *picture, const AgeAffine *at)
{
    double scale = scene->scale;
    struct pixman_f_transform forward = {
        {{at->xx, at->yx, at->dx * scale}, {at->xy, at->yy, at->dy * scale}, {0, 0, 1}}};
    struct pixman_f_transform backward;
    pixman_transform_t transform;
    pixman_box16_t box = {0, 0, (int16_t)(EMBLEM_SIDE * scale), (int16_t)(EMBLEM_SIDE * scale)};
    pixman_f_transform_bounds(&forward, &box);
    pixman_f_transform_invert(&backward, &forward);
    pixman_transform_from_pixman_f_transform(&transform, &backward);
    pixman_image_set_transform(picture, &transform);
    pixman_image_set_filter(picture, PIXMAN_FILTER_BILINEAR, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_OVER, picture, NULL, scene->pixman_frame, box.x1, box.y1, 0, 0, box.x1,
                             box.y1, box.x2 - box.x1, box.y2 - box.y1);
}

static void draw_pixman(void *context)
{
    const Scene *scene = context;
    for (const AgeDrawItem *item = scene->items; item < scene->items + ITEMS; item++) {
        const AgeSprite *shape = &item->sprite;
        pixman_image_t *picture = scene->pixman_pictures[item->surfaces[0]];
        if (item->surfaces[0] == EMBLEM) {
            draw_pixman_rotated(scene, picture, &shape->placement);
            continue;
        }
        pixman_color_t opacity = {.alpha = (uint16_t)((shape->color >> 24) * 0x101)};
        pixman_image_t *mask = shape->color == AGE_WHITE ? NULL : pixman_image_create_solid_fill(&opacity);
        AgeRect from = age_rect_scaled(shape->source, scene->scale);
        pixman_image_composite32(PIXMAN_OP_OVER, picture, mask, scene->pixman_frame, from.left, from.top, 0,
                                 0, (int32_t)shape->placement.dx * scene->scale,
                                 (int32_t)shape->placement.dy * scene->scale, age_rect_width(from),
                                 age_rect_height(from));
        if (mask)
            pixman_image_unref(mask);
    }
}

/* SDL */

static void set_up_sdl(Scene *scene)
{
    scene->sdl_frame = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    scene->renderer = SDL_CreateSoftwareRenderer(scene->sdl_frame);
    for (int i = 0; i < PICTURES; i++) {
        const AgeImage *picture = &scene->pictures[i];
        SDL_Texture *texture = scene->sdl_pictures[i] = SDL_CreateTexture(
            scene->renderer, picture->has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
            SDL_TEXTUREACCESS_STATIC, picture->width, picture->height);
        SDL_UpdateTexture(texture, NULL, picture->pixels, picture->width * (int)sizeof *picture->pixels);
        SDL_SetTextureBlendMode(texture, picture->has_alpha ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    }
}

static void draw_sdl(void *context)
{
    const Scene *scene = context;
    for (const AgeDrawItem *item = scene->items; item < scene->items + ITEMS; item++) {
        const AgeSprite *shape = &item->sprite;
        SDL_Texture *picture = scene->sdl_pictures[item->surfaces[0]];
        SDL_Rect from = {shape->source.left, shape->source.top, age_rect_width(shape->source),
                         age_rect_height(shape->source)};
        SDL_Rect to = {(int)shape->placement.dx, (int)shape->placement.dy, from.w, from.h};
        SDL_SetTextureAlphaMod(picture, (uint8_t)(shape->color >> 24));
        if (item->surfaces[0] == EMBLEM) {
            to.w = to.h = (int)(EMBLEM_SIDE * EMBLEM_SCALE);
            SDL_RenderCopyEx(scene->renderer, picture, &from, &to, EMBLEM_DEGREES, &(SDL_Point){0},
                             SDL_FLIP_NONE);
        } else {
            SDL_RenderCopy(scene->renderer, picture, &from, &to);
        }
    }
    SDL_RenderFlush(scene->renderer);
}

/* Measuring */

/* A time means something only if the peer has drawn our picture. */
static bool has_drawn_the_same(const Scene *scene, const char *peer, const uint32_t *pixels)
{
    const AgeBitmap *ours = scene->pixels;
    double sum = 0;
    for (int32_t at = 0; at < ours->width * ours->height; at++) {
        for (int shift = 0; shift < AGE_ALPHA_SHIFT; shift += 8)
            sum += abs((int)age_channel(age_bitmap_row(ours, at / ours->width)[at % ours->width], shift) -
                       (int)age_channel(pixels[at], shift));
    }
    double mean = sum / (3 * ours->width * ours->height);
    if (mean > MOST_MEAN_DIFFERENCE)
        fprintf(stderr, "%s has drawn another picture, %.1f levels off on average\n", peer, mean);
    return mean <= MOST_MEAN_DIFFERENCE;
}

static void measure_effect(Scene *scene, const char *name, AgeEffect effect)
{
    scene->effect = effect;
    bench_report(
        (BenchResult){name, bench_best_of(SLOW_ROUNDS, apply_effect, scene), "60 Hz frame", FRAME_BUDGET});
}

static void free_scene(Scene *scene)
{
    for (int i = 0; i < PICTURES; i++) {
        age_image_free(&scene->pictures[i]);
        age_canvas_release(scene->surfaces[i]);
        pixman_image_unref(scene->pixman_pictures[i]);
    }
    age_canvas_release(scene->other_background);
    age_canvas_release(scene->frame);
    age_replayer_clear(&scene->replayer);
    pixman_image_unref(scene->pixman_frame);
    free(scene);
}

/* The peers use one core, so ours is timed that way too. */
static double time_on_one_core(Scene *scene)
{
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    double seconds = bench_best_of(ROUNDS, draw_ours, scene);
    sched_setaffinity(0, sizeof all, &all);
    return seconds;
}

static bool measure_against_sdl(Scene *scene, double ours)
{
    set_up_sdl(scene);
    double sdl = bench_best_of(ROUNDS, draw_sdl, scene);
    bench_report((BenchResult){"  a whole frame, on one core", ours, "SDL software", sdl, SDL_TARGET});
    bool comparable = has_drawn_the_same(scene, "SDL", scene->sdl_frame->pixels);
    SDL_DestroyRenderer(scene->renderer);
    SDL_FreeSurface(scene->sdl_frame);
    return comparable;
}

static void enlarge_figure(void *context)
{
    const Scene *scene = context;
    const AgeBitmap *picture = age_canvas_pixels(scene->surfaces[FIRST_FIGURE]);
    AgeBitmap enlarged = age_resize(picture, age_bitmap_bounds(picture), 1, scene->scale);
    age_bitmap_free(&enlarged);
}

static void measure_effects(Scene *scene)
{
    measure_effect(scene, "  crossfade", (AgeEffect){AGE_EFFECT_CROSSFADE, .progress = 0.4f});
    measure_effect(scene, "  directional blur",
                   (AgeEffect){AGE_EFFECT_DIRECTIONAL_BLUR, .length = 100, .degrees = 60});
    measure_effect(scene, "  radial blur",
                   (AgeEffect){AGE_EFFECT_RADIAL_BLUR, .length = 100, .x = 640, .y = 300});
}

static bool measure_at(int32_t scale)
{
    Scene *scene = AGE_NEW(Scene);
    scene->scale = scale;
    lay_out(scene);
    set_up_ours(scene);
    set_up_pixman(scene);

    printf("Drawing %d x %d at scale %d, with the %s kernels and %d cores\n", WIDTH, HEIGHT, scale,
           age_fastest_kernels()->name, age_core_count());
    double alone = time_on_one_core(scene);
    double ours = bench_best_of(ROUNDS, draw_ours, scene);
    double pixman = bench_best_of(ROUNDS, draw_pixman, scene);
    bool comparable = has_drawn_the_same(scene, "pixman", pixman_image_get_data(scene->pixman_frame));
    bench_report((BenchResult){"  a whole frame", ours, "pixman", pixman, PIXMAN_TARGET});
    bench_report((BenchResult){"  a whole frame, on one core", alone, "pixman", pixman});
    comparable &= scale > 1 || measure_against_sdl(scene, alone);
    bench_report((BenchResult){"  a frame with one glyph changed",
                               bench_best_of(ROUNDS, draw_one_glyph_changed, scene), "pixman", pixman});
    if (scale == 1)
        measure_effects(scene);
    else
        bench_report((BenchResult){"  enlarging a 480 x 680 picture",
                                   bench_best_of(SLOW_ROUNDS, enlarge_figure, scene), "60 Hz frame",
                                   FRAME_BUDGET});
    free_scene(scene);
    return comparable;
}

int main(void)
{
    bool comparable = measure_at(1);
    return !(measure_at(2) && comparable);
}
