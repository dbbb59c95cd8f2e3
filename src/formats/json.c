#include "formats/json.h"

#include <stdarg.h>

#define LEFTOVER_KEYS "object item(s) left unpacked: "

enum {
    MAX_REPEATED_KEY = 100
};

/* Gives the place of the next comma, bracket or brace from `at` on that is outside a string, or else the
 * size. `at` must be outside one too. */
static size_t find_punctuation(AgeBytes text, size_t at)
{
    for (bool in_string = false; at < text.size; at++) {
        uint8_t byte = text.data[at];
        in_string ^= byte == '"';
        if (in_string)
            at += byte == '\\';
        else if (byte == ',' || byte == '[' || byte == '{' || byte == ']' || byte == '}')
            return at;
    }
    return text.size;
}

static bool opens(uint8_t punctuation)
{
    return punctuation == '[' || punctuation == '{';
}

/* Every value but the first of its list has a comma before it. */
bool age_json_check_size(AgeBytes text, AgeError *error)
{
    size_t values = 0;
    for (size_t at = 0; (at = find_punctuation(text, at)) < text.size; at++)
        values += text.data[at] == ',' || opens(text.data[at]);
    return values <= AGE_MAX_JSON_VALUES ||
           age_fail(error, "it has more than the limit of %d JSON values", AGE_MAX_JSON_VALUES);
}

static void put_stretch(AgeBuffer *piece, AgeBytes text, size_t start, size_t end)
{
    if (start < end)
        age_buffer_put(piece, text.data + start, end - start);
}

/* Appends the members from `start` up to `end` to the first piece, or makes a new piece of them, with `key`
 * and its opening brace in front. */
static void put_members(AgeJsonPieces *pieces, AgeBytes text, size_t start, size_t end, const AgeBytes *key)
{
    if (!key) {
        put_stretch(&pieces->items[0], text, start, end);
        return;
    }
    AgeBuffer piece = {0};
    age_buffer_put_text(&piece, "{");
    age_buffer_put(&piece, key->data, key->size);
    put_stretch(&piece, text, start, end);
    age_buffer_put_text(&piece, "}}");
    age_array_push(pieces, piece);
}

/* `key` ends with the start of its value. It is repeated in every piece, so it must be short. */
static bool can_be_cut(AgeBytes key)
{
    return key.size > 0 && key.size <= MAX_REPEATED_KEY && key.data[key.size - 1] == '{';
}

/* A cut drops its comma, which would hide that nothing follows it. */
static bool key_follows(AgeBytes text, size_t at)
{
    while (at < text.size && text.data[at] <= ' ')
        at++;
    return at < text.size && text.data[at] == '"';
}

AgeJsonPieces age_json_cut(AgeBytes text, size_t members_per_piece)
{
    AgeJsonPieces pieces = {0};
    age_array_resize(&pieces, 1);
    AgeBytes key = {0};
    size_t key_start = 0, handed_out = 0, members = 0;
    bool in_tail = false;
    int64_t depth = 0;
    for (size_t at = 0; (at = find_punctuation(text, at)) < text.size; at++) {
        uint8_t byte = text.data[at];
        bool is_comma = byte == ',';
        depth += opens(byte) ? 1 : is_comma ? 0 : -1;
        if (depth == 1 && (is_comma || opens(byte))) {
            key_start = at + 1;
        } else if (depth == 2 && opens(byte)) {
            key = (AgeBytes){text.data + key_start, at + 1 - key_start};
            members = 0;
        } else if (depth == 2 && is_comma && can_be_cut(key) && ++members % members_per_piece == 0 &&
                   key_follows(text, at + 1)) {
            put_members(&pieces, text, handed_out, at, in_tail ? &key : NULL);
            handed_out = at + 1;
            in_tail = true;
        } else if (depth == 1 && in_tail) {
            put_members(&pieces, text, handed_out, at, &key);
            handed_out = at;
            in_tail = false;
        }
    }
    put_stretch(&pieces.items[0], text, handed_out, text.size);
    return pieces;
}

void age_json_pieces_free(AgeJsonPieces *pieces)
{
    AGE_EACH (piece, pieces)
        age_buffer_free(piece);
    age_array_free(pieces);
}

json_t *age_json_parse_document(AgeBytes text, int newest_format, AgeError *error)
{
    text = age_bytes_without_bom(text);
    if (!age_json_check_size(text, error))
        return NULL;
    json_error_t problem;
    json_t *root =
        json_loadb(text.size ? (const char *)text.data : "", text.size, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        age_fail(error, "line %d, column %d: %s", problem.line, problem.column, problem.text);
        return NULL;
    }
    json_int_t format = 1;
    if (age_json_unpack(root, error, "{s?I}", "format", &format) &&
        (format <= newest_format || age_fail(error, "format %lld needs a newer agevm", format)))
        return root;
    json_decref(root);
    return NULL;
}

/* Jansson says of a value of the wrong type only how far into `format` it had come.
 * NULL outside an object. */
static const char *key_at(const char *format, int position, va_list targets)
{
    const char *key = NULL;
    int depth = 0;
    bool key_is_next = format[0] == '{';
    for (int i = 0; format[0] == '{' && i < position && format[i]; i++) {
        depth += (format[i] == '{' || format[i] == '[') - (format[i] == '}' || format[i] == ']');
        if (format[i] == '}' || format[i] == ']')
            key_is_next = depth == 1;
        if (!strchr("siIbfFoO", format[i]))
            continue;
        const void *target = va_arg(targets, const void *);
        key = key_is_next ? target : key;
        key_is_next = depth == 1 && !key_is_next;
    }
    return key;
}

bool age_json_unpack(json_t *value, AgeError *error, const char *format, ...)
{
    va_list targets;
    va_start(targets, format);
    json_error_t problem;
    int status = json_vunpack_ex(value, &problem, 0, format, targets);
    va_end(targets);
    if (status == 0)
        return true;
    const char *leftovers = strstr(problem.text, LEFTOVER_KEYS);
    if (leftovers)
        return age_fail(error, "unknown key: %s", leftovers + strlen(LEFTOVER_KEYS));
    va_start(targets, format);
    const char *key =
        json_error_code(&problem) == json_error_wrong_type ? key_at(format, problem.position, targets) : NULL;
    va_end(targets);
    return key ? age_fail(error, "\"%s\": %s", key, problem.text) : age_fail(error, "%s", problem.text);
}

/* JSON allows DEL and the C1 controls as they are, but a terminal would act on them. */
char *age_json_dump(const json_t *value, size_t flags)
{
    char *raw = json_dumps(value, flags);
    AgeBuffer text = {0};
    for (const uint8_t *byte = (const uint8_t *)raw; byte && *byte; byte++) {
        bool is_c1 = byte[0] == 0xc2 && byte[1] < 0xa0;
        byte += is_c1;
        if (is_c1 || *byte == 0x7f)
            age_buffer_printf(&text, "\\u%04x", *byte);
        else
            age_buffer_put_u8(&text, *byte);
    }
    free(raw);
    return age_buffer_take_text(&text);
}

void age_json_put(AgeBuffer *file, json_t *value)
{
    char *text = age_json_dump(value, JSON_INDENT(2));
    age_buffer_printf(file, "%s\n", text);
    free(text);
    json_decref(value);
}
