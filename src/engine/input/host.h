/* What input asks of the outside. The shape of the cursor is state, in AgeInput,
 * for the front end to read. */
#pragma once

#include <stdint.h>

typedef struct AgeInputHost {
    void *context;
    /* A script has moved the pointer. The engine's own pointer is there whether or not
     * the real one follows. */
    void (*move_pointer)(void *context, int32_t x, int32_t y);
} AgeInputHost;
