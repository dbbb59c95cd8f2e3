/* A game of retail size, made from the corpus tests' stand-in, which AGEVM_GAME names. */
#pragma once

#include <stdbool.h>

/* Says that `benchmark` is skipped, and returns false, if AGEVM_GAME is not set. */
bool retail_game_is_at_hand(const char *benchmark);

/* Writes the game into `folder`, with `size` times a retail game's 900 scripts and 21,000 records. The added
 * scripts are the stand-in's own scenes under new names, and its pictures get grain. Sparse files bring its
 * archives to 8 GB. */
void retail_game_write(const char *folder, int size);

typedef enum RetailLanguage {
    RETAIL_ENGLISH,
    RETAIL_CHINESE, /* many of whose letters the game's code page lacks */
} RetailLanguage;

/* Copies the PO files that `text export` has written, with made-up words in every entry. */
void retail_game_translate(const char *exported, const char *folder, RetailLanguage language);
