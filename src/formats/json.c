#include "formats/json.h"

#include <stdarg.h>

json_t *age_json_parse_document(AgeBytes text, int newest_format, AgeError *error)
{
    text = age_bytes_without_bom(text);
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

/* Jansson says of a value of the wrong type only how far into `format` it had come. NULL outside an object.
 */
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
    va_start(targets, format);
    const char *key =
        json_error_code(&problem) == json_error_wrong_type ? key_at(format, problem.position, targets) : NULL;
    va_end(targets);
    return key ? age_fail(error, "\"%s\": %s", key, problem.text) : age_fail(error, "%s", problem.text);
}

void age_json_put(AgeBuffer *file, json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(2));
    age_buffer_printf(file, "%s\n", text);
    free(text);
    json_decref(value);
}
