/* Reading and writing JSON through Jansson, with our size limit and our kind of error. */
#pragma once

#include <jansson.h>

#include "base/array.h"
#include "base/bytes.h"

enum {
    AGE_MAX_JSON_VALUES = 1 << 21 /* Jansson needs up to 250 bytes for one */
};

/* Fails if the text has more than AGE_MAX_JSON_VALUES values. It is not parsed. */
bool age_json_check_size(AgeBytes text, AgeError *error);

/* Parses one of our own files: an object whose "format", if it has one, is not above `newest_format`. */
json_t *age_json_parse_document(AgeBytes text, int newest_format, AgeError *error);

typedef AGE_ARRAY(AgeBuffer) AgeJsonPieces;

/* Cuts a document whose members are long objects into small documents, which Jansson reads several times
 * faster, and side by side. The first piece is the document without the tail of each long object. Every other
 * has a stretch of one tail, under that object's key. With two members to a piece,
 *
 *     {"a": {"p": 1, "q": 2, "r": 3}, "b": 4}    gives    {"a": {"p": 1, "q": 2}, "b": 4}    {"a": { "r": 3}}
 *
 * If all pieces are valid, so is the document, except that it may have one key in two pieces. */
AgeJsonPieces age_json_cut(AgeBytes text, size_t members_per_piece);
void age_json_pieces_free(AgeJsonPieces *pieces);

/* Calls json_unpack(), and puts its complaint into `error`. */
bool age_json_unpack(json_t *value, AgeError *error, const char *format, ...);

/* json_dumps(), with every control character escaped. */
char *age_json_dump(const json_t *value, size_t flags);

/* Appends the value as an indented text file, and releases it. */
void age_json_put(AgeBuffer *file, json_t *value);
