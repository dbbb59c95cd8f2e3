#include "platform/terminal.h"

#include <histedit.h>
#include <locale.h>

#include "base/memory.h"

enum {
    LINES_REMEMBERED = 1000
};

struct AgeLineEditor {
    EditLine *line;
    History *history;
    AgeKeySource *source;
    void *context;
};

static char *prompt_text(EditLine *editor)
{
    (void)editor;
    return "(agevm) ";
}

static int read_character(EditLine *line, wchar_t *character)
{
    AgeLineEditor *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor->source(editor->context, character);
}

AgeLineEditor *age_line_editor_new(AgeKeySource *source, void *context)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    AgeLineEditor *editor = AGE_NEW(AgeLineEditor);
    *editor = (AgeLineEditor){el_init("agevm", stdin, stdout, stderr), history_init(), source, context};
    history(editor->history, &(HistEvent){0}, H_SETSIZE, LINES_REMEMBERED);
    history(editor->history, &(HistEvent){0}, H_SETUNIQUE, true);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_PROMPT, prompt_text);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_wset(editor->line, EL_GETCFN, read_character);
    el_source(editor->line, NULL);
    return editor;
}

void age_line_editor_free(AgeLineEditor *editor)
{
    el_end(editor->line);
    history_end(editor->history);
    free(editor);
}

const char *age_line_editor_read(AgeLineEditor *editor)
{
    const char *line = el_gets(editor->line, &(int){0});
    if (line && line[strspn(line, " \t\r\n")])
        history(editor->history, &(HistEvent){0}, H_ENTER, line);
    return line;
}

const char *age_line_editor_last(AgeLineEditor *editor)
{
    HistEvent event;
    return history(editor->history, &event, H_FIRST) == 0 ? event.str : NULL;
}
