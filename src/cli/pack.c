#include <stdio.h>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "formats/catalog.h"
#include "tools/pack.h"

static const CliOption options[] = {
    {"output", "GAME", "the game's folder", 'o'},
    {"append", "N", "build append pack N, from 1 to 127, for the game that is already there"},
    {"encoding", "NAME", "the scripts' code page (default: cp932)"},
    {"force", NULL, "replace a game of another title"},
    {0},
};

static CliStatus run(const CliArgs *args)
{
    AgeError error;
    int64_t append = 0;
    if (!cli_integer(args, "append", 1, AGE_MAX_SELECTOR, &append, &error))
        return cli_bad_input(&error);
    AgePackOptions pack = {args->operands.items[0], cli_value(args, "output", NULL),
                           cli_value(args, "encoding", NULL), (uint32_t)append, cli_has(args, "force")};
    if (!pack.destination)
        return cli_report(CLI_BAD_INPUT, "say where the game goes, with -o GAME");

    AgeBatch batch = cli_batch("packing");
    AgePackSummary summary;
    bool ok = age_pack(&pack, &batch, &summary, &error);
    if (cli_batch_finish(&batch) != CLI_OK)
        return CLI_BAD_INPUT;
    if (!ok)
        return cli_bad_input(&error);
    printf("%s: %zu records in %zu %s, %llu bytes\n", pack.destination, summary.records, summary.archives,
           summary.archives == 1 ? "archive" : "archives", (unsigned long long)summary.bytes);
    return CLI_OK;
}

const CliCommand cli_pack_command = {
    .name = "pack",
    .operands = "DIR -o GAME",
    .summary = "build a game's catalog and archives from sources",
    .details = "Assembles .age files and listings, converts PNG to AGF, and stores the rest as it is. "
               "DIR/game.json,\n"
               "if there is one, gives the title, the settings and the order of the records; `agevm extract` "
               "writes\n"
               "one. Nothing in GAME changes unless every source is good.\n",
    .example = "agevm pack my-game -o out",
    .options = {options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
