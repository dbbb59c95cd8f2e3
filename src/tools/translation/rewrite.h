/* Writing a script anew, with its messages' replacements.
 *
 * The three tables keep their entries and their order, so saves and read marks stay valid. Code addresses
 * move with the code. If the script computes some, nothing moves, and new text runs in a detour behind the
 * code. */
#pragma once

#include "tools/translation/messages.h"

/* Appends the script to `file`. A replacement names each of its message's placeholders at most once. */
bool age_rewrite_script(const AgeScriptMessages *list, AgeBuffer *file, AgeError *error);
