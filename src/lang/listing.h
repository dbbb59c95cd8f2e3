/* The community listing: the text form of Kelebek1's age-asm. */
#pragma once

#include "lang/assembler.h"
#include "lang/number_text.h"

bool age_is_listing(AgeBytes source);

/* The part of age_assemble() that reads this syntax. */
bool age_listing_assemble(const char *path, const char *source, const AgeAssemblerOptions *options,
                          AgeBuffer *file, AgeError *error);

/* Appends the listing to `text`. Fails on a string that the listing has no way to spell. */
bool age_listing_write(const AgeScript *script, const AgeCodePage *codepage, AgeBuffer *text,
                       AgeError *error);

enum {
    AGE_LISTING_TYPES = AGE_OPERAND_LOCAL_STRING_REF + 1
};

/* Such as "global-int", by operand type. Empty for a type that has no name. */
extern const AgePaddedWord age_listing_types[AGE_LISTING_TYPES];
