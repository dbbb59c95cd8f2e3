/* Looking at the PNG files that a run has written. */
#pragma once

#include "model/geometry.h"

/* The pixels of an area whose brightest channel is at least `level`. */
int count_bright(const char *path, AgeRect area, uint32_t level);

bool look_alike(const char *path, const char *other_path, AgeRect area);
