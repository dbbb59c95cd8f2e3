/* Which messages the player has read, in any playthrough: the content of RT.DAT. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

/* A finished retail game has some hundreds of scripts and tens of thousands of messages. */
enum {
    AGE_MAX_READ_SCRIPTS = 1 << 14,
    AGE_MAX_READ_MARKS = 1 << 24,
};

typedef struct AgeReadScript {
    int32_t id;
    uint32_t count; /* of messages */
    uint32_t first; /* where its flags start */
} AgeReadScript;

/* All zeros has nothing read. */
typedef struct AgeReadMarks {
    AGE_ARRAY(AgeReadScript) scripts;
    AgeBuffer flags; /* a byte for each message, nonzero if it is read */
} AgeReadMarks;

void age_read_marks_free(AgeReadMarks *marks);

/* Creates the script's record or grows it to `count` messages, and returns its flags, which last until the
 * next call. NULL at a limit. */
uint8_t *age_read_marks_ensure(AgeReadMarks *marks, int32_t script_id, uint32_t count);

bool age_read_marks_has(const AgeReadMarks *marks, int32_t script_id, int32_t message);
