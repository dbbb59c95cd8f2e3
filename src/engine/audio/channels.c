/* The sound channels. None is ever stepped:
 * whether it plays is worked out from the clock when someone asks. */
#include "engine/audio/internal.h"

AgeTime age_time_after(AgeTime time, uint64_t ms)
{
    return ms < AGE_TIME_NEVER - time ? time + (AgeTime)ms : AGE_TIME_NEVER;
}

bool age_delay_is_over(AgeDelay *delay, AgeClock *clock)
{
    if (!delay->requested)
        return false;
    if (delay->since == 0)
        delay->since = clock->now;
    if (clock->now - delay->since >= delay->ms)
        return true;
    age_clock_wake_at(clock, age_time_after(delay->since, delay->ms));
    return false;
}

int32_t age_channel_count(const AgeEngine *engine)
{
    return AGE_VOICE_CHANNEL + engine->rules.voice_count;
}

static AgeSoundCategory category_of(int channel)
{
    if (channel < AGE_MUSIC_CHANNEL)
        return AGE_SOUND_EFFECTS;
    return channel == AGE_MUSIC_CHANNEL ? AGE_SOUND_MUSIC : AGE_SOUND_VOICE;
}

static int32_t volume_of(const AgeEngine *engine, int channel)
{
    int32_t volume =
        age_category_millibels(engine, category_of(channel), engine->audio.channels[channel].factor);
    if (channel == AGE_MUSIC_CHANNEL)
        volume += age_level_to_millibels(engine->audio.music.level);
    return AGE_MAX(volume, AGE_SILENCE);
}

void age_channel_publish(AgeEngine *engine, int channel)
{
    const AgeAudioHost *host = &engine->host.audio;
    const AgeChannel *sound = &engine->audio.channels[channel];
    if (!host->set_track)
        return;
    AgeTrack track = {
        .resource = sound->resource,
        .category = category_of(channel),
        .looping = sound->looping,
        .since = sound->since,
        .position_ms = sound->position_ms,
        .speed = 1,
        .volume = volume_of(engine, channel),
        .pan = sound->pan,
    };
    host->set_track(host->context, engine->clock.now, channel,
                    sound->state == AGE_CHANNEL_STARTED ? &track : NULL);
}

bool age_sound_open(AgeEngine *engine, int channel, int32_t resource, AgeChannel *sound)
{
    const AgeAudioHost *host = &engine->host.audio;
    AgeClipInfo info = {0};
    AgeError error;
    if (host->open_sound && !host->open_sound(host->context, resource, &info, &error)) {
        age_vm_warn(&engine->vm, "cannot play sound 0x%x: %s", (unsigned)resource, error.message);
        if (host->miss_track)
            host->miss_track(host->context, engine->clock.now, channel,
                             &(AgeTrack){.resource = resource, .category = category_of(channel)});
        *sound = (AgeChannel){0};
        return false;
    }
    age_save_mark_opened(engine, resource);
    *sound = (AgeChannel){
        .state = AGE_CHANNEL_STOPPED,
        .resource = resource,
        .length_ms = (uint32_t)((info.length_us + 999) / 1000),
        .factor = AGE_FULL_LEVEL,
    };
    return true;
}

void age_channel_load(AgeEngine *engine, int channel, const AgeChannel *sound)
{
    engine->audio.channels[channel] = *sound;
    age_channel_publish(engine, channel);
}

void age_channel_release(AgeEngine *engine, int channel)
{
    age_channel_load(engine, channel, &(AgeChannel){0});
}

static void enter_state(AgeEngine *engine, int channel, AgeChannelState state, uint32_t position_ms)
{
    AgeChannel *sound = &engine->audio.channels[channel];
    if (sound->state == AGE_CHANNEL_EMPTY)
        return;
    sound->state = state;
    sound->since = engine->clock.now;
    sound->position_ms = position_ms;
    age_channel_publish(engine, channel);
}

void age_channel_start(AgeEngine *engine, int channel, bool looping)
{
    engine->audio.channels[channel].looping = looping;
    enter_state(engine, channel, AGE_CHANNEL_STARTED, 0);
}

void age_channel_stop(AgeEngine *engine, int channel)
{
    enter_state(engine, channel, AGE_CHANNEL_STOPPED, 0);
}

/* A loop's position runs on past its length. The mixer wraps it, since it knows the length to the sample. */
void age_channel_pause(AgeEngine *engine, int channel)
{
    const AgeChannel *sound = &engine->audio.channels[channel];
    if (age_channel_is_playing(engine, channel))
        enter_state(engine, channel, AGE_CHANNEL_PAUSED,
                    sound->position_ms + (engine->clock.now - sound->since));
}

void age_channel_resume(AgeEngine *engine, int channel)
{
    const AgeChannel *sound = &engine->audio.channels[channel];
    if (sound->state == AGE_CHANNEL_PAUSED)
        enter_state(engine, channel, AGE_CHANNEL_STARTED, sound->position_ms);
}

AgeTime age_channel_end_time(const AgeEngine *engine, int channel)
{
    const AgeChannel *sound = &engine->audio.channels[channel];
    if (sound->state != AGE_CHANNEL_STARTED)
        return engine->clock.now;
    if (sound->looping)
        return AGE_TIME_NEVER;
    AgeTime end = age_time_after(sound->since, sound->length_ms - sound->position_ms);
    return AGE_MAX(end, engine->clock.now);
}

bool age_channel_is_playing(const AgeEngine *engine, int channel)
{
    return age_channel_end_time(engine, channel) > engine->clock.now;
}
