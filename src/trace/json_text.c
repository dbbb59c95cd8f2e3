#include "trace/json_text.h"

#include "base/printable.h"

json_t *age_json_text(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (value)
        return value;
    AgeBuffer escaped = {0};
    age_buffer_put_printable(&escaped, text);
    value = json_string(age_buffer_text(&escaped));
    age_buffer_free(&escaped);
    return value;
}
