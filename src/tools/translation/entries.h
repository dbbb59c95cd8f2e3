/* The files that translators edit, as lists of entries. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

enum {
    AGE_MAX_TRANSLATION_FILE = 16 << 20
};

/* Its strings are on the heap, and NULL where a format has no such thing. */
typedef struct AgeEntry {
    char *context;
    char *source;
    char *translation;

    /* For writing. */
    char *notes;
    uint32_t offset;
    bool is_name;
    bool is_shown_text;

    /* From reading. */
    uint32_t line;
    bool is_fuzzy;
} AgeEntry;

typedef AGE_ARRAY(AgeEntry) AgeEntries;

void age_entries_free(AgeEntries *entries);

/* Appends a file that must be UTF-8, without its byte-order mark and with LF line ends. */
bool age_translation_file_read(const char *path, AgeBuffer *text, AgeError *error);
