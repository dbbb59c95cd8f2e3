/* The messages of a VNTextPatch file. Its entries have no ids, so this list must be exactly that tool's:
 * every string in the script, with the speakers' names between them. */
#pragma once

#include "tools/translation/speakers.h"

void age_find_positional_messages(AgeScriptMessages *list, const AgeSpeakerNames *names);
