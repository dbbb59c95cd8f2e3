/* Finding the files that come with agevm, wherever it was built or installed, and from any current folder. */
#pragma once

/* A build keeps `name` beside the program, and an install in `installed_folder`, which is relative to the
 * program's. A heap string, or NULL if it is in neither. */
char *age_find_near_program(const char *name, const char *installed_folder);

/* For a program that embeds the installed library: `folder` is relative to the library's. */
char *age_find_near_library(const char *name, const char *folder);
