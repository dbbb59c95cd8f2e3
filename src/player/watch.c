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

void age_watch_attach(AgeWatch *watch, AgeVm *vm)
{
    watch->vm = vm;
    watch->next = vm->setup.sink;
    vm->setup.sink = (AgeTraceSink){watch, emit, watch->next.tracing_steps};
    age_watch_reset(watch);
}

void age_watch_detach(AgeWatch *watch)
{
    watch->vm->setup.sink = watch->next;
    age_string_list_free(&watch->calls);
    free(watch->warning);
}

void age_watch_reset(AgeWatch *watch)
{
    const AgeVm *vm = watch->vm;
    keep_calls(watch, 0);
    for (int i = 0; i < vm->depth; i++)
        age_array_push(&watch->calls, age_strdup(vm->frames[vm->chain[i]].script->name));
    free(watch->warning);
    watch->warning = NULL;
}

char *age_watch_describe_halt(const AgeWatch *watch)
{
    AgeBuffer text = {0};
    age_buffer_put_text(&text, watch->vm->problem.message);
    for (size_t i = 0; i < watch->calls.count; i++)
        age_buffer_printf(&text, "%s%s", i == 0 ? "\nscripts: " : " > ", watch->calls.items[i]);
    if (watch->warning)
        age_buffer_printf(&text, "\nlast warning: %s", watch->warning);
    return age_buffer_take_text(&text);
}
