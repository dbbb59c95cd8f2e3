/* What scenes cannot see: matrices, records, the fields of the `slots` model, masks and snapshots. */
#include "machine/screen.h"
#include "machine/snapshot.h"
#include "support/run_until.h"
#include "support/scene.h"
#include "support/test.h"

static void keep_placement(void *context, int32_t target, AgeDrawList list)
{
    (void)target;
    *(AgeAffine *)context = list.items[0].sprite.placement;
}

/* Where the first object was last drawn. Surface 36 exists from the start. */
static AgeAffine placement_after(const char *text)
{
    AgeError error;
    AgeAffine placement = {0};
    Scene *scene = scene_new(text);
    scene->machine->engine->host.gfx = (AgeGfxHost){.context = &placement, .draw = keep_placement};
    assert_succeeds(scene_run(scene, &error), error);
    scene_free(scene);
    return placement;
}

TEST(a_scale_about_an_anchor_moves_the_corner)
{
    AgeAffine at = placement_after("draw-texture 1, 36, 0, 0, 8, 8, 0, 600\n"
                                   "set-object-anchor 1, 400, 1000, 0\n"
                                   "gfx-set-scale-current 1, 500, 500, 100\n"
                                   "present-frame\n");
    assert_float_equal(at.dx, -1600, 0);
    assert_float_equal(at.dy, -1000, 0);
}

TEST(a_rotation_and_a_scale_give_the_originals_matrix)
{
    AgeAffine at = placement_after("draw-texture 0xcb8e, 36, 0, 0, 8, 8, 0, 0\n"
                                   "set-object-anchor 0xcb8e, 700, 600, 0\n"
                                   "gfx-set-scale-current 0xcb8e, 90, 90, 100\n"
                                   "animate-scale 0xcb8e, 500, 390, 110, 110, 100\n"
                                   "set-anim-rotation-axis-angle 0xcb8e, 500, 390, 0, 0, 1, 30\n"
                                   "present-frame\n sleep 510\n present-frame\n");
    const float actual[] = {at.xx, at.xy, at.yx, at.yy, at.dx, at.dy};
    const float expected[] = {0.9055f, 0.0134f, -0.0134f, 0.9055f, 74.1449f, 47.3127f};
    for (size_t i = 0; i < AGE_COUNT_OF(actual); i++)
        assert_float_equal(actual[i], expected[i], 2e-4f);
}

TEST(the_slots_model_keeps_its_fields_and_colours)
{
    Scene *scene = scene_played("; given: gfx-model slots\n"
                                "set-gfx-field64 1, 7\n set-gfx-xy 1, 8, 9\n"
                                "gfx-blit-color 1, 5, 5, 0x80, 0x112233\n"
                                "gfx-cmd-register 2\n"
                                "gfx-draw-color 2, 1, -1, -1\n"
                                "gfx-draw-color 2, 1, 0x80, 0x112233\n exit\n");
    const AgeGfxNode *nodes = scene->machine->engine->gfx.nodes.items;
    assert_memory_equal(nodes[0].slot_fields.values, ((int32_t[]){7, 8, 9}), sizeof(int32_t[3]));
    assert_memory_equal(nodes[1].slot_fields.values, ((int32_t[]){0, 0, 0}), sizeof(int32_t[3]));
    assert_int_equal(nodes[0].object->pose.color, 0x80112233);
    assert_int_equal(nodes[1].object->pose.color, 0x80112233);
    assert_int_equal(nodes[1].object->blend_mode, 0);
    scene_free(scene);
}

TEST(records_say_where_a_picture_came_from)
{
    Scene *scene = scene_played("; given: picture A.AGF 4 4 0xff000000\n"
                                "create-texture 1, 4, 4, 0\n set-texture @A.AGF, 1, 0x00ff00\n"
                                "set-texture @A.AGF, 2, 0\n fill-surface-rect 2, 0, 0, 1, 1, 0, 0\n"
                                "release-surface 2\n"
                                "set-display-background-color 0x123456\n"
                                "set-display-background-image 0x5259\n"
                                "set-tiled-surface-edge-length 128\n exit\n");
    const AgeGfx *gfx = &scene->machine->engine->gfx;
    assert_false(gfx->records[1].created);
    assert_int_equal(gfx->records[1].color_key, 0xff00ff00);
    assert_true(gfx->records[2].created);
    assert_int_equal(gfx->records[2].color_key, AGE_BLACK);
    assert_int_equal(gfx->records[2].resource, AGE_NO_RESOURCE);
    assert_int_equal(gfx->border_color, 0x123456);
    assert_int_equal(gfx->border_picture, 0x5259);
    assert_int_equal(gfx->tile_edge, 128);
    scene_free(scene);
}

TEST(a_movies_green_drives_the_alpha_under_a_mask)
{
    Scene *scene = scene_played("create-texture 45, 4, 1, 1\n"
                                "fill-surface-rect 36, 0, 0, 4, 1, 255, 0xffffff\n exit\n");
    AgeScreen *screen = scene->machine->screen;
    AgeGfxHost host = age_screen_host(screen);
    uint32_t picture[] = {0xffff00ff, 0xff00ff00, 0xff008000, 0xffff00ff};
    host.set_mask(screen, 45, 4, 1, 0);
    age_screen_show_movie_picture(screen, 45, age_bitmap_from_image(&(AgeImage){4, 1, picture}));
    host.apply_effect(screen, 45, &(AgeEffect){AGE_EFFECT_MASK, .x = -1}, 36, AGE_NO_SURFACE);

    const uint32_t expected[] = {0xfeffffff, 0x7fffffff, 0x00ffffff, 0xffffffff};
    assert_memory_equal(age_bitmap_row(age_screen_surface(screen, 45), 0), expected, sizeof expected);
    scene_free(scene);
}

