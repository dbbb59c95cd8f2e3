/* Converting files, one or a folder at a time: pictures to and from PNG, and scripts to and from source.
 * Files that fail are listed in the batch. */
#pragma once

#include "formats/file_kind.h"
#include "game/game.h"
#include "tools/common/batch.h"
#include "tools/output/guard.h"

/* Appends an AGF, BMP, PNG or cursor as `target`: AGE_FILE_AGF, AGE_FILE_BMP or AGE_FILE_PNG. */
bool age_convert_picture(AgeBytes file, AgeFileKind target, AgeBuffer *converted, AgeError *error);

/* `input` is a file or a folder. A PNG becomes an AGF and anything else a PNG, unless `output` is a file
 * whose extension asks for another of the three. Files that fail are listed in `batch`. */
bool age_convert(AgeOutputGuard *guard, const char *input, const char *output, AgeBatch *batch,
                 AgeError *error);

bool age_assemble_files(AgeOutputGuard *guard, AgeGame *game, const char *input, const char *output,
                        AgeBatch *batch, AgeError *error);

typedef struct AgeSourceStyle {
    bool community_listing;
    bool structured;          /* not for a community listing */
    const char *symbols_path; /* optional; not for a community listing */
} AgeSourceStyle;

/* Appends the source of a script file's content, which `name` stands for in errors. It has no symbols. It may
 * take the memory of `file`. */
bool age_convert_script(AgeGame *game, AgeSourceStyle style, const char *name, AgeBuffer *file,
                        AgeBuffer *text, AgeError *error);

/* `input` is a folder, or a script as age_game_resolve_script() takes it. */
bool age_disassemble_files(AgeOutputGuard *guard, AgeGame *game, AgeSourceStyle style, const char *input,
                           const char *output, AgeBatch *batch, AgeError *error);

/* Appends the source of one such script to `text`. */
bool age_disassemble_script(AgeGame *game, AgeSourceStyle style, const char *input, AgeBuffer *text,
                            AgeError *error);
