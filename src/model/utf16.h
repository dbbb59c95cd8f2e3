/* The text of SYS5 files: UTF-16LE. */
#pragma once

#include "base/bytes.h"

/* Appends `text` as UTF-8. Returns false, having kept what comes before it, at a lone surrogate. */
bool age_utf16_decode(AgeBytes text, AgeBuffer *utf8);

bool age_utf16_encode(AgeBytes utf8, AgeBuffer *text, AgeError *error);
