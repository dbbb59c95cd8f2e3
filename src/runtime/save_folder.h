/* A flat folder of a player's files, on the disk or in memory. A write is whole or not at all.
 *
 * One on the disk can be made replayable, for a debugger that runs instructions a second time. It then keeps
 * in memory what each file held before it was first changed, and its changes become part of the machine's
 * state. A change that has been made once is repeated in memory only, with the same outcome. */
#pragma once

#include "base/state_stream.h"
#include "engine/save/host.h"

enum {
    AGE_MAX_SAVE_FILE = 1 << 28
};

typedef struct AgeHeldFile {
    char *name;
    AgeBlock *content; /* NULL for a file that does not exist */
} AgeHeldFile;

typedef AGE_ARRAY(AgeHeldFile) AgeHeldFiles;

/* All zeros is an empty folder in memory. */
typedef struct AgeSaveFolder {
    const char *path; /* borrowed */
    bool replayable;

    /* The machine's state. */
    AgeHeldFiles changed;
    uint32_t change_count;

    /* What has really happened, which no snapshot takes back. */
    AgeHeldFiles originals;
    AgeStringList outcomes; /* for each change, its error or NULL */
} AgeSaveFolder;

void age_save_folder_free(AgeSaveFolder *folder);
void age_save_folder_transfer(AgeSaveFolder *folder, AgeStateStream *stream);

/* Appends the first `limit` bytes of the file, or all of a shorter one. One past AGE_MAX_SAVE_FILE is
 * invalid. */
AgeReadStatus age_save_folder_read(const AgeSaveFolder *folder, const char *name, size_t limit,
                                   AgeBuffer *content, AgeError *error);

bool age_save_folder_write(AgeSaveFolder *folder, const char *name, AgeBytes content, AgeError *error);

/* A missing file fails it with an empty message. */
bool age_save_folder_remove(AgeSaveFolder *folder, const char *name, AgeError *error);

/* Puts the file's path in front of an error about its content, and returns false. */
bool age_save_folder_blame(const AgeSaveFolder *folder, const char *name, AgeError *error);
