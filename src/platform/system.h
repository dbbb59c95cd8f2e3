/* The process and its surroundings: the clock, requests to stop, the user's folder, and agevm's own files. */
#pragma once

#include <stdint.h>

#include "base/array.h"

/* Real time from some fixed moment, for front ends. The engine never looks at it. */
int64_t age_wall_clock_ms(void);

/* The local date and time, as milliseconds since 1970 began in this time zone. */
int64_t age_local_date_ms(void);

/* Differs between all threads that are running, in this process or any other. */
int age_thread_id(void);

/* Such as "Linux x86_64", as a heap string. */
char *age_system_name(void);

/* Where agevm keeps this user's saves and settings, as a heap string. It may not exist yet. */
char *age_user_data_folder(AgeError *error);

/* Appends the folders from which people look for a game: their home first, then drives and the like. */
void age_list_places(AgeStringList *folders);

/* Appends the folders that the original engine may have taken for %LOCALAPPDATA%, where it saves. */
void age_list_original_save_roots(const char *game_folder, AgeStringList *folders);

/* Has `handler` called in place of ending the process: with SIGINT for Ctrl+C, and with another number for
 * any other request. It may only set a flag. */
void age_catch_stop_requests(void (*handler)(int signal_number));

/* Makes a closed pipe or a file-size limit a failed write, which can be reported, and not a silent death. */
void age_survive_failed_writes(void);

/* For a short command that works through many files: has the allocator keep freed memory for the next file.
 * Otherwise large blocks go back to the system, and each page costs a fault again. This holds for the whole
 * process, so only a front end may call it. */
void age_keep_freed_memory(void);

/* Calls `work`, and puts off Ctrl+C and other requests to end the process until it returns its result. */
bool age_run_uninterrupted(bool (*work)(void *context, AgeError *error), void *context, AgeError *error);

/* A build keeps `name` beside the program, and an install in `installed_folder`, which is relative to the
 * program's. A heap string, or NULL if it is in neither. */
char *age_find_near_program(const char *name, const char *installed_folder);

/* Loads the module agevm-NAME.so, and gives the address of its `symbol`. A module is never unloaded: some of
 * the libraries that come with one do not survive that. A static build has its modules in the program. */
const void *age_load_module(const char *name, const char *symbol, AgeError *error);
