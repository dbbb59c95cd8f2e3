/* agevm-patch.json: what a patch says of itself, and what it asks of the player. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

#define AGE_PATCH_SETTINGS_FILE "agevm-patch.json"
#define AGE_TUNNEL_FILE "sjis_ext.bin"

/* Heap strings of UTF-8. */
typedef struct AgeLabelTranslation {
    char *label;
    char *translation;
} AgeLabelTranslation;

typedef struct AgePatchSettings {
    bool proportional_text;
    AGE_ARRAY(AgeLabelTranslation) interface; /* the player's own menus and dialogs */
    bool states_pitch;                        /* the file has "proportional_text" */

    /* These are only read. The strings are NULL if the file lacks them. */
    char *name;
    char *version;
    char *game;          /* its title */
    char *encoding;      /* of the patch's compiled scripts */
    AgeStringList needs; /* names of patches */
    AgeStringList after;
    bool is_imported; /* `text import` built its scripts */
} AgePatchSettings;

bool age_patch_settings_read(AgeBytes file, AgePatchSettings *settings, AgeError *error);
void age_patch_settings_write(const AgePatchSettings *settings, AgeBuffer *file);

/* Writes the file of a patch that `text import` has built. `earlier` is the file that is there, or empty. Its
 * other keys stay, such as the name that the translator has added; if nothing changes, so do its bytes. */
void age_patch_settings_write_imported(const AgePatchSettings *settings, AgeBytes earlier, AgeBuffer *file);

void age_patch_settings_free(AgePatchSettings *settings);

/* Gives a label a translation, in place of any that it has. An empty one does nothing. */
void age_patch_settings_translate(AgePatchSettings *settings, const char *label, const char *translation);
