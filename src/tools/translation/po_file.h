/* Gettext PO files, through libgettextpo. That library has global state: use these on one thread only. */
#pragma once

#include "tools/translation/entries.h"

/* Appends the file. An entry's offset is given as a place in `script`, unless that is NULL. */
bool age_po_write(const AgeEntries *entries, const char *project, const char *script, AgeBuffer *file,
                  AgeError *error);

/* Appends the entries, but for the header and obsolete ones. */
bool age_po_read(const char *path, AgeEntries *entries, AgeError *error);
