#include "tools/check/deep_check.h"

#include "engine/dispatch.h"
#include "tools/check/faults.h"
#include "tools/check/trial.h"
#include "tools/common/session_pool.h"

enum {
    ROUND_TRIPS = 8,           /* each from another part of the story */
    BYTES_PER_OPENING = 16384, /* opening a file costs about as much as decoding this many bytes */
    FIRST_ESTIMATE_MS = 1000,
};

typedef enum JobKind {
    JOB_TITLE,
    JOB_FILE,
    JOB_EVENT,
    JOB_ROUND_TRIP,
} JobKind;

typedef struct CheckJob {
    JobKind kind;
    size_t index; /* into the files or the events, or the round trip's number */
    double start; /* how much of the work of its kind comes before it, from 0 to 1 */
    AgeCheckTally tally;
} CheckJob;

struct AgeDeepCheck {
    AgeDeepResult result;
    AgeIdList files;
    AgeSceneRuns events;
    AgeSessionPool sessions;
    AgeTrialStarts starts;
    AGE_ARRAY(CheckJob) jobs;
    atomic_size_t next_job;
    atomic_size_t jobs_done;
    atomic_bool is_prepared;
    atomic_bool cancelled;
};

static void fail(AgeCheckTally *tally, const char *file, const char *message)
{
    age_faults_add(&tally->faults, (AgeFault){.file = file}, message, NULL);
}

static void take_faults_of_survey(AgeDeepResult *result)
{
    const AgeCheckReport *survey = &result->survey;
    AgeError text;
    if (survey->obstacle) {
        age_fail(&text, "the game cannot run: %s", survey->obstacle);
        fail(&result->tally, NULL, text.message);
    }
    AGE_EACH (group, &survey->missing) {
        age_fail(&text, "its archive is absent or cut short (%zu files in all)", group->ids.count);
        if (group->archive)
            age_fail_in(&text, "%s", group->archive);
        fail(&result->tally, age_game_name(result->game, group->ids.items[0]), text.message);
    }
    AGE_EACH (problem, &survey->damaged)
        fail(&result->tally, NULL, *problem);
    /* The findings themselves may quote a patch's text, which a public report must not. */
    if (survey->patches.count > 0 && survey->patches.items[0].kind == AGE_PATCH_ERROR)
        fail(&result->tally, NULL, "a patch has an error, which a check without --deep names");
    AGE_EACH (use, &survey->lacking) {
        age_fail(&text, "agevm lacks this opcode (uses: %zu, scripts: %zu)", use->uses, use->scripts);
        age_faults_add(&result->tally.faults,
                       age_fault_in_script(result->game, use->first_script, use->first_offset), text.message,
                       NULL);
    }
    AGE_EACH (warning, age_game_warnings(result->game))
        age_faults_add(&result->tally.faults, (AgeFault){.is_warning = true}, *warning, NULL);
}

static double cost_of_file(AgeGame *game, int32_t id)
{
    return BYTES_PER_OPENING + (double)age_game_locate(game, id).size;
}

static void plan_files(AgeDeepCheck *check)
{
    AgeGame *game = check->result.game;
    age_game_list(game, NULL, &check->files);
    AgeMissingList missing = age_take_missing_files(game, &check->files); /* the survey has reported them */
    age_missing_list_free(&missing);
    double total = 0;
    AGE_EACH (id, &check->files)
        total += cost_of_file(game, *id);
    double before = 0;
    for (size_t i = 0; i < check->files.count; i++) {
        age_array_push(&check->jobs, (CheckJob){JOB_FILE, i, before / total});
        before += cost_of_file(game, check->files.items[i]);
    }
}

static void plan_evenly(AgeDeepCheck *check, JobKind kind, size_t count)
{
    for (size_t i = 0; i < count; i++)
        age_array_push(&check->jobs, (CheckJob){kind, i, (double)i / (double)count});
}

static void plan_story(AgeDeepCheck *check, AgeShowProgress *progress)
{
    AgeGame *game = check->result.game;
    AgeIdList scenes = {0};
    age_list_story_scenes(game, &scenes);
    AgeMissingList missing = age_take_missing_files(game, &scenes);
    age_missing_list_free(&missing);
    check->result.scenes = scenes.count;
    check->events = age_plan_scene_runs(game, &scenes, true, progress);
    age_array_free(&scenes);
    plan_evenly(check, JOB_TITLE, 1);
    plan_evenly(check, JOB_EVENT, check->events.count);
    plan_evenly(check, JOB_ROUND_TRIP, ROUND_TRIPS);
}

static bool begin_trial(AgeDeepCheck *check, int worker, AgeCheckTally *tally, AgeTrial *trial)
{
    AgeError error;
    AgeSession *session = age_session_pool_get(&check->sessions, worker, &error);
    if (session)
        age_trial_begin(trial, session, &check->cancelled, tally);
    else
        fail(tally, NULL, error.message);
    return session != NULL;
}

