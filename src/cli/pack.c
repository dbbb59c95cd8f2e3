#include <inttypes.h>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "formats/catalog.h"
#include "tools/archives/archives.h"

static const CliOption options[] = {
    {"output", "GAME", "the game's folder", 'o', CLI_REQUIRED | CLI_WRITES_FOLDER},
    {"append", "N", "build append pack N, from 1 to 127, for the game that is already there"},
    {"encoding", "NAME", "the scripts' code page (default: cp932)"},
    {"force", NULL, "also replace a packed game of another title, or one that was changed since"},
    {"json", NULL, "print one JSON object"},
    {0},
};

static void print_summary(const CliArgs *args, const char *game, AgePackSummary summary)
{
    if (cli_has(args, "json"))
        cli_print_json(json_pack("{so sI sI sI}", "output", age_json_text(game), "records",
                                 (json_int_t)summary.records, "archives", (json_int_t)summary.archives,
                                 "bytes", (json_int_t)summary.bytes));
    else
        cli_print_line("%s: %zu records in %zu %s, %" PRIu64 " bytes", game, summary.records,
                       summary.archives, summary.archives == 1 ? "archive" : "archives", summary.bytes);
}

static CliStatus run(const CliArgs *args)
{
    AgeError error;
    int64_t append = 0;
    if (!cli_integer(args, "append", 1, AGE_MAX_SELECTOR, &append, &error))
        return cli_bad_input(&error);
    AgePackOptions pack = {args->operands.items[0], cli_value(args, "output", NULL),
                           cli_value(args, "encoding", NULL), (uint32_t)append, args->guard};
    AgeBatch batch = cli_batch("packing");
    AgePackSummary summary;
    bool ok = age_pack(&pack, &batch, &summary, &error);
    if (cli_batch_finish(&batch) != CLI_OK)
        return CLI_BAD_INPUT;
    if (!ok)
        return cli_bad_input(&error);
    print_summary(args, pack.destination, summary);
    return CLI_OK;
}

const CliCommand cli_pack_command = {
    .name = "pack",
    .operands = "DIR -o GAME",
    .summary = "build a game's catalog and archives from sources",
    .details = "Assembles .age files and listings, converts PNG to AGF, and stores the rest as it is.\n"
               "DIR/game.json, if there is one, gives the title, the settings and the order of the records;\n"
               "`agevm extract` writes one. Nothing in GAME changes unless every source is good, and an\n"
               "installed game or add-on is never replaced.\n",
    .example = "agevm pack unpacked -o rebuilt",
    .options = {options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
