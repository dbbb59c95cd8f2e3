/* Finding the files that come with agevm, wherever it was built or installed, and from any current folder. */
#pragma once

#include "base/error.h"

/* A build keeps `name` beside the program, and an install in `installed_folder`, which is relative to the
 * program's. A heap string, or NULL if it is in neither. */
char *age_find_near_program(const char *name, const char *installed_folder);

/* Loads the module agevm-NAME.so, and gives the address of its `symbol`. A module is never unloaded: some of
 * the libraries that come with one do not survive that. */
const void *age_load_module(const char *name, const char *symbol, AgeError *error);