#define TWO_PICTURES                                                                   \
    "; given: picture A.AGF 800 600 0xffff0000 0xff00ff00 0xff0000ff 0xffffffff\n"     \
    "set-texture @A.AGF, 1, -1\n draw-texture 1, 1, 0, 0, 800, 600, 0, 0\n"            \
    "create-texture 2, 90, 90, 0\n fill-surface-rect 2, 5, 5, 80, 80, 200, 0x808080\n" \
    "draw-texture 2, 2, 0, 0, 90, 90, 350, 250\n"

static uint64_t serial_at(Scene *scene, AgeTime ms)
{
    engine_run_until(scene->machine->engine, AGE_TIME_START + ms);
    return age_screen_frame_serial(scene->machine->screen);
}

TEST(a_menu_that_presents_the_same_picture_makes_no_new_frame)
{
    Scene *scene = scene_new(TWO_PICTURES "again: draw-texture 2, 2, 0, 0, 90, 90, 350, 250\n"
                                          "present-frame\n sleep 1\n jmp again\n");
    uint64_t first = serial_at(scene, 5);
    assert_int_equal(serial_at(scene, 100), first);
    age_surface_fill(scene->machine->engine, 2, (AgeRect){0, 0, 1, 1}, AGE_WHITE);
    assert_int_equal(serial_at(scene, 200), first + 1);
    scene_free(scene);
}

static uint32_t corner_at(Scene *scene, AgeTime ms)
{
    serial_at(scene, ms);
    return age_screen_frame(scene->machine->screen)->pixels[0];
}

/* As Amayui's menus do, it clears before each frame, and has a polygon but no opaque picture. */
TEST(so_does_one_that_clears_and_draws_a_polygon_until_that_changes)
{
    Scene *scene = scene_new(
        "; given: revision 450\n"
        ".local float xs[3], ys[3], zeros[3]\n .local int alphas[3], colors[3]\n"
        "mov-float xs[1], 90\n mov-float ys[2], 90\n fill-int-array alphas, 255, 3\n fill-int-array colors, "
        "0xffffff, 3\n"
        "create-polygon 1, xs, ys, zeros, alphas, colors, zeros, zeros, 3, 0\n set-present-clear 3\n"
        "again: get-monotonic-time-ms l[9]\n gre l[9], l[9], 1200\n mul l[9], l[9], 0xff00\n"
        "add l[9], l[9], 0xff\n set-polygon-color 1, 0, 128, l[9]\n present-frame\n sleep 1\n jmp again\n");
    assert_int_equal(corner_at(scene, 5), 0xff000080);
    uint64_t first = serial_at(scene, 5);
    assert_int_equal(serial_at(scene, 100), first);
    assert_int_equal(corner_at(scene, 300), 0xff008080);
    scene_free(scene);
}

static AgeBuffer frame_at(Scene *scene, AgeTime ms)
{
    serial_at(scene, ms);
    const AgeImage *frame = age_screen_frame(scene->machine->screen);
    AgeBuffer copy = {0};
    age_buffer_put(&copy, frame->pixels,
                   (size_t)frame->width * (size_t)frame->height * sizeof *frame->pixels);
    return copy;
}

static void check_snapshot_in_mid_effect(AgeState (*capture)(AgeMachine *))
{
    Scene *scene = scene_new(TWO_PICTURES "set-rotation-cycle 2, 700, 0, 0, 1\n"
                                          "create-texture 7, 800, 600, 1\n"
                                          "queue-surface-alpha-transition 3, 7, 1, 1, 2, 1, 0, 200\n"
                                          "draw-texture 3, 7, 0, 0, 800, 600, 0, 0\n wait-for-effects\n"
                                          "reveal-surface-striped 1, 10, 20, 2\n"
                                          "release-surface 1\n release-surface 2\n sleep 1000\n");
    for (AgeTime ms = 20; ms < 400; ms += 240) {
        serial_at(scene, ms);
        AgeState snapshot = capture(scene->machine);
        AgeBuffer first = frame_at(scene, ms + 30);
        serial_at(scene, 600);
        age_snapshot_restore(scene->machine, &snapshot, AGE_RESTORE_EXACT);
        AgeBuffer second = frame_at(scene, ms + 30);
        assert_int_equal(memcmp(first.data, second.data, first.size), 0);
        age_buffer_free(&first);
        age_buffer_free(&second);
        age_state_free(&snapshot);
    }
    scene_free(scene);
}

TEST(a_snapshot_taken_in_mid_effect_goes_on_to_the_same_pixels)
{
    check_snapshot_in_mid_effect(age_snapshot_capture);
    check_snapshot_in_mid_effect(age_snapshot_capture_transient);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scale_about_an_anchor_moves_the_corner),
        cmocka_unit_test(a_rotation_and_a_scale_give_the_originals_matrix),
        cmocka_unit_test(the_slots_model_keeps_its_fields_and_colours),
        cmocka_unit_test(records_say_where_a_picture_came_from),
        cmocka_unit_test(a_movies_green_drives_the_alpha_under_a_mask),
        cmocka_unit_test(a_menu_that_presents_the_same_picture_makes_no_new_frame),
        cmocka_unit_test(so_does_one_that_clears_and_draws_a_polygon_until_that_changes),
        cmocka_unit_test(a_snapshot_taken_in_mid_effect_goes_on_to_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
