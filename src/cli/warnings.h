/* A sink that prints a run's warnings on standard error, once for each place, and hands every event on. */
#pragma once

#include "agevm/trace.h"

typedef struct CliWarnings CliWarnings;

CliWarnings *cli_warnings_new(AgeTraceSink next);
void cli_warnings_free(CliWarnings *warnings);

void cli_warnings_hand_on_to(CliWarnings *warnings, AgeTraceSink next);

/* Machines on several threads may share it, if `next` is the null sink. */
AgeTraceSink cli_warnings_sink(CliWarnings *warnings);
