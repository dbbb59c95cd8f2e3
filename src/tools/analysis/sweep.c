#include "tools/analysis/sweep.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "machine/snapshot.h"
#include "platform/threads.h"
#include "tools/common/session_pool.h"

typedef struct SweepWork {
    const AgeSweep *sweep;
    const AgeSceneRuns *runs;
    AgeSceneResult *results;
    AgeSessionPool sessions; /* for all threads but the first */
    atomic_size_t done;
} SweepWork;

typedef struct EventSearch {
    AgeGame *game;
    const AgeIdList *scripts;
    AgeShowProgress *progress;
    AgeSceneEvents *events; /* for each script */
    atomic_size_t done;
} EventSearch;

static void find_events(void *context, size_t index, int worker)
{
    (void)worker;
    EventSearch *search = context;
    search->events[index] = age_find_scene_events(search->game, search->scripts->items[index]);
    age_show_progress(search->progress, "finding the events", ++search->done, search->scripts->count);
}

AgeSceneRuns age_plan_scene_runs(AgeGame *game, const AgeIdList *scripts, bool by_event,
                                 AgeShowProgress *progress)
{
    EventSearch search = {game, scripts, progress, age_alloc(scripts->count, sizeof(AgeSceneEvents))};
    if (by_event)
        age_parallel_for(scripts->count, age_core_count(), find_events, &search);
    AgeSceneRuns runs = {0};
    for (size_t i = 0; i < scripts->count; i++) {
        AgeSceneEvents *events = &search.events[i];
        if (events->numbers.count == 0)
            age_array_push(&runs, (AgeSceneRun){scripts->items[i]});
        AGE_EACH (number, &events->numbers)
            age_array_push(&runs, (AgeSceneRun){scripts->items[i], true, age_event_seed(events, *number)});
        age_array_free(&events->numbers);
    }
    free(search.events);
    return runs;
}

char *age_scene_run_label(AgeGame *game, const AgeSceneRun *run)
{
    const char *name = age_game_name(game, run->script_id);
    return run->has_event ? age_format("%s event %" PRId32, name, run->event.integer) : age_strdup(name);
}

void age_scene_run_start(AgeSession *session, const AgeRunOptions *options, const AgeState *start,
                         const AgeGlobals *seeds, const AgeSceneRun *run)
{
    AgeVm *vm = &age_session_machine(session)->engine->vm;
    age_snapshot_restore(age_session_machine(session), start, AGE_RESTORE_EXACT);
    if (seeds)
        age_globals_apply(seeds, vm);
    AgeGlobal event = run->event;
    age_globals_apply(&(AgeGlobals){&event, run->has_event}, vm);
    age_session_start(session, run->script_id, options);
}

static void fail_scene(AgeSceneResult *result, const AgeError *error)
{
    result->halt = age_format("error: %s", error->message);
    result->problem = age_strdup(error->message);
}

static void run_scene(const AgeSweep *sweep, AgeSession *session, const AgeSceneRun *run,
                      AgeSceneResult *result)
{
    AgeEngine *engine = age_session_machine(session)->engine;
    AgeError error;
    age_scene_run_start(session, &sweep->run_options, sweep->start, sweep->seeds, run);
    if (age_session_run(session, AGE_TIME_NEVER, &error) == AGE_SESSION_FAILED) {
        fail_scene(result, &error);
    } else {
        result->halt = age_strdup(age_session_halt_reason(session, &error));
        result->problem =
            age_halt_is_success(engine->vm.halt) ? NULL : age_strdup(engine->vm.problem.message);
    }
    age_session_finish(session);

    result->steps = engine->vm.steps;
    for (AgeOp opcode = 0; opcode < (AgeOp)AGE_OPCODE_LIMIT; opcode++) {
        if (engine->stubs_met[opcode] > 0)
            age_array_push(&result->stubs, (AgeStubUse){opcode, engine->stubs_met[opcode]});
    }
    result->transcript = *age_session_transcript(session);
    *age_session_transcript(session) = (AgeTranscript){0};
}

static void do_job(void *context, size_t index, int worker)
{
    SweepWork *work = context;
    const AgeSweep *sweep = work->sweep;
    AgeError error;
    AgeSession *session =
        worker == 0 ? sweep->session : age_session_pool_get(&work->sessions, worker, &error);
    if (session)
        run_scene(sweep, session, &work->runs->items[index], &work->results[index]);
    else
        fail_scene(&work->results[index], &error);
    age_show_progress(sweep->progress, "sweeping", ++work->done, work->runs->count);
}

AgeSceneResult *age_sweep(const AgeSweep *sweep, const AgeSceneRuns *runs)
{
    SweepWork work = {sweep, runs, age_alloc(runs->count, sizeof(AgeSceneResult)),
                      age_session_pool_new(age_session_game(sweep->session), sweep->machine_options,
                                           sweep->observer, sweep->threads)};
    age_parallel_for(runs->count, sweep->threads, do_job, &work);
    age_session_pool_free(&work.sessions);
    return work.results;
}

void age_scene_results_free(AgeSceneResult *results, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(results[i].halt);
        free(results[i].problem);
        age_transcript_free(&results[i].transcript);
        age_array_free(&results[i].stubs);
    }
    free(results);
}
