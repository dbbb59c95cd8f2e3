#include "cli/commands.h"

#include <string.h>

const CliCommand *const cli_commands[] = {
    /* Playing */

    /* Running scripts without a window */

    /* Files */

    /* Investigating */
    &cli_save_command,
    &cli_trace_diff_command,

    NULL,
};

const CliCommand *cli_command_named(const char *name)
{
    for (const CliCommand *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}
