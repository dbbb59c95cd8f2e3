/* Jansson, with errors as AgeError. */
#pragma once

#include <jansson.h>

#include "base/bytes.h"

/* Parses one of our own files: an object whose "format", if it has one, is not above `newest_format`. */
json_t *age_json_parse_document(AgeBytes text, int newest_format, AgeError *error);

/* json_unpack(). */
bool age_json_unpack(json_t *value, AgeError *error, const char *format, ...);

/* Appends the value as an indented text file, and releases it. */
void age_json_put(AgeBuffer *file, json_t *value);
