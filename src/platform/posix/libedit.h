/* The functions of libedit that line_editor.c calls. Only the debugger's prompt needs them, so they are in a
 * module, and no other command waits for that library to load. */
#pragma once

#include <histedit.h>

#define AGE_LIBEDIT_FUNCTIONS(X) \
    X(el_end)                    \
    X(el_get)                    \
    X(el_gets)                   \
    X(el_init)                   \
    X(el_set)                    \
    X(el_source)                 \
    X(el_wset)                   \
    X(history)                   \
    X(history_end)               \
    X(history_init)

typedef struct AgeLibedit {
#define AGE_LIBEDIT_FIELD(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    AGE_LIBEDIT_FUNCTIONS(AGE_LIBEDIT_FIELD)
#undef AGE_LIBEDIT_FIELD
} AgeLibedit;

extern const AgeLibedit age_libedit_module;
