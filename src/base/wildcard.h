/* Finds files by shell patterns, such as "pictures/BG*.png", in any letter case and the same on every system.
 * As in a shell, a wildcard does not match a name that starts with a dot. */
#pragma once

#include "base/folder_index.h"
#include "base/map.h"

/* Remembers the folders that it has read, so that thousands of patterns cost one reading of each. All zeros
 * is a new one. */
typedef struct AgeWildcards {
    AgeNameMap folders; /* from a path to its place in `indexes` */
    AGE_ARRAY(AgeFolderIndex) indexes;
} AgeWildcards;

/* Appends the paths under `folder` that match, and returns whether any did. */
bool age_wildcards_match(AgeWildcards *wildcards, const char *folder, const char *pattern,
                         AgeStringList *paths);
void age_wildcards_free(AgeWildcards *wildcards);

/* age_wildcards_match() for a single pattern. */
bool age_folder_match(const char *folder, const char *pattern, AgeStringList *paths);
