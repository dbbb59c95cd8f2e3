#include "support/json.h"

#include "support/test.h"

json_t *parsed_json(const char *text)
{
    json_error_t problem;
    json_t *value = json_loads(text, 0, &problem);
    if (!value)
        fail_msg("line %d: %s, in:\n%s", problem.line, problem.text, text);
    return value;
}
