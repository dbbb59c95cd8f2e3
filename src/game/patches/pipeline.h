/* How patches make a script. It is built when it is first loaded, so a whole game's translation costs the
 * start no more than the few scripts that the start runs.
 *
 *     the game's own script, or the last patch's .BIN or .age
 *         -> letters: its strings, from that patch's code page into the game's
 *         -> tables:  the cells that the sheets of all patches change
 *         -> hooks:   the code that all patches run before, after or instead of its own
 *         -> text:    the entries that the PO files of all patches translate
 *
 * Each stage takes a whole script file and leaves another. A source that cannot be used is reported and left
 * out, so that one typo does not stop a game. For game/ alone. */
#pragma once

#include "formats/translation_file.h"
#include "game/patches/patch.h"

typedef struct AgeScriptJob {
    AgeGame *game;
    int32_t id;
    const char *name;
    AgeBuffer file;         /* the script so far */
    uint32_t layer;         /* of the file that it began as */
    AgeStringList includes; /* the paths that an .age source has included from disk */

    AgePatchFindings findings;
    bool *changes_game; /* optional; by layer, set for each patch whose sheet or PO file has an effect */
} AgeScriptJob;

typedef struct AgeScriptStage {
    /* The files that the stage would read for a script, lowest layer first. With none, it is not run. */
    AgeSetFiles (*inputs)(AgeGame *game, const char *name);

    /* `script` is the job's file, decoded and checked. If nothing changes, `result` stays empty. */
    bool (*run)(AgeScriptJob *job, const AgeScript *script, const AgeSetFiles *inputs, AgeBuffer *result,
                AgeError *error);
} AgeScriptStage;

extern const AgeScriptStage age_letters_stage;
extern const AgeScriptStage age_tables_stage;
extern const AgeScriptStage age_hooks_stage;
extern const AgeScriptStage age_text_stage;

/* Whether the script is more than one file as it lies on disk. */
bool age_script_needs_build(AgeGame *game, int32_t id);

/* Fills the job's file. Set `game` and `id` first, and free the job after a failure too. */
bool age_script_build(AgeScriptJob *job, AgeError *error);

/* Frees the job, and keeps its errors for age_game_next_patch_error(). */
void age_script_job_finish(AgeScriptJob *job);
void age_script_job_free(AgeScriptJob *job);

/* The script as it is with no patch, in the game's code page. NULL if the game has none that can be read. */
AgeScript *age_job_original(const AgeScriptJob *job);

/* Changes whenever one of the files does that patches make a script from. */
uint64_t age_script_inputs_digest(AgeGame *game, int32_t id);

/* Notes that the file of one patch and that of a later one change `place` differently. */
void age_job_conflict(AgeScriptJob *job, const char *place, uint32_t earlier_layer, uint32_t later_layer);
void age_job_note_change(AgeScriptJob *job, uint32_t layer);

/* The files of that name in all patches, lowest layer first. Free only the array. */
AgeSetFiles age_game_patch_files(AgeGame *game, const char *name);

/* The game's own folder stands for any layer that is no patch. */
AgePatch *age_game_layer(AgeGame *game, uint32_t layer);

static inline bool age_is_patch_file(const AgeSetFile *file)
{
    return file->layer != AGE_GAME_LAYER && file->layer != AGE_MEMORY_LAYER;
}

/* Whether `text import` built it. The first release did not say so, but its patches have no name. */
static inline bool age_patch_is_built_translation(const AgePatch *patch)
{
    return patch->settings.is_imported || (patch->settings.states_pitch && !patch->settings.name);
}

/* Appends an .age file, and gives each of its letters a code. */
bool age_read_age_source(const AgeGame *game, const AgeSetFile *file, AgeBuffer *source, AgeError *error);

/* For a source in the job's layer, whose includes the job notes. */
AgeAssemblerOptions age_job_assembler_options(AgeScriptJob *job);

/* Set-up: gives cells to the globals in all patches' hooks, so that a save can be loaded before any runs. */
void age_game_declare_own_globals(AgeGame *game);

bool age_read_po_file(const AgeSetFile *file, AgeTextEntries *entries, AgeError *error);

/* Set-up: gives the game's code page the letters of all layers. */
bool age_game_merge_letters(AgeGame *game, AgeError *error);

/* Gives a code, once, to each letter in any patch's sources. */
void age_game_reserve_letters(AgeGame *game);

/* Appends a script whose strings are in the code page `from`, with them in the game's. */
bool age_script_transcode(AgeGame *game, const AgeScript *script, const AgeCodePage *from, AgeBuffer *result,
                          AgeError *error);

/* Reads each sheet that has changed, and reports all that cannot be read. */
void age_game_review_sheets(AgeGame *game, AgePatchFindings *findings);
void age_game_free_sheets(AgeGame *game);

/* Takes in the files that were added to folder patches or removed, and builds changed scripts anew. */
void age_game_refresh_patches(AgeGame *game);
