/* The commands that look at the machine, or change a cell. */
#include <fnmatch.h>
#include <inttypes.h>

#include "base/file.h"
#include "debug/console_internal.h"
#include "debug/variables.h"

enum {
    LINES_BEFORE = 4, /* of code, around the place that is asked for */
    LINES_AFTER = 8,
    MAX_ELEMENTS_PRINTED = 10000,
};

void age_put_position(const AgeDebugger *debugger, AgeBuffer *text)
{
    const AgeVm *vm = &debugger->engine->vm;
    age_buffer_printf(text, "[%" PRIu64, vm->steps);
    if (age_timeline_is_in_past(debugger->timeline))
        age_buffer_printf(text, " of %" PRIu64, age_timeline_last_step(debugger->timeline));
    age_buffer_put_text(text, "] ");

    AgePlace place = age_call_at(debugger, 0).place;
    if (vm->halt != AGE_HALT_NONE || !place.script) {
        age_put_halt(vm, text);
    } else {
        age_buffer_put_text(text, age_timeline_is_at_step(debugger->timeline) ? "" : "waiting in ");
        age_put_place(place, text);
        age_buffer_put_text(text, ": ");
        age_put_instruction_at(debugger->sources, place, text);
    }
    age_buffer_put_u8(text, '\n');
}

static bool need_script(const AgeOrder *order)
{
    return order->call.place.script ||
           age_fail(order->error, "no script is running; `back` returns to the last");
}

bool age_order_where(const AgeOrder *order)
{
    age_put_position(order->debugger, order->reply);
    return true;
}

bool age_order_backtrace(const AgeOrder *order)
{
    age_put_call_stack(order->debugger, order->reply);
    return need_script(order);
}

bool age_order_frame(const AgeOrder *order)
{
    int64_t level = 0;
    if (!need_script(order) ||
        !age_order_number(order, 0, (int64_t)age_call_depth(&order->debugger->engine->vm) - 1, &level))
        return false;
    order->console->level = (size_t)level;
    age_put_call(age_call_at(order->debugger, (size_t)level), (size_t)level, order->reply);
    return true;
}

/* Frees the list. A name is taken as it is before it is taken as a pattern, for the sake of g[1]. */
static void put_variables(const AgeOrder *order, AgeVariables *variables, const char *pattern)
{
    AGE_EACH (variable, variables) {
        if (!*pattern || strcmp(pattern, variable->name) == 0 || fnmatch(pattern, variable->name, 0) == 0)
            age_buffer_printf(order->reply, "%s = %s\n", variable->name, variable->value);
    }
    if (order->reply->size == 0)
        age_buffer_put_text(order->reply, "there are none\n");
    age_variables_free(variables);
}

static bool print_expression(const AgeOrder *order, const char *expression)
{
    AgeResult result;
    if (!age_evaluate(&order->scope, expression, &result, order->error))
        return false;
    bool fits = result.cells.count <= MAX_ELEMENTS_PRINTED;
    if (!result.cells.is_array) {
        age_buffer_printf(order->reply, "%s = ", expression);
        age_put_result(&order->scope, &result, order->reply);
        age_buffer_put_u8(order->reply, '\n');
    } else if (fits) {
        AgeVariables elements = {0};
        age_list_elements(&order->scope, result.cells, &elements);
        put_variables(order, &elements, "");
    }
    age_result_free(&result);
    return fits || age_fail(order->error, "that is more than %d cells; give a range, such as [0:100]",
                            MAX_ELEMENTS_PRINTED);
}

bool age_order_print(const AgeOrder *order)
{
    return print_expression(order, order->argument);
}

bool age_order_set(const AgeOrder *order)
{
    char *end = strchr(order->argument, '=');
    if (!end)
        return age_fail(order->error, "usage: set CELL = EXPR");
    const char *value = end + 1;
    while (end > order->argument && end[-1] == ' ')
        end--;
    *end = '\0';
    return age_debugger_assign(order->debugger, &order->scope, order->argument, value, order->error) &&
           print_expression(order, order->argument);
}

