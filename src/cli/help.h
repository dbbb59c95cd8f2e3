/* The --help texts. */
#pragma once

#include <stdio.h>

#include "cli/command.h"

void cli_print_overview(FILE *stream);
void cli_print_help(const CliCommand *command);

/* "-o, --output FILE", as a heap string. */
char *cli_option_label(const CliOption *option);
