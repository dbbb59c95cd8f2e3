#include "formats/json.h"

#include <stdarg.h>

#define LEFTOVER_KEYS "object item(s) left unpacked: "

/* Every value but the first of its list has a comma before it. */
bool age_json_check_size(AgeBytes text, AgeError *error)
{
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        in_string ^= byte == '"';
        i += in_string && byte == '\\';
        values += !in_string && (byte == ',' || byte == '[' || byte == '{');
    }
    return values <= AGE_MAX_JSON_VALUES ||
           age_fail(error, "it has more than the limit of %d JSON values", AGE_MAX_JSON_VALUES);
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
