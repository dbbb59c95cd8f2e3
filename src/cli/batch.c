#include "cli/batch.h"

#include "cli/output.h"

AgeBatch cli_batch(const char *activity)
{
    return (AgeBatch){cli_progress, activity};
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
