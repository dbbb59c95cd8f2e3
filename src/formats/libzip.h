/* The functions of libzip that fanpatch.c calls. Loading that library, and the OpenSSL that it brings, takes
 * a third of the time in which the program starts, and few runs open a .fanpatch. So the program finds this
 * table in a module, on first use (libzip_loader.c). The library and static builds link it (libzip.c). */
#pragma once

#include <zip.h>

#include "base/error.h"

#define AGE_LIBZIP_FUNCTIONS(X)   \
    X(discard)                    \
    X(error_code_zip)             \
    X(error_fini)                 \
    X(error_init)                 \
    X(error_set)                  \
    X(error_strerror)             \
    X(error_to_data)              \
    X(fclose)                     \
    X(file_get_error)             \
    X(fopen_index)                \
    X(fread)                      \
    X(get_error)                  \
    X(get_num_entries)            \
    X(open_from_source)           \
    X(source_free)                \
    X(source_function_create)     \
    X(source_seek_compute_offset) \
    X(stat_index)

typedef struct AgeLibzip {
#define AGE_LIBZIP_FIELD(name) __typeof__(zip_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    AGE_LIBZIP_FUNCTIONS(AGE_LIBZIP_FIELD)
#undef AGE_LIBZIP_FIELD
} AgeLibzip;

extern const AgeLibzip age_libzip_module;

/* NULL if the module is not installed. */
const AgeLibzip *age_libzip(AgeError *error);
