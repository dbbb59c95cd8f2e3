/* The options that say which game a command works on, and how to read it. */
#pragma once

#include "cli/command.h"
#include "runtime/game.h"

/* --encoding and --patch: for every command that opens a game. */
extern const CliOption cli_game_options[];

/* --game: for commands whose operand is a SCRIPT. */
extern const CliOption cli_game_choice_options[];

bool cli_read_game_options(const CliArgs *args, AgeGameOptions *options, AgeError *error);

/* Both print the game's warnings on standard error. */

AgeGame *cli_open_game(const CliArgs *args, const char *path, AgeError *error);

/* Opens --game if it is given, else the game around `script`, which may be a bare one. With `script` NULL
 * only the current folder is tried, and it must hold a game. */
AgeGame *cli_open_game_of_script(const CliArgs *args, const char *script, AgeError *error);

/* The records that the operands GAME [PATTERN] stand for. An archive in place of GAME stands for its own. */
bool cli_choose_records(const CliArgs *args, AgeGame *game, AgeIdList *ids, AgeError *error);
