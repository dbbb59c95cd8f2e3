/* Canvases put work off, skip what is covered and reuse the last frame. None of that may change a pixel, so
 * they are held against a painter that draws every pixel of every sprite straight from the rules. */
#include <math.h>

#include "media/canvas.h"
#include "media/draw/copy.h"
#include "media/draw/pixel.h"
#include "media/lineage_stream.h"
#include "media/replay.h"
#include "noise.h"
#include "support/test.h"

enum {
    WIDTH = 45,
    HEIGHT = 70, /* more than four bands */
    SLOTS = 4,
    MOST_ITEMS = 6,
    ROUNDS = 1500,
};

static const AgeRect whole = {0, 0, WIDTH, HEIGHT};

/* The painter */

static uint32_t texel_at(const AgeBitmap *texture, double x, double y)
{
    return age_bitmap_row(texture, (int32_t)AGE_CLAMP(y, 0, HEIGHT - 1))[(int32_t)AGE_CLAMP(x, 0, WIDTH - 1)];
}

static uint32_t sample(const AgeBitmap *texture, double x, double y)
{
    double left = floor(x - 0.5);
    double top = floor(y - 0.5);
    const uint32_t texels[] = {texel_at(texture, left, top), texel_at(texture, left + 1, top),
                               texel_at(texture, left, top + 1), texel_at(texture, left + 1, top + 1)};
    return age_pixel_filter(texels, (uint32_t)lround((x - 0.5 - left) * 256),
                            (uint32_t)lround((y - 0.5 - top) * 256));
}

static void paint(AgeBitmap *target, bool no_alpha, const AgeDrawItem *item, const AgeBitmap *texture)
{
    const AgeSprite *sprite = &item->sprite;
    const AgeAffine *at = &sprite->placement;
    double area = (double)at->xx * at->yy - (double)at->xy * at->yx;
    for (int32_t y = 0; y < HEIGHT; y++) {
        uint32_t *row = age_bitmap_writable_row(target, y);
        for (int32_t x = 0; x < WIDTH; x++) {
            double u =
                ((x + 0.5 - at->dx) * at->yy - (y + 0.5 - at->dy) * at->yx) / area + sprite->source.left;
            double v =
                ((y + 0.5 - at->dy) * at->xx - (x + 0.5 - at->dx) * at->xy) / area + sprite->source.top;
            if (u < sprite->source.left || u >= sprite->source.right || v < sprite->source.top ||
                v >= sprite->source.bottom)
                continue;
            uint32_t texel = age_pixel_modulate(sample(texture, u, v), sprite->color);
            if (!sprite->alpha_test || (texel & AGE_ALPHA_MASK))
                row[x] = age_pixel_blend(row[x], texel, item->blend) | (no_alpha ? AGE_ALPHA_MASK : 0);
        }
    }
}

/* Random drawing, done both ways. Slot 0 has no alpha, and slot 1 starts opaque. */

typedef struct Twins {
    Dice dice;
    AgeCanvas *canvases[SLOTS];
    AgeBitmap painted[SLOTS];
    AgeDrawItem items[MOST_ITEMS];
    size_t count;
} Twins;

static AgeDrawItem whole_of(int32_t slot, AgeBlend blend)
{
    return (AgeDrawItem){AGE_SHAPE_SPRITE,
                         blend,
                         {slot, AGE_NO_SURFACE},
                         .sprite = {whole, age_affine_shift(0, 0), AGE_WHITE}};
}

static AgeRect random_rect(Dice *dice)
{
    AgeRect rect;
    rect.left = noise_between(dice, 0, WIDTH - 1);
    rect.top = noise_between(dice, 0, HEIGHT - 1);
    rect.right = noise_between(dice, rect.left + 1, WIDTH);
    rect.bottom = noise_between(dice, rect.top + 1, HEIGHT);
    return rect;
}

