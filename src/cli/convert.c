#include "tools/convert/convert.h"

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/guard.h"
#include "cli/output.h"

static const CliOption options[] = {
    {"output", "OUT", "the file or folder to write", 'o', CLI_REQUIRED | CLI_WRITES_FOLDER},
    {0},
};

static CliStatus run(const CliArgs *args)
{
    AgeError error;
    AgeBatch batch = cli_conversion_batch("converting");
    return age_convert(args->guard, args->operands.items[0], cli_value(args, "output", NULL), &batch, &error)
               ? cli_batch_report(args, &batch, "pictures converted")
               : cli_batch_fail(&batch, &error);
}

const CliCommand cli_convert_command = {
    .name = "convert",
    .operands = "IN -o OUT",
    .summary = "convert pictures between AGF and PNG",
    .details =
        "An AGF, BMP or cursor becomes a PNG, and a PNG an AGF, without loss. The old AGF is not needed.\n"
        "IN is a file or a folder. For one file, OUT's .png, .agf or .bmp chooses the format.\n",
    .example = "agevm convert title.png -o patch/SO001.AGF",
    .options = {options, cli_force_options, cli_batch_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
