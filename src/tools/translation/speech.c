#include "tools/translation/speech.h"

#include <stdatomic.h>

#include "game/text/messages.h"
#include "machine/snapshot.h"
#include "platform/threads.h"
#include "tools/analysis/sweep.h"
#include "tools/common/session_pool.h"

enum {
    MAX_EVENT_STEPS = 5000000,
    MAX_PAGE_STEPS = 100000, /* of a run that starts at a page */
};

typedef struct Survey {
    AgeSessionPool sessions;
    AgeShowProgress *progress;
    AgeState booted;
    AgeGameSpeech scenes;
    atomic_size_t begun;
} Survey;

/* Watches the runs of one scene. */
typedef struct Listener {
    AgeSession *session;
    const AgeState *booted;
    const AgeScript *script;
    AgeSceneSpeech *scene;
    AGE_ARRAY(uint32_t) new_lines; /* on the page in progress */
    bool stops_after_page;
    bool has_seen_page;
} Listener;

static void note_line(void *context, const AgeScript *script, uint32_t offset, const char *text)
{
    (void)text;
    Listener *listener = context;
    if (script == listener->script && !age_speech_at(listener->scene, offset))
        age_array_push(&listener->new_lines, offset);
}

static void note_page(void *context, const AgePage *page)
{
    Listener *listener = context;
    AgeSceneSpeech *scene = listener->scene;
    listener->has_seen_page = true;
    if (listener->new_lines.count == 0)
        return;
    AGE_EACH (offset, &listener->new_lines)
        age_int_map_set(&scene->by_offset, *offset, (uint32_t)scene->pages.count);
    age_array_push(&scene->pages, (AgeSpeech){age_strdup(page->speaker), page->voice});
    listener->new_lines.count = 0;
}

static bool has_heard_enough(void *context)
{
    const Listener *listener = context;
    return listener->stops_after_page && listener->has_seen_page;
}

static void play(Listener *listener, const AgeSceneRun *run, AgeRunOptions options)
{
    listener->new_lines.count = 0;
    listener->has_seen_page = false;
    age_scene_run_start(listener->session, &options, listener->booted, NULL, run);
    age_session_run(listener->session, AGE_TIME_NEVER, NULL);
    age_session_finish(listener->session);
}

static void play_missed_pages(Listener *listener)
{
    uint32_t page_start = 0; /* 0 once it has been tried */
    listener->stops_after_page = true;
    AGE_EACH_INSTRUCTION (instruction, listener->script) {
        if (instruction.opcode->number == AGE_OP_RESET_ADV_TEXT_LAYOUT)
            page_start = instruction.offset;
        if (page_start == 0 || !age_shows_literal(&instruction) ||
            age_speech_at(listener->scene, instruction.offset))
            continue;
        play(listener, &(AgeSceneRun){listener->scene->script_id},
             (AgeRunOptions){.entry = page_start, .max_steps = MAX_PAGE_STEPS});
        page_start = 0;
    }
}

static void survey_scene(void *context, size_t index, int worker)
{
    Survey *survey = context;
    age_show_progress(survey->progress, "finding the speakers", survey->begun++, survey->scenes.count);
    AgeSceneSpeech *scene = &survey->scenes.items[index];
    AgeError ignored; /* the export reports a damaged script */
    Listener listener = {age_session_pool_get(&survey->sessions, worker, &ignored), &survey->booted,
                         age_game_script(survey->sessions.game, scene->script_id, &ignored), scene};
    if (!listener.session || !listener.script)
        return;
    age_session_observe(listener.session,
                        (AgeObserver){&listener, .line_shown = note_line, .page_complete = note_page,
                                      .wants_stop = has_heard_enough});
    AgeSceneRuns runs =
        age_plan_scene_runs(survey->sessions.game, &(AgeIdList){&scene->script_id, 1}, true, NULL);
    AGE_EACH (run, &runs)
        play(&listener, run, (AgeRunOptions){.max_steps = MAX_EVENT_STEPS});
    play_missed_pages(&listener);
    age_session_unobserve(listener.session, &listener);
    age_array_free(&runs);
    age_array_free(&listener.new_lines);
}

AgeGameSpeech age_find_speech(AgeGame *game, AgeShowProgress *progress)
{
    AgeIdList ids = {0};
    if (!age_game_is_bare(game))
        age_list_story_scenes(game, &ids);
    int threads = age_core_count();
    AgeMachineOptions options = {.engine = {.skip_logos = true, .instant_text = true, .sparse_frames = true}};
    Survey survey = {age_session_pool_new(game, &options, (AgeObserver){0}, threads), progress};
    AgeError ignored; /* the text is still worth having */
    AgeSession *first = ids.count > 0 ? age_session_pool_get(&survey.sessions, 0, &ignored) : NULL;
    if (first && age_session_boot(first, &ignored)) {
        survey.booted = age_snapshot_capture(age_session_machine(first));
        AGE_EACH (id, &ids)
            age_array_push(&survey.scenes, (AgeSceneSpeech){*id});
        age_parallel_for(survey.scenes.count, threads, survey_scene, &survey);
        age_state_free(&survey.booted);
    }
    age_session_pool_free(&survey.sessions);
    age_array_free(&ids);
    return survey.scenes;
}

void age_game_speech_free(AgeGameSpeech *speech)
{
    AGE_EACH (scene, speech) {
        AGE_EACH (page, &scene->pages)
            free(page->speaker);
        age_array_free(&scene->pages);
        age_int_map_free(&scene->by_offset);
    }
    age_array_free(speech);
}

const AgeSceneSpeech *age_speech_of_scene(const AgeGameSpeech *speech, int32_t script_id)
{
    AGE_EACH (scene, speech)
        if (scene->script_id == script_id && scene->pages.count > 0)
            return scene;
    return NULL;
}

const AgeSpeech *age_speech_at(const AgeSceneSpeech *scene, uint32_t offset)
{
    uint32_t index;
    return scene && age_int_map_get(&scene->by_offset, offset, &index) ? &scene->pages.items[index] : NULL;
}
