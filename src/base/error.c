#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool age_fail(AgeError *error, const char *format, ...)
{
    /* An argument may be the old message. */
    AgeError formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    memcpy(error->message, formatted.message, strlen(formatted.message) + 1);
    return false;
}

bool age_fail_in(AgeError *error, const char *format, ...)
{
    AgeError context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    return age_fail(error, "%s: %s", context.message, error->message);
}