/* Each matrix has an exact inverse, so that the painter's arithmetic and the compositor's must agree. */
static AgeDrawItem random_item(Dice *dice)
{
    static const AgeAffine matrices[] = {
        {1, 0, 0, 1},  {1, 0, 0, 1},  {1, 0, 0, 1},  {4, 0, 0, 2},        {0.5f, 0, 0, 1},
        {-1, 0, 0, 2}, {0, 1, -1, 0}, {1, 1, -1, 1}, {0.5f, -0.5f, 1, 1},
    };
    AgeDrawItem item = whole_of(noise_between(dice, 0, SLOTS - 1), AGE_BLEND_NORMAL);
    AgeSprite *sprite = &item.sprite;
    uint32_t choices = noise_word(dice);
    float fraction = choices & 1 ? (float)noise_between(dice, 0, 15) / 16 : 0;
    sprite->source = choices & 2 ? whole : random_rect(dice);
    sprite->color = choices & 4 ? AGE_WHITE : noise_word(dice);
    sprite->alpha_test = choices & 8;
    item.blend = choices & 16 ? AGE_BLEND_NORMAL : noise_word(dice) % 4;
    sprite->placement = matrices[noise_word(dice) % AGE_COUNT_OF(matrices)];
    sprite->placement.dx = (float)noise_between(dice, -20, WIDTH) + fraction;
    sprite->placement.dy = (float)noise_between(dice, -20, HEIGHT) - fraction;
    return item;
}

/* As in a game, a list is the last one with an item added, removed or replaced. */
static void change_list(Twins *twins)
{
    Dice *dice = &twins->dice;
    size_t at = noise_word(dice) % twins->count;
    int32_t change = noise_between(dice, 0, 4);
    size_t rest = (twins->count - at) * sizeof *twins->items;
    if (change == 0 && twins->count < MOST_ITEMS) {
        memmove(twins->items + at + 1, twins->items + at, rest);
        twins->items[at + 1] = random_item(dice);
        twins->count++;
    } else if (change == 1 && twins->count > 1) {
        memmove(twins->items + at, twins->items + at + 1, rest - sizeof *twins->items);
        twins->count--;
    } else if (change == 2) {
        twins->items[at] = random_item(dice);
    } else if (change == 3) {
        twins->items[0] = whole_of(1, noise_word(dice) % 2 ? AGE_BLEND_COPY : AGE_BLEND_NORMAL);
    }
}

static void draw_both(Twins *twins, int32_t slot)
{
    age_canvas_draw(&twins->canvases[slot], (AgeDrawList){twins->items, twins->count}, twins->canvases);
    AgeBitmap result = age_bitmap_share(&twins->painted[slot]);
    for (size_t i = 0; i < twins->count; i++)
        paint(&result, slot == 0, &twins->items[i], &twins->painted[twins->items[i].surfaces[0]]);
    age_bitmap_free(&twins->painted[slot]);
    twins->painted[slot] = result;
}

static void renew_both(Twins *twins, int32_t slot)
{
    age_canvas_release(twins->canvases[slot]);
    age_bitmap_free(&twins->painted[slot]);
    twins->painted[slot] = noise_bitmap(&twins->dice, WIDTH, HEIGHT, slot <= 1);
    twins->canvases[slot] =
        age_canvas_new_from(age_bitmap_share(&twins->painted[slot]), slot == 0, slot <= 1);
}

static void clear_both(Twins *twins, int32_t slot)
{
    age_canvas_clear(&twins->canvases[slot]);
    age_fill(&twins->painted[slot], whole, slot == 0 ? AGE_BLACK : 0);
}

