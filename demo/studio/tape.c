#include "tape.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    PARTIALS = 4,
    ECHOES = 4,
    WIND_TONES = 24,
};

typedef struct Timbre {
    double attack;
    double decay; /* per second; each higher partial dies that much sooner */
    double release;
    double vibrato;
    double ratios[PARTIALS];
    double levels[PARTIALS];
} Timbre;

static const Timbre timbres[] = {
    [BELL] = {0.002, 2.2, 1.2, 0, {1, 2, 4.01, 6.27}, {1, 0.25, 0.22, 0.08}},
    [HARP] = {0.004, 2.8, 0.6, 0, {1, 2, 3, 4}, {1, 0.5, 0.22, 0.1}},
    [FLUTE] = {0.05, 0.25, 0.12, 0.4, {1, 2, 3, 4}, {1, 0.28, 0.12, 0.03}},
    [STRINGS] = {0.5, 0.05, 0.8, 0.25, {1, 1.004, 2.003, 2.995}, {0.6, 0.6, 0.25, 0.12}},
    [BASS] = {0.01, 1.2, 0.15, 0, {1, 2, 3, 4}, {1, 0.45, 0.2, 0.06}},
    [WIND] = {0.2, 1.5, 0.4, 0, {0}, {0}},
};

Tape tape_new(double length)
{
    size_t frames = (size_t)(length * TAPE_RATE);
    return (Tape){age_alloc(frames * 2, sizeof(float)), frames};
}

void tape_free(Tape *tape)
{
    free(tape->samples);
}

double pitch_to_hertz(double pitch)
{
    return 440 * exp2((pitch - 69) / 12);
}

void tape_add(Tape *tape, double start, size_t frame, double value, double pan)
{
    float *pair = &tape->samples[((size_t)(start * TAPE_RATE) + frame) % tape->frames * 2];
    pair[0] += (float)(value * (1 - pan));
    pair[1] += (float)(value * (1 + pan));
}

static double tone(const Timbre *timbre, double phase, double time)
{
    phase += timbre->vibrato * sin(2 * M_PI * 5 * time);
    double sum = 0;
    for (int i = 0; i < PARTIALS; i++)
        sum += timbre->levels[i] * sin(phase * timbre->ratios[i]) * exp(-timbre->decay * (i + 1) * time);
    return sum;
}

/* Many unrelated tones within two octaves sound like a band of noise. */
static double wind(const Timbre *timbre, double phase, double time)
{
    double sum = 0;
    for (int i = 0; i < WIND_TONES; i++)
        sum += sin(phase * exp2(sin(i * i)) + 6 * sin(time * (31 + 7 * i)));
    return sum / 6 * exp(-timbre->decay * time);
}

void tape_play(Tape *tape, Note note)
{
    const Timbre *timbre = &timbres[note.instrument];
    double end = note.length + timbre->release;
    double speed = 2 * M_PI * pitch_to_hertz(note.pitch);
    for (size_t frame = 0; frame < (size_t)(end * TAPE_RATE); frame++) {
        double time = (double)frame / TAPE_RATE;
        double envelope = fmin(time / timbre->attack, 1) * fmin((end - time) / timbre->release, 1);
        double value = (note.instrument == WIND ? wind : tone)(timbre, speed * time, time);
        tape_add(tape, note.start, frame, value * envelope * note.loudness, note.pan);
    }
}

void tape_echo(Tape *tape, double delay, double strength)
{
    float *dry = age_alloc(tape->frames * 2, sizeof *dry);
    memcpy(dry, tape->samples, tape->frames * 2 * sizeof *dry);
    for (int echo = 1; echo <= ECHOES; echo++) {
        double level = pow(strength, echo) / 2;
        for (size_t frame = 0; frame < tape->frames; frame++)
            tape_add(tape, delay * echo, frame, (dry[frame * 2] + dry[frame * 2 + 1]) * level,
                     echo % 2 ? -0.6 : 0.6);
    }
    free(dry);
}

int16_t *tape_master(const Tape *tape, double peak)
{
    size_t count = tape->frames * 2;
    float loudest = 1e-6F;
    for (size_t i = 0; i < count; i++)
        loudest = fmaxf(loudest, fabsf(tape->samples[i]));
    int16_t *samples = age_alloc(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)(tape->samples[i] / loudest * peak * INT16_MAX);
    return samples;
}
