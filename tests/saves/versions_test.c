/* Players keep quick saves across upgrades, so a file of every version that was ever released must open.
 * docs/saves.md says what to do when a change to the engine's state breaks this test. */
#include "base/file.h"
#include "runtime/snapshot.h"
#include "saves/quick_files.h"
#include "support/sandbox.h"
#include "support/scene.h"
#include "support/test.h"

enum {
    TAKEN_AFTER_MS = 500
};

static Scene *open_scene(void)
{
    char *path = age_path_join(test_source_dir(), "tests/saves/snapshots/scene.age");
    Scene *scene = scene_new(sandbox_text(path));
    free(path);
    return scene;
}

static void write_snapshot(const char *path)
{
    Scene *scene = open_scene();
    AgeWait wait = age_engine_run_until(scene->machine->engine, AGE_TIME_START + TAKEN_AFTER_MS);
    assert_int_equal(wait.kind, AGE_WAIT_TEXT);
    quick_save_to(scene->machine, path);
    scene_free(scene);
}

static void check_snapshot(const char *path)
{
    Scene *scene = open_scene();
    AgeError error;
    if (!quick_load_from(scene->machine, path, &error) || !scene_run(scene, &error) ||
        !scene_check(scene, &error))
        fail_msg("%s\nSee \"Changing the engine's state\" in docs/saves.md.", error.message);
    scene_free(scene);
}

TEST(a_quick_save_of_every_version_opens_and_plays_on)
{
    for (int version = 1; version <= AGE_STATE_VERSION; version++) {
        char *path = age_format("%s/tests/saves/snapshots/version-%d.ags", test_source_dir(), version);
        if (version == AGE_STATE_VERSION && getenv("AGEVM_WRITE_SNAPSHOT"))
            write_snapshot(path);
        check_snapshot(path);
        free(path);
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_quick_save_of_every_version_opens_and_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