static void act_on_both(Twins *twins, int32_t slot)
{
    int32_t action = noise_between(&twins->dice, 0, 3);
    if (action == 0) {
        clear_both(twins, slot);
    } else if (action == 1) {
        AgeRect rect = random_rect(&twins->dice);
        uint32_t color = noise_word(&twins->dice) | AGE_ALPHA_MASK;
        age_canvas_apply_edit(&twins->canvases[slot], &(AgeEdit){AGE_EDIT_FILL, .to = rect, .color = color},
                              NULL, 1, (AgeGlyphPainter){0});
        age_fill(&twins->painted[slot], rect, color);
    } else if (action == 2) {
        renew_both(twins, slot);
    } else {
        draw_both(twins, slot);
    }
}

static void assert_same_pixels(const AgeBitmap *actual, const AgeBitmap *expected)
{
    for (int32_t y = 0; y < HEIGHT; y++)
        assert_memory_equal(age_bitmap_row(actual, y), age_bitmap_row(expected, y), WIDTH * sizeof(uint32_t));
}

static void set_up_twins(Twins *twins)
{
    *twins = (Twins){.dice = dice_new(), .items = {whole_of(1, AGE_BLEND_NORMAL)}, .count = 1};
    for (int32_t slot = 0; slot < SLOTS; slot++)
        renew_both(twins, slot);
}

static void free_twins(Twins *twins)
{
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        age_canvas_release(twins->canvases[slot]);
        age_bitmap_free(&twins->painted[slot]);
    }
}

/* A mirror that counts the pixels that it is sent. */
typedef struct Window {
    AgeMirror mirror;
    AgeBitmap pixels;
    int64_t copied;
} Window;

static void copy_to_window(void *context, const AgeBitmap *frame, AgeRect part)
{
    Window *window = context;
    assert_true(age_rect_contains(age_bitmap_band(frame, part.top - part.top % AGE_BAND_ROWS), part));
    age_copy(&window->pixels, part, frame, part, 0);
    window->copied += age_rect_area(part);
}

static void open_window(Window *window)
{
    *window = (Window){{window, copy_to_window}, age_bitmap_new(WIDTH, HEIGHT, 0)};
}

static void close_window(Window *window)
{
    age_mirror_forget(&window->mirror);
    age_bitmap_free(&window->pixels);
}

/* Checks the canvas's own pixels, and those that the window has of it. */
static void assert_shows(Window *window, Twins *twins, int32_t slot)
{
    age_canvas_update_mirror(twins->canvases[slot], &window->mirror);
    assert_same_pixels(age_canvas_pixels(twins->canvases[slot]), &twins->painted[slot]);
    assert_same_pixels(&window->pixels, &twins->painted[slot]);
}

TEST(random_drawing_gives_the_painters_pixels)
{
    Twins twins;
    Window window;
    set_up_twins(&twins);
    open_window(&window);
    for (int round = 0; round < ROUNDS; round++) {
        change_list(&twins);
        if (noise_between(&twins.dice, 0, 3) == 0)
            act_on_both(&twins, noise_between(&twins.dice, 0, SLOTS - 1));
        else
            draw_both(&twins, 0);

        /* Long stretches go unseen, so that work piles up. */
        int32_t seen = round % 3 == 0 ? noise_between(&twins.dice, 0, SLOTS - 1) : 0;
        if (round % 100 < 70)
            assert_shows(&window, &twins, seen);
    }
    close_window(&window);
    free_twins(&twins);
}

static AgeBitmap replay(void *context, AgeLineage *lineage)
{
    AgeReplayer replayer = {0};
    AgeBitmap pixels = age_replay(&replayer, lineage, 1);
    age_replayer_clear(&replayer);
    (void)context;
    return pixels;
}

/* Replaces each canvas by what its lineage gives. */
static void rebuild_canvases(Twins *twins)
{
    AgeState state = {0};
    AgeStateStream stream = age_state_capture_into(&state);
    AgeLineageStream lineages = {&stream};
    for (int32_t slot = 0; slot < SLOTS; slot++)
        age_lineage_stream_store(&lineages, age_canvas_lineage(twins->canvases[slot]));
    age_lineage_stream_free(&lineages);

    stream = age_state_restore_from(&state);
    lineages = (AgeLineageStream){&stream};
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        age_canvas_release(twins->canvases[slot]);
        twins->canvases[slot] = age_canvas_new_from_lineage(age_lineage_stream_load(&lineages), replay, NULL);
    }
    assert_true(!stream.failed && age_reader_left(&stream.reader) == 0);
    age_lineage_stream_free(&lineages);
    age_state_free(&state);
}

