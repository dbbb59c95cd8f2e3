#include "player/watch.h"

#include "base/bytes.h"

static void keep_calls(AgeWatch *watch, int depth)
{
    while (watch->calls.count > (size_t)AGE_MAX(depth, 0))
        free(watch->calls.items[--watch->calls.count]);
}

static void emit(void *context, const AgeTraceEvent *event)
{
    AgeWatch *watch = context;
    if (event->kind == AGE_TRACE_FRAME_ENTER) {
        keep_calls(watch, event->depth - 1);
        age_array_push(&watch->calls, age_strdup(event->script));
    } else if (event->kind == AGE_TRACE_FRAME_EXIT) {
        keep_calls(watch, event->depth - 1);
    } else if (event->kind == AGE_TRACE_WARNING) {
        free(watch->warning);
        watch->warning = age_format("%s@0x%x: %s", event->script, event->pc, event->warning.text);
    }
    if (watch->next.emit)
        watch->next.emit(watch->next.context, event);
}

AgeTraceSink age_watch_sink(AgeWatch *watch)
{
    return (AgeTraceSink){watch, emit, watch->next.tracing_steps};
}

void age_watch_free(AgeWatch *watch)
{
    age_string_list_free(&watch->calls);
    free(watch->warning);
}

char *age_watch_describe_halt(const AgeWatch *watch, const AgeVm *vm)
{
    AgeError storage;
    AgeBuffer text = {0};
    age_buffer_put_text(&text, age_vm_halt_reason(vm, &storage));
    for (size_t i = 0; i < watch->calls.count; i++)
        age_buffer_printf(&text, "%s%s", i == 0 ? "\nscripts: " : " > ", watch->calls.items[i]);
    if (watch->warning)
        age_buffer_printf(&text, "\nlast warning: %s", watch->warning);
    return age_buffer_take_text(&text);
}
