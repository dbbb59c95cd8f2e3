/* The stand-in game, as the tests of this folder play it. */
#pragma once

#include "support/sandbox.h"
#include "support/test.h"

/* Whether there is no corpus to test with, which it then says. */
bool corpus_is_missing(void);

/* A cmocka group set-up: enters one sandbox for the whole suite, and installs the game there as `game`. */
int game_install(void **state);
