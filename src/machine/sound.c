/* The engine runs ahead of the mixer, so each change to a track waits in a queue with its time. Mixing a
 * span of time applies the changes that fall within it. */
#include "machine/sound.h"

#include <math.h>

#include "base/map.h"
#include "game/game.h"
#include "machine/screen.h"
#include "media/mixer.h"

enum {
    TRACK_NUMBERS = AGE_FIRST_MOVIE_TRACK + AGE_MOVIE_SLOTS,
    MAX_QUEUED_CHANGES = 1 << 16, /* only reached when nobody mixes */
};

typedef struct NumberedTrack {
    int32_t number;
    AgeTrack track;
} NumberedTrack;

typedef struct TrackChange {
    AgeTime time;
    bool stops;
    NumberedTrack to;
} TrackChange;

/* Measuring a clip reads all of its file, so the result is kept. */
typedef struct CachedClip {
    AgeRange file;
    AgeClip clip;
} CachedClip;

struct AgeSound {
    AgeGame *game;
    AgeScreen *screen;
    bool samples;
    AGE_ARRAY(CachedClip) clips;
    AgeIntMap clip_indices; /* by clip_key() */
    AgeDecoders decoders;
    size_t problems_reported;

    AGE_ARRAY(NumberedTrack) tracks; /* as of the engine's clock; the only state that a snapshot needs */
    AGE_ARRAY(TrackChange) changes;
    AgeMixer mixer;
    AgeMixer replay; /* has the one voice that is played again, on a clock of its own */
    uint64_t replayed_frames;
    AgeClipReader *movies[AGE_MOVIE_SLOTS]; /* NULL where no pictures are being decoded */

    AgeSoundListener *listener;
    void *listener_context;
    AgeMixCallback *mix_up_to;
    void *mix_context;
};

AgeSound *age_sound_new(AgeGame *game, AgeScreen *screen, bool samples)
{
    AgeSound *sound = AGE_NEW(AgeSound);
    *sound = (AgeSound){game, screen, samples, .mixer.decoders = &sound->decoders,
                        .replay.decoders = &sound->decoders};
    return sound;
}

static void close_movie(void *context, int32_t slot)
{
    AgeSound *sound = context;
    if (!sound->movies[slot])
        return;
    age_clip_reader_free(sound->movies[slot]);
    free(sound->movies[slot]);
    sound->movies[slot] = NULL;
}

void age_sound_free(AgeSound *sound)
{
    if (!sound)
        return;
    for (int32_t slot = 0; slot < AGE_MOVIE_SLOTS; slot++)
        close_movie(sound, slot);
    age_mixer_free(&sound->mixer);
    age_mixer_free(&sound->replay);
    age_array_free(&sound->changes);
    age_array_free(&sound->tracks);
    age_decoders_free(&sound->decoders);
    age_int_map_free(&sound->clip_indices);
    age_array_free(&sound->clips);
    free(sound);
}

void age_sound_listen(AgeSound *sound, AgeSoundListener *listener, void *context)
{
    sound->listener = listener;
    sound->listener_context = context;
}

void age_sound_set_mix_callback(AgeSound *sound, AgeMixCallback *mix_up_to, void *context)
{
    sound->mix_up_to = mix_up_to;
    sound->mix_context = context;
}

const char *age_sound_next_problem(AgeSound *sound)
{
    const AgeStringList *problems = &sound->decoders.problems;
    return sound->problems_reported < problems->count ? problems->items[sound->problems_reported++] : NULL;
}

/* Clips. A pointer to one is valid until the next is opened. */

static uint64_t clip_key(int32_t resource, bool movie)
{
    return (uint64_t)(uint32_t)resource << 1 | movie;
}

static const CachedClip *find_clip(const AgeSound *sound, int32_t resource, bool movie)
{
    uint32_t index;
    bool found = age_int_map_get(&sound->clip_indices, clip_key(resource, movie), &index);
    return found ? &sound->clips.items[index] : NULL;
}

/* Caches the clip as its file is now: one that has been replaced is measured again. */
static bool open_clip(AgeSound *sound, int32_t resource, bool movie, AgeClipInfo *info, AgeError *error)
{
    AgeRange file;
    if (!age_game_range(sound->game, resource, &file, error))
        return false;
    const CachedClip *known = find_clip(sound, resource, movie);
    if (!known || !age_range_is_same(known->file, file)) {
        AgeClip clip = {.name = age_game_name(sound->game, resource)};
        if (!(movie ? age_clip_read_movie : age_clip_read_sound)(file, &clip, error))
            return age_fail_in(error, "%s", clip.name);
        age_int_map_set(&sound->clip_indices, clip_key(resource, movie), (uint32_t)sound->clips.count);
        age_array_push(&sound->clips, (CachedClip){file, clip});
        known = age_array_last(&sound->clips);
    }
    *info = known->clip.info;
    return true;
}

