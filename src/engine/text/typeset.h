/* Laying a string out in a layout: cells, wrapping and ruby, with their glyph records and History. */
#pragma once

#include "engine/text/layout.h"

/* Text that is still to be laid out. */
typedef struct AgeTextRun {
    const char *base;
    const char *ruby; /* "" for none */
} AgeTextRun;

/* Draws the run from the layout's cursor on. What does not fit is dropped, unless `may_stop` is set and the
 * page holds some text: then `run` is left at the rest, for a further page, and the result is false. */
bool age_typeset(AgeEngine *engine, AgeLayout *layout, AgeTextRun *run, bool may_stop);
