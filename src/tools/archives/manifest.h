/* game.json, the manifest that says how a folder of sources becomes a game. docs/file-formats.md describes
 * it. */
#pragma once

#include "formats/catalog.h"
#include "game/game.h"
#include "tools/common/progress.h"
#include <jansson.h>

#define AGE_MANIFEST_FILE "game.json"

enum {
    AGE_MANIFEST_FORMAT = 1
};

/* No record names these, but the scripts of a translation mean nothing without them. */
extern const char *const age_side_files[2];

typedef struct AgeRecordSource {
    char *path; /* NULL for a placeholder */
    int32_t hotspot_x;
    int32_t hotspot_y;
} AgeRecordSource;

/* A catalog whose records have no place in their archives yet, and the file that each is made from. */
typedef struct AgeVolume {
    AgeCatalog catalog;
    AGE_ARRAY(AgeRecordSource) sources;
} AgeVolume;

typedef struct AgeManifest {
    AGE_ARRAY(AgeVolume) volumes;
    bool leaves_banks_open;    /* it gives no sizes, so the banks are to fit the scripts */
    AgeShowProgress *progress; /* optional; shows the search for the sources */
} AgeManifest;

/* Plans a game, with the append packs that its manifest lists.
 * A folder with no manifest gets the defaults. */
bool age_manifest_read(const char *folder, const AgeCodePage *cp932, AgeShowProgress *progress,
                       AgeManifest *manifest, AgeError *error);

/* Plans the folder as one append pack for the game of `base`. */
bool age_manifest_read_append(const char *folder, const AgeCatalog *base, uint32_t selector,
                              AgeShowProgress *progress, AgeManifest *manifest, AgeError *error);

void age_manifest_free(AgeManifest *manifest);

/* The name that a source's record has unless the manifest gives another, as a heap string. */
char *age_default_record_name(const char *path);

/* The path of the file that holds a record. */
typedef const char *AgeRecordPath(void *context, int32_t id);

/* Appends the manifest of a game and its appends, for files that lie beside it. */
void age_manifest_write(AgeGame *game, AgeRecordPath *path_of, void *context, AgeBuffer *file);

/* Reads "archives" and "records", which games and append packs both have. Either may be NULL, for its
 * default. The volume's kind and selector must be set. */
bool age_volume_read_records(AgeVolume *volume, const char *folder, json_t *archives, json_t *records,
                             AgeShowProgress *progress, AgeError *error);
