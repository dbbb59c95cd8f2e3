/* How commands that work through many files show their progress and their failures. */
#pragma once

#include "cli/command.h"
#include "tools/common/batch.h"

AgeBatch cli_batch(const char *activity);

/* A batch that turns each of many files into another. It also tunes the process's allocator for that. */
AgeBatch cli_conversion_batch(const char *activity);

/* Prints the failures and frees them. The status is CLI_BAD_INPUT if there were any. */
CliStatus cli_batch_finish(AgeBatch *batch);

/* For a command that has failed as a whole: finishes, and then prints `error`. */
CliStatus cli_batch_fail(AgeBatch *batch, const AgeError *error);

/* Prints "OUT: 5 of 6 <outcome>" if OUT is a folder, or what --json asks for; then finishes. */
CliStatus cli_batch_report(const CliArgs *args, AgeBatch *batch, const char *outcome);

/* --json, for commands that use cli_batch_report(). */
extern const CliOption cli_batch_options[];
