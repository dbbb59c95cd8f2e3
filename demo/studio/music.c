/* The four tunes. Each is a melody over chords, which are arranged by one rule. */
#include <string.h>

#include "base/memory.h"
#include "studio.h"

typedef struct Tune {
    const char *name;
    double step; /* seconds */
    int steps_per_bar;
    int key; /* the pitch of the scale's first degree */
    Instrument lead;
    /* A character is a degree of the major scale: 1 to 7, and a to g for the octave above. */
    const char *chords; /* the root of each bar */
    const char *melody; /* a step each, with '-' to hold a note and ' ' between the bars */
} Tune;

static const Tune tunes[] = {
    {"bgm002", 0.36, 6, 74, BELL, "15634145", "3-5-a- 7--65- 6-a-c- 7--53- 4-6-ba 5--31- 2-346- 5---2-"},
    {"bgm003", 0.27, 8, 67, FLUTE, "16451625",
     "5-35a-65 6--53--- 4-6a-a65 5--32--- 5-35a-bc a--65-3- 2-346-a6 5---2-3-"},
    {"bgm004", 0.42, 6, 72, BELL, "646523", "6--c-- a---6- 3--6-7 b--5-- 6--4-2 3---7-"},
    {"bgm005", 0.17, 8, 70, FLUTE, "66456643",
     "6-63-67a 7-6-3--- 4-6-a-c- b-a-7-5- 6-63-67a b-c-6--- d-c-a-6- 7-5-3-57"},
};

static int degree_of(char symbol)
{
    return symbol >= 'a' ? symbol - 'a' + 7 : symbol - '1';
}

static int pitch_of(const Tune *tune, int degree)
{
    static const int scale[] = {0, 2, 4, 5, 7, 9, 11};
    return tune->key + degree / 7 * 12 + scale[degree % 7];
}

static void play_melody(Tape *tape, const Tune *tune)
{
    int step = 0;
    for (const char *symbol = tune->melody; *symbol; symbol++) {
        if (*symbol == ' ')
            continue;
        if (*symbol != '-') {
            double length = (double)(1 + strspn(symbol + 1, "-")) * tune->step;
            int pitch = pitch_of(tune, degree_of(*symbol));
            tape_play(tape, (Note){tune->lead, step * tune->step, length * 0.9, pitch, 0.8, 0.1});
        }
        step++;
    }
}

static void play_chord(Tape *tape, const Tune *tune, int root, double start)
{
    static const int arpeggio[] = {0, 4, 7, 9, 7, 4, 7, 4};
    double bar = tune->steps_per_bar * tune->step;
    for (int half = 0; half < 2; half++)
        tape_play(tape, (Note){BASS, start + half * bar / 2, bar * 0.4, pitch_of(tune, root) - 36, 0.5, 0});
    for (int voice = 0; voice < 3; voice++) {
        int pitch = pitch_of(tune, (root + voice * 2) % 7) - 12;
        tape_play(tape, (Note){STRINGS, start, bar * 0.9, pitch, 0.11, (voice - 1) * 0.5});
    }
    for (int step = 0; step < tune->steps_per_bar; step++) {
        int pitch = pitch_of(tune, root + arpeggio[step]) - 24;
        tape_play(tape, (Note){HARP, start + step * tune->step, tune->step, pitch, 0.3, -0.3});
    }
}

bool record_music(const char *folder, AgeError *error)
{
    for (const Tune *tune = tunes; tune < tunes + AGE_COUNT_OF(tunes); tune++) {
        int bars = (int)strlen(tune->chords);
        double bar = tune->steps_per_bar * tune->step;
        Tape tape = tape_new(bars * bar);
        play_melody(&tape, tune);
        for (int i = 0; i < bars; i++)
            play_chord(&tape, tune, degree_of(tune->chords[i]), i * bar);
        tape_echo(&tape, tune->step * 0.75, 0.3);
        if (!publish_tape(&tape, 0.7, folder, tune->name, error))
            return false;
    }
    return true;
}
