/* The reference of all commands, written from their descriptions. Each function appends a whole file. */
#pragma once

#include "base/bytes.h"

void cli_write_markdown_manual(AgeBuffer *out);
void cli_write_man_page(AgeBuffer *out);
void cli_write_bash_completion(AgeBuffer *out);
