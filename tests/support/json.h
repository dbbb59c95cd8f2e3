/* Reading what the program wrote as JSON. Anything else fails the test. Release with json_decref(). */
#pragma once

#include <jansson.h>

#include "support/sandbox.h"

json_t *parsed_json(const char *text);

#define sandbox_json(path) parsed_json(sandbox_text(path))

/* Runs agevm with --json, whatever its exit status. */
#define agevm_json(...) parsed_json(run_agevm(__VA_ARGS__, "--json").out)
