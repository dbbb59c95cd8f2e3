/* *.fanpatch: a ZIP of files that replace a game's own. Only one thread at a time may use one. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef struct AgeFanpatchEntry {
    const char *name; /* without its folder; borrowed from the archive */
    uint64_t index;
    uint64_t size;
} AgeFanpatchEntry;

typedef struct AgeFanpatch {
    struct zip *zip;
    AGE_ARRAY(AgeFanpatchEntry) entries; /* those that may be served: no empty or huge file, and no program */
} AgeFanpatch;

bool age_fanpatch_open(const char *path, AgeFanpatch *fanpatch, AgeError *error);
void age_fanpatch_close(AgeFanpatch *fanpatch);

/* Appends the entry's content. */
bool age_fanpatch_read(AgeFanpatch *fanpatch, const AgeFanpatchEntry *entry, AgeBuffer *content,
                       AgeError *error);