/* Nobody knows beforehand whether a game's files or its events will take longer. So the kinds are
 * interleaved, each in its own order: at any moment all are equally far along, and the pace so far tells the
 * time left. */
static int compare_jobs(const void *first, const void *second)
{
    const CheckJob *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (int)a->kind - (int)b->kind;
}

AgeDeepCheck *age_deep_check_new(AgeGame *game, const AgeEngineOptions *options, int workers)
{
    AgeDeepCheck *check = AGE_NEW(AgeDeepCheck);
    check->result.game = game;
    AgeMachineOptions machine_options = {.engine = *options, .pixels = true};
    machine_options.engine.skip_logos = machine_options.engine.instant_text = true;
    machine_options.engine.sparse_frames = true;
    check->sessions = age_session_pool_new(game, &machine_options, (AgeObserver){0}, workers);
    return check;
}

void age_deep_check_prepare(AgeDeepCheck *check, AgeShowProgress *progress)
{
    check->result.survey = age_check_game(check->result.game, age_opcode_is_implemented, progress);
    take_faults_of_survey(&check->result);
    plan_files(check);
    age_show_progress(progress, "starting the game", 0, 1);
    AgeTrial trial;
    if (!check->result.survey.obstacle && begin_trial(check, 0, &check->result.tally, &trial)) {
        check->starts = age_trial_boot(&trial);
        age_trial_end(&trial);
        plan_story(check, progress);
    }
    age_array_sort(&check->jobs, compare_jobs);
    check->is_prepared = true;
}

void age_deep_check_free(AgeDeepCheck *check)
{
    AGE_EACH (job, &check->jobs)
        age_faults_free(&job->tally.faults);
    age_array_free(&check->jobs);
    age_state_free(&check->starts.power_on);
    age_state_free(&check->starts.booted);
    age_session_pool_free(&check->sessions);
    age_array_free(&check->events);
    age_array_free(&check->files);
    age_faults_free(&check->result.tally.faults);
    age_check_report_free(&check->result.survey);
    free(check);
}

/* Takes the first event with a page in the round trip's share of the story. */
static void try_round_trip(AgeDeepCheck *check, AgeTrial *trial, size_t number)
{
    size_t end = check->events.count * (number + 1) / ROUND_TRIPS;
    for (size_t i = check->events.count * number / ROUND_TRIPS; i < end && !check->cancelled; i++)
        if (age_trial_round_trips(trial, &check->starts, &check->events.items[i]))
            return;
}

static void do_job(AgeDeepCheck *check, CheckJob *job, int worker)
{
    AgeTrial trial;
    if (job->kind == JOB_FILE) {
        age_check_media(check->result.game, check->files.items[job->index], &check->cancelled, &job->tally);
    } else if (begin_trial(check, worker, &job->tally, &trial)) {
        if (job->kind == JOB_TITLE)
            age_trial_title(&trial, &check->starts);
        else if (job->kind == JOB_EVENT)
            age_trial_event(&trial, &check->starts, &check->events.items[job->index]);
        else
            try_round_trip(check, &trial, job->index);
        age_trial_end(&trial);
    }
}

bool age_deep_check_step(AgeDeepCheck *check, int worker)
{
    size_t index = check->next_job++;
    if (index >= check->jobs.count || check->cancelled)
        return false;
    CheckJob *job = &check->jobs.items[index];
    do_job(check, job, worker);
    if (check->cancelled) { /* what a job finds after it is cut short is not the game's fault */
        age_faults_free(&job->tally.faults);
        job->tally = (AgeCheckTally){0};
        return false;
    }
    check->jobs_done++;
    return true;
}

AgeDeepProgress age_deep_check_progress(const AgeDeepCheck *check, int64_t elapsed_ms)
{
    if (!check->is_prepared)
        return (AgeDeepProgress){.ms_left = -1};
    AgeDeepProgress progress = {check->jobs_done, check->jobs.count, 1, -1};
    if (progress.jobs_done < progress.jobs)
        progress.fraction = check->jobs.items[progress.jobs_done].start;
    if (elapsed_ms >= FIRST_ESTIMATE_MS && progress.fraction > 0)
        progress.ms_left = (int64_t)((double)elapsed_ms * (1 - progress.fraction) / progress.fraction);
    return progress;
}

void age_deep_check_cancel(AgeDeepCheck *check)
{
    check->cancelled = true;
}

const AgeDeepResult *age_deep_check_finish(AgeDeepCheck *check)
{
    AgeDeepResult *result = &check->result;
    AGE_EACH (job, &check->jobs) {
        for (int count = 0; count < AGE_CHECK_COUNTS; count++)
            result->tally.counts[count] += job->tally.counts[count];
        age_faults_merge(&result->tally.faults, &job->tally.faults);
        job->tally = (AgeCheckTally){0};
    }
    result->is_complete = check->jobs_done == check->jobs.count;
    result->failures = 0;
    AGE_EACH (fault, &result->tally.faults)
        result->failures += !fault->is_warning;
    return result;
}