static bool open_sound(void *context, int32_t resource, AgeClipInfo *info, AgeError *error)
{
    return open_clip(context, resource, false, info, error);
}

static bool open_movie(void *context, int32_t resource, AgeClipInfo *info, AgeError *error)
{
    return open_clip(context, resource, true, info, error);
}

/* The clip as it was last opened. A restored snapshot may name one that this run has not opened yet, or that
 * the game no longer has, which gives NULL. */
static const AgeClip *clip_of(AgeSound *sound, int32_t resource, bool movie)
{
    AgeClipInfo info;
    AgeError unused;
    if (!find_clip(sound, resource, movie) && !open_clip(sound, resource, movie, &info, &unused))
        return NULL;
    return &find_clip(sound, resource, movie)->clip;
}

/* Mixing */

static void apply(AgeSound *sound, const TrackChange *change)
{
    const AgeTrack *track = &change->to.track;
    const AgeClip *clip =
        change->stops ? NULL : clip_of(sound, track->resource, track->category == AGE_SOUND_MOVIE);
    if (clip)
        age_mixer_set(&sound->mixer, change->to.number, track, clip);
    else
        age_mixer_stop(&sound->mixer, change->to.number);
}

size_t age_sound_frames(AgeTime from, AgeTime until)
{
    return from < until ? age_frame_at(until) - age_frame_at(from) : 0;
}

void age_sound_mix(AgeSound *sound, AgeTime from, AgeTime until, int16_t *samples)
{
    size_t applied = 0;
    for (AgeTime time = from; time < until;) {
        const TrackChange *changes = sound->changes.items;
        while (applied < sound->changes.count && changes[applied].time <= time)
            apply(sound, &changes[applied++]);
        AgeTime next = applied < sound->changes.count ? AGE_MIN(changes[applied].time, until) : until;
        age_mixer_render(&sound->mixer, age_frame_at(time), age_sound_frames(time, next),
                         samples + 2 * age_sound_frames(from, time));
        time = next;
    }
    if (applied > 0)
        age_array_remove(&sound->changes, 0, applied);
}

void age_sound_pass_over(AgeSound *sound, AgeTime from, AgeTime until)
{
    size_t applied = 0;
    while (applied < sound->changes.count && sound->changes.items[applied].time < until)
        apply(sound, &sound->changes.items[applied++]);
    if (applied > 0)
        age_array_remove(&sound->changes, 0, applied);
    age_mixer_pass_over(&sound->mixer, age_frame_at(from), age_frame_at(until));
}

bool age_sound_start_replay(AgeSound *sound, int32_t resource, int32_t volume, AgeError *error)
{
    AgeClipInfo info;
    if (!open_clip(sound, resource, false, &info, error))
        return false;
    AgeTrack track = {resource, AGE_SOUND_VOICE, .speed = 1, .volume = volume};
    if (sound->samples)
        age_mixer_set(&sound->replay, 0, &track, clip_of(sound, resource, false));
    sound->replayed_frames = 0;
    return true;
}

size_t age_sound_add_replay(AgeSound *sound, int16_t *samples, size_t frames)
{
    if (sound->replay.tracks.count == 0)
        return 0;
    uint64_t left = sound->replay.tracks.items->reader.clip.info.sound_frames - sound->replayed_frames;
    frames = (size_t)AGE_MIN(frames, left);
    int16_t *voice = age_alloc(2 * frames, sizeof *voice);
    age_mixer_render(&sound->replay, sound->replayed_frames, frames, voice);
    for (size_t i = 0; i < 2 * frames; i++)
        samples[i] = (int16_t)AGE_CLAMP(samples[i] + voice[i], INT16_MIN, INT16_MAX);
    free(voice);
    sound->replayed_frames += frames;
    if (frames == left)
        age_mixer_stop(&sound->replay, 0);
    return frames;
}

static NumberedTrack *find_track(AgeSound *sound, int32_t number)
{
    AGE_EACH (known, &sound->tracks)
        if (known->number == number)
            return known;
    return NULL;
}

/* Drops the queue and gives the mixer the engine's current tracks. A clip that is still playing keeps its
 * decoded samples. */
static void catch_up(AgeSound *sound)
{
    sound->changes.count = 0;
    for (size_t index = sound->mixer.tracks.count; index-- > 0;)
        if (!find_track(sound, sound->mixer.tracks.items[index].number))
            age_mixer_stop(&sound->mixer, sound->mixer.tracks.items[index].number);
    AGE_EACH (known, &sound->tracks)
        apply(sound, &(TrackChange){.to = *known});
    AGE_EACH (playing, &sound->mixer.tracks)
        playing->lag = 0;
    age_mixer_stop(&sound->replay, 0);
}

static AgeTime end_of(AgeSound *sound, const AgeTrack *track)
{
    const AgeClip *clip = clip_of(sound, track->resource, track->category == AGE_SOUND_MOVIE);
    if (!clip)
        return track->since;
    double left_ms = fmax((double)clip->info.length_us / 1000 - track->position_ms, 0);
    double end = track->since + ceil(left_ms / track->speed);
    return !track->looping && end < AGE_TIME_NEVER ? (AgeTime)end : AGE_TIME_NEVER;
}

