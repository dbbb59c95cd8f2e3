/* Finds the command, runs it, and makes sure that its output arrived. */
#include <errno.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/guard.h"
#include "cli/output.h"
#include "platform/system.h"

static CliStatus check_and_run(const CliCommand *command, const CliArgs *args)
{
    if (cli_has(args, "help")) {
        cli_print_help(command);
        return CLI_OK;
    }
    AgeError error;
    bool is_allowed = cli_check_usage(command, args, &error) && cli_guard_command(args, &error);
    return is_allowed ? command->run(args) : cli_bad_input(&error);
}

static CliStatus run_command(const CliCommand *command, int argc, char **argv)
{
    AgeOutputGuard guard = {0};
    CliArgs args = {.guard = &guard};
    AgeError error;
    CliStatus status =
        cli_parse(command, argc, argv, &args, &error)
            ? check_and_run(command, &args)
            : cli_report(CLI_BAD_INPUT, "%s; see `agevm %s --help`", error.message, command->name);
    cli_args_free(&args);
    age_guard_free(&guard);
    return status;
}

/* Flags may stand before the command, so it is the first word that the command itself would take as an
 * operand. */
static int find_command(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const CliCommand *command = cli_command_named(argv[i]);
        if (!command)
            continue;
        CliArgs leading = {0};
        AgeError error;
        bool only_flags = cli_parse(command, i, argv, &leading, &error) && leading.operands.count == 0;
        cli_args_free(&leading);
        if (only_flags)
            return i;
    }
    return 0;
}

/* Its position, or 0 if it is absent. */
static int find_word(int argc, char **argv, const char *word)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], word) == 0)
            return i;
    }
    return 0;
}

/* Where no window opens, the user is at a terminal, and needs the commands as well as the reason. */
static CliStatus run_without_arguments(void)
{
    AgeError error;
    if (cli_open_desktop(&error))
        return CLI_OK;
    cli_print_overview(stderr);
    fputc('\n', stderr);
    return cli_bad_input(&error);
}

static CliStatus dispatch(int argc, char **argv)
{
    if (find_word(argc, argv, "--version")) {
        puts("agevm " AGEVM_VERSION);
        return CLI_OK;
    }
    int selftest = find_word(argc, argv, "--selftest");
    if (selftest)
        argv[selftest] = "selftest";
    else if (find_word(argc, argv, "help") == 1)
        argv[1] = "--help";

    int position = find_command(argc, argv);
    if (position > 0) {
        const CliCommand *command = cli_command_named(argv[position]);
        memmove(argv + 1, argv, (size_t)position * sizeof *argv);
        return run_command(command, argc - 1, argv + 1);
    }
    if (argc == 1)
        return run_without_arguments();
    if (find_word(argc, argv, "--help") || find_word(argc, argv, "-h")) {
        cli_print_overview(stdout);
        return CLI_OK;
    }
    if (argv[1][0] != '-' && !age_is_folder(argv[1]) && !age_is_file(argv[1]))
        return cli_report(CLI_BAD_INPUT, "\"%s\" is neither a command nor a game folder; see `agevm --help`",
                          argv[1]);
    return run_command(cli_command_named("start"), argc, argv);
}

static void *allocate_for_json(size_t size)
{
    return age_realloc(NULL, size, 1);
}

int main(int argc, char **argv)
{
    age_survive_failed_writes();
    /* Out of memory, Jansson would leave values out and go on. */
    json_set_alloc_funcs(allocate_for_json, free);

    CliStatus status = dispatch(argc, argv);
    if (fflush(stdout) != 0)
        return cli_report(CLI_BAD_INPUT, "cannot write to standard output: %s", strerror(errno));
    if (ferror(stdout))
        return cli_report(CLI_BAD_INPUT,
                          "cannot write to standard output: it is closed, or its disk is full");
    return status;
}
