/* The debugger at a prompt: with line editing on a terminal, and by plain lines from anything else. */
#include "debug/front_ends.h"

#include <wchar.h>

#include "base/printable.h"
#include "debug/console.h"
#include "debug/pipe_reader.h"
#include "platform/terminal.h"

typedef struct Prompt {
    AgeConsole console;
    AgeDebugSignals *signals;
    void (*report)(const char *message);
    AgePipeReader reader;
    bool has_failed;
} Prompt;

static void print_line(void *context, const char *line)
{
    (void)context;
    age_print_printable(stdout, line);
    putchar('\n');
}

static bool is_over(const Prompt *prompt)
{
    return prompt->console.has_ended || prompt->signals->terminate || fflush(stdout) != 0 || ferror(stdout);
}

static bool interrupts(void *context)
{
    const Prompt *prompt = context;
    return is_over(prompt) || prompt->signals->interrupt;
}

/* False if nothing more will come, or Ctrl+C has. */
static bool await_input(Prompt *prompt)
{
    while (!age_pipe_reader_receive(&prompt->reader, AGE_PIPE_POLL_MS)) {
        if (prompt->reader.has_ended || interrupts(prompt))
            return false;
        age_debugger_idle(prompt->console.debugger);
    }
    return true;
}

static bool execute(Prompt *prompt, const char *line)
{
    AgeError error;
    bool done = age_console_execute(&prompt->console, line, &error);
    if (!done)
        prompt->report(error.message);
    prompt->signals->interrupt = false;
    return done;
}

static void serve_lines(Prompt *prompt)
{
    AgeBuffer *pending = &prompt->reader.pending;
    while (!is_over(prompt)) {
        size_t length = strcspn(age_buffer_text(pending), "\r\n");
        bool is_whole = length < pending->size;
        if (!is_whole && pending->size > AGE_MAX_COMMAND_LENGTH) {
            prompt->report("a command is longer than 1 MB");
            prompt->has_failed = true;
            return;
        }
        if (!is_whole && await_input(prompt))
            continue;
        if (!is_whole && !prompt->reader.has_ended)
            return;
        AgeBytes bytes = age_bytes_without_bom((AgeBytes){pending->data, length});
        char *line = age_strndup((const char *)bytes.data, bytes.size);
        age_pipe_reader_consume(&prompt->reader, length + is_whole);
        prompt->has_failed |= !execute(prompt, line);
        prompt->console.has_ended |= !is_whole;
        free(line);
    }
}

/* A line editor's own reader would block, and leave the window dead. */
static bool read_character(void *context, wchar_t *character)
{
    Prompt *prompt = context;
    AgeBuffer *pending = &prompt->reader.pending;
    size_t length;
    while ((length = mbrtowc(character, age_buffer_text(pending), pending->size, &(mbstate_t){0})) ==
           (size_t)-2) {
        if (!await_input(prompt))
            return false;
    }
    if (length == (size_t)-1)
        *character = L'?';
    age_pipe_reader_consume(&prompt->reader, length == (size_t)-1 ? 1 : AGE_MAX(length, 1));
    return true;
}

/* Ctrl+C drops the line, and Ctrl+D ends the session. */
static void serve_terminal(Prompt *prompt)
{
    AgeLineEditor *editor = age_line_editor_new(read_character, prompt);
    puts("`help` lists the commands.");
    while (!is_over(prompt)) {
        const char *line = age_line_editor_read(editor);
        if (!line) {
            putchar('\n');
            prompt->console.has_ended = !prompt->signals->interrupt;
            prompt->signals->interrupt = false;
        } else if (line[strspn(line, " \t\r\n")]) {
            prompt->console.can_repeat = false;
            execute(prompt, line);
        } else if (prompt->console.can_repeat && age_line_editor_last(editor)) {
            execute(prompt, age_line_editor_last(editor));
        }
    }
    age_line_editor_free(editor);
}

bool age_prompt_serve(const AgeDebuggee *debuggee, AgeDebugSignals *signals,
                      void (*report)(const char *message))
{
    Prompt prompt = {.signals = signals, .report = report};
    prompt.console.debugger = age_debugger_new(debuggee, (AgeDebugClient){{&prompt, print_line}, interrupts});
    execute(&prompt, "goto 0");
    if (age_is_terminal(stdin) && age_is_terminal(stdout))
        serve_terminal(&prompt);
    else
        serve_lines(&prompt);
    age_debugger_free(prompt.console.debugger);
    age_buffer_free(&prompt.reader.pending);
    return !prompt.has_failed;
}
