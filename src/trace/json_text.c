#include "trace/json_text.h"

#include "base/printable.h"

json_t *age_json_text(const char *text)
{
    if (!text)
        return json_null();
    AgeBuffer escaped = {0};
    age_buffer_put_printable(&escaped, text);
    json_t *value = json_string(age_buffer_text(&escaped));
    age_buffer_free(&escaped);
    return value;
}
