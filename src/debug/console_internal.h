/* What the files of the console's commands share. */
#pragma once

#include "debug/console.h"
#include "debug/stack.h"

/* One use of a command. */
typedef struct AgeOrder {
    AgeConsole *console;
    AgeDebugger *debugger;
    char *argument; /* trimmed, and the handler's to cut up */
    AgeMotion motion;
    AgeCall call; /* the chosen one */
    AgeDebugScope scope;
    AgeBuffer *reply; /* whole lines */
    AgeError *error;
} AgeOrder;

typedef bool AgeOrderHandler(const AgeOrder *order);

/* console_run.c */
AgeOrderHandler age_order_move, age_order_goto, age_order_branch, age_order_break, age_order_watch,
    age_order_delete, age_order_breakpoints;

/* console_show.c */
AgeOrderHandler age_order_where, age_order_backtrace, age_order_frame, age_order_print, age_order_set,
    age_order_who, age_order_locals, age_order_globals, age_order_objects, age_order_disassemble,
    age_order_list;

/* Appends a line with the step and the next instruction,
 * or with the wait or halt that stands in its place. */
void age_put_position(const AgeDebugger *debugger, AgeBuffer *text);

/* Reads the argument as a number. If there is none, `number` stays as it is. */
bool age_order_number(const AgeOrder *order, int64_t low, int64_t high, int64_t *number);
