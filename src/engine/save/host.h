/* Where saves go. The engine deals in whole slots and never sees a path or a byte of a file. An absent
 * function finds nothing and can write nothing. */
#pragma once

#include "model/image.h"
#include "model/slot.h"

/* Each slot number names two files. */
typedef enum AgeSlotFile {
    AGE_SLOT_STATE,
    AGE_SLOT_THUMBNAIL,
} AgeSlotFile;

/* The values are the statuses that scripts get. */
typedef enum AgeReadStatus {
    AGE_READ_OK = 0,
    AGE_READ_ABSENT = 1,
    AGE_READ_INVALID = 2, /* unreadable, damaged, or another game's; the error says which */
} AgeReadStatus;

/* A write that fails leaves the old file whole. */
typedef struct AgeSaveHost {
    void *context;

    /* Looks at the header only. */
    AgeReadStatus (*read_stamp)(void *context, int32_t number, AgeSaveStamp *stamp, AgeError *error);

    /* On success the caller frees what it is given. */
    AgeReadStatus (*read_slot)(void *context, int32_t number, AgeSlot *slot, AgeError *error);
    AgeReadStatus (*read_thumbnail)(void *context, int32_t number, AgeImage *image, AgeError *error);

    /* Puts a thumbnail's pixels into a surface of its size. */
    void (*show_thumbnail)(void *context, const AgeImage *image, int32_t surface);

    bool (*write_slot)(void *context, int32_t number, const AgeSlot *slot, AgeError *error);
    bool (*write_thumbnail)(void *context, int32_t number, int32_t surface, AgeError *error);

    /* Writes the engine's shared profile and read marks. */
    bool (*write_profile)(void *context, AgeError *error);

    /* A missing file fails these with an empty message. */
    bool (*remove)(void *context, AgeSlotFile file, int32_t number, AgeError *error);
    bool (*copy)(void *context, AgeSlotFile file, int32_t from, int32_t to, AgeError *error);
} AgeSaveHost;
