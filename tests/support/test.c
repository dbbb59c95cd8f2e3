#include "support/test.h"

#include <string.h>

void test_fail_at(const char *message, const char *file, int line)
{
    print_error("%s\n", message);
    _fail(file, line);
}

void test_contains_at(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}
