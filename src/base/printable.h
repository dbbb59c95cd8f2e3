/* Game text comes from strangers, so none of it reaches a terminal unescaped. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"

/* Copies UTF-8, writing each control character (C0, DEL and C1) as \n, \r, \t, \xNN or \u00NN, and each byte
 * that is not UTF-8 as \xNN. */
void age_buffer_put_printable(AgeBuffer *buffer, const char *text);
void age_print_printable(FILE *stream, const char *text);
