/* Going forward, the engine's guard stops the run at the first instruction that will do. Going back, ever
 * longer stretches of the past are replayed under the same guard, which then only notes the last one. */
#include "debug/debugger.h"

#include <inttypes.h>

#include "debug/stack.h"
#include "platform/system.h"

enum {
    POLL_PERIOD_MS = 20,
    STRETCH_GROWTH = 16,
    LONGEST_STRETCH = 1 << 20, /* steps */
};

typedef struct Search {
    AgeDebugger *debugger;
    AgeBreakpoints *breakpoints;
    AgeMotion motion;
    uint64_t origin; /* the step that it set out from, which is no place to stop */
    size_t origin_depth;
    const AgeDebugScript *script; /* the one that ran last */
    int64_t polled_at;
    bool is_interrupted;

    bool has_found;
    AgeStop stop;
    uint64_t step;  /* of the stop; for a watchpoint, the one before the write */
    AgeRef written; /* for a watchpoint */
} Search;

AgeDebugger *age_debugger_new(const AgeDebuggee *debuggee, AgeDebugClient client)
{
    AgeDebugger *debugger = AGE_NEW(AgeDebugger);
    *debugger = (AgeDebugger){age_session_machine(debuggee->session)->engine, debuggee->sources,
                              debuggee->window, client, age_timeline_new(debuggee, client.output)};
    return debugger;
}

void age_debugger_free(AgeDebugger *debugger)
{
    if (!debugger)
        return;
    age_timeline_free(debugger->timeline);
    age_breakpoints_free(&debugger->breakpoints);
    free(debugger);
}

void age_debugger_idle(const AgeDebugger *debugger)
{
    if (debugger->window.player)
        debugger->window.refresh(debugger->window.player);
}

static Search begin_search(AgeDebugger *debugger, AgeBreakpoints *breakpoints, AgeMotion motion)
{
    const AgeVm *vm = &debugger->engine->vm;
    AGE_EACH (breakpoint, breakpoints)
        breakpoint->is_written = false;
    return (Search){
        .debugger = debugger,
        .breakpoints = breakpoints,
        .motion = motion,
        .origin = age_timeline_is_at_step(debugger->timeline) ? vm->steps : AGE_PRESENT,
        .origin_depth = vm->depth > 0 ? age_call_depth(vm) : SIZE_MAX,
        .polled_at = age_wall_clock_ms(),
    };
}

static void find(Search *search, AgeStopReason reason, int32_t breakpoint, uint64_t step)
{
    search->has_found = true;
    search->stop.reason = reason;
    search->stop.breakpoint = breakpoint;
    search->stop.detail.message[0] = '\0';
    search->step = step;
}

static AgeCall running_call(Search *search)
{
    AgeVm *vm = &search->debugger->engine->vm;
    const AgeFrame *frame = age_vm_frame(vm);
    if (vm->depth == 0)
        return (AgeCall){.frame = -1};
    if (!search->script || search->script->id != frame->script_id)
        search->script = age_sources_script(search->debugger->sources, frame->script_id, &(AgeError){0});
    return (AgeCall){{search->script, frame->pc}, vm->current};
}

/* A condition that cannot be evaluated stops the run too, so that nothing is missed in silence. */
static bool try_breakpoint(Search *search, const AgeBreakpoint *breakpoint, AgeStopReason reason,
                           uint64_t step)
{
    AgeDebugScope scope = age_scope_of(search->debugger, running_call(search));
    AgeError error;
    bool holds = true;
    bool is_sound =
        !breakpoint->condition || age_evaluate_condition(&scope, breakpoint->condition, &holds, &error);
    if (holds)
        find(search, is_sound ? reason : AGE_STOP_FAILED, breakpoint->id, step);
    if (!is_sound)
        age_fail(&search->stop.detail, "the condition of breakpoint %" PRId32 " fails: %s", breakpoint->id,
                 error.message);
    return holds;
}

/* For the writes of the instruction that ran last. */
static bool try_watchpoints(Search *search)
{
    uint64_t steps = search->debugger->engine->vm.steps;
    bool is_hit = false;
    AGE_EACH (breakpoint, search->breakpoints) {
        if (!breakpoint->is_written)
            continue;
        breakpoint->is_written = false;
        if (!is_hit && steps > age_timeline_first_step(search->debugger->timeline) &&
            try_breakpoint(search, breakpoint, AGE_STOP_WATCHPOINT, steps - 1)) {
            search->written = breakpoint->written;
            is_hit = true;
        }
    }
    return is_hit;
}

static bool try_breakpoints(Search *search, AgePlace place)
{
    AGE_EACH (breakpoint, search->breakpoints) {
        if (age_breakpoint_is_at(breakpoint, place) &&
            try_breakpoint(search, breakpoint, AGE_STOP_BREAKPOINT, search->debugger->engine->vm.steps))
            return true;
    }
    return false;
}

