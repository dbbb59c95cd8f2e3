/* The fast part of the LZSS decoder, for the middle of a stream, where nothing needs a check.
 *
 * An ordinary decoder branches on every flag, and in a picture the processor guesses those wrong much of the
 * time. This one takes a batch of groups in three passes, none of which branches on a flag:
 *
 *   1. Sort the items into a list of literals and a list of matches, with one shuffle for each.
 *
 *        stream    flags a b M1 c M2 M3 d e       literals  a b c d e
 *                                                 matches   M1 M2 M3, after 2, 3 and 3 literals
 *
 *   2. Plan a step for each match, eight at a time: where it goes, and where its bytes come from. A step is a
 *      match and the literals after it, here "M1 c", "M2" and "M3 d e".
 *   3. Write the steps. Stores have a fixed size, and the next step overwrites the excess.
 *
 * Sorting mostly waits for each flag byte, to find the next, and writing mostly waits for its own stores. So
 * a batch is sorted in the loop that writes the one before it. */
#pragma once

#include "formats/lzss.h"

enum {
    AGE_LZSS_BATCH_GROUPS = 128,
    AGE_LZSS_MAX_GROUP_OUTPUT = AGE_LZSS_GROUP_ITEMS * AGE_LZSS_MAX_MATCH,
    AGE_LZSS_EXCESS = 32, /* the bytes after its output that a batch may spoil */
};

/* Tables, and room for the batches. Release with free(). */
typedef struct AgeLzssWorkspace AgeLzssWorkspace;

typedef struct AgeLzssDecoder {
    const uint8_t *in;
    const uint8_t *in_end;
    uint8_t *output;
    size_t position; /* in `output`; the same as in the whole output, modulo the window's size */
    size_t size;
    AgeLzssWorkspace *workspace; /* made when it is first needed */
} AgeLzssDecoder;

/* Decodes batches until the position reaches `goal`. It stops sooner, or does nothing, near either end of the
 * data. */
void age_lzss_decode_batches(AgeLzssDecoder *decoder, size_t goal);
