/* The expressions of conditions, `print` and `set`: C's operators, over the cells of a running machine. */
#pragma once

#include "debug/value.h"
#include "engine/engine.h"

enum {
    AGE_MAX_EXPRESSION_NESTING = 64
};

/* What names mean. */
typedef struct AgeDebugScope {
    AgeEngine *engine;
    int frame;                 /* whose locals are meant, or -1 */
    const AgeSymbols *symbols; /* that frame's script's; either may be NULL */
    const AgeSymbols *globals;
} AgeDebugScope;

typedef struct AgeResult {
    AgeCells cells;      /* if the expression is the name of any; otherwise their count is 0 */
    AgeDebugValue value; /* unless it is an array, or a reference that leads nowhere */
    bool has_value;
} AgeResult;

/* Free the result only after success. */
bool age_evaluate(const AgeDebugScope *scope, const char *expression, AgeResult *result, AgeError *error);
void age_result_free(AgeResult *result);

/* Appends the result as `print` shows it. */
void age_put_result(const AgeDebugScope *scope, const AgeResult *result, AgeBuffer *text);

/* Evaluates a number, which holds unless it is 0. */
bool age_evaluate_condition(const AgeDebugScope *scope, const char *expression, bool *holds, AgeError *error);

/* Tests what does not depend on values: the syntax, the names and the types. It needs no frame. */
bool age_check_condition(const AgeDebugScope *scope, const char *expression, AgeError *error);
