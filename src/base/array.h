/* Growable arrays of any type. All zeros is an empty array. The macros evaluate `array` more than once. */
#pragma once

#include <stddef.h>

#include "base/memory.h"

#define AGE_ARRAY(type)  \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Makes room for `total` items. */
#define age_array_reserve(array, total)    \
    ((void)((total) > (array)->capacity && \
            ((array)->items =              \
                 age_array_grow((array)->items, &(array)->capacity, total, sizeof *(array)->items))))

/* The item is variadic so that a compound literal needs no extra parentheses. */
#define age_array_push(array, ...)                                                                 \
    (age_array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__), \
     (void)(array)->count++)

#define age_array_insert(array, index, ...)                                              \
    (age_array_reserve(array, (array)->count + 1),                                       \
     age_array_open_gap((array)->items, &(array)->count, index, sizeof *(array)->items), \
     (void)((array)->items[index] = (__VA_ARGS__)))

#define age_array_remove(array, index, length) \
    age_array_close_gap((array)->items, &(array)->count, index, length, sizeof *(array)->items)

/* New items are zeroed. */
#define age_array_resize(array, total) \
    (age_array_reserve(array, total),  \
     age_array_set_count((array)->items, &(array)->count, total, sizeof *(array)->items))

#define age_array_sort(array, compare) \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) : (void)0)

#define age_array_last(array) (&(array)->items[(array)->count - 1])

/* Leaves the array empty and usable. */
#define age_array_free(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

/* Loops with `item` pointing at each item in turn. The body must not grow the array. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator. */
#define AGE_EACH(item, array)                                                                                \
    for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count; \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Heap strings that the list owns. */
typedef AGE_ARRAY(char *) AgeStringList;
void age_string_list_free(AgeStringList *list);

/* For the macros above. */
void *age_array_grow(void *items, size_t *capacity, size_t total, size_t item_size);
void age_array_open_gap(void *items, size_t *count, size_t index, size_t item_size);
void age_array_close_gap(void *items, size_t *count, size_t index, size_t length, size_t item_size);
void age_array_set_count(void *items, size_t *count, size_t total, size_t item_size);
