/* How commands that work through many files show their progress and their failures. */
#pragma once

#include "cli/command.h"
#include "tools/batch.h"

AgeBatch cli_batch(const char *activity);

/* Prints the failures and frees them. The status is CLI_BAD_INPUT if there were any. */
CliStatus cli_batch_finish(AgeBatch *batch);
