/* An event's text as a JSON value. */
#pragma once

#include <jansson.h>

/* NULL gives null. Control characters, and bytes that are not UTF-8, are escaped as in the text trace. */
json_t *age_json_text(const char *text);