static bool ends_stride(const Search *search, AgePlace place)
{
    AgeMotion motion = search->motion;
    if (motion.kind == AGE_STEP_CONTINUE)
        return false;
    size_t depth = age_call_depth(&search->debugger->engine->vm);
    if (motion.kind == AGE_STEP_OUT)
        return depth < search->origin_depth;
    return (motion.kind == AGE_STEP_INTO || depth <= search->origin_depth) &&
           (motion.by_instruction || age_place_starts_line(place));
}

static bool guard(void *context)
{
    Search *search = context;
    uint64_t steps = search->debugger->engine->vm.steps;
    if (try_watchpoints(search) && !search->motion.backward)
        return true;
    AgePlace place = running_call(search).place;
    if (steps != search->origin && !try_breakpoints(search, place) && ends_stride(search, place))
        find(search, AGE_STOP_ARRIVED, 0, steps);
    return search->has_found && !search->motion.backward;
}

static void note_write(void *context, const AgeBank *bank, uint32_t first, uint32_t count)
{
    Search *search = context;
    AgeRef cell = age_ref_to(bank, (int32_t)first);
    age_breakpoints_note_write(search->breakpoints, (AgeCells){cell, count});
}

static void attach(AgeEngine *engine, AgeBreakCheck attached, const AgeWriteObserver *observer)
{
    engine->break_check = attached;
    for (int i = 0; i < AGE_FIRST_LOCAL_BANK; i++)
        engine->vm.banks[i].observer = observer;
}

/* With nothing to look for, the script runs at full speed. */
static AgeSessionStatus advance(Search *search, uint64_t step, AgeError *error)
{
    AgeDebugger *debugger = search->debugger;
    AgeWriteObserver observer = {search, note_write};
    if (search->breakpoints->count > 0 || search->motion.kind != AGE_STEP_CONTINUE)
        attach(debugger->engine, (AgeBreakCheck){search, guard}, &observer);
    AgeSessionStatus status = age_timeline_advance(debugger->timeline, step, error);
    attach(debugger->engine, (AgeBreakCheck){0}, NULL);

    const AgeDebugClient *client = &debugger->client;
    if (client->interrupts && age_wall_clock_ms() - search->polled_at >= POLL_PERIOD_MS) {
        search->is_interrupted |= client->interrupts(client->output.context);
        search->polled_at = age_wall_clock_ms();
    }
    return status;
}

static AgeStop stop_for(AgeStopReason reason)
{
    return (AgeStop){reason};
}

/* An error of the script's is a halt only once the input file has had its chance to skip it. */
static bool has_halted(const AgeDebugger *debugger)
{
    return debugger->engine->vm.halt != AGE_HALT_NONE && !age_timeline_is_in_past(debugger->timeline);
}

static bool has_reached(const AgeDebugger *debugger, uint64_t step)
{
    return debugger->engine->vm.steps >= step && age_timeline_is_at_step(debugger->timeline);
}

static AgeStop search_forward(Search *search, uint64_t step)
{
    AgeDebugger *debugger = search->debugger;
    while (!search->has_found) {
        if (has_halted(debugger))
            return try_watchpoints(search) ? search->stop : stop_for(AGE_STOP_HALTED);
        if (has_reached(debugger, step))
            return stop_for(AGE_STOP_ARRIVED);
        bool can_rest =
            age_timeline_is_at_step(debugger->timeline) || !age_timeline_is_in_past(debugger->timeline);
        if (search->is_interrupted && can_rest)
            return try_watchpoints(search) ? search->stop : stop_for(AGE_STOP_INTERRUPTED);

        AgeStop failure = {AGE_STOP_FAILED};
        AgeSessionStatus status = advance(search, step, &failure.detail);
        if (status == AGE_SESSION_FAILED || status == AGE_SESSION_QUIT)
            return status == AGE_SESSION_FAILED ? failure : stop_for(AGE_STOP_CLOSED);
    }
    return search->stop;
}

/* Looks at the steps from `first` up to, and without, `end`. */
static void scan(Search *search, uint64_t first, uint64_t end)
{
    AgeDebugger *debugger = search->debugger;
    age_timeline_seek(debugger->timeline, first);
    while (age_timeline_is_in_past(debugger->timeline) && !has_reached(debugger, end) &&
           !search->is_interrupted)
        advance(search, end, &(AgeError){0});
    try_watchpoints(search);
}

/* Leaves the machine anywhere. `search->step` is where it belongs. */
static AgeStop search_backward(Search *search)
{
    AgeTimeline *timeline = search->debugger->timeline;
    uint64_t home = age_timeline_position(timeline);
    uint64_t beginning = age_timeline_first_step(timeline);
    uint64_t end = search->debugger->engine->vm.steps;
    bool has_goal = search->breakpoints->count > 0 || search->motion.kind != AGE_STEP_CONTINUE;
    for (uint64_t stretch = 1; has_goal && end > beginning;
         stretch = AGE_MIN(stretch * STRETCH_GROWTH, LONGEST_STRETCH)) {
        uint64_t first = end - AGE_MIN(stretch, end - beginning);
        scan(search, first, end);
        if (search->is_interrupted) {
            search->step = home;
            return stop_for(AGE_STOP_INTERRUPTED);
        }
        if (search->has_found)
            return search->stop;
        end = first;
    }
    search->step = beginning;
    return stop_for(AGE_STOP_BEGINNING);
}

