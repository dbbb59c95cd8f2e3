/* Finding starting values that make a run take a branch the other way. */
#pragma once

#include "tools/explore/path.h"

enum {
    AGE_MAX_SOLVER_CHANGES = 32,
    AGE_MAX_SOLVER_TRIES = 1000,
};

/* Sets as few of `flags` as it can, so that decision `index` is reversed and the earlier ones hold. It tries
 * only what the formulas suggest, so false does not prove that there is no way. */
bool age_reverse_decision(const AgePath *path, size_t index, AgeFlags *flags);