bool age_order_who(const AgeOrder *order)
{
    AgeBreakpoint watchpoint = {0};
    if (!age_breakpoint_watch(&watchpoint, &order->scope, order->argument, order->error))
        return false;
    age_debugger_explain_cells(order->debugger, watchpoint.watched, order->reply);
    return true;
}

bool age_order_locals(const AgeOrder *order)
{
    AgeVariables variables = {0};
    if (!need_script(order))
        return false;
    age_list_locals(&order->scope, &variables);
    put_variables(order, &variables, order->argument);
    return true;
}

bool age_order_globals(const AgeOrder *order)
{
    AgeVariables variables = {0};
    age_list_globals(&order->scope, &variables);
    put_variables(order, &variables, order->argument);
    return true;
}

bool age_order_objects(const AgeOrder *order)
{
    AgeVariables variables = {0};
    int64_t handle = 0;
    if (!age_order_number(order, INT32_MIN, UINT32_MAX, &handle))
        return false;
    if (*order->argument)
        age_list_object_fields(order->debugger->engine, (int32_t)handle, &variables);
    else
        age_list_objects(order->debugger->engine, &variables);
    if (*order->argument && variables.count == 0)
        return age_fail(order->error, "no object has the handle %s", order->argument);
    put_variables(order, &variables, "");
    return true;
}

static bool find_place(const AgeOrder *order, AgePlace *place)
{
    *place = order->call.place;
    if (!*order->argument)
        return need_script(order);
    AgePlaces places = {0};
    if (!age_find_location(order->debugger->sources, *place, order->argument, &places, order->error))
        return false;
    *place = places.items[0];
    age_array_free(&places);
    return true;
}

bool age_order_disassemble(const AgeOrder *order)
{
    AgePlace middle;
    if (!find_place(order, &middle))
        return false;
    const AgeDebugScript *script = middle.script;
    size_t index = age_place_index(middle);
    size_t end = AGE_MIN(index + LINES_AFTER + 1, script->offsets.count);
    for (index -= AGE_MIN(index, (size_t)LINES_BEFORE); index < end; index++) {
        AgePlace place = {script, script->offsets.items[index]};
        const AgeSymbol *label = age_place_label(place);
        if (label && label->index == place.offset)
            age_buffer_printf(order->reply, "%s:\n", label->name);
        bool is_here = script == order->call.place.script && place.offset == order->call.place.offset;
        age_buffer_printf(order->reply, "%s 0x%04" PRIx32 "  ", is_here ? "=>" : "  ", place.offset);
        age_put_instruction_at(order->debugger->sources, place, order->reply);
        age_buffer_put_u8(order->reply, '\n');
    }
    return true;
}

/* Tabs become spaces, as they would otherwise be shown escaped. */
static void put_source_lines(AgeBuffer *file, uint32_t middle, AgeBuffer *text)
{
    age_buffer_text(file);
    char *rest = (char *)age_bytes_without_bom(age_buffer_bytes(file)).data;
    for (uint32_t number = 1; rest && *rest && number <= middle + LINES_AFTER; number++) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        if (number + LINES_BEFORE >= middle)
            age_buffer_printf(text, "%s %4" PRIu32 "  %s\n", number == middle ? "=>" : "  ", number, line);
    }
}

bool age_order_list(const AgeOrder *order)
{
    AgePlace place;
    if (!find_place(order, &place))
        return false;
    const AgeSourceLine *line = age_place_line(place);
    if (!line)
        return age_fail(order->error, "%s has no source; see --sources, or use `disassemble`",
                        place.script->script->name);
    AgeBuffer file = {0};
    bool is_read = age_file_read(place.script->map->files.items[line->file], &file, order->error);
    if (is_read)
        put_source_lines(&file, line->line, order->reply);
    age_buffer_free(&file);
    return is_read;
}
