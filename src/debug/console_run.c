/* The commands that move the run, and those that say where it stops. */
#include <inttypes.h>
#include <strings.h>

#include "base/parse.h"
#include "debug/console_internal.h"

static void put_stop(const AgeOrder *order, const AgeStop *stop)
{
    AgeBuffer *reply = order->reply;
    if (stop->reason == AGE_STOP_BREAKPOINT)
        age_buffer_printf(reply, "breakpoint %" PRId32 "\n", stop->breakpoint);
    else if (stop->reason == AGE_STOP_WATCHPOINT)
        age_buffer_printf(reply, "watchpoint %" PRId32 ": %s\n", stop->breakpoint, stop->detail.message);
    else if (stop->reason == AGE_STOP_FAILED)
        age_buffer_printf(reply, "%s\n", stop->detail.message);
    else if (stop->reason == AGE_STOP_INTERRUPTED)
        age_buffer_put_text(reply, "interrupted\n");
    else if (stop->reason == AGE_STOP_BEGINNING)
        age_buffer_put_text(reply, "this is as far back as the run goes\n");

    order->console->level = 0;
    order->console->has_ended = stop->reason == AGE_STOP_CLOSED;
    if (stop->reason == AGE_STOP_CLOSED)
        age_buffer_put_text(reply, "the window was closed\n");
    else
        age_put_position(order->debugger, reply);
}

bool age_order_move(const AgeOrder *order)
{
    const AgeDebugClient *client = &order->debugger->client;
    int64_t count = 1;
    if (!age_order_number(order, 1, INT32_MAX, &count))
        return false;
    AgeStop stop = age_debugger_move(order->debugger, order->motion);
    while (--count > 0 && stop.reason == AGE_STOP_ARRIVED) {
        bool is_interrupted = client->interrupts && client->interrupts(client->output.context);
        stop = is_interrupted ? (AgeStop){AGE_STOP_INTERRUPTED}
                              : age_debugger_move(order->debugger, order->motion);
    }
    put_stop(order, &stop);
    return true;
}

bool age_order_goto(const AgeOrder *order)
{
    AgeStop stop = {AGE_STOP_ARRIVED};
    int64_t step = 0;
    if (strcasecmp(order->argument, "present") == 0)
        age_timeline_seek(order->debugger->timeline, AGE_PRESENT);
    else if (age_order_number(order, 0, INT64_MAX, &step))
        stop = age_debugger_go_to(order->debugger, (uint64_t)step);
    else
        return false;
    put_stop(order, &stop);
    return true;
}

bool age_order_branch(const AgeOrder *order)
{
    age_timeline_branch(order->debugger->timeline);
    age_put_position(order->debugger, order->reply);
    return true;
}

static void put_watched(const AgeOrder *order, AgeCells cells)
{
    const AgeVm *vm = &order->debugger->engine->vm;
    age_put_cell_name(vm, cells.first, order->scope.globals, order->reply);
    if (cells.count == 1)
        return;
    age_buffer_put_text(order->reply, " to ");
    age_put_cell_name(vm, age_ref_plus(cells.first, (int32_t)cells.count - 1), order->scope.globals,
                      order->reply);
}

static void put_breakpoint(const AgeOrder *order, const AgeBreakpoint *breakpoint)
{
    AgeBuffer *reply = order->reply;
    bool watches = breakpoint->watched.count > 0;
    age_buffer_printf(reply, watches ? "watchpoint %" PRId32 " on " : "breakpoint %" PRId32 " at ",
                      breakpoint->id);
    if (watches)
        put_watched(order, breakpoint->watched);
    else if (breakpoint->opcode)
        age_buffer_printf(reply, "every %s", breakpoint->opcode->name);
    else
        age_put_place(breakpoint->places.items[0], reply);
    if (breakpoint->places.count > 1)
        age_buffer_printf(reply, " and %zu more", breakpoint->places.count - 1);
    if (breakpoint->condition)
        age_buffer_printf(reply, " if %s", breakpoint->condition);
    age_buffer_put_u8(reply, '\n');
}

/* Ends the argument before the word `if`, and gives what follows that, or NULL. */
static const char *cut_condition(char *argument)
{
    for (char *word = argument; (word = strcasestr(word, "if")); word++) {
        if ((word > argument && !strchr(" \t", word[-1])) || !word[2] || !strchr(" \t(", word[2]))
            continue;
        const char *condition = word + 2 + strspn(word + 2, " \t");
        while (word > argument && strchr(" \t", word[-1]))
            word--;
        *word = '\0';
        return condition;
    }
    return NULL;
}

static bool add_breakpoint(const AgeOrder *order, AgeBreakpoint breakpoint, const char *condition)
{
    AgeBreakpoints *breakpoints = &order->debugger->breakpoints;
    breakpoint.id = order->console->last_breakpoint_id + 1;
    if (!age_breakpoints_add(breakpoints, breakpoint, condition, &order->scope, order->error))
        return false;
    order->console->last_breakpoint_id++;
    put_breakpoint(order, age_array_last(breakpoints));
    return true;
}

bool age_order_break(const AgeOrder *order)
{
    const char *condition = cut_condition(order->argument);
    AgeBreakpoint breakpoint = {0};
    AgePlace here = order->call.place;
    if (!*order->argument && here.script)
        age_array_push(&breakpoint.places, here);
    else if (!age_breakpoint_locate(&breakpoint, order->debugger->sources, here, order->argument,
                                    order->error))
        return false;
    return add_breakpoint(order, breakpoint, condition);
}

bool age_order_watch(const AgeOrder *order)
{
    const char *condition = cut_condition(order->argument);
    AgeBreakpoint watchpoint = {0};
    return age_breakpoint_watch(&watchpoint, &order->scope, order->argument, order->error) &&
           add_breakpoint(order, watchpoint, condition);
}

bool age_order_breakpoints(const AgeOrder *order)
{
    AGE_EACH (breakpoint, &order->debugger->breakpoints)
        put_breakpoint(order, breakpoint);
    if (order->debugger->breakpoints.count == 0)
        age_buffer_put_text(order->reply, "there are none\n");
    return true;
}

bool age_order_delete(const AgeOrder *order)
{
    AgeBreakpoints *breakpoints = &order->debugger->breakpoints;
    int64_t id = 0;
    if (!age_order_number(order, 1, INT32_MAX, &id))
        return false;
    size_t count = breakpoints->count;
    for (size_t i = count; i-- > 0;) {
        if (id == 0 || breakpoints->items[i].id == id)
            age_breakpoints_remove(breakpoints, i);
    }
    return id == 0 || breakpoints->count < count ||
           age_fail(order->error, "there is no breakpoint %" PRId64, id);
}
