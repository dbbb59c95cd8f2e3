/* Looking up many names in one folder, in any letter case. The folder is listed once, and again only when it
 * has changed. */
#pragma once

#include "platform/files.h"

/* All zeros is an index that has seen no folder yet. */
typedef struct AgeFolderIndex {
    AgeFileStamp stamp;  /* of the folder, when it was listed */
    AgeStringList names; /* sorted without regard to case */
} AgeFolderIndex;

/* Lists the folder, unless it is as it was. One that cannot be read has no names. */
void age_folder_index_refresh(AgeFolderIndex *index, const char *folder);

/* The listed names that start with the first `length` bytes of `prefix`, borrowed from the index. */
AgeStringList age_folder_index_find(const AgeFolderIndex *index, const char *prefix, size_t length);

/* The path of the file that has this name in any letter case, or else of the name as given. A heap string. It
 * refreshes the index first. */
char *age_folder_index_path(AgeFolderIndex *index, const char *folder, const char *name);

void age_folder_index_free(AgeFolderIndex *index);
