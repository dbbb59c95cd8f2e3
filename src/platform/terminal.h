/* The standard streams, whether they lead to a terminal, a pipe or a file. */
#pragma once

#include <stdio.h>
#include <wchar.h>

#include "base/bytes.h"

bool age_is_terminal(FILE *stream);

/* A second stream to standard output, which translates no line ends and can be closed. */
FILE *age_output_duplicate(void);

/* Appends what standard input has within that time, or before a signal, and returns whether it had anything.
 */
bool age_stdin_receive(AgeBuffer *pending, int timeout_ms, bool *has_ended);

/* Discards standard error, around a library that chatters. Pass the result to age_errors_unmute(). */
int age_errors_mute(void);
void age_errors_unmute(int muted);

/* Collects what is printed to standard output and standard error. */
typedef struct AgeCapture {
    int standard_error; /* the descriptor as it was */
    int printed;        /* the descriptor of the file that collects */
} AgeCapture;

/* Sets errno on failure. */
bool age_capture_begin(AgeCapture *capture);

/* What has been printed since the last call, as a heap string. */
char *age_capture_take(AgeCapture *capture);

/* From then on, both streams lead to standard error. */
void age_capture_end(AgeCapture *capture);

/* Reads lines from a terminal, with editing and a history. Only the program has it, and not the library. */
typedef struct AgeLineEditor AgeLineEditor;

/* Waits for the next character that is typed. False at the end of input, or to drop the line. */
typedef bool AgeKeySource(void *context, wchar_t *character);

AgeLineEditor *age_line_editor_new(AgeKeySource *source, void *context);
void age_line_editor_free(AgeLineEditor *editor);

/* The next line, which lasts until the next call, or NULL. One that is not blank enters the history. */
const char *age_line_editor_read(AgeLineEditor *editor);

/* The newest line in the history, or NULL. */
const char *age_line_editor_last(AgeLineEditor *editor);
