/* One assembly from start to finish, and its errors. */
#include "lang/source/assembly.h"

#include <stdarg.h>

#include "base/file.h"
#include "base/utf8.h"
#include "formats/file_kind.h"
#include "lang/listing.h"
#include "model/rules.h"
#include "platform/libc.h"

static int column_of(const AgeAssembly *as, AgeCursor place)
{
    const char *text = as->files.items[place.file].text;
    int column = 1;
    for (const char *at = place.at; at > text && at[-1] != '\n'; at--)
        column += (at[-1] & 0xc0) != 0x80;
    return column;
}

char *age_asm_describe_place(const AgeAssembly *as, AgeCursor place)
{
    return age_format("%s:%u:%d", as->files.items[place.file].path, place.line, column_of(as, place));
}

/* An input method or a web page leaves these behind. They look like spaces, but count as letters. */
static bool line_has_wide_space(const AgeAssembly *as, AgeCursor place)
{
    const char *at = place.at;
    while (at > as->files.items[place.file].text && at[-1] != '\n')
        at--;
    while (*at && !strchr("\n\";", *at)) {
        uint32_t character = age_utf8_next(&at);
        if (character == U'\u00a0' || character == U'\u3000')
            return true;
    }
    return false;
}

static void fail_with(AgeAssembly *as, AgeCursor place, const char *format, va_list arguments)
{
    AgeError cause;
    if (line_has_wide_space(as, place))
        age_fail(&cause, "this line has a no-break or full-width space; use a plain one");
    else
        vsnprintf(cause.message, sizeof cause.message, format, arguments);
    char *use = as->macro_use.at ? age_format(" (in the macro used at %s:%u)",
                                              as->files.items[as->macro_use.file].path, as->macro_use.line)
                                 : NULL;
    age_fail(as->error, "%s:%u:%d: %s%s", as->files.items[place.file].path, place.line, column_of(as, place),
             cause.message, use ? use : "");
    free(use);
}

bool age_asm_fail(AgeAssembly *as, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_with(as, as->cursor, format, arguments);
    va_end(arguments);
    return false;
}

bool age_asm_fail_at(AgeAssembly *as, AgeCursor place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_with(as, place, format, arguments);
    va_end(arguments);
    return false;
}

bool age_asm_expect(AgeAssembly *as, char character)
{
    return age_cursor_take(&as->cursor, character) || age_asm_fail(as, "expected '%c'", character);
}

bool age_asm_count_expansion(AgeAssembly *as, size_t bytes)
{
    as->reading_allowance -= (int64_t)bytes;
    return as->reading_allowance >= 0 ||
           age_asm_fail(as, "macros, repeats and joined strings expand to more than %d MB",
                        AGE_MAX_EXPANSION >> 20);
}

static bool has_been_read(const AgeAssembly *as, const char *real_path)
{
    AGE_EACH (file, &as->files)
        if (real_path && file->real_path && strcmp(file->real_path, real_path) == 0)
            return true;
    return false;
}

/* Read as a space, it would let a comment swallow the next line. */
static bool has_lone_return(AgeBytes text)
{
    const uint8_t *last = text.data + text.size - 1;
    for (const uint8_t *at = text.data; (at = memchr(at, '\r', last - at)); at++)
        if (at[1] != '\n' && at[1] != '\r')
            return true;
    return false;
}

static bool check_is_text(const char *path, AgeBytes source, AgeError *error)
{
    if (source.size == 0)
        return true;
    if (!memchr(source.data, '\0', source.size))
        return !has_lone_return(source) ||
               age_fail(error, "%s: a line ends in CR alone; save the file with LF or CRLF", path);
    if (age_bytes_start_with(source, "\xff\xfe") || age_bytes_start_with(source, "\xfe\xff"))
        return age_fail(error, "%s: this is UTF-16; save the file as UTF-8", path);
    if (age_file_kind(source) == AGE_FILE_UNKNOWN || age_is_listing(source))
        return age_fail(error, "%s: this is not source text: it holds a NUL byte", path);
    age_fail_wrong_kind(error, source, "source text");
    return age_fail_in(error, "%s", path);
}

static char *find_real_path(const AgeAssembly *as, const char *path)
{
    char *real_path = as->options->forbid_includes ? NULL : age_path_resolve(path);
    return !real_path && as->options->read_include ? age_strdup(age_path_name(path)) : real_path;
}

bool age_asm_read_source(AgeAssembly *as, const char *path, AgeBuffer *text)
{
    if (!check_is_text(path, age_buffer_bytes(text), as->error))
        return false;
    /* A real path takes a system call for each folder, and most sources include nothing. */
    if (as->files.count == 1 && !as->files.items[0].real_path)
        as->files.items[0].real_path = find_real_path(as, as->files.items[0].path);
    char *real_path = as->files.count > 0 ? find_real_path(as, path) : NULL;
    if (has_been_read(as, real_path)) {
        free(real_path);
        return true;
    }
    size_t size = text->size;
    char *content = age_buffer_take_text(text);
    AgeBytes body = age_bytes_without_bom((AgeBytes){(const uint8_t *)content, size});
    age_array_push(&as->files,
                   (AgeSourceFile){age_strdup(path), real_path, content, (const char *)body.data});
    as->reading_allowance += (int64_t)body.size;

    AgeCursor resume = as->cursor;
    as->cursor = (AgeCursor){(const char *)body.data, as->files.count - 1, 1};
    AgeBlockEnd end;
    if (!age_asm_block(as, &end))
        return false;
    if (end != AGE_BLOCK_FILE_END)
        return age_asm_fail(as, "there is no block to end here");
    as->cursor = resume;
    return true;
}

