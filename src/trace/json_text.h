/* An event's text as a JSON value. */
#pragma once

#include <jansson.h>

/* NULL gives null. Text that is not UTF-8, as a file's name may be, is escaped as in the text trace. */
json_t *age_json_text(const char *text);
