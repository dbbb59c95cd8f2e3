#include "cli/commands.h"
#include "cli/output.h"
#include "cli/sweep_report.h"

static const CliOption options[] = {
    {"events", NULL, "run each event of each scene, not each script once"},
    {"jobs", "N", "run N scenes at a time (default: one for each core)", 'j'},
    {"json", NULL, "print one JSON object"},
    {0},
};

static CliStatus report_failures(const CliStage *stage, const AgeSceneRuns *runs,
                                 const AgeSceneResult *results, const char *circumstance)
{
    CliStatus status = CLI_OK;
    for (size_t i = 0; i < runs->count; i++) {
        if (!results[i].problem)
            continue;
        char *label = age_scene_run_label(stage->game, &runs->items[i]);
        status = cli_report(CLI_FAILED, "scene %s%s: %s", label, circumstance, results[i].problem);
        free(label);
    }
    return status;
}

static CliStatus compare(const CliStage *stage, AgeSweep sweep, const AgeSceneRuns *runs,
                         const AgeSceneResult *plain)
{
    sweep.seeds = &stage->seeds;
    AgeSceneResult *seeded = age_sweep(&sweep, runs);
    cli_print_sweep_differences(stage, runs, plain, seeded);
    CliStatus status = report_failures(stage, runs, seeded, " with the seeds");
    age_scene_results_free(seeded, runs->count);
    return status;
}

static CliStatus sweep_scenes(CliStage *stage, int threads)
{
    bool compares = stage->seeds.count > 0;
    if (compares)
        age_session_unobserve(stage->session, stage->trace);
    /* Traces come in name order, and a save folder is one for all scenes. */
    bool in_order = (!compares && cli_trace_sink(stage->trace).emit) || stage->machine_options.save_dir;
    AgeSweep sweep = {
        .session = stage->session,
        .observer = {.dialog_shown = cli_show_dialog},
        .machine_options = &stage->machine_options,
        .run_options = stage->run_options,
        .start = &stage->start,
        .threads = in_order ? 1 : threads,
        .progress = in_order ? NULL : cli_progress,
    };
    AgeSceneRuns runs =
        age_plan_scene_runs(stage->game, &stage->scripts, cli_has(stage->args, "events"), cli_progress);
    AgeSceneResult *results = age_sweep(&sweep, &runs);
    CliStatus status = CLI_OK;
    if (compares)
        status = compare(stage, sweep, &runs, results);
    else
        cli_print_sweep(stage, &runs, results);
    if (report_failures(stage, &runs, results, "") != CLI_OK)
        status = CLI_FAILED;
    age_scene_results_free(results, runs.count);
    age_array_free(&runs);
    return status;
}

static CliStatus run(const CliArgs *args)
{
    AgeError error;
    int threads;
    if (!cli_read_jobs(args, &threads, &error))
        return cli_bad_input(&error);
    CliStage stage = {0};
    CliStatus status = cli_stage_open(&stage, args, (CliStageNeeds){.operands = CLI_SCRIPT_PATTERN});
    return cli_stage_close(&stage, status == CLI_OK ? sweep_scenes(&stage, threads) : status);
}

const CliCommand cli_sweep_command = {
    .name = "sweep",
    .operands = "[GAME] [PATTERN] [ADDR=VALUE...]",
    .summary = "run every scene from the same start, or find the scenes that a flag changes",
    .details =
        "Without a PATTERN the scenes are the scripts named SC or SP and four digits. With seeds, each runs\n"
        "with and without them, and only those whose dialogue differs are listed. GAME stands for --game,\n"
        "and may also be a folder of scripts or sources, which then run without a game.\n"
        "A retail scene holds several events, chosen by a global. --events finds that global and its values\n"
        "in the scripts, and also runs the SG and SN scenes and those of append packs.\n",
    .example = "agevm sweep --game my-game --boot --events",
    .options = {options, CLI_STAGE_OPTIONS},
    .max_operands = CLI_ANY_NUMBER,
    .run = run,
};
