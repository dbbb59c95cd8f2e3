/* The game's text encoding. Strings stay in the game's bytes inside the engine, and become Unicode only here.
 * Once set up, a code page can be shared between threads. */
#pragma once

#include "base/bytes.h"

typedef struct AgeCodePage AgeCodePage;

/* `name` is "cp932", "gbk" or another double-byte encoding that iconv knows. */
AgeCodePage *age_codepage_open(const char *name, AgeError *error);
void age_codepage_close(AgeCodePage *codepage);
const char *age_codepage_name(const AgeCodePage *codepage);

/* The length, 1 or 2, of the character that starts `text`, which must not be empty. */
int age_codepage_char_length(const AgeCodePage *codepage, const char *text);

/* The character that starts `text`. An undefined code gives U+30FB, as the original draws it. */
uint32_t age_codepage_char(const AgeCodePage *codepage, const char *text);

/* Appends `text` as UTF-8. Returns false if encoding the result would not give the same bytes again. */
bool age_codepage_decode(const AgeCodePage *codepage, AgeBytes text, AgeBuffer *utf8);

/* The same, as a heap string. */
char *age_codepage_to_utf8(const AgeCodePage *codepage, const char *text);

/* Appends `utf8` in the game's bytes. Fails, naming the character, on one that the code page lacks. */
bool age_codepage_encode(const AgeCodePage *codepage, AgeBytes utf8, AgeBuffer *text, AgeError *error);

/* Tunnelling: a patch gives characters that CP932 lacks two-byte codes that CP932 leaves unused, and lists
 * them in sjis_ext.bin. The first two functions are set-up. */

/* Installs the content of that file. */
bool age_codepage_set_tunnel(AgeCodePage *codepage, AgeBytes file, AgeError *error);

/* Gives a code to each character of `utf8` that has none. Fails, naming the character, if it cannot. */
bool age_codepage_extend_tunnel(AgeCodePage *codepage, AgeBytes utf8, AgeError *error);

/* What that file should now hold. */
AgeBytes age_codepage_tunnel(const AgeCodePage *codepage);
