/* Watching a run: the events that the engine reports, and the sink that receives them. */
#ifndef AGEVM_TRACE_H
#define AGEVM_TRACE_H

#include <stdbool.h>
#include <stdint.h>

/* Later releases may add values to every enum here, and fields at the end of each event, so a sink passes
 * over the kinds that it does not know. */

typedef enum AgeTraceKind {
    AGE_TRACE_STEP,        /* before each instruction, only for a sink with `tracing_steps` */
    AGE_TRACE_FRAME_ENTER, /* a script starts */
    AGE_TRACE_FRAME_EXIT,  /* a script ends; every entered frame gets one */
    AGE_TRACE_CALL_SCRIPT, /* call-script runs, whether or not the script can be found */
    AGE_TRACE_STUB,        /* an opcode that this build has no handler for was stepped over */
    AGE_TRACE_WARNING,     /* a fault that the script survives */
    AGE_TRACE_HALT,        /* the last event of a run */
} AgeTraceKind;

typedef enum AgeFrameCause {
    AGE_CAUSE_TOP_SCENE,
    AGE_CAUSE_CALL_SCRIPT,
    AGE_CAUSE_PRELOADED,
    AGE_CAUSE_LAUNCHED,
    AGE_CAUSE_RELOAD,
    AGE_CAUSE_RESTORE,
} AgeFrameCause;

typedef enum AgeFrameOutcome {
    AGE_OUTCOME_RETURNED,
    AGE_OUTCOME_HALTED,
    AGE_OUTCOME_RAN_OFF,
    AGE_OUTCOME_DISCARDED, /* by a return to the title or a load */
} AgeFrameOutcome;

/* An event and everything it points to are borrowed: they last only as long as the call that delivers them.
 */
typedef struct AgeTraceEvent {
    AgeTraceKind kind;
    int depth;          /* the length of the call chain, from 1; 0 in a halt */
    const char *script; /* the running script's file name, such as "TITLE.BIN"; NULL in a halt */
    uint32_t pc;        /* a word offset in that script */
    uint64_t steps;     /* instructions begun so far */
    union {
        struct {
            uint32_t opcode;
            const char *name;
            int operand_count;
            const uint32_t *operands; /* a type word and a value word for each */
        } step;
        struct {
            AgeFrameCause cause;
            int32_t id;
        } frame_enter;
        struct {
            AgeFrameOutcome outcome;
        } frame_exit;
        struct {
            int32_t id;
            const char *name; /* NULL if unresolved */
        } call_script;
        struct {
            uint32_t opcode;
        } stub;
        struct {
            const char *text;
        } warning;
        struct {
            const char *reason; /* as the command line prints it: "exit", "STEP-LIMIT", "error: ..." */
        } halt;
    };
} AgeTraceEvent;

/* A sink only observes: a run is the same with any sink or none. All zeros is the null sink. Its fields are
 * final. */
typedef struct AgeTraceSink {
    void *context;
    void (*emit)(void *context, const AgeTraceEvent *event);
    bool tracing_steps;
    bool warnings_only; /* spares the run the cost of all other events */
} AgeTraceSink;

#endif
