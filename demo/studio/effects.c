/* Sound effects: each is a quick run of notes. */
#include "base/memory.h"
#include "studio.h"

enum {
    MAX_NOTES = 5
};

typedef struct Effect {
    const char *name;
    Instrument instrument;
    double length; /* of the file, which leaves the last note time to die away */
    double step;
    double peak;
    int pitches[MAX_NOTES];
} Effect;

static const Effect effects[] = {
    {"move", BASS, 0.2, 0.01, 0.2, {86}},
    {"accept", HARP, 0.8, 0.06, 0.35, {81, 88}},
    {"step", BASS, 0.25, 0.03, 0.25, {50, 45}},
    {"chime", BELL, 1.6, 0.06, 0.5, {86, 90, 93, 98, 102}},
    {"gust", WIND, 1.1, 0.16, 0.5, {64, 71, 76, 67}},
};

bool record_effects(const char *folder, AgeError *error)
{
    for (const Effect *effect = effects; effect < effects + AGE_COUNT_OF(effects); effect++) {
        Tape tape = tape_new(effect->length);
        for (int i = 0; i < MAX_NOTES && effect->pitches[i]; i++)
            tape_play(&tape,
                      (Note){effect->instrument, i * effect->step, effect->step, effect->pitches[i], 1, 0});
        if (!publish_tape(&tape, effect->peak, folder, effect->name, error))
            return false;
    }
    return true;
}
