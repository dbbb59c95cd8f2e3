/* A stereo tape, and the instruments that play onto it. Times are in seconds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    TAPE_RATE = 44100
};

/* The tape is a loop: what runs past its end is heard at its start, so music repeats without a seam. */
typedef struct Tape {
    float *samples;
    size_t frames;
} Tape;

typedef enum Instrument {
    BELL,
    HARP,
    FLUTE,
    STRINGS,
    BASS,
    WIND,
} Instrument;

typedef struct Note {
    Instrument instrument;
    double start;
    double length;
    double pitch; /* in semitones, with 69 at 440 Hz */
    double loudness;
    double pan; /* -1 is left, 1 is right */
} Note;

Tape tape_new(double length);
void tape_free(Tape *tape);

void tape_add(Tape *tape, double start, size_t frame, double value, double pan);
void tape_play(Tape *tape, Note note);

/* Adds a few echoes, from alternate sides. */
void tape_echo(Tape *tape, double delay, double strength);

/* 16-bit samples on the heap, scaled so that the loudest is `peak` of full scale. */
int16_t *tape_master(const Tape *tape, double peak);

double pitch_to_hertz(double pitch);
