/* Superinstructions: runs of micro-operations that the executor does with no dispatch in between.
 *
 * The jump from one micro-operation to the next costs more than most of them do. The retail compiler does not
 * optimise, so its code is made of a few phrases, in which each operation takes the result of the one before:
 *
 *   add          i, i, 1          COUNT = ADD, WITHIN_LEAVE_UNLESS
 *   lt           t, i, 100
 *   jcc          t, none, done
 *   lookup-array p, level, i      GET_TEST_BRANCH = LOOKUP_LOAD, WITHIN_LEAVE_UNLESS
 *   eq           t, p, 0
 *   jcc          t, none, next
 *
 * The executor has code for each phrase and for each pair of phrases, so those six instructions take one
 * dispatch. The list follows the most frequent sequences in the retail system scripts. Keep it short: the
 * executor's size, and the time to compile it, grow with its square. */
#pragma once

#include "vm/fast/micro_ops.h"

/* clang-format off */
/* X(context, name, (length, kinds of micro-operation)). A phrase comes before any that it begins with. */
#define AGE_PHRASES(X, context)                                            \
    X(context, COUNT,           (2, ADD, WITHIN_LEAVE_UNLESS))             \
    X(context, COUNT_TO,        (2, ADD, LT_LEAVE_UNLESS))                 \
    X(context, GET_TEST_BRANCH, (2, LOOKUP_LOAD, WITHIN_LEAVE_UNLESS))     \
    X(context, GET_TEST,        (2, LOOKUP_LOAD, WITHIN))                  \
    X(context, GET_ADD,         (2, LOOKUP_LOAD, ADD))                     \
    X(context, GET_2D_ADD,      (3, INDEX_2D, LOOKUP_LOAD, ADD))           \
    X(context, GET_2D,          (2, INDEX_2D, LOOKUP_LOAD))                \
    X(context, PUT_2D,          (2, INDEX_2D, LOOKUP_STORE))               \
    X(context, GET,             (1, LOOKUP_LOAD))                          \
    X(context, PUT,             (1, LOOKUP_STORE))                         \
    X(context, TEST_BRANCH,     (1, WITHIN_LEAVE_UNLESS))                  \
    X(context, TEST,            (1, WITHIN))                               \
    X(context, AND_BRANCH,      (1, AND_LEAVE_UNLESS))                     \
    X(context, MOV,             (1, MOV))                                  \
    X(context, ADD,             (1, ADD))                                  \
    X(context, SUB,             (1, SUB))                                  \
    X(context, MUL,             (1, MUL))                                  \
    X(context, MOD_BY,          (1, MOD_BY))

/* X(first name, first parts, second name, second parts) for every pair. A macro cannot expand inside itself,
 * so AGE_LATER() holds the inner list back until the outer one is done, and AGE_RESCAN() then expands it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are macros. */
#define AGE_PHRASE_PAIRS(X)                 AGE_RESCAN(AGE_PHRASES(AGE_PAIRS_FROM, X))
#define AGE_PAIRS_FROM(X, name, parts)      AGE_PHRASE_LIST AGE_LATER() () (AGE_ONE_PAIR, (X, name, parts))
#define AGE_ONE_PAIR(context, name, parts)  AGE_APPLY(AGE_ITEMS context, name, parts)
#define AGE_APPLY(...)                      AGE_APPLY_FIRST(__VA_ARGS__)
#define AGE_APPLY_FIRST(X, ...)             X(__VA_ARGS__)
#define AGE_ITEMS(...)                      __VA_ARGS__
#define AGE_RESCAN(...)                     __VA_ARGS__
#define AGE_PHRASE_LIST()                   AGE_PHRASES
#define AGE_LATER()
/* NOLINTEND(bugprone-macro-parentheses) */

#define AGE_PHRASE_CONSTANT(_, name, parts) AGE_PHRASE_##name,
typedef enum AgePhrase {
    AGE_PHRASES(AGE_PHRASE_CONSTANT, )
    AGE_NO_PHRASE
} AgePhrase;
/* clang-format on */

/* The phrase that starts at `op`, and the one that follows it. Either may be AGE_NO_PHRASE. */
void age_find_phrases(const AgeMicroOp *op, AgePhrase phrases[static 2]);
