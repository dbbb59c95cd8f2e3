#include "cli/batch.h"

#include "base/file.h"
#include "cli/output.h"
#include "platform/system.h"
#include "tools/common/json_values.h"

const CliOption cli_batch_options[] = {
    {"json", NULL, "print the counts and the failures as one JSON object"},
    {0},
};

AgeBatch cli_batch(const char *activity)
{
    return (AgeBatch){cli_progress, activity};
}

AgeBatch cli_conversion_batch(const char *activity)
{
    age_keep_freed_memory();
    return cli_batch(activity);
}

CliStatus cli_batch_finish(AgeBatch *batch)
{
    size_t lines = batch->failures.count;
    AGE_EACH (failure, &batch->failures)
        cli_report(CLI_BAD_INPUT, "%s", *failure);
    age_string_list_free(&batch->failures);
    if (lines > 1)
        cli_report(CLI_BAD_INPUT, "%zu of %zu files failed", batch->failed, batch->total);
    return lines > 0 ? CLI_BAD_INPUT : CLI_OK;
}

CliStatus cli_batch_fail(AgeBatch *batch, const AgeError *error)
{
    cli_batch_finish(batch);
    return cli_bad_input(error);
}

CliStatus cli_batch_report(const CliArgs *args, AgeBatch *batch, const char *outcome)
{
    const char *output = cli_value(args, "output", "");
    size_t written = batch->total - batch->failed;
    if (cli_has(args, "json"))
        cli_print_json(json_pack("{so sI sI so}", "output", age_json_text(output), "files",
                                 (json_int_t)batch->total, "written", (json_int_t)written, "failures",
                                 age_strings_to_json(&batch->failures)));
    else if (age_is_folder(output))
        cli_print_line("%s: %zu of %zu %s", output, written, batch->total, outcome);
    return cli_batch_finish(batch);
}
