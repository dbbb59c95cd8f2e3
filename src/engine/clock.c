#include "engine/clock.h"

void age_timer_arm(AgeTimer *timer, const AgeClock *clock, int32_t period)
{
    *timer = (AgeTimer){clock->now, (uint32_t)AGE_MAX(period, 1), 1};
}

uint32_t age_timer_poll(AgeTimer *timer, AgeClock *clock)
{
    if (timer->period == 0)
        return 0;
    uint32_t elapsed = clock->now - timer->start;
    uint32_t periods = 0;
    if (elapsed > (uint64_t)timer->index * timer->period) {
        periods = elapsed / timer->period + 1 - timer->index;
        timer->index += periods;
    }
    uint64_t due = timer->start + (uint64_t)timer->index * timer->period + 1;
    age_clock_wake_at(clock, (AgeTime)AGE_MIN(due, AGE_TIME_NEVER));
    return periods;
}

void age_timer_transfer(AgeTimer *timer, AgeStateStream *stream)
{
    age_state_u32(stream, &timer->start);
    age_state_u32(stream, &timer->period);
    age_state_u32(stream, &timer->index);
}
