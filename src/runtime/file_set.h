/* Files by name, in any letter case, gathered from folders, ZIPs and memory. What is added later hides an
 * earlier file of the same name. A set has no lock of its own. */
#pragma once

#include "base/map.h"
#include "formats/fanpatch.h"
#include "runtime/game.h"

typedef struct AgeSetFile {
    AgeOrigin origin;
    char *path;      /* of the file or of its ZIP; NULL in memory */
    size_t fanpatch; /* for that origin: indices of the ZIP and of its entry */
    size_t fanpatch_entry;
    bool is_loaded;
    AgeBytes mapping;
    AgeBuffer copy; /* in place of a mapping, for the two origins that are no files */
} AgeSetFile;

/* All zeros is an empty set. */
typedef struct AgeFileSet {
    AGE_ARRAY(AgeSetFile) files;
    AGE_ARRAY(AgeFanpatch) fanpatches;
    AgeNameMap by_name;
} AgeFileSet;

bool age_file_set_add_folder(AgeFileSet *set, const char *folder, AgeOrigin origin, AgeError *error);
bool age_file_set_add_fanpatch(AgeFileSet *set, const char *path, AgeError *error);
void age_file_set_add_memory(AgeFileSet *set, const char *name, AgeBytes content);
void age_file_set_free(AgeFileSet *set);

/* NULL if there is no such file. Valid until more are added. */
AgeSetFile *age_file_set_find(const AgeFileSet *set, const char *name);

uint64_t age_file_set_size(const AgeFileSet *set, const AgeSetFile *file);

/* The first read maps or inflates the file; its content then stays until the set is freed. */
bool age_file_set_read(AgeFileSet *set, AgeSetFile *file, AgeBytes *content, AgeError *error);
