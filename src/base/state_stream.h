/* Capturing and restoring running state, for snapshots and quick saves.
 *
 * Each part of the engine has one `transfer` function that passes its fields to the stream one by one. The
 * same function captures and restores, so the two cannot drift apart:
 *
 *     static void transfer_voice(AgeVoice *voice, AgeStateStream *stream)
 *     {
 *         age_state_begin_record(stream);
 *         age_state_i32(stream, &voice->factor);
 *         age_state_bool(stream, &voice->background);
 *         age_state_end_record(stream);
 *     }
 *
 * The order of these calls is the file format, and the order of the struct's members is not: nothing here
 * takes a whole struct. A state is a list of named sections, which hold fields and nested records. Both
 * carry their size, so a new field goes at the end of its section or record. Where an older file lacks it,
 * it is restored as zero, and an older agevm skips it. docs/quick-save-format.md has the rules.
 *
 * A restored stream may come from a damaged file. A transfer function therefore limits every count, checks
 * every index, and leaves its part safe to free or to restore again even when the stream has failed. A value
 * that could not be read is zero, or the lowest value allowed. */
#pragma once

#include "base/array.h"
#include "base/block.h"
#include "base/bytes.h"
#include "base/packed.h"

enum {
    AGE_STATE_VERSION = 3,
    AGE_STATE_MAX_DEPTH = 8, /* of records within a section, the section included */
};

typedef struct AgeState {
    uint32_t version; /* of the file that it came from; `bytes` always has today's form */
    bool transient;   /* it is for one machine and no file, so parts may use a form that is no file format */
    AgeBuffer bytes;
    AGE_ARRAY(AgeBlock *) blocks; /* retained; `bytes` refers to them by number */
} AgeState;

void age_state_free(AgeState *state);

typedef struct AgeStateStream {
    bool restoring;
    bool failed;
    AgeState *target;       /* when capturing */
    const AgeState *source; /* when restoring */
    AgeReader reader;       /* it ends where the innermost open record ends */

    /* For each open section or record: where its content starts when capturing, and where the one around it
     * ends when restoring. */
    size_t open[AGE_STATE_MAX_DEPTH];
    size_t depth;
} AgeStateStream;

/* Adds to what `state` holds already. */
AgeStateStream age_state_capture_into(AgeState *state);
AgeStateStream age_state_restore_from(const AgeState *state);

/* Fails the stream unless `condition` holds, and returns whether the stream is still good. */
bool age_state_check(AgeStateStream *stream, bool condition);

/* Sections are found by name, in any order, and do not nest. Returns false when restoring a state that has
 * no such section, which then reads as an empty one. It must be ended either way. */
bool age_state_begin_section(AgeStateStream *stream, const char *name);
void age_state_end_section(AgeStateStream *stream);

/* A record is a group of fields that can grow at its end, such as one item of a list. */
void age_state_begin_record(AgeStateStream *stream);
void age_state_end_record(AgeStateStream *stream);

/* Whether the state being restored was made before the next field was added. For a default other than 0:
 *
 *     if (age_state_is_absent(stream))
 *         voice->speed = 100;
 *     else
 *         age_state_i32(stream, &voice->speed); */
bool age_state_is_absent(const AgeStateStream *stream);

void age_state_bool(AgeStateStream *stream, bool *value);
void age_state_u16(AgeStateStream *stream, uint16_t *value);
void age_state_i32(AgeStateStream *stream, int32_t *value);
void age_state_u32(AgeStateStream *stream, uint32_t *value);
void age_state_u64(AgeStateStream *stream, uint64_t *value);
void age_state_float(AgeStateStream *stream, float *value);

/* Arrays of numbers. The count is not stored, so a constant count is part of the format. */
void age_state_u8s(AgeStateStream *stream, uint8_t *values, size_t count);
void age_state_i32s(AgeStateStream *stream, int32_t *values, size_t count);
void age_state_u32s(AgeStateStream *stream, uint32_t *values, size_t count);

/* Transfers a flag that says whether something follows, and returns it. */
bool age_state_present(AgeStateStream *stream, bool present);

/* For an index or an enum: `timer->phase = age_state_ranged(stream, timer->phase, 0, 2)`. An absent one is
 * the allowed value that is nearest to zero. */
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

/* A block of bytes or numbers, or NULL, shared and not copied. Restoring releases the old one; check the new
 * one's size. */
void age_state_block(AgeStateStream *stream, AgeBlock **block);

/* A block of up to `limit` structs, or NULL. It is shared whenever its memory is its packed form. */
void age_state_packed_block(AgeStateStream *stream, AgeBlock **block, const AgePackedLayout *layout,
                            size_t limit);
