/* The stand-in game, as the tests of this folder play it. */
#pragma once

#include "support/sandbox.h"
#include "support/test.h"

/* Runs a suite's tests in one sandbox, where the game is installed as `game`. Skips them without a corpus. */
#define run_corpus_tests(tests) \
    (corpus_is_missing() ? TEST_SUITE_SKIPPED : cmocka_run_group_tests(tests, enter_game, sandbox_leave))
bool corpus_is_missing(void);
int enter_game(void **state);

/* Gives the output of a run that wrote `trace.txt`. It must have succeeded with no warning, and have met no
 * stub but those of meshes, weather and Live2D. */
const char *flawless(ProgramResult result);
