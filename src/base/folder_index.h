/* Looking up many names in one folder, in any letter case. The folder is listed once, and again only when it
 * has changed. */
#pragma once

#include "platform/files.h"

/* All zeros is an index that has seen no folder yet. */
typedef struct AgeFolderIndex {
    AgeFileStamp stamp;  /* of the folder, when it was listed */
    AgeStringList names; /* sorted without regard to case */
} AgeFolderIndex;

/* The folder's names that start with the first `length` bytes of `prefix`, borrowed until the next call. A
 * folder that cannot be read has none. */
AgeStringList age_folder_index_find(AgeFolderIndex *index, const char *folder, const char *prefix,
                                    size_t length);

/* The path of the file that has this name in any letter case, or else of the name as given. A heap string. */
char *age_folder_index_path(AgeFolderIndex *index, const char *folder, const char *name);

void age_folder_index_free(AgeFolderIndex *index);
