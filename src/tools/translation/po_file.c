#include "tools/translation/po_file.h"

#include <errno.h>
#include <gettext-po.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"

#define FORMAT_FIELD "X-Agevm-Format"

enum {
    FORMAT = 1
};

/* The library's error handlers take no context, and must not return from a fatal error. */
static struct {
    jmp_buf escape;
    bool has_failed;
    size_t line; /* 0 if unknown */
    AgeError cause;
} first_problem;

static void note_problem(int severity, po_message_t message, const char *path, size_t line, size_t column,
                         int is_multiline, const char *text)
{
    (void)message, (void)column, (void)is_multiline;
    if (severity != PO_SEVERITY_WARNING && !first_problem.has_failed) {
        first_problem.has_failed = true;
        first_problem.line = path && line != SIZE_MAX ? line : 0;
        age_fail(&first_problem.cause, "%.*s", (int)strcspn(text, "\n"), text);
    }
    if (severity == PO_SEVERITY_FATAL_ERROR)
        longjmp(first_problem.escape, 1);
}

static void note_clash(int severity, po_message_t message, const char *path, size_t line, size_t column,
                       int is_multiline, const char *text, po_message_t other, const char *other_path,
                       size_t other_line, size_t other_column, int other_is_multiline, const char *other_text)
{
    (void)other, (void)other_path, (void)other_line, (void)other_column, (void)other_is_multiline,
        (void)other_text;
    note_problem(severity, message, path, line, column, is_multiline, text);
}

static const struct po_xerror_handler handler = {note_problem, note_clash};

/* The library reads and writes only by path, so text goes to it and comes back through a file in memory. */
typedef struct MemoryFile {
    int descriptor;
    char path[32];
} MemoryFile;

static bool open_memory_file(MemoryFile *file, AgeError *error)
{
    first_problem.has_failed = false;
    file->descriptor = memfd_create("po", MFD_CLOEXEC);
    snprintf(file->path, sizeof file->path, "/dev/fd/%d", file->descriptor);
    return file->descriptor >= 0 || age_fail(error, "cannot make a temporary file: %s", strerror(errno));
}

/* po_file_free() alone forgets the contexts. */
static void free_catalog(po_file_t catalog)
{
    po_message_iterator_t iterator = po_message_iterator(catalog, NULL);
    for (po_message_t message; (message = po_next_message(iterator));)
        po_message_set_msgctxt(message, NULL);
    po_message_iterator_free(iterator);
    po_file_free(catalog);
}

static void add_header(po_message_iterator_t end, const char *project)
{
    char *fields = age_format("Project-Id-Version: %s\nPO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
                              "Last-Translator: \nLanguage-Team: \nLanguage: \nMIME-Version: 1.0\n"
                              "Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n"
                              "X-Source-Language: ja\n" FORMAT_FIELD ": %d\n",
                              project, FORMAT);
    po_message_t header = po_message_create();
    po_message_set_msgid(header, "");
    po_message_set_msgstr(header, fields);
    po_message_insert(end, header);
    free(fields);
}

static void add_message(po_message_iterator_t end, const AgeEntry *entry, const char *script)
{
    po_message_t message = po_message_create();
    po_message_set_msgctxt(message, entry->context);
    po_message_set_msgid(message, entry->source);
    po_message_set_msgstr(message, "");
    if (entry->notes)
        po_message_set_extracted_comments(message, entry->notes);
    if (script)
        po_message_add_filepos(message, script, entry->offset);
    po_message_insert(end, message);
}

static bool write_catalog(po_file_t catalog, const char *path, AgeError *error)
{
    if (setjmp(first_problem.escape) == 0)
        po_file_write(catalog, path, &handler);
    return !first_problem.has_failed || age_fail(error, "%s", first_problem.cause.message);
}

/* The library does not report a failed write. A file that was cut short by a limit has no room for more. */
static bool check_whole(const MemoryFile *memory, AgeError *error)
{
    off_t size = lseek(memory->descriptor, 0, SEEK_END);
    return (write(memory->descriptor, "\n", 1) == 1 && ftruncate(memory->descriptor, size) == 0) ||
           age_fail(error, "cannot write a temporary file: %s", strerror(errno));
}

