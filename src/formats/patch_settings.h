/* agevm-patch.json: what a patch asks of the player. */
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
} AgePatchSettings;

bool age_patch_settings_read(AgeBytes file, AgePatchSettings *settings, AgeError *error);
void age_patch_settings_write(const AgePatchSettings *settings, AgeBuffer *file);
void age_patch_settings_free(AgePatchSettings *settings);
