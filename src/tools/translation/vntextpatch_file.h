/* VNTextPatch's JSON: an array of messages, each with the names that come before it. */
#pragma once

#include "tools/translation/entries.h"

/* Appends the entries' sources. The last entry is no name. */
void age_vntextpatch_write(const AgeEntries *entries, AgeBuffer *file);

/* Appends an entry with a translation for each name and message. */
bool age_vntextpatch_read(const char *path, AgeEntries *entries, AgeError *error);
