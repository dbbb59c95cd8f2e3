/* Capturing and restoring running state, for snapshots.
 *
 * Each part of the engine has one `transfer` function that passes its fields to the stream in a fixed order.
 * The same function captures and restores, so the two cannot drift apart. The order is a file format: a field
 * added later goes behind a test of `version`.
 *
 * A restored stream may come from a damaged file. A transfer function therefore limits every count, checks
 * every index, and leaves its part safe to free or to restore again even when the stream has failed. A failed
 * stream gives zeros (or the lowest value allowed). */
#pragma once

#include "base/array.h"
#include "base/block.h"
#include "base/bytes.h"

enum {
    AGE_STATE_VERSION = 1
};

typedef struct AgeState {
    uint32_t version;
    bool transient; /* it is for one machine and no file, so parts may use a form that is no file format */
    AgeBuffer bytes;
    AGE_ARRAY(AgeBlock *) blocks; /* retained; in the order of their transfer */
} AgeState;

void age_state_free(AgeState *state);

typedef struct AgeStateStream {
    bool restoring;
    bool failed;
    uint32_t version;
    AgeState *target;       /* when capturing */
    const AgeState *source; /* when restoring */
    AgeReader reader;
    size_t next_block;
} AgeStateStream;

AgeStateStream age_state_capture_into(AgeState *state);
AgeStateStream age_state_restore_from(const AgeState *state);

/* Fails the stream unless `condition` holds, and returns whether the stream is still good. */
bool age_state_check(AgeStateStream *stream, bool condition);

/* Bytes with no padding and no invalid values: an array of integers or floats. */
void age_state_raw(AgeStateStream *stream, void *data, size_t size);

void age_state_bool(AgeStateStream *stream, bool *value);
void age_state_i32(AgeStateStream *stream, int32_t *value);
void age_state_u32(AgeStateStream *stream, uint32_t *value);
void age_state_u64(AgeStateStream *stream, uint64_t *value);
void age_state_float(AgeStateStream *stream, float *value);

/* For an index or an enum: `timer->phase = age_state_ranged(stream, timer->phase, 0, 2)`. */
int32_t age_state_ranged(AgeStateStream *stream, int32_t value, int32_t low, int32_t high);

/* The length of a list whose items each take at least one byte of the stream. */
size_t age_state_count(AgeStateStream *stream, size_t count, size_t limit);

/* Transfers an AGE_ARRAY's length, after which the caller transfers each item. When restoring, free what the
 * old items own first. */
#define age_state_array(stream, array, limit)                            \
    do {                                                                 \
        size_t length_ = age_state_count(stream, (array)->count, limit); \
        age_array_resize(array, length_);                                \
    } while (0)

/* A heap string or NULL. Restoring frees the old one. */
void age_state_text(AgeStateStream *stream, char **text);
void age_state_buffer(AgeStateStream *stream, AgeBuffer *buffer);

/* A block or NULL, shared and not copied. Restoring releases the old one; check the new one's size. */
void age_state_block(AgeStateStream *stream, AgeBlock **block);
