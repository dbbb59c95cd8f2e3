/* Bringing saves over from the original. The source is only read. */
#pragma once

#include "base/array.h"
#include "model/game_info.h"
#include "tools/common/progress.h"

/* All zeros to start with. */
typedef struct AgeSaveImport {
    char *source;          /* the folder in which the saves were found */
    AgeStringList copied;  /* names */
    AgeStringList refused; /* for each file that is damaged or another game's, why */
} AgeSaveImport;

/* The one folder in or below `from` that holds saves of the game, as a heap string. */
char *age_save_search(const AgeGameInfo *info, const char *from, AgeError *error);

/* An import checks each of the game's saves in or below `from`, and copies the good ones to `to`. If that
 * would replace a different file it copies nothing, unless `replace` is set; the old file is then kept under
 * another name. It also copies nothing while a running game has `to`, or if the disk fills. Hundreds of slots
 * take seconds, so it goes a file at a step. */
typedef struct AgeSaveImporter AgeSaveImporter;

/* `info` and `import` must outlive it. */
AgeSaveImporter *age_save_importer_new(const AgeGameInfo *info, const char *from, const char *to,
                                       bool replace, AgeSaveImport *import, AgeError *error);

/* Returns whether there are more steps to take. */
bool age_save_importer_step(AgeSaveImporter *importer, size_t *done, size_t *total);

/* Frees the importer, and returns whether the saves were copied. Before the last step it is all or none. */
bool age_save_importer_end(AgeSaveImporter *importer, AgeError *error);

/* A whole import in one call. */
bool age_save_import(const AgeGameInfo *info, const char *from, const char *to, bool replace,
                     AgeShowProgress *progress, AgeSaveImport *import, AgeError *error);
void age_save_import_free(AgeSaveImport *import);