static bool start_script(AgeAssembly *as)
{
    const AgeAssemblerOptions *options = as->options;
    char *signature = age_format("SYS%d%03d", options->family ? (int)options->family : AGE_FAMILY_SYS4,
                                 options->revision ? options->revision : AGE_DEFAULT_REVISION);
    bool started = age_builder_set_signature(&as->builder, age_bytes_of_text(signature), as->error);
    free(signature);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        as->builder.local_counts[bank] += 1; /* hooks start from the counts of their host */
    return started;
}

static bool finish_script(AgeAssembly *as, AgeBuffer *file)
{
    AGE_EACH (fixup, &as->fixups)
        fixup->words->items[fixup->position] += as->references.items[fixup->reference].offset;
    age_asm_place_temporaries(as);
    if (as->has_local_counts)
        memcpy(as->builder.local_counts, as->local_counts, sizeof as->local_counts);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        if (as->has_table[kind]) {
            age_array_free(&as->builder.tables[kind]);
            as->builder.tables[kind] = as->tables[kind];
            as->tables[kind] = (AgeWordList){0};
        }
    }
    size_t start = file->size;
    if (!age_builder_finish(&as->builder, file, as->error))
        return age_fail_in(as->error, "%s", as->files.items[0].path);
    age_layout_apply(&as->layout, file, start);
    return true;
}

static void complete_source_map(const AgeAssembly *as, AgeSourceMap *map)
{
    AGE_EACH (file, &as->files)
        age_array_push(&map->files, age_strdup(file->path));
    AGE_EACH (binding, &as->top_level.bindings) {
        if (binding->kind == AGE_DEFINITION_CONSTANT)
            continue;
        AgeOperand first = binding->value.operand;
        uint32_t columns = binding->value.columns;
        bool is_open = binding->kind == AGE_DEFINITION_VARIABLE && binding->value.length == 0;
        char *name = age_strndup((const char *)binding->name.data, binding->name.size);
        age_array_push(&map->symbols,
                       (AgeSymbol){name, first.type, first.value,
                                   AGE_MAX(binding->value.length, AGE_MAX(columns, 1)), columns, is_open});
    }
    age_symbols_sort(&map->symbols);
}

bool age_asm_run(AgeAssembly *as, const char *path, AgeBuffer *source, AgeBuffer *file)
{
    as->reading_allowance = AGE_MAX_EXPANSION;
    as->scope = &as->top_level;
    age_array_reserve(&as->builder.code, source->size / 4); /* growing would copy it */
    return start_script(as) && age_asm_read_source(as, path, source) &&
           age_asm_close_scope(as, &as->top_level) && finish_script(as, file);
}

void age_asm_free(AgeAssembly *as)
{
    AGE_EACH (file, &as->files) {
        free(file->path);
        free(file->real_path);
        free(file->content);
    }
    age_array_free(&as->files);
    age_scope_free(&as->top_level);
    age_name_map_free(&as->macro_names);
    AGE_EACH (macro, &as->macros)
        age_array_free(&macro->parameters);
    age_array_free(&as->macros);
    age_buffer_free(&as->strings);
    age_array_free(&as->elements);
    age_array_free(&as->references);
    age_array_free(&as->fixups);
    age_trees_free(&as->trees);
    age_array_free(&as->leaves);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        age_array_free(&as->temporaries[bank].given);
        age_array_free(&as->temporaries[bank].ranks);
        age_array_free(&as->temporaries[bank].uses);
    }
    age_layout_free(&as->layout);
    age_array_free(&as->braces);
    age_array_free(&as->cases);
    age_builder_free(&as->builder);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++)
        age_array_free(&as->tables[kind]);
}

/* An excerpt of a listing fails as .age, with a message that would only mislead. */
static void blame_missing_header(const char *path, AgeBytes source, AgeError *error)
{
    static const char *const marks[] = {" (global-int ", " (local-int ", " (global-string ", " (local-ptr "};
    for (size_t i = 0; age_path_has_extension(path, ".txt") && i < AGE_COUNT_OF(marks); i++) {
        if (source.size > 0 && memmem(source.data, source.size, marks[i], strlen(marks[i])))
            age_fail(error,
                     "%s:1: a community listing must start with its four lines of header, from "
                     "\"==Binary Information - do not edit==\" to \"====\"",
                     path);
    }
}

/* Frees `text`. */
static bool assemble_text(const char *path, AgeBuffer *text, const AgeAssemblerOptions *options,
                          AgeBuffer *file, AgeError *error)
{
    const char *terminated = age_buffer_text(text);
    AgeBytes source = age_buffer_bytes(text);
    bool assembled;
    if (age_is_listing(source)) {
        assembled = check_is_text(path, source, error) &&
                    age_listing_assemble(path, terminated, options, file, error);
    } else {
        AgeAssembly as = {options, error};
        assembled = age_asm_run(&as, path, text, file);
        if (!assembled)
            blame_missing_header(path, source, error);
        else if (options->source_map)
            complete_source_map(&as, options->source_map);
        age_asm_free(&as);
    }
    age_buffer_free(text);
    return assembled;
}

bool age_assemble(const char *path, AgeBytes source, const AgeAssemblerOptions *options, AgeBuffer *file,
                  AgeError *error)
{
    AgeBuffer text = {0};
    age_buffer_put(&text, source.data, source.size);
    return assemble_text(path, &text, options, file, error);
}

/* Loading a regular file takes one allocation of its size. Only a pipe has to be read by pieces. */
bool age_assemble_file(const char *path, const AgeAssemblerOptions *options, AgeBuffer *file, AgeError *error)
{
    AgeBuffer text = {0};
    if (age_file_load(path, &text, error) || (!age_is_file(path) && age_file_read(path, &text, error)))
        return assemble_text(path, &text, options, file, error);
    age_buffer_free(&text);
    return false;
}
