/* File names as the engine sees them: on Windows, where letter case does not count. */
#pragma once

#include "base/map.h"
#include "model/codepage.h"

/* A heap copy in composed UTF-8. A name that is not UTF-8 is taken as CP932, as Japanese Windows writes it
 * into a ZIP, and a kana that macOS has parted from its voicing mark is joined with it again. */
char *age_file_name_as_in_catalog(const char *name, const AgeCodePage *cp932);

/* A heap copy with ASCII letters in capitals, as catalogs have them. */
char *age_file_name_upper(const char *name);

/* A heap copy with the extension replaced. `extension` includes its dot. */
char *age_file_name_with_extension(const char *name, const char *extension);

/* Whether it is *.BIN, and none of the engine's own files of that extension. */
bool age_is_script_name(const char *name);

/* Whether it is named as a scene of the story is, such as SC0120.BIN. */
bool age_is_scene_name(const char *name);

/* Whether it is *.age or *.txt, as a script's source or listing is. */
bool age_is_source_name(const char *name);

/* Whether it is SYS?INI.BIN or *.AAI. */
bool age_is_catalog_name(const char *name);

/* A name map whose keys ignore letter case. */
bool age_file_names_get(const AgeNameMap *names, const char *name, uint32_t *index);
void age_file_names_set(AgeNameMap *names, const char *name, uint32_t index);

/* The path, as a heap string, that `name` has in a folder in whatever letter case, or would have if it were
 * created there. Of several, it is the last by byte, as in a file set. */
char *age_file_name_in_folder(const char *folder, const char *name);
