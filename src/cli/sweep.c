#include "cli/commands.h"
#include "cli/output.h"
#include "cli/sweep_report.h"

static const CliOption options[] = {
    {"jobs", "N", "run N scenes at a time (default: one for each core)", 'j'},
    {"json", NULL, "print one JSON object"},
    {0},
};

static CliStatus report_failures(const CliStage *stage, const AgeSceneResult *results,
                                 const char *circumstance)
{
    CliStatus status = CLI_OK;
    for (size_t i = 0; i < stage->scripts.count; i++) {
        if (results[i].problem)
            status = cli_report(CLI_FAILED, "scene %s%s: %s",
                                cli_stage_script_name(stage, stage->scripts.items[i]), circumstance,
                                results[i].problem);
    }
    return status;
}

static CliStatus compare(const CliStage *stage, AgeSweep sweep, const AgeSceneResult *plain)
{
    sweep.seeds = &stage->seeds;
    AgeSceneResult *seeded = age_sweep(&sweep, &stage->scripts);
    cli_print_sweep_differences(stage, plain, seeded);
    CliStatus status = report_failures(stage, seeded, " with the seeds");
    age_scene_results_free(seeded, stage->scripts.count);
    return status;
}

static CliStatus sweep_scenes(CliStage *stage, int threads)
{
    bool compares = stage->seeds.count > 0;
    if (compares)
        cli_stage_stop_tracing(stage);
    /* Traces come in name order, and a save folder is one for all scenes. */
    bool in_order = (!compares && cli_trace_sink(stage->trace).emit) || stage->machine_options.save_dir;
    AgeSweep sweep = {
        .machine = stage->machine,
        .machine_options = &stage->machine_options,
        .run_options = stage->runner.options,
        .start = &stage->start,
        .threads = in_order ? 1 : threads,
        .progress = in_order ? NULL : cli_progress,
    };
    AgeSceneResult *results = age_sweep(&sweep, &stage->scripts);
    CliStatus status = CLI_OK;
    if (compares)
        status = compare(stage, sweep, results);
    else
        cli_print_sweep(stage, results);
    if (report_failures(stage, results, "") != CLI_OK)
        status = CLI_FAILED;
    age_scene_results_free(results, stage->scripts.count);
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
        "and may also be a folder of scripts or sources, which then run bare.\n",
    .example = "agevm sweep --game my-game --boot 0xa57=1",
    .options = {options, CLI_STAGE_OPTIONS},
    .max_operands = CLI_ANY_NUMBER,
    .run = run,
};
