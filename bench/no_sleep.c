/* Preloaded into the program, this makes the window's sleeps pass at once. It then shows every frame of a
 * minute's play in a few seconds. */
#include <SDL.h>

#include "base/wall_clock.h"

static Uint64 slept;

void SDL_Delay(Uint32 ms)
{
    slept += ms;
}

Uint64 SDL_GetTicks64(void)
{
    return (Uint64)age_wall_clock_ms() + slept;
}
