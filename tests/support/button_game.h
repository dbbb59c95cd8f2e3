/* The game in tests/input/game, for the tests of `start`. */
#pragma once

#include <stdint.h>

/* Its folder in the sandbox, once it is packed. */
#define BUTTON_GAME "押し ボタン"

/* Its globals. */
typedef enum ButtonGlobal {
    BUTTON_PRESSES = 1,
    BUTTON_PRESS_X,
    BUTTON_PRESS_Y,
    BUTTON_PRESSED_AT,
    BUTTON_PAGES, /* turned, in this run and all before it with the same profile */
    BUTTON_LUCK,  /* a random number */
} ButtonGlobal;

void button_game_pack(void);

/* From a file that --save-state wrote. */
int32_t button_game_global(const char *state_path, ButtonGlobal global);
