/* What the files of the storage share. */
#pragma once

#include "engine/engine.h"
#include "formats/save_container.h"
#include "runtime/save_folder.h"
#include "runtime/storage.h"

typedef enum AgeSharedFile {
    AGE_SHARED_PROFILE,
    AGE_SHARED_READ_MARKS,
    AGE_SHARED_SETTINGS,
    AGE_SHARED_FILES,
} AgeSharedFile;

typedef struct AgeSharedFileState {
    uint64_t digest; /* of the content that was last read or written */
    bool damaged;    /* what is on the disk now was refused, and must not become the backup */
} AgeSharedFileState;

struct AgeStorage {
    const AgeGameInfo *info;
    AgeSaveOrigin origin;
    AgeScreen *screen;
    AgeEngine *engine;
    char *path;

    /* Two views of the one folder: scripts can look at slots, so those are part of the machine's state. */
    AgeSaveFolder slots;
    AgeSaveFolder others;

    AgeSharedFileState shared[AGE_SHARED_FILES];
    uint64_t written_at_step; /* when a shared file was last written */
    AgeStringList warnings;
};

/* After a slot has been saved. */
bool age_storage_write_profile(AgeStorage *storage, AgeError *error);
