/* Babble: a buzz at the speaker's pitch, shaped by the two resonances of each vowel. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "studio.h"

enum {
    HARMONICS = 12
};

typedef struct Utterance {
    const char *name;
    double pitch;
    double rise;        /* semitones from the first syllable to the last */
    double syllable;    /* seconds */
    const char *vowels; /* a space is a pause */
} Utterance;

static const Utterance utterances[] = {
    {"akari_calm", 64, -2, 0.105, "oeaa iuo"}, {"akari_glad", 66, 3, 0.09, "oia oiaui"},
    {"akari_alarm", 68, 4, 0.08, "ia ia aia"}, {"kon_calm", 71, -3, 0.08, "uea aaio"},
    {"kon_glad", 73, 3, 0.07, "oeio aae"},     {"kon_ask", 70, 7, 0.085, "ioie oua"},
    {"gloom_cross", 53, -3, 0.12, "oaie ou"},  {"gloom_sad", 56, -5, 0.16, "oe aai"},
    {"gloom_glad", 56, 5, 0.115, "aai ooi"},
};

static double resonance(double hertz, double center)
{
    double distance = (hertz - center) / 160;
    return 1 / (1 + distance * distance);
}

static double vowel_gain(char vowel, double hertz)
{
    static const char vowels[] = "aiueo";
    static const double formants[][2] = {{900, 1500}, {350, 2800}, {400, 1500}, {550, 2300}, {550, 950}};
    const double *formant = formants[strchr(vowels, vowel) - vowels];
    return resonance(hertz, formant[0]) + 0.5 * resonance(hertz, formant[1]);
}

static void sing(Tape *tape, char vowel, double start, double length, double pitch)
{
    size_t frames = (size_t)(length * TAPE_RATE);
    double phase = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        double swell = sin(M_PI * (double)frame / (double)frames);
        double hertz = pitch_to_hertz(pitch + swell);
        phase += 2 * M_PI * hertz / TAPE_RATE;
        double value = 0;
        for (int harmonic = 1; harmonic <= HARMONICS; harmonic++)
            value += sin(phase * harmonic) * vowel_gain(vowel, hertz * harmonic) / sqrt(harmonic);
        tape_add(tape, start, frame, value * swell, 0);
    }
}

bool record_voices(const char *folder, AgeError *error)
{
    for (const Utterance *line = utterances; line < utterances + AGE_COUNT_OF(utterances); line++) {
        int count = (int)strlen(line->vowels);
        Tape tape = tape_new((count + 1) * line->syllable);
        for (int i = 0; i < count; i++) {
            double lilt = 1.5 * sin(i * 2.4);
            if (line->vowels[i] != ' ')
                sing(&tape, line->vowels[i], i * line->syllable, line->syllable,
                     line->pitch + line->rise * i / count + lilt);
        }
        if (!publish_tape(&tape, 0.5, folder, line->name, error))
            return false;
    }
    return true;
}
