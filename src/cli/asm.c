/* The commands asm and disasm. */
#include "base/file.h"
#include "base/utf8.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/game_options.h"
#include "cli/guard.h"
#include "cli/output.h"
#include "formats/script_text.h"
#include "tools/convert/convert.h"

static const CliOption asm_options[] = {
    {"output", "OUT", "the file or folder to write", 'o', CLI_REQUIRED | CLI_WRITES_FOLDER},
    {0},
};

static const CliOption disasm_options[] = {
    {"output", "OUT", "the file or folder to write", 'o', CLI_WRITES_FOLDER},
    {"syntax", "age|age-asm", "age-asm is the community listing (default: age)"},
    {"structured", NULL, "decompile: write expressions, if, loops and subroutines"},
    {"symbols", "FILE", "name the globals that this file declares", .role = CLI_READS_FILE},
    {0},
};

/* Opens --game, or else the game that holds IN or the current folder, or else a bare one. */
static AgeGame *open_game(const CliArgs *args, AgeError *error)
{
    const char *input = args->operands.items[0];
    char *folder = age_is_folder(input) ? age_strdup(input) : age_path_folder(input);
    const char *path = cli_value(args, "game", age_is_game(folder) ? folder : age_is_game(".") ? "." : NULL);
    AgeGame *game = cli_open_game(args, path, error);
    free(folder);
    return game;
}

static CliStatus run_asm(const CliArgs *args)
{
    const char *output = cli_value(args, "output", NULL);
    AgeError error;
    AgeBatch batch = cli_conversion_batch("assembling");
    AgeGame *game = open_game(args, &error);
    bool ok = game && age_assemble_files(args->guard, game, args->operands.items[0], output, &batch, &error);
    age_game_free(game);
    return ok ? cli_batch_report(args, &batch, "scripts assembled") : cli_batch_fail(&batch, &error);
}

/* A listing has no escapes, so it may hold what a terminal would act on. */
static bool check_is_printable(const char *input, const char *text, AgeError *error)
{
    while (*text) {
        uint32_t character = age_utf8_next(&text);
        if (age_is_control_character(character) && character != '\n' && character != '\t')
            return age_fail(error, "%s: the listing holds control characters; write it to a file, with -o",
                            input);
    }
    return true;
}

static CliStatus print_source(const CliArgs *args, AgeGame *game, AgeSourceStyle style)
{
    const char *input = args->operands.items[0];
    if (age_is_folder(input))
        return cli_report(CLI_BAD_INPUT, "%s is a folder; say where its sources go, with -o DIR", input);
    AgeError error;
    AgeBuffer text = {0};
    bool ok = age_disassemble_script(game, style, input, &text, &error) &&
              check_is_printable(input, age_buffer_text(&text), &error);
    if (ok && cli_has(args, "json"))
        cli_print_json(json_pack("{so?}", "source", json_string(age_buffer_text(&text))));
    else if (ok)
        fputs(age_buffer_text(&text), stdout);
    age_buffer_free(&text);
    return ok ? CLI_OK : cli_bad_input(&error);
}

static CliStatus disassemble(const CliArgs *args, AgeGame *game, AgeSourceStyle style)
{
    const char *output = cli_value(args, "output", "-");
    if (strcmp(output, "-") == 0)
        return print_source(args, game, style);
    AgeError error;
    AgeBatch batch = cli_conversion_batch("disassembling");
    return age_disassemble_files(args->guard, game, style, args->operands.items[0], output, &batch, &error)
               ? cli_batch_report(args, &batch, "scripts disassembled")
               : cli_batch_fail(&batch, &error);
}

static CliStatus run_disasm(const CliArgs *args)
{
    AgeError error;
    AgeSourceStyle style = {.symbols_path = cli_value(args, "symbols", NULL)};
    if (!cli_read_source_style(args, &style, &error))
        return cli_bad_input(&error);
    if (style.community_listing && style.symbols_path)
        return cli_report(CLI_BAD_INPUT, "the community listing has no names; --symbols needs --syntax age");

    AgeGame *game = open_game(args, &error);
    CliStatus status = game ? disassemble(args, game, style) : cli_bad_input(&error);
    age_game_free(game);
    return status;
}

const CliCommand cli_asm_command = {
    .name = "asm",
    .operands = "IN -o OUT",
    .summary = "assemble source into scripts",
    .details =
        "IN is an .age source, a community listing (.txt), or a folder of them. @NAME is looked up in the\n"
        "game. A source that states no revision gets the game's.\n",
    .example = "agevm asm TITLE.age --game my-game -o patch/TITLE.BIN",
    .options = {asm_options, cli_force_options, cli_batch_options, cli_game_choice_options, cli_game_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_asm,
};

const CliCommand cli_disasm_command = {
    .name = "disasm",
    .operands = "IN [-o OUT]",
    .summary = "turn scripts into source",
    .details = "IN is a script, its name in the game's catalog, or a folder of scripts. With a game, called\n"
               "scripts and resources are named. Without -o, the source is printed. Structured source is\n"
               "checked to assemble to the same bytes.\n",
    .example = "agevm disasm TITLE --structured --game my-game -o TITLE.age",
    .options = {disasm_options, cli_force_options, cli_batch_options, cli_game_choice_options,
                cli_game_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_disasm,
};
