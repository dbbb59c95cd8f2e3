/* Splitting the command line into words, which on Windows each program does for itself. The rules are the
 * system's, but for two things that people type at its prompts and that would otherwise go wrong. */
#include "base/file.h"
#include "platform/windows/win32.h"

#include <shellapi.h>

static bool names_folder(const char *text, size_t length)
{
    char *path = age_strndup(text, length);
    bool is_folder = age_is_folder(path);
    free(path);
    return is_folder;
}

/* PowerShell completes a folder's name with a backslash, and passes that on as "C:\My Game\". By the rules,
 * the backslash then escapes the quote, and the word swallows the rest of the line. Doubling it mends that.
 */
static void put_with_folders_closed(AgeBuffer *mended, const char *line)
{
    const char *quoted = NULL; /* where the text in quotes began */
    size_t backslashes = 0;    /* just before `at` */
    for (const char *at = line; *at; at++) {
        bool is_escaped = backslashes % 2 == 1;
        if (*at == '"' && is_escaped && quoted &&
            (!at[1] || (at[1] == ' ' && names_folder(quoted, (size_t)(at - quoted))))) {
            age_buffer_put_u8(mended, '\\');
            is_escaped = false;
        }
        if (*at == '"' && !is_escaped)
            quoted = quoted ? NULL : at + 1;
        backslashes = *at == '\\' ? backslashes + 1 : 0;
        age_buffer_put_u8(mended, (uint8_t)*at);
    }
}

/* The manual writes patterns as '*.AGF', and cmd takes single quotes for letters. */
static char *word_from(const wchar_t *word)
{
    size_t length = wcslen(word);
    bool is_pattern = word[0] == '\'' && word[length - 1] == '\'' && wcspbrk(word, L"*?");
    return is_pattern ? age_win32_narrow(word + 1, length - 2) : age_win32_narrow(word, length);
}

char **age_win32_arguments(const wchar_t *command_line, int *count)
{
    char *line = age_win32_narrow(command_line, wcslen(command_line));
    AgeBuffer mended = {0};
    put_with_folders_closed(&mended, line);
    wchar_t *wide = age_win32_wide(age_buffer_text(&mended));
    wchar_t **wide_words = CommandLineToArgvW(wide, count);
    char **words = age_alloc((size_t)*count + 1, sizeof *words);
    for (int i = 0; i < *count; i++)
        words[i] = word_from(wide_words[i]);
    LocalFree(wide_words);
    free(wide);
    age_buffer_free(&mended);
    free(line);
    return words;
}
