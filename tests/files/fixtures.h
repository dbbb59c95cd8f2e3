/* Files laid out byte by byte, so that the readers are tested against something other than our writers. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "support/sandbox.h"
#include "support/test.h"

#define put_words(buffer, ...) \
    age_buffer_put(buffer, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

/* `text` is in the file's own bytes, or ASCII that `wide` turns into UTF-16. */
void put_field(AgeBuffer *file, const char *text, size_t size, bool wide);

/* A section whose LZSS stream has only literals. */
void put_literal_section(AgeBuffer *file, AgeBytes plain);

/* A BMP of one pixel. */
AgeBuffer one_pixel_bmp(uint32_t rgb);

typedef struct FixtureRecord {
    const char *name; /* CP932 */
    AgeBytes content;
} FixtureRecord;

/* A list of records is closed by {0}. */
#define RECORDS(...) ((const FixtureRecord[]){__VA_ARGS__, {0}})

/* Writes an uncompressed catalog and its one archive into `folder`. Selector 0 gives SYS4INI.BIN and
 * DATA1.ALF, and n gives APPENDn.AAI and APPENDn.ALF. */
void write_volume(const char *folder, const char *title, uint32_t selector, const FixtureRecord *records);
