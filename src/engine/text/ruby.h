/* Spreading a reading over its base text. */
#pragma once

#include "engine/text/cells.h"

/* Steps through the characters of a reading. */
typedef struct AgeRubyPen {
    const char *next; /* after the last step: the end of the reading */
    const char *end;
    int32_t gap;

    /* The character that the last step gave. */
    const char *text;
    AgeCharCell cell;
    AgeRect edges;
    int32_t x; /* where the next one starts */
} AgeRubyPen;

/* The reading is the whole characters that start in the first `length` bytes of `text`. */
AgeRubyPen age_ruby_begin(const AgeEngine *engine, const char *text, size_t length, AgeRect base,
                          bool in_history);

/* False at the end. */
bool age_ruby_step(const AgeEngine *engine, AgeRubyPen *pen);
