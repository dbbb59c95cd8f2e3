#include "session/state_file.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "base/file.h"
#include "base/map.h"
#include "base/output_file.h"
#include "base/parse.h"
#include "formats/json.h"
#include "platform/threads.h"

enum {
    STATE_FORMAT = 1,
    MAX_STATE_FILE = 64 << 20,
    MAX_GLOBALS = 2000000, /* so that the file stays below AGE_MAX_JSON_VALUES */
    GLOBALS_PER_PIECE = 512,
};

/* Indexed by AgeBankKind. */
static const char *const section_names[] = {"ints", "floats", "strings"};

/* The bytes of {"hex": "..."}, which stands for a value that JSON has no way to spell. */
static bool parse_hex(json_t *value, AgeBuffer *bytes)
{
    const char *hex = json_string_value(json_object_get(value, "hex"));
    for (; hex && isxdigit((unsigned char)hex[0]) && isxdigit((unsigned char)hex[1]); hex += 2)
        age_buffer_put_u8(bytes, (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16));
    return hex && !*hex;
}

static json_t *hex_of(AgeBytes bytes)
{
    AgeBuffer hex = {0};
    for (size_t i = 0; i < bytes.size; i++)
        age_buffer_printf(&hex, "%02x", bytes.data[i]);
    json_t *value = json_pack("{ss}", "hex", age_buffer_text(&hex));
    age_buffer_free(&hex);
    return value;
}

static bool parse_integer(json_t *value, int32_t *integer, AgeError *error)
{
    json_int_t number = json_integer_value(value);
    *integer = (int32_t)number;
    return (json_is_integer(value) && number >= INT32_MIN && number <= UINT32_MAX) ||
           age_fail(error, "expected a 32-bit integer");
}

static bool parse_float(json_t *value, float *real, AgeError *error)
{
    if (json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX) {
        *real = (float)json_number_value(value);
        return true;
    }
    AgeBuffer bytes = {0};
    bool ok = parse_hex(value, &bytes) && bytes.size == sizeof *real;
    if (ok)
        memcpy(real, bytes.data, sizeof *real);
    age_buffer_free(&bytes);
    return ok || age_fail(error, "expected a number that fits a float");
}

static bool parse_string(json_t *value, const AgeCodePage *codepage, char **text, AgeError *error)
{
    AgeBuffer bytes = {0};
    bool ok = json_is_string(value)
                  ? age_codepage_encode(codepage, age_bytes_of_text(json_string_value(value)), &bytes, error)
                  : parse_hex(value, &bytes) || age_fail(error, "expected a string, or {\"hex\": \"...\"}");
    if (ok && strlen(age_buffer_text(&bytes)) != bytes.size)
        ok = age_fail(error, "a string cannot hold a zero byte");
    *text = ok ? age_buffer_take_text(&bytes) : NULL;
    age_buffer_free(&bytes);
    return ok;
}

static bool parse_global(const char *key, json_t *value, const AgeCodePage *codepage, AgeGlobal *global,
                         AgeError *error)
{
    int64_t index;
    if (!age_parse_integer(key, 0, INT32_MAX, &index))
        return age_fail(error, "expected an address such as 0x10");
    global->index = (uint32_t)index;
    if (global->kind == AGE_BANK_INT)
        return parse_integer(value, &global->integer, error);
    return global->kind == AGE_BANK_FLOAT ? parse_float(value, &global->real, error)
                                          : parse_string(value, codepage, &global->text, error);
}

static bool parse_section(json_t *section, AgeBankKind kind, const AgeCodePage *codepage, AgeGlobals *globals,
                          AgeError *error)
{
    if (section && !json_is_object(section))
        return age_fail(error, "\"%s\" must be an object", section_names[kind]);
    const char *key;
    json_t *value;
    json_object_foreach (section, key, value) {
        AgeGlobal global = {kind};
        if (!parse_global(key, value, codepage, &global, error))
            return age_fail_in(error, "\"%s\" in \"%s\"", key, section_names[kind]);
        age_array_push(globals, global);
    }
    return true;
}

static bool check_size(size_t size, AgeError *error)
{
    return size <= MAX_STATE_FILE ||
           age_fail(error, "a state file can have at most %d MB", MAX_STATE_FILE >> 20);
}

static bool parse_document(AgeBytes text, const AgeCodePage *codepage, AgeStateFile *state, AgeError *error)
{
    json_t *root = age_json_parse_document(text, STATE_FORMAT, error);
    json_t *sections[AGE_COUNT_OF(section_names)] = {0};
    int format;
    int booted = false;
    bool ok =
        root && age_json_unpack(root, error, "{s?i s?b s?o s?o s?o !}", "format", &format, "booted", &booted,
                                "ints", &sections[0], "floats", &sections[1], "strings", &sections[2]);
    for (AgeBankKind kind = AGE_BANK_INT; ok && kind <= AGE_BANK_STRING; kind++)
        ok = parse_section(sections[kind], kind, codepage, &state->globals, error);
    state->booted = booted;
    json_decref(root);
    return ok;
}

typedef struct PiecewiseParse {
    const AgeCodePage *codepage;
    AgeJsonPieces pieces;
    AgeStateFile *states; /* one for each piece */
    atomic_bool failed;
} PiecewiseParse;

