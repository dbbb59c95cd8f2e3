/* Doing some work in a child process that is killed part of the way through, or that finds the disk full. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Work {
    void (*run)(void *context);
    void *context;
} Work;

/* Files change only in system calls, so counting up from 0 tries every moment that there is. Calls for memory
 * do not count. False if the work is over before it has made so many. Skips the test on a system that forbids
 * tracing. */
bool kill_after_system_calls(Work work, int count);

/* Kills the child in the middle of the write that takes a file past `size`. False if there is none. */
bool kill_at_file_size(Work work, size_t size);

/* In this process: until empty_the_disk(), a write that would take a file past `size` fails. */
void fill_the_disk(size_t size);
void empty_the_disk(void);
