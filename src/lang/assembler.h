/* Source text to script file. docs/age-language.md describes both syntaxes. */
#pragma once

#include "base/map.h"
#include "lang/symbols.h"
#include "model/codepage.h"
#include "model/opcodes.h"

typedef struct AgeAssemblerOptions {
    const AgeCodePage *codepage; /* the only field that is required */

    /* For a source that names no revision. Zeros give SYS4 and AGE_DEFAULT_REVISION. */
    AgeScriptFamily family;
    int revision;

    /* Resolves @NAME. It is asked for NAME, and then for NAME.BIN. */
    bool (*find_resource)(void *context, const char *name, int32_t *id);
    void *context;

    /* Optional: appends an included file to `text`, in place of reading it from the disk. */
    bool (*read_include)(void *context, const char *path, AgeBuffer *text, AgeError *error);
    void *include_context;

    bool forbid_includes;     /* for a source that must not reach the file system */
    AgeSourceMap *source_map; /* an empty map to fill; the caller frees it, after a failure too */
} AgeAssemblerOptions;

/* Appends the script to `file`. The source is a community listing if it has that header, else .age. `path`
 * names it in errors, which read "path:line:column: ...", and is what includes are relative to. */
bool age_assemble(const char *path, AgeBytes source, const AgeAssemblerOptions *options, AgeBuffer *file,
                  AgeError *error);

bool age_assemble_file(const char *path, const AgeAssemblerOptions *options, AgeBuffer *file,
                       AgeError *error);

/* A table's name, as the .table directive spells it. */
const char *age_table_name(AgeScriptTableKind kind);
