/* Game time, and how a service asks for the main loop's attention.
 *
 * The loop does not tick. It makes a pass after every opcode that the engine handles, after every input,
 * whenever a pass has changed the run state, and otherwise only at a time that the last pass asked for. So a
 * service that waits for something calls age_clock_wake_at() in every pass, and one with nothing to do costs
 * nothing. */
#pragma once

#include "base/state_stream.h"
#include "model/time.h"

typedef struct AgeClock {
    AgeTime now;
    AgeTime wake;       /* the earliest time asked for in this pass */
    AgeTime busy_until; /* no pass runs before this */
    AgeTime frame;      /* the frame clock, which is all that animation reads */
} AgeClock;

/* Asks for a pass at `time`. A time that is not in the future means the next millisecond. */
static inline void age_clock_wake_at(AgeClock *clock, AgeTime time)
{
    if (time < clock->wake)
        clock->wake = time;
}

/* Lets time go by before the next pass, as if the running opcode took that long. */
static inline void age_clock_spend(AgeClock *clock, uint32_t ms)
{
    clock->busy_until = clock->now + ms;
}

static inline void age_clock_sample_frame(AgeClock *clock)
{
    clock->frame = clock->now;
}

/* The original's period timer. All zeros is one that was never armed, and is never due. */
typedef struct AgeTimer {
    AgeTime start;
    uint32_t period;
    uint32_t index; /* the period that is running, from 1 */
} AgeTimer;

/* A period below 1 counts as 1. */
void age_timer_arm(AgeTimer *timer, const AgeClock *clock, int32_t period);

/* The number of periods that have gone by since the last success. Asks for a pass at the end of the next. */
uint32_t age_timer_poll(AgeTimer *timer, AgeClock *clock);

void age_timer_transfer(AgeTimer *timer, AgeStateStream *stream);