static void put_cell(const AgeDebugger *debugger, AgeRef cell, AgeBuffer *text)
{
    age_put_value(&debugger->engine->vm, age_cell_load(&debugger->engine->vm, cell), text);
}

/* Both values are learnt by going there. It leaves the machine just after the write. */
static void put_write(const Search *search, AgeBuffer *text)
{
    const AgeDebugger *debugger = search->debugger;
    age_timeline_seek(debugger->timeline, search->step);
    AgePlace writer = age_call_at(debugger, 0).place;
    age_put_cell_name(&debugger->engine->vm, search->written, &debugger->sources->globals, text);
    age_buffer_put_text(text, ": ");
    put_cell(debugger, search->written, text);
    age_buffer_put_text(text, " -> ");
    age_timeline_seek(debugger->timeline, search->step + 1);
    put_cell(debugger, search->written, text);
    age_buffer_printf(text, " at step %" PRIu64 ", by ", search->step);
    age_put_place(writer, text);
    age_buffer_put_text(text, ": ");
    age_put_instruction_at(debugger->sources, writer, text);
}

AgeStop age_debugger_move(AgeDebugger *debugger, AgeMotion motion)
{
    Search search = begin_search(debugger, &debugger->breakpoints, motion);
    AgeStop stop = motion.backward ? search_backward(&search) : search_forward(&search, AGE_PRESENT);
    uint64_t destination = motion.backward ? search.step : age_timeline_position(debugger->timeline);
    if (stop.reason == AGE_STOP_WATCHPOINT) {
        AgeBuffer write = {0};
        put_write(&search, &write);
        age_fail(&stop.detail, "%s", age_buffer_text(&write));
        age_buffer_free(&write);
    }
    age_timeline_seek(debugger->timeline, destination);
    age_debugger_idle(debugger);
    return stop;
}

AgeStop age_debugger_go_to(AgeDebugger *debugger, uint64_t step)
{
    age_timeline_seek(debugger->timeline, step);
    AgeBreakpoints none = {0};
    Search search = begin_search(debugger, &none, (AgeMotion){0});
    AgeStop stop = search_forward(&search, step);
    age_debugger_idle(debugger);
    return stop;
}

bool age_debugger_is_at_breakpoint(AgeDebugger *debugger, AgeStop *stop)
{
    Search search = begin_search(debugger, &debugger->breakpoints, (AgeMotion){0});
    if (!age_timeline_is_at_step(debugger->timeline) ||
        !try_breakpoints(&search, running_call(&search).place))
        return false;
    *stop = search.stop;
    return true;
}

void age_debugger_explain_cells(AgeDebugger *debugger, AgeCells cells, AgeBuffer *text)
{
    uint64_t home = age_timeline_position(debugger->timeline);
    AgeBreakpoint watchpoint = {.watched = cells};
    AgeBreakpoints only = {&watchpoint, 1};
    Search search = begin_search(debugger, &only, (AgeMotion){.backward = true});
    AgeStopReason reason = search_backward(&search).reason;
    if (reason == AGE_STOP_WATCHPOINT) {
        put_write(&search, text);
        age_buffer_put_u8(text, '\n');
        age_timeline_seek(debugger->timeline, search.step);
        age_put_call_stack(debugger, text);
    } else if (reason == AGE_STOP_BEGINNING) {
        age_buffer_printf(text, "no instruction has written it since step %" PRIu64 "\n", search.step);
    } else {
        age_buffer_put_text(text, "interrupted\n");
    }
    age_timeline_seek(debugger->timeline, home);
}

static bool convert(AgeResult *result, AgeBankKind kind, AgeError *error)
{
    static const char *const kinds[] = {"an integer", "a number", "a string in quotes"};
    AgeDebugValue *value = &result->value;
    if (kind == AGE_BANK_FLOAT && value->kind == AGE_BANK_INT)
        *value = (AgeDebugValue){kind, .real = (float)value->integer};
    if (!result->has_value || value->kind != kind)
        return age_fail(error, "the value must be %s", kinds[kind]);
    return !value->text || strlen(value->text) <= AGE_MAX_STRING_LENGTH ||
           age_fail(error, "a string can have at most %d bytes", AGE_MAX_STRING_LENGTH);
}

bool age_debugger_assign(AgeDebugger *debugger, const AgeDebugScope *scope, const char *target,
                         const char *value, AgeError *error)
{
    AgeResult old, result;
    if (!age_evaluate(scope, target, &old, error))
        return false;
    age_result_free(&old);
    AgeRef cell;
    if (old.cells.count == 0 || old.cells.is_array ||
        !age_cell_follow(&debugger->engine->vm, old.cells.first, &cell))
        return age_fail(error, "only one cell, or a reference that leads to one, can be set");
    if (!age_evaluate(scope, value, &result, error))
        return false;
    bool fits = convert(&result, old.value.kind, error);
    if (fits)
        age_timeline_store(debugger->timeline, cell, result.value);
    age_result_free(&result);
    return fits;
}
