/* Changing a program of the arena by whole instructions, so that it stays one that runs. */
#pragma once

#include "target.h"

/* False, with the program as it was, if its script does not load. */
bool mutate_program(AgeBuffer *program, Dice *dice);

/* Mostly small, and otherwise at the edge of some range. */
uint32_t any_word(Dice *dice);
