#include "base/array.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

void age_string_list_free(AgeStringList *list)
{
    AGE_EACH (text, list)
        free(*text);
    age_array_free(list);
}

void *age_array_grow(void *items, size_t *capacity, size_t total, size_t item_size)
{
    *capacity = AGE_MAX(total, *capacity ? *capacity * 2 : FIRST_CAPACITY);
    return age_realloc(items, *capacity, item_size);
}

void age_array_open_gap(void *items, size_t *count, size_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    memmove(gap + item_size, gap, (*count - index) * item_size);
    ++*count;
}

void age_array_close_gap(void *items, size_t *count, size_t index, size_t length, size_t item_size)
{
    if (length == 0)
        return;
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + length * item_size, (*count - index - length) * item_size);
    *count -= length;
}

void age_array_set_count(void *items, size_t *count, size_t total, size_t item_size)
{
    if (total > *count)
        memset((char *)items + *count * item_size, 0, (total - *count) * item_size);
    *count = total;
}
