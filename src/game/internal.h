/* The inside of an AgeGame, for the files of this folder alone. */
#pragma once

#include <stdatomic.h>

#include "formats/catalog.h"
#include "formats/own_globals_file.h"
#include "game/file_set.h"
#include "game/patches/patch.h"
#include "platform/threads.h"

typedef struct AgeLoadedScript {
    AgeScript *script;
    AgeSourceMap *source_map;

    /* For noticing that a patch's file has changed. */
    int32_t id;
    uint64_t inputs_digest;
    AgeStringList includes;
} AgeLoadedScript;

typedef struct AgeKnownSheet AgeKnownSheet;

void age_loaded_script_free(AgeLoadedScript *loaded);

typedef struct AgeMeasuredPicture {
    AgeRange content;
    AgePictureInfo info;
} AgeMeasuredPicture;

/* Filled at its first use. */
typedef struct AgeRecordIndex {
    atomic_bool is_filled;
    AgeNameMap ids_by_name;
} AgeRecordIndex;

struct AgeGame {
    char *folder;          /* NULL for a bare game */
    AgeCodePage *cp932;    /* for the catalogs */
    AgeCodePage *codepage; /* for the scripts; the same object unless they are in another encoding */
    AgeCatalog *catalogs[AGE_SELECTORS]; /* the base catalog is always there, and its info is the game's */
    AgeStringList warnings;

    AgePatch own_layer;              /* the settings and letters in the game's own folder */
    AGE_ARRAY(AgePatch) patches;     /* in the order in which they apply */
    AgePatchSettings patch_settings; /* of all layers, merged */
    AgePatchFindings patch_findings; /* from opening */
    size_t added_record_count;       /* at the end of the base catalog */
    bool ignores_po_files;
    bool has_own_globals_area;
    atomic_bool has_built_tables;

    /* A start looks up only a few scripts, and need not wait until all pictures and voices are indexed. */
    AgeRecordIndex script_index;
    AgeRecordIndex other_index;
    AgeMutex *index_lock; /* for filling them; its holder takes no other lock */

    /* Whoever holds one of these may take `lock`, but not the other way round. */
    AgeMutex *letters_lock;
    bool has_reserved_letters;
    AgeMutex *sheets_lock;
    AgeKnownSheet *sheets;

    AgeMutex *lock; /* guards the rest, which fills as the game is used */
    AgeFileSet files;
    AGE_ARRAY(AgeLoadedScript) scripts;
    AgeIntMap scripts_by_id;
    size_t script_bytes;              /* the memory that those take */
    AgeStringList loose_script_paths; /* in the order of their ids */
    AGE_ARRAY(AgeMeasuredPicture) pictures;
    AgeIntMap pictures_by_id;
    AGE_ARRAY(AgeBuffer) built_files; /* that ranges point into */
    AgeOwnGlobals own_globals;
    AgeStringList patch_errors;
    size_t told_patch_errors;
    size_t next_script_to_look_at;
    size_t edit_count;
};

/* Sets the game's folder from `path`, and reads the catalogs there. */
bool age_game_mount(AgeGame *game, const char *path, AgeError *error);

/* Takes the patches of the game's folder and of the options, with their settings. */
bool age_game_apply_patches(AgeGame *game, const AgeGameOptions *options, AgeError *error);

void age_game_free_patches(AgeGame *game);

/* Set-up: makes `message`, which it takes, both a warning and a finding. */
void age_game_warn_of_patch(AgeGame *game, AgePatchFindingKind kind, char *message);

/* Copies the file that stands in for a record, if there is one. */
bool age_game_override(AgeGame *game, const char *name, AgeSetFile *file);

/* Copies a file such as TITLE@2x.png, unless a later patch has replaced the picture itself. */
bool age_game_large_picture_file(AgeGame *game, const char *name, AgeSetFile *found);

/* A resource's file as it lies in the highest layer, which may be a source. */
bool age_game_stored_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error);

bool age_game_has_archive(const AgeGame *game, const char *name);

/* A bare game runs under the family and revision of a script. */
void age_game_take_rules_of(AgeGame *game, const AgeScript *script);

/* Set-up: gives a name a record in the catalog of `selector`, unless it has one, and returns its id. */
int32_t age_game_add_record(AgeGame *game, uint32_t selector, const char *name);

/* Adds a resource to the catalog of `selector`, which is made if need be, and returns its id. */
int32_t age_game_add_to(AgeGame *game, uint32_t selector, const char *name, AgeBytes content);

/* All zeros if that id has not been loaded yet. */
AgeLoadedScript age_game_loaded_script(AgeGame *game, int32_t id);

/* Takes `loaded` over. */
void age_game_keep_script(AgeGame *game, int32_t id, AgeLoadedScript loaded);

/* Has the script of that id decoded anew when it is next asked for. */
void age_game_forget_script(AgeGame *game, int32_t id);

/* Looks at some of the loaded scripts, and builds those anew whose files in a patch have changed. If that
 * fails, the old one stays. */
void age_game_reload_changed_scripts(AgeGame *game);
void age_game_free_scripts(AgeGame *game);

/* NULL unless `id` is a script loaded by path. */
const char *age_game_loose_script_name(AgeGame *game, int32_t id);