AgeTime age_sound_end_time(AgeSound *sound, AgeTime now)
{
    AgeTime last = now;
    AGE_EACH (known, &sound->tracks) {
        AgeTime end = end_of(sound, &known->track);
        if (end != AGE_TIME_NEVER && end > last)
            last = end;
    }
    return last;
}

static void notify_listener(AgeSound *sound, AgeTime now, int32_t number, const AgeTrack *before,
                            const AgeTrack *after)
{
    bool goes_on = before && after && before->resource == after->resource && before->since == after->since;
    if (after && !goes_on)
        sound->listener(sound->listener_context, &(AgeSoundCue){now, number, AGE_SOUND_STARTS, *after});
    else if (!after && now < end_of(sound, before))
        sound->listener(sound->listener_context, &(AgeSoundCue){now, number, AGE_SOUND_IS_CUT_OFF, *before});
}

static void miss_track(void *context, AgeTime now, int32_t number, const AgeTrack *track)
{
    const AgeSound *sound = context;
    if (sound->listener)
        sound->listener(sound->listener_context, &(AgeSoundCue){now, number, AGE_SOUND_IS_MISSING, *track});
}

static void set_track(void *context, AgeTime now, int32_t number, const AgeTrack *track)
{
    AgeSound *sound = context;
    NumberedTrack *known = find_track(sound, number);
    if (!known && !track)
        return;
    if (sound->mix_up_to)
        sound->mix_up_to(sound->mix_context, now);
    if (sound->listener)
        notify_listener(sound, now, number, known ? &known->track : NULL, track);

    TrackChange change = {now, !track, {number, track ? *track : known->track}};
    if (!track)
        age_array_remove(&sound->tracks, (size_t)(known - sound->tracks.items), 1);
    else if (known)
        *known = change.to;
    else
        age_array_push(&sound->tracks, change.to);

    if (sound->samples)
        age_array_push(&sound->changes, change);
    if (sound->changes.count == MAX_QUEUED_CHANGES)
        catch_up(sound);
}

static void show_picture(void *context, int32_t slot, int32_t resource, uint32_t index)
{
    AgeSound *sound = context;
    const AgeClip *clip = clip_of(sound, resource, true);
    if (!clip)
        return;
    AgeClipReader **reader = &sound->movies[slot];
    if (!*reader || !age_range_is_same((*reader)->clip.content, clip->content)) {
        close_movie(sound, slot);
        *reader = AGE_NEW(AgeClipReader);
        **reader = (AgeClipReader){&sound->decoders, *clip};
    }
    AgeBitmap picture = age_clip_reader_picture(*reader, index);
    if (picture.bands)
        age_screen_show_movie_picture(sound->screen, slot, picture);
}

AgeAudioHost age_sound_host(AgeSound *sound)
{
    return (AgeAudioHost){
        .context = sound,
        .open_sound = open_sound,
        .open_movie = open_movie,
        .set_track = set_track,
        .miss_track = miss_track,
        .show_picture = sound->screen ? show_picture : NULL,
        .close_movie = close_movie,
    };
}

static void transfer_track(NumberedTrack *known, AgeStateStream *stream)
{
    age_state_begin_record(stream);
    AgeTrack *track = &known->track;
    known->number = age_state_ranged(stream, known->number, 0, TRACK_NUMBERS - 1);
    age_state_i32(stream, &track->resource);
    track->category = age_state_ranged(stream, track->category, AGE_SOUND_MUSIC, AGE_SOUND_MOVIE);
    age_state_bool(stream, &track->looping);
    age_state_u32(stream, &track->since);
    age_state_u32(stream, &track->position_ms);
    age_state_float(stream, &track->speed);
    age_state_check(stream, track->speed >= 0 && track->speed <= AGE_MAX_CLIP_MS);
    track->volume = age_state_ranged(stream, track->volume, AGE_SILENCE, 0);
    track->pan = age_state_ranged(stream, track->pan, AGE_SILENCE, -AGE_SILENCE);
    age_state_end_record(stream);
}

void age_sound_transfer(AgeSound *sound, AgeStateStream *stream)
{
    age_state_begin_section(stream, "sound");
    age_state_array(stream, &sound->tracks, TRACK_NUMBERS);
    AGE_EACH (known, &sound->tracks)
        transfer_track(known, stream);
    age_state_end_section(stream);
    if (!stream->restoring)
        return;
    if (stream->failed)
        sound->tracks.count = 0;
    if (sound->samples)
        catch_up(sound);
    for (int32_t slot = 0; slot < AGE_MOVIE_SLOTS; slot++)
        if (sound->movies[slot] && !find_track(sound, AGE_FIRST_MOVIE_TRACK + slot))
            close_movie(sound, slot);
}
