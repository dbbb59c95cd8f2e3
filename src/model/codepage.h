/* The game's text encoding. Strings stay in the game's encoding inside the engine, and become Unicode only
 * here. Once set up, a code page can be shared between threads. */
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

/* Decodes `text` into a heap string of UTF-8. */
char *age_codepage_to_utf8(const AgeCodePage *codepage, const char *text);

/* Appends `utf8` in the game's encoding. Fails, naming the character, on one that the code page lacks. */
bool age_codepage_encode(const AgeCodePage *codepage, AgeBytes utf8, AgeBuffer *text, AgeError *error);

/* A heap copy in which each letter that Unicode form NFD has taken apart, such as a voiced kana or an é, is
 * one character again. Full NFC would not do: it turns some of CP932's kanji into others. */
char *age_compose_letters(const char *utf8);

/* False if age_compose_letters() never joins this to the letter before it. It joins marks, and the parts of a
 * Korean syllable. */
bool age_letter_may_compose(uint32_t letter);

/* Tunnelling: a patch gives characters that CP932 lacks two-byte codes that CP932 leaves unused, and lists
 * them in sjis_ext.bin. That list is a "table". */

enum {
    AGE_TUNNEL_CAPACITY = 3422
};

/* Set-up: installs the content of that file. */
bool age_codepage_set_tunnel(AgeCodePage *codepage, AgeBytes file, AgeError *error);

/* Gives a code to each character of `utf8` that has none, as age_codepage_adopt() does. Fails, naming the
 * character, if it cannot. */
bool age_codepage_extend_tunnel(const AgeCodePage *codepage, AgeBytes utf8, AgeError *error);

/* What that file should now hold. */
AgeBytes age_codepage_tunnel(const AgeCodePage *codepage);

/* The letter for which `table` has the code that starts `text`, or 0 if that is none of its codes. */
uint16_t age_tunnel_letter(AgeBytes table, const char *text);

/* Gives a letter a code, if it has none and one is free. No existing code changes its meaning, so this is
 * safe on a code page that is in use. */
void age_codepage_adopt(const AgeCodePage *codepage, uint16_t letter);

/* Gives a letter a code as age_codepage_adopt() does, but without calling the growth hook. */
void age_codepage_reserve(const AgeCodePage *codepage, uint32_t letter);

/* Set-up: has `hook` called before any letter is adopted. It may reserve letters, which so get their codes in
 * an order that does not depend on which of them happens to be needed first. */
void age_codepage_set_growth_hook(AgeCodePage *codepage, void (*hook)(void *context), void *context);

/* Appends `text`, which is in the code page `from`, in the code page `to`, which adopts the letters that it
 * lacks. An undefined code stays as it is. Fails if a letter can get no code. */
bool age_codepage_transcode(const AgeCodePage *from, const AgeCodePage *to, AgeBytes text, AgeBuffer *result,
                            AgeError *error);

/* Replaces the codes of another `table` with the code page's own for the same letters, where it has them. The
 * `size` bytes of `text` hold any number of strings, each with its NUL. */
void age_codepage_convert_tunnelled(const AgeCodePage *codepage, AgeBytes table, char *text, size_t size);
