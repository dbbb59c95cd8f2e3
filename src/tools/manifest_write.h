/* The manifest that packs an extracted game again. */
#pragma once

#include <jansson.h>

#include "runtime/game.h"

/* The path of the file that holds a record. */
typedef const char *AgeRecordPath(void *context, int32_t id);

/* Appends the manifest of a game and its appends, for files that lie beside it. */
void age_manifest_write(AgeGame *game, AgeRecordPath *path_of, void *context, AgeBuffer *file);

/* Parts of it, as new values. */
json_t *age_banks_to_json(const uint32_t sizes[AGE_BANK_KINDS]);
json_t *age_settings_to_json(const AgeGame *game);
json_t *age_strings_to_json(const AgeStringList *strings);
