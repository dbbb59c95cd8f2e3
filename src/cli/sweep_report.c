#include "cli/sweep_report.h"

#include <inttypes.h>

#include "cli/output.h"
#include "cli/run_results.h"

static const char *name_of(const CliStage *stage, size_t scene)
{
    return cli_stage_script_name(stage, stage->scripts.items[scene]);
}

static void add_to(json_t *counts, const char *key, json_int_t amount)
{
    json_object_set_new(counts, key, json_integer(json_integer_value(json_object_get(counts, key)) + amount));
}

/* The text report is printed from this too. */
static json_t *summarize(const CliStage *stage, const AgeSceneResult *results)
{
    json_t *scenes = json_array();
    json_t *halts = json_object();
    json_t *empty = json_array();
    json_int_t lines = 0;
    json_int_t steps = 0;
    uint32_t stubs[AGE_OPCODE_LIMIT] = {0};
    for (size_t i = 0; i < stage->scripts.count; i++) {
        const AgeSceneResult *result = &results[i];
        json_int_t shown = (json_int_t)result->transcript.lines.count;
        json_array_append_new(scenes, json_pack("{so sI sI so}", "script", age_json_text(name_of(stage, i)),
                                                "lines", shown, "steps", (json_int_t)result->steps, "halt",
                                                age_json_text(result->halt)));
        add_to(halts, strncmp(result->halt, "error", strlen("error")) == 0 ? "error" : result->halt, 1);
        if (shown == 0)
            json_array_append_new(empty, age_json_text(name_of(stage, i)));
        AGE_EACH (stub, &result->stubs)
            stubs[stub->opcode] += stub->count;
        lines += shown;
        steps += (json_int_t)result->steps;
    }
    return json_pack("{so sI sI so so so}", "scenes", scenes, "lines", lines, "steps", steps, "halts", halts,
                     "empty", empty, "stubs", cli_stubs_json(stubs));
}

/* Prints "title: a, b" for an array of names, or "title: a x2, b x1" for an object of counts. */
static void print_list(const char *title, json_t *list)
{
    AgeBuffer text = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        age_buffer_printf(&text, ", %s", json_string_value(json_array_get(list, i)));
    for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at))
        age_buffer_printf(&text, ", %s x%lld", json_object_iter_key(at),
                          json_integer_value(json_object_iter_value(at)));
    cli_print_line("%s: %s", title, text.size > 0 ? age_buffer_text(&text) + strlen(", ") : "none");
    age_buffer_free(&text);
}

void cli_print_sweep(const CliStage *stage, const AgeSceneResult *results)
{
    json_t *summary = summarize(stage, results);
    if (cli_has(stage->args, "json")) {
        cli_print_json(summary);
        return;
    }
    for (size_t i = 0; i < stage->scripts.count; i++)
        cli_print_line("%s: %zu lines, %" PRIu64 " steps (halt: %s)", name_of(stage, i),
                       results[i].transcript.lines.count, results[i].steps, results[i].halt);
    cli_print_line("total: %zu scenes, %lld lines, %lld steps", stage->scripts.count,
                   json_integer_value(json_object_get(summary, "lines")),
                   json_integer_value(json_object_get(summary, "steps")));
    print_list("halts", json_object_get(summary, "halts"));
    print_list("empty scenes", json_object_get(summary, "empty"));
    print_list("stubs", json_object_get(summary, "stubs"));
    json_decref(summary);
}

void cli_print_sweep_differences(const CliStage *stage, const AgeSceneResult *plain,
                                 const AgeSceneResult *seeded)
{
    const AgeCodePage *codepage = age_game_info(stage->game)->codepage;
    json_t *changed = cli_has(stage->args, "json") ? json_array() : NULL;
    size_t count = 0;
    for (size_t i = 0; i < stage->scripts.count; i++) {
        const AgeTranscript *before = &plain[i].transcript;
        const AgeTranscript *after = &seeded[i].transcript;
        if (age_transcripts_equal(before, after))
            continue;
        count++;
        if (changed)
            json_array_append_new(changed, json_pack("{so so so}", "script", age_json_text(name_of(stage, i)),
                                                     "without", cli_dialogue_json(before, codepage), "with",
                                                     cli_dialogue_json(after, codepage)));
        else
            cli_print_line("%s: %zu -> %zu lines%s", name_of(stage, i), before->lines.count,
                           after->lines.count,
                           before->lines.count == after->lines.count ? ", but other ones" : "");
    }
    if (changed)
        cli_print_json(
            json_pack("{sI so}", "compared", (json_int_t)stage->scripts.count, "changed", changed));
    else
        cli_print_line("the seeds change the dialogue of %zu of %zu scenes", count, stage->scripts.count);
}
