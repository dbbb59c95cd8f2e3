/* Keeps the fuzz targets in working order. What they have found is kept with the tests of its own area. */
#include "fuzz/seeds.h"
#include "support/test.h"

enum {
    SEEDS_TRIED = 12,
    CHANGES_TRIED = 3,
};

static void try_seed(const FuzzTarget *target, AgeBuffer *seed, Dice *dice)
{
    if (!target->run(age_buffer_bytes(seed)))
        fail_msg("%s refuses its own seed", target->name);
    for (int i = 0; i < CHANGES_TRIED; i++) {
        if (!target->mutate || !target->mutate(seed, dice))
            seed->data[dice_roll(dice, (uint32_t)seed->size)] ^= 0xff;
        target->run(age_buffer_bytes(seed));
    }
}

TEST(each_target_accepts_its_seeds_and_survives_changes_to_them)
{
    Dice dice = dice_new();
    for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
        Seeds seeds = {0};
        (*target)->make_seeds(&seeds);
        assert_true(seeds.count > 0);
        for (size_t i = 0; i < seeds.count; i += 1 + seeds.count / SEEDS_TRIED)
            try_seed(*target, &seeds.items[i], &dice);
        seeds_free(&seeds);
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_accepts_its_seeds_and_survives_changes_to_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