bool age_po_write(const AgeEntries *entries, const char *project, const char *script, AgeBuffer *file,
                  AgeError *error)
{
    MemoryFile memory;
    if (!open_memory_file(&memory, error))
        return false;
    po_file_t catalog = po_file_create();
    po_message_iterator_t end = po_message_iterator(catalog, NULL);
    add_header(end, project);
    AGE_EACH (entry, entries)
        add_message(end, entry, script);
    po_message_iterator_free(end);

    bool ok = write_catalog(catalog, memory.path, error) && check_whole(&memory, error) &&
              age_file_read(memory.path, file, error);
    free_catalog(catalog);
    close(memory.descriptor);
    return ok;
}

/* The library does not say where an entry was, but entries and their "msgid" lines come in one order. */
static void pass_msgid_line(const char **text, uint32_t *line)
{
    for (bool found = false; **text && !found; ++*line) {
        const char *word = *text + strspn(*text, " \t");
        found = strncmp(word, "msgid", strlen("msgid")) == 0 && word[strlen("msgid")] != '_';
        *text += strcspn(*text, "\n");
        *text += **text == '\n';
    }
}

static void collect_entries(po_file_t catalog, const char *text, AgeEntries *entries)
{
    uint32_t line = 0;
    po_message_iterator_t iterator = po_message_iterator(catalog, NULL);
    for (po_message_t message; (message = po_next_message(iterator));) {
        if (po_message_is_obsolete(message))
            continue;
        const char *context = po_message_msgctxt(message);
        pass_msgid_line(&text, &line);
        if (context || *po_message_msgid(message))
            age_array_push(entries, (AgeEntry){age_strdup(context ? context : ""),
                                               age_strdup(po_message_msgid(message)),
                                               age_strdup(po_message_msgstr(message)), .line = line,
                                               .is_fuzzy = po_message_is_fuzzy(message)});
    }
    po_message_iterator_free(iterator);
}

static bool check_format(po_file_t catalog, const char *path, AgeError *error)
{
    po_message_iterator_t iterator = po_message_iterator(catalog, NULL);
    po_message_t header = po_next_message(iterator);
    po_message_iterator_free(iterator);
    char *field = header ? po_header_field(po_message_msgstr(header), FORMAT_FIELD) : NULL;
    long format = field ? strtol(field, NULL, 10) : FORMAT;
    free(field);
    return format <= FORMAT || age_fail(error, "%s: format %ld needs a newer agevm", path, format);
}

/* Reading leaks the file's name inside the library, out of our reach.
 * These exist under LeakSanitizer only. */
void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));

/* NULL after a fatal problem. */
static po_file_t read_catalog(const char *path)
{
    if (setjmp(first_problem.escape) != 0)
        return NULL;
    return po_file_read(path, &handler);
}

static bool parse(const char *path, const MemoryFile *memory, AgeBuffer *text, AgeEntries *entries,
                  AgeError *error)
{
    if (write(memory->descriptor, text->data, text->size) != (ssize_t)text->size)
        return age_fail(error, "%s: cannot make a temporary copy: %s", path, strerror(errno));
    if (__lsan_disable)
        __lsan_disable();
    po_file_t catalog = read_catalog(memory->path);
    if (__lsan_enable)
        __lsan_enable();
    bool ok = false;
    if (first_problem.has_failed)
        age_fail(error, "%s:%zu: %s", path, first_problem.line, first_problem.cause.message);
    else if (!catalog)
        age_fail(error, "%s: cannot read a temporary copy: %s", path, strerror(errno));
    else
        ok = check_format(catalog, path, error);
    if (ok)
        collect_entries(catalog, age_buffer_text(text), entries);
    if (catalog)
        free_catalog(catalog);
    return ok;
}

bool age_po_read(const char *path, AgeEntries *entries, AgeError *error)
{
    MemoryFile memory;
    if (!open_memory_file(&memory, error))
        return false;
    AgeBuffer text = {0};
    bool ok = age_translation_file_read(path, &text, error) && parse(path, &memory, &text, entries, error);
    age_buffer_free(&text);
    close(memory.descriptor);
    return ok;
}
