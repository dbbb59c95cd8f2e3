#include "trace/events.h"

#include "base/file.h"

const char *age_frame_cause_name(AgeFrameCause cause)
{
    static const char *const names[] = {
        [AGE_CAUSE_TOP_SCENE] = "TopScene",  [AGE_CAUSE_CALL_SCRIPT] = "CallScript",
        [AGE_CAUSE_PRELOADED] = "Preloaded", [AGE_CAUSE_LAUNCHED] = "Launched",
        [AGE_CAUSE_RELOAD] = "Reload",       [AGE_CAUSE_RESTORE] = "Restore",
    };
    return names[cause];
}

const char *age_frame_outcome_name(AgeFrameOutcome outcome)
{
    static const char *const names[] = {
        [AGE_OUTCOME_RETURNED] = "Returned",
        [AGE_OUTCOME_HALTED] = "Halted",
        [AGE_OUTCOME_RAN_OFF] = "RanOff",
        [AGE_OUTCOME_DISCARDED] = "Discarded",
    };
    return names[outcome];
}

int age_script_stem_length(const char *name)
{
    return (int)(age_path_extension(name) - name);
}