TEST(a_lineage_gives_the_same_pixels_again)
{
    Twins twins;
    set_up_twins(&twins);
    for (int round = 0; round < ROUNDS / 3; round++) {
        change_list(&twins);
        act_on_both(&twins, noise_between(&twins.dice, 0, SLOTS - 1));
        draw_both(&twins, noise_between(&twins.dice, 0, SLOTS - 1));
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            if (age_canvas_lineage(twins.canvases[slot])->weight > AGE_MAX_LINEAGE_WEIGHT / 2)
                age_canvas_set_lineage(twins.canvases[slot], NULL);
        }
        if (noise_between(&twins.dice, 0, 2) > 0)
            continue;
        rebuild_canvases(&twins);
        for (int32_t slot = 0; slot < SLOTS; slot++)
            assert_same_pixels(age_canvas_pixels(twins.canvases[slot]), &twins.painted[slot]);
    }
    free_twins(&twins);
}

/* Such nodes weigh nothing, so a file could nest enough of them to overflow the stack. */
TEST(a_stored_blank_with_an_input_is_refused)
{
    AgeLineage *inner = age_lineage_new(AGE_LINEAGE_BLANK, (AgeCanvasInfo){1, 1}, NULL);
    AgeLineage *outer = age_lineage_new(AGE_LINEAGE_BLANK, inner->info, NULL);
    age_lineage_add_input(outer, inner);
    AgeState stored = {0};
    AgeStateStream stream = age_state_capture_into(&stored);
    AgeLineageStream lineages = {&stream};
    age_lineage_stream_store(&lineages, outer);
    age_lineage_stream_free(&lineages);

    stream = age_state_restore_from(&stored);
    lineages = (AgeLineageStream){&stream};
    assert_true(!age_lineage_stream_load(&lineages) && stream.failed);
    age_lineage_stream_free(&lineages);
    age_state_free(&stored);
    age_lineage_release(outer);
    age_lineage_release(inner);
}

TEST(a_lineage_keeps_triangles_with_both_textures)
{
    Twins twins;
    set_up_twins(&twins);
    AgeDrawItem item = {AGE_SHAPE_TRIANGLE,
                        AGE_BLEND_NORMAL,
                        {1, 2},
                        .triangle = {{{0, 0, 0.5f}, AGE_WHITE, 0, 0},
                                     {{WIDTH, 0, 0.5f}, 0xff80ff40, 1, 0},
                                     {{0, HEIGHT, 0.5f}, AGE_WHITE, 0, 1}}};
    age_canvas_draw(&twins.canvases[0], (AgeDrawList){&item, 1}, twins.canvases);
    AgeBitmap drawn = age_bitmap_share(age_canvas_pixels(twins.canvases[0]));
    assert_memory_not_equal(age_bitmap_row(&drawn, 1), age_bitmap_row(&twins.painted[0], 1),
                            WIDTH * sizeof(uint32_t));
    rebuild_canvases(&twins);
    assert_same_pixels(age_canvas_pixels(twins.canvases[0]), &drawn);
    age_bitmap_free(&drawn);
    free_twins(&twins);
}

/* What is saved */

