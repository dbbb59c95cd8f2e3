/* What an import has to tell the translator, short of refusing. */
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef enum AgeFindingKind {
    AGE_FINDING_UNTRANSLATED,
    AGE_FINDING_STALE,
    AGE_FINDING_OVERFLOW,
    AGE_FINDING_MARKUP,
    AGE_FINDING_KINDS,
} AgeFindingKind;

typedef struct AgeFinding {
    AgeFindingKind kind;
    char *path;
    uint32_t line;
    char *detail;
} AgeFinding;

typedef AGE_ARRAY(AgeFinding) AgeFindings;

/* One word: "stale". */
const char *age_finding_kind_name(AgeFindingKind kind);

/* Takes `detail`. */
void age_findings_add(AgeFindings *findings, AgeFindingKind kind, const char *path, uint32_t line,
                      char *detail);
void age_findings_free(AgeFindings *findings);
