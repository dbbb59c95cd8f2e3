/* The LZSS that catalogs, pictures and saves share, and the "sections" that frame it. */
#pragma once

#include "base/bytes.h"

enum {
    AGE_LZSS_MAX_RATIO = 9, /* no stream expands more: 17 bytes give at most 144 */
    AGE_SECTION_HEADER_SIZE = 12,
};

/* Fills `output` until it is full or the stream ends, and returns the number of bytes written. */
size_t age_lzss_decode(AgeBytes stream, uint8_t *output, size_t size);

/* Appends the stream for `plain`. */
void age_lzss_encode(AgeBytes plain, AgeBuffer *stream);

/* A section is the expanded length twice, the stored length, and the stored bytes. */
typedef struct AgeSection {
    uint32_t size;
    AgeBytes stored; /* borrowed */
} AgeSection;

typedef enum AgeSectionKind {
    AGE_SECTION_MAY_BE_RAW,   /* pictures and saves: equal lengths mean that the bytes are not compressed */
    AGE_SECTION_ALWAYS_PACKED /* catalogs */
} AgeSectionKind;

/* Steps over a section. Fails if it is cut short, or claims more than `limit` or than its bytes can give. */
bool age_section_read(AgeReader *reader, size_t limit, AgeSection *section, AgeError *error);

/* Gives the section's `size` bytes: its own if it is raw, else those of `scratch`, which it overwrites. */
bool age_section_expand(AgeSection section, AgeSectionKind kind, AgeBuffer *scratch, AgeBytes *plain,
                        AgeError *error);

/* Appends a section, raw if the kind allows that and packing saves nothing. */
void age_section_write(AgeBytes plain, AgeSectionKind kind, AgeBuffer *file);
