/* A flat folder of a player's files. Names match in any letter case, and writes are atomic.
 *
 * | `path` | `read_only` | Reads come from       | Changes go to |
 * | NULL   |             | memory                | memory        |
 * | set    | false       | the disk              | the disk      |
 * | set    | true        | memory, then the disk | memory        |
 *
 * What is in memory is part of the machine's state, so restoring a snapshot takes it back. */
#pragma once

#include "base/folder_index.h"
#include "base/state_stream.h"
#include "engine/save/host.h"
#include "platform/files.h"

enum {
    AGE_MAX_SAVE_FILE = 1 << 28
};

typedef struct AgeMemoryFile {
    char *name;
    AgeBlock *content; /* NULL for a file that does not exist */
} AgeMemoryFile;

typedef AGE_ARRAY(AgeMemoryFile) AgeMemoryFiles;

/* All zeros is an empty folder in memory. */
typedef struct AgeSaveFolder {
    const char *path; /* borrowed */
    bool read_only;
    AgeMemoryFiles changed;
    AgeFolderIndex *index; /* optional and borrowed: a save screen asks for many slots that are empty */
} AgeSaveFolder;

void age_save_folder_free(AgeSaveFolder *folder);
void age_save_folder_transfer(AgeSaveFolder *folder, AgeStateStream *stream);

/* Creates the folder and makes the caller its only writer, until age_folder_unlock(). NULL if another process
 * has locked it. */
AgeFolderLock *age_save_folder_lock(const char *path, AgeError *error);

static inline bool age_save_folder_writes_to_disk(const AgeSaveFolder *folder)
{
    return folder->path && !folder->read_only;
}

bool age_save_folder_has(const AgeSaveFolder *folder, const char *name);
bool age_save_folder_holds_in_memory(const AgeSaveFolder *folder, const char *name);

/* Appends the first `limit` bytes of the file, or all of a shorter one. A file larger than AGE_MAX_SAVE_FILE
 * is invalid. */
AgeReadStatus age_save_folder_read(const AgeSaveFolder *folder, const char *name, size_t limit,
                                   AgeBuffer *content, AgeError *error);

bool age_save_folder_write(AgeSaveFolder *folder, const char *name, AgeBytes content, AgeError *error);

/* Appends the name of every file. One that was changed in memory may come twice, or no longer exist. */
void age_save_folder_list(const AgeSaveFolder *folder, AgeStringList *names);

/* A missing file fails it with an empty message. */
bool age_save_folder_remove(AgeSaveFolder *folder, const char *name, AgeError *error);

/* Replaces any file named `to`. If `from` is missing, it fails with an empty message. */
bool age_save_folder_copy(AgeSaveFolder *folder, const char *from, const char *to, AgeError *error);

/* Replaces any file named `to`. A link stays where it is: content is copied from or to the file behind it. */
bool age_save_folder_rename(AgeSaveFolder *folder, const char *from, const char *to, AgeError *error);

/* Call it after the last of some renames, to have them last through a power cut. */
void age_save_folder_sync(const AgeSaveFolder *folder);

/* Why a file is kept under another name. */
#define AGE_KEPT_DAMAGED "damaged"
#define AGE_KEPT_REPLACED "replaced"

/* Copies a file, if it exists, to NAME.REASON-XXXXXXXX. The digits come from its content, so that no later
 * copy displaces it. */
bool age_save_folder_keep_copy(AgeSaveFolder *folder, const char *name, const char *reason, AgeError *error);

/* Does age_save_folder_keep_copy(), and then removes the file. */
bool age_save_folder_set_aside(AgeSaveFolder *folder, const char *name, const char *reason, AgeError *error);

/* Puts the file's path in front of an error about its content, and returns false. */
bool age_save_folder_fail_in(const AgeSaveFolder *folder, const char *name, AgeError *error);
