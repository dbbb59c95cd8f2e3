/* Real time, for front ends. The engine never looks at it. */
#pragma once

#include <stdint.h>
#include <time.h>

/* From some fixed moment. */
static inline int64_t age_wall_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
