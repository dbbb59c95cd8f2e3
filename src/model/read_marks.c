#include "model/read_marks.h"

void age_read_marks_free(AgeReadMarks *marks)
{
    age_array_free(&marks->scripts);
    age_buffer_free(&marks->flags);
}

/* Searches from the end, where the scene that is being read for the first time is. */
static AgeReadScript *find_script(const AgeReadMarks *marks, int32_t id)
{
    for (size_t i = marks->scripts.count; i-- > 0;) {
        if (marks->scripts.items[i].id == id)
            return &marks->scripts.items[i];
    }
    return NULL;
}

uint8_t *age_read_marks_ensure(AgeReadMarks *marks, int32_t script_id, uint32_t count)
{
    AgeReadScript *script = find_script(marks, script_id);
    if (script && script->count >= count)
        return marks->flags.data + script->first;
    if (marks->flags.size + count > AGE_MAX_READ_MARKS ||
        (!script && marks->scripts.count >= AGE_MAX_READ_SCRIPTS))
        return NULL;
    if (!script) {
        age_array_push(&marks->scripts, (AgeReadScript){.id = script_id});
        script = age_array_last(&marks->scripts);
    }

    /* Only a patch makes a script grow, so the room that its old flags took is not worth winning back. */
    uint8_t *flags = age_buffer_extend(&marks->flags, count);
    memset(flags, 0, count);
    memcpy(flags, marks->flags.data + script->first, script->count);
    script->first = (uint32_t)(flags - marks->flags.data);
    script->count = count;
    return flags;
}

bool age_read_marks_has(const AgeReadMarks *marks, int32_t script_id, int32_t message)
{
    const AgeReadScript *script = find_script(marks, script_id);
    return script && (uint32_t)message < script->count &&
           marks->flags.data[script->first + (uint32_t)message];
}
