#include "tools/convert.h"

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/output.h"

static const CliOption options[] = {
    {"output", "OUT", "the file or folder to write", 'o'},
    {0},
};

static CliStatus run(const CliArgs *args)
{
    const char *output = cli_value(args, "output", NULL);
    if (!output)
        return cli_report(CLI_BAD_INPUT, "say where the result goes, with -o OUT");
    AgeError error;
    AgeBatch batch = cli_batch("converting");
    if (!age_convert(args->operands.items[0], output, &batch, &error))
        return cli_bad_input(&error);
    if (batch.total > 1)
        printf("%s: %zu of %zu pictures converted\n", output, batch.total - batch.failed, batch.total);
    return cli_batch_finish(&batch);
}

const CliCommand cli_convert_command = {
    .name = "convert",
    .operands = "IN -o OUT",
    .summary = "convert pictures between AGF and PNG",
    .details =
        "An AGF, BMP or cursor becomes a PNG, and a PNG an AGF, without loss and without the original. IN "
        "is\n"
        "a file or a folder. For one file, an OUT that ends in .png, .agf or .bmp chooses the format.\n",
    .example = "agevm convert title.png -o patch/SO001.AGF",
    .options = {options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
