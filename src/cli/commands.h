/* Every command of the program, and the help and manuals that are written from their descriptions. */
#pragma once

#include "base/bytes.h"
#include "cli/command.h"
#include "game/game.h"
#include <stdio.h>

/* In the order of the help; closed by NULL. */
extern const CliCommand *const cli_commands[];

/* NULL if there is none. */
const CliCommand *cli_command_named(const char *name);

/* Playing */
extern const CliCommand cli_library_command;
extern const CliCommand cli_start_command;
extern const CliCommand cli_demo_command;
extern const CliCommand cli_selftest_command;

/* Running scripts without a window */
extern const CliCommand cli_run_command;
extern const CliCommand cli_play_command;
extern const CliCommand cli_gfx_command;
extern const CliCommand cli_sweep_command;
extern const CliCommand cli_audio_command;

/* Files */
extern const CliCommand cli_info_command;
extern const CliCommand cli_check_command;
extern const CliCommand cli_ls_command;
extern const CliCommand cli_extract_command;
extern const CliCommand cli_pack_command;
extern const CliCommand cli_disasm_command;
extern const CliCommand cli_asm_command;
extern const CliCommand cli_convert_command;
extern const CliCommand cli_text_command;
extern const CliCommand cli_table_command;
extern const CliCommand cli_bake_command;

/* Investigating */
extern const CliCommand cli_debug_command;
extern const CliCommand cli_save_command;
extern const CliCommand cli_explore_command;
extern const CliCommand cli_trace_diff_command;
extern const CliCommand cli_xref_command;
extern const CliCommand cli_opcodes_command;

/* About agevm */
extern const CliCommand cli_manual_command;

void cli_print_overview(FILE *stream);
void cli_print_help(const CliCommand *command);

/* "-o, --output FILE", as a heap string. */
char *cli_option_label(const CliOption *option);

/* Each appends a whole file, which covers all commands. */
void cli_write_markdown_manual(AgeBuffer *out);
void cli_write_man_page(AgeBuffer *out);
void cli_write_bash_completion(AgeBuffer *out);

/* The part of `check` that --deep asks for. */
CliStatus cli_check_deeply(const CliArgs *args, AgeGame *game);

/* `agevm` alone: shows the library, or plays the game in whose folder the program lies. False if no window
 * can be opened. */
bool cli_open_desktop(AgeError *error);