TEST(only_the_bands_that_change_are_drawn_again)
{
    Twins twins;
    set_up_twins(&twins);
    twins.items[twins.count++] = whole_of(2, AGE_BLEND_NORMAL);
    twins.items[1].sprite.source.bottom = AGE_BAND_ROWS;
    draw_both(&twins, 0);
    AgeCanvas *first = age_canvas_retain(twins.canvases[0]);
    const AgeBitmap *before = age_canvas_pixels(first);
    draw_both(&twins, 0);
    assert_ptr_equal(twins.canvases[0], first);

    twins.items[1].sprite.placement.dy = 2 * AGE_BAND_ROWS;
    age_canvas_clear(&twins.canvases[0]);
    draw_both(&twins, 0);
    const AgeBitmap *after = age_canvas_pixels(twins.canvases[0]);
    for (int band = 0; band < 4; band++)
        assert_int_equal(after->bands[band] == before->bands[band], band % 2);
    assert_same_pixels(after, &twins.painted[0]);
    age_canvas_release(first);
    free_twins(&twins);
}

TEST(a_mirror_is_sent_only_what_has_changed)
{
    Twins twins;
    Window window;
    set_up_twins(&twins);
    open_window(&window);
    twins.items[twins.count++] = whole_of(2, AGE_BLEND_NORMAL);
    twins.items[1].sprite.source = (AgeRect){0, 0, 5, 20};
    draw_both(&twins, 0);
    assert_shows(&window, &twins, 0);
    assert_shows(&window, &twins, 0);
    assert_int_equal(window.copied, WIDTH * HEIGHT);

    window.copied = 0;
    twins.items[1].sprite.placement.dx = 3;
    draw_both(&twins, 0);
    assert_shows(&window, &twins, 0);
    assert_int_equal(window.copied, (5 + 3) * 20);

    window.copied = 0;
    age_mirror_forget(&window.mirror);
    assert_shows(&window, &twins, 0);
    assert_int_equal(window.copied, WIDTH * HEIGHT);
    close_window(&window);
    free_twins(&twins);
}

/* The texture is stretched so that every third sample lies on the edge between two filter weights. */
TEST(a_triangle_that_is_drawn_again_in_part_keeps_its_pixels)
{
    const float far = 768 * WIDTH;
    Twins twins;
    set_up_twins(&twins);
    twins.items[twins.count++] = (AgeDrawItem){AGE_SHAPE_TRIANGLE,
                                               AGE_BLEND_COPY,
                                               {1, AGE_NO_SURFACE},
                                               .triangle = {{{0, 0}, AGE_WHITE, 0.5f, 0},
                                                            {{far, 0}, AGE_WHITE, 1.5f, 0},
                                                            {{0, HEIGHT}, AGE_WHITE, 0.5f, 1}}};
    twins.items[twins.count++] = whole_of(2, AGE_BLEND_NORMAL);
    twins.items[2].sprite.source.right = 5;
    AgeDrawList list = {twins.items, twins.count};
    for (int32_t x = 0; x < WIDTH; x++) {
        twins.items[2].sprite.placement.dx = (float)x;
        AgeCanvas *fresh = age_canvas_new_blank(WIDTH, HEIGHT, true);
        age_canvas_draw(&fresh, list, twins.canvases);
        age_canvas_draw(&twins.canvases[0], list, twins.canvases);
        assert_same_pixels(age_canvas_pixels(twins.canvases[0]), age_canvas_pixels(fresh));
        age_canvas_release(fresh);
    }
    free_twins(&twins);
}

static bool count_decoding(void *context, int32_t resource, AgeImage *image)
{
    ((int *)context)[resource]++;
    *image = age_image_new(WIDTH, HEIGHT);
    return true;
}

TEST(a_picture_that_is_covered_or_never_seen_is_not_decoded)
{
    int decodings[3] = {0};
    AgeCanvas *pictures[3];
    for (int32_t i = 0; i < 3; i++)
        pictures[i] =
            age_canvas_new_picture((AgePictureSource){decodings, count_decoding, i}, WIDTH, HEIGHT, false);
    const AgeDrawItem items[] = {whole_of(0, AGE_BLEND_NORMAL), whole_of(1, AGE_BLEND_NORMAL),
                                 whole_of(2, AGE_BLEND_NORMAL)};
    AgeCanvas *frame = age_canvas_new_blank(WIDTH, HEIGHT, true);
    age_canvas_draw(&frame, (AgeDrawList){items, 1}, pictures);
    age_canvas_draw(&frame, (AgeDrawList){items + 1, 2}, pictures);
    age_canvas_pixels(frame);
    assert_memory_equal(decodings, ((int[]){0, 0, 1}), sizeof decodings);

    age_canvas_release(frame);
    for (int i = 0; i < 3; i++)
        age_canvas_release(pictures[i]);
}

