/* Text in snapshots. */
#pragma once

#include "engine/engine.h"

void age_text_transfer(AgeEngine *engine, AgeStateStream *stream);

/* Lets go of the pieces that were kept for the next snapshot to share. */
void age_text_forget_captured(AgeText *text);
