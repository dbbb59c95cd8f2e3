/* Telling a translator's text from the game's own, which keeps the original's cells and rules. A string is
 * the game's own if the script holds it as the game's archive has that script. So a patch needs no marks, and
 * it does not matter which tool made it. Not thread-safe. */
#pragma once

#include "base/map.h"
#include "game/game.h"
#include "model/glyph.h"

/* Initialize it as {game}. */
typedef struct AgeOriginalText {
    AgeGame *game;
    AgeIntMap scripts;  /* for each that has been looked at, whether its original is known */
    AgeNameMap strings; /* each after its script's id */
    AgeBuffer key;
} AgeOriginalText;

void age_original_text_free(AgeOriginalText *original);

/* For a string literal of a script, or with AGE_ANY_SCRIPT for the string in a variable. The first such
 * question reads every script except the story's scenes, which are most of a game's code and would hold up a
 * frame. The author is unknown if no script is patched at all: then the archives themselves hold the
 * translation. */
AgeAuthor age_original_text_author(AgeOriginalText *original, int32_t script_id, const char *text);
