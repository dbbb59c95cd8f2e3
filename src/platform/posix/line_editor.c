#include "platform/terminal.h"

#include <locale.h>

#include "base/memory.h"
#include "platform/posix/libedit.h"
#include "platform/system.h"

enum {
    LINES_REMEMBERED = 1000
};

/* Set when the first editor is made. libedit passes a callback nothing that could lead here. */
static const AgeLibedit *libedit;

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
    libedit->el_get(line, EL_CLIENTDATA, &editor);
    return editor->source(editor->context, character);
}

AgeLineEditor *age_line_editor_new(AgeKeySource *source, void *context)
{
    libedit = age_load_module("editor", "age_libedit_module", &(AgeError){0});
    if (!libedit)
        return NULL;
    setlocale(LC_CTYPE, "C.UTF-8");
    AgeLineEditor *editor = AGE_NEW(AgeLineEditor);
    *editor = (AgeLineEditor){libedit->el_init("agevm", stdin, stdout, stderr), libedit->history_init(),
                              source, context};
    libedit->history(editor->history, &(HistEvent){0}, H_SETSIZE, LINES_REMEMBERED);
    libedit->history(editor->history, &(HistEvent){0}, H_SETUNIQUE, true);
    libedit->el_set(editor->line, EL_EDITOR, "emacs");
    libedit->el_set(editor->line, EL_PROMPT, prompt_text);
    libedit->el_set(editor->line, EL_HIST, libedit->history, editor->history);
    libedit->el_set(editor->line, EL_CLIENTDATA, editor);
    libedit->el_wset(editor->line, EL_GETCFN, read_character);
    libedit->el_source(editor->line, NULL);
    return editor;
}

void age_line_editor_free(AgeLineEditor *editor)
{
    libedit->el_end(editor->line);
    libedit->history_end(editor->history);
    free(editor);
}

const char *age_line_editor_read(AgeLineEditor *editor)
{
    const char *line = libedit->el_gets(editor->line, &(int){0});
    if (line && line[strspn(line, " \t\r\n")])
        libedit->history(editor->history, &(HistEvent){0}, H_ENTER, line);
    return line;
}

const char *age_line_editor_last(AgeLineEditor *editor)
{
    HistEvent event;
    return libedit->history(editor->history, &event, H_FIRST) == 0 ? event.str : NULL;
}