/* Scripts compute their coordinates, and a division by zero gives any of these. */
TEST(wild_coordinates_stay_within_the_bitmaps)
{
    static const float wild[] = {0, 1, -1, 20, 40, 1e-30f, 3e9f, -3e9f, 3e38f, INFINITY, -INFINITY, NAN};
    Twins twins;
    set_up_twins(&twins);
    for (int round = 0; round < ROUNDS; round++) {
        float n[10];
        for (size_t i = 0; i < AGE_COUNT_OF(n); i++)
            n[i] = wild[noise_word(&twins.dice) % AGE_COUNT_OF(wild)];
        AgeDrawItem items[] = {
            whole_of(1, AGE_BLEND_NORMAL),
            whole_of(1, AGE_BLEND_NORMAL),
            {AGE_SHAPE_TRIANGLE,
             AGE_BLEND_NORMAL,
             {1, 2},
             .triangle = {{{n[0], n[1], 0}, 0, n[6], n[7]},
                          {{n[2], n[3], 0}, AGE_WHITE},
                          {{n[4], n[5], n[8]}}}},
        };
        items[0].sprite.placement = (AgeAffine){n[0], n[1], n[2], n[3], n[4], n[5]};
        items[1].sprite.placement = (AgeAffine){n[6], 0, 0, n[7], n[8], n[9]};
        age_canvas_draw(&twins.canvases[0], (AgeDrawList){items, AGE_COUNT_OF(items)}, twins.canvases);
        assert_true(age_bitmap_row(age_canvas_pixels(twins.canvases[0]), round % HEIGHT)[0] >=
                    AGE_ALPHA_MASK);
    }
    assert_same_pixels(age_canvas_pixels(twins.canvases[1]), &twins.painted[1]);
    free_twins(&twins);
}

/* Later games clear before every frame, and often draw nothing that hides the whole canvas. */
TEST(frames_drawn_after_a_clear_give_the_painters_pixels)
{
    Twins twins;
    Window window;
    set_up_twins(&twins);
    open_window(&window);
    for (int round = 0; round < ROUNDS; round++) {
        int32_t slot = round < ROUNDS / 2 ? 0 : SLOTS - 1;
        change_list(&twins);
        if (round % 8 == 0)
            twins.items[0] = random_item(&twins.dice);
        if (noise_between(&twins.dice, 0, 7) > 0)
            clear_both(&twins, slot);
        draw_both(&twins, slot);
        if (noise_between(&twins.dice, 0, 3) > 0)
            assert_shows(&window, &twins, slot);
    }
    close_window(&window);
    free_twins(&twins);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_drawing_gives_the_painters_pixels),
        cmocka_unit_test(frames_drawn_after_a_clear_give_the_painters_pixels),
        cmocka_unit_test(a_lineage_gives_the_same_pixels_again),
        cmocka_unit_test(a_stored_blank_with_an_input_is_refused),
        cmocka_unit_test(a_lineage_keeps_triangles_with_both_textures),
        cmocka_unit_test(only_the_bands_that_change_are_drawn_again),
        cmocka_unit_test(a_mirror_is_sent_only_what_has_changed),
        cmocka_unit_test(a_triangle_that_is_drawn_again_in_part_keeps_its_pixels),
        cmocka_unit_test(a_picture_that_is_covered_or_never_seen_is_not_decoded),
        cmocka_unit_test(wild_coordinates_stay_within_the_bitmaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
