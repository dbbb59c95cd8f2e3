/* The messages of a PO file: whole pages of text, and the other strings that a player may see. */
#pragma once

#include "tools/translation/messages.h"

void age_find_whole_messages(AgeScriptMessages *list);