static void parse_piece(void *context, size_t index, int worker)
{
    (void)worker;
    PiecewiseParse *parse = context;
    if (!parse->failed && !parse_document(age_buffer_bytes(&parse->pieces.items[index]), parse->codepage,
                                          &parse->states[index], &(AgeError){0}))
        parse->failed = true;
}

/* Files that agevm wrote have each kind's cells in rising order, and need no search. */
static bool names_a_cell_twice(const AgeGlobals *globals)
{
    int64_t last[AGE_COUNT_OF(section_names)] = {-1, -1, -1};
    bool rises = true;
    AGE_EACH (global, globals) {
        rises &= global->index > last[global->kind];
        last[global->kind] = global->index;
    }
    if (rises)
        return false;
    AgeIntMap cells = {0};
    age_int_map_reserve(&cells, globals->count);
    AGE_EACH (global, globals)
        age_int_map_set(&cells, (uint64_t)global->kind << 32 | global->index, 0);
    bool has_repeats = cells.count < globals->count;
    age_int_map_free(&cells);
    return has_repeats;
}

/* One JSON tree of a million values does not fit a processor's cache, and takes seconds to build. This fails,
 * and leaves `state` empty, if the file has anything that only a parse of the whole can judge or place. */
static bool parse_in_pieces(AgeBytes text, const AgeCodePage *codepage, AgeStateFile *state)
{
    PiecewiseParse parse = {codepage, age_json_cut(text, GLOBALS_PER_PIECE)};
    parse.states = age_alloc(parse.pieces.count, sizeof *parse.states);
    age_parallel_for(parse.pieces.count, age_core_count(), parse_piece, &parse);
    for (size_t i = 0; i < parse.pieces.count; i++) {
        AGE_EACH (global, &parse.states[i].globals)
            age_array_push(&state->globals, *global);
        age_array_free(&parse.states[i].globals);
    }
    state->booted = parse.states[0].booted;
    free(parse.states);
    age_json_pieces_free(&parse.pieces);
    bool ok = !parse.failed && !names_a_cell_twice(&state->globals);
    if (!ok)
        age_globals_free(&state->globals);
    return ok;
}

bool age_state_file_parse(AgeBytes text, const AgeCodePage *codepage, AgeStateFile *state, AgeError *error)
{
    return check_size(text.size, error) && age_json_check_size(text, error) &&
           (parse_in_pieces(text, codepage, state) || parse_document(text, codepage, state, error));
}

bool age_state_file_read(const char *path, const AgeCodePage *codepage, AgeStateFile *state, AgeError *error)
{
    AgeBuffer text = {0};
    bool ok = age_file_read(path, &text, error) &&
              (age_state_file_parse(age_buffer_bytes(&text), codepage, state, error) ||
               age_fail_in(error, "%s", path));
    age_buffer_free(&text);
    return ok;
}

static json_t *float_or_string(const AgeGlobal *global, const AgeCodePage *codepage)
{
    if (global->kind == AGE_BANK_FLOAT)
        return isfinite(global->real)
                   ? json_real(global->real)
                   : hex_of((AgeBytes){(const uint8_t *)&global->real, sizeof global->real});
    AgeBuffer utf8 = {0};
    AgeBytes text = age_bytes_of_text(global->text);
    json_t *value =
        age_codepage_decode(codepage, text, &utf8) ? json_string(age_buffer_text(&utf8)) : hex_of(text);
    age_buffer_free(&utf8);
    return value;
}

static void put_value(const AgeGlobal *global, const AgeCodePage *codepage, AgeBuffer *text)
{
    if (global->kind == AGE_BANK_INT) {
        age_buffer_printf(text, "%" PRId32, global->integer);
        return;
    }
    json_t *value = float_or_string(global, codepage);
    char *json = age_json_dump(value, JSON_ENCODE_ANY);
    age_buffer_put_text(text, json);
    free(json);
    json_decref(value);
}

/* The file is laid out here, a line for each global, because building a JSON tree of millions takes seconds.
 */
static void put_section(const AgeGlobals *globals, AgeBankKind kind, const AgeCodePage *codepage,
                        AgeBuffer *text)
{
    const char *separator = "";
    age_buffer_printf(text, ",\n  \"%s\": {", section_names[kind]);
    AGE_EACH (global, globals) {
        if (global->kind != kind)
            continue;
        age_buffer_printf(text, "%s\n    \"0x%" PRIx32 "\": ", separator, global->index);
        put_value(global, codepage, text);
        separator = ",";
    }
    age_buffer_put_text(text, *separator ? "\n  }" : "}");
}

bool age_state_file_write(const char *path, const AgeCodePage *codepage, const AgeStateFile *state,
                          AgeError *error)
{
    if (state->globals.count > MAX_GLOBALS)
        return age_fail(error, "%s: %zu globals are set, and a state file holds at most %d", path,
                        state->globals.count, MAX_GLOBALS);
    AgeBuffer text = {0};
    age_buffer_printf(&text, "{\n  \"format\": %d", STATE_FORMAT);
    for (AgeBankKind kind = AGE_BANK_INT; kind <= AGE_BANK_STRING; kind++)
        put_section(&state->globals, kind, codepage, &text);
    age_buffer_put_text(&text, state->booted ? ",\n  \"booted\": true\n}\n" : "\n}\n");
    bool written = check_size(text.size, error) ? age_file_write(path, age_buffer_bytes(&text), error)
                                                : age_fail_in(error, "%s", path);
    age_buffer_free(&text);
    return written;
}
