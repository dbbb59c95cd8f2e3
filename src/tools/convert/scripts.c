/* Assembling and disassembling files and folders. Files that fail are listed in the batch. */
#include "tools/convert/convert.h"

#include "base/file.h"
#include "formats/file_name.h"
#include "formats/script_file.h"
#include "lang/decompiler.h"
#include "platform/libc.h"
#include "tools/convert/converter.h"

static const char *script_extension(const void *options, const char *input)
{
    (void)options, (void)input;
    return ".BIN";
}

static bool assemble(const void *options, const char *input, const char *output, AgeBuffer *script,
                     AgeError *error)
{
    (void)output;
    return age_assemble_file(input, options, script, error);
}

bool age_assemble_files(AgeOutputGuard *guard, AgeGame *game, const char *input, const char *output,
                        AgeBatch *batch, AgeError *error)
{
    AgeAssemblerOptions options = age_game_assembler_options(game);
    AgeConverter converter = {
        "asm",   age_is_source_name, "the folder has no .age or .txt file", script_extension, assemble,
        &options};
    return age_converter_run(&converter, guard, input, output, batch, error);
}

typedef struct Disassembly {
    AgeGame *game;
    bool is_structured;
    AgeDecompilerOptions options;
    AgeSymbols symbols;
} Disassembly;

/* Free `symbols` either way. */
static bool begin_disassembly(Disassembly *disassembly, AgeGame *game, AgeSourceStyle style, AgeError *error)
{
    const AgeGameInfo *info = age_game_info(game);
    AgeDecompilerOptions options = {age_game_disassembler_options(game), age_game_assembler_options(game),
                                    .global_count = info->banks_grow ? 0 : info->bank_sizes[AGE_BANK_INT]};
    options.names.as_listing = style.community_listing;
    options.names.symbols = style.symbols_path ? &disassembly->symbols : NULL;
    options.names.symbols_path = style.symbols_path;
    *disassembly = (Disassembly){game, style.structured, options};
    return !style.symbols_path || age_symbols_read(style.symbols_path, &disassembly->symbols, error);
}

static const char *source_extension(const void *context, const char *input)
{
    (void)input;
    const Disassembly *disassembly = context;
    return disassembly->options.names.as_listing ? ".txt" : ".age";
}

/* May take the memory of `file`. */
static bool write_source(const Disassembly *disassembly, const char *name, AgeBuffer *file, AgeBuffer *text,
                         AgeError *error)
{
    age_buffer_reserve(text, 2 * file->size); /* few sources are longer, and growing would copy the text */
    if (disassembly->is_structured)
        return age_decompile(name, age_buffer_bytes(file), &disassembly->options, text, error);
    AgeScript *script = age_script_take(name, file, error);
    bool ok = script && age_disassemble(script, &disassembly->options.names, text, error);
    age_script_free(script);
    return ok;
}

bool age_convert_script(AgeGame *game, AgeSourceStyle style, const char *name, AgeBuffer *file,
                        AgeBuffer *text, AgeError *error)
{
    Disassembly disassembly;
    style.symbols_path = NULL;
    return begin_disassembly(&disassembly, game, style, error) &&
           write_source(&disassembly, name, file, text, error);
}

/* A script file is not kept in the game's memory, so a folder may be of any size. */
static bool read_script(AgeGame *game, const char *input, const char **name, AgeBuffer *file, AgeError *error)
{
    *name = age_path_name(input);
    if (!age_is_source_name(input)) {
        bool loaded = age_file_load(input, file, error);
        if (loaded || age_is_file(input))
            return loaded;
    }
    int32_t id;
    if (!age_game_resolve_script(game, input, &id, error))
        return false;
    const AgeScript *script = age_game_script(game, id, error);
    *name = script->name;
    age_script_write(script, file);
    return true;
}

static bool disassemble(const void *context, const char *input, const char *output, AgeBuffer *text,
                        AgeError *error)
{
    (void)output;
    const Disassembly *disassembly = context;
    const char *name;
    AgeBuffer file = {0};
    bool ok = read_script(disassembly->game, input, &name, &file, error) &&
              write_source(disassembly, name, &file, text, error);
    age_buffer_free(&file);
    return ok;
}

/* The way from one existing folder to an existing file, as a heap string. NULL if either is missing. */
static char *relative_path(const char *folder, const char *file)
{
    char *from = age_path_resolve(folder);
    char *to = age_path_resolve(file);
    AgeBuffer path = {0};
    if (from && to && strncmp(from, to, age_path_root_length(from)) != 0) {
        age_buffer_put_text(&path, to); /* no relative path leads to another drive */
    } else if (from && to) {
        size_t shared = strlen(from) - (*age_path_name(from) == '\0'); /* a root ends in a separator */
        while (shared > 0 && (strncmp(from, to, shared) != 0 || to[shared] != '/')) {
            shared = (size_t)((const char *)memrchr(from, '/', shared) - from);
            age_buffer_put_text(&path, "../");
        }
        age_buffer_put_text(&path, to + shared + 1);
    }
    free(from);
    free(to);
    return path.size > 0 ? age_buffer_take_text(&path) : NULL;
}

bool age_disassemble_files(AgeOutputGuard *guard, AgeGame *game, AgeSourceStyle style, const char *input,
                           const char *output, AgeBatch *batch, AgeError *error)
{
    Disassembly disassembly;
    char *folder = age_converter_folder(input, output);
    char *include = NULL;
    bool ok = begin_disassembly(&disassembly, game, style, error);
    if (ok && style.symbols_path) {
        /* An include is relative to its source, so the folders can move together. */
        ok = age_folder_create(folder, error);
        disassembly.options.folder = folder;
        disassembly.options.names.symbols_path = include = relative_path(folder, style.symbols_path);
    }
    AgeConverter converter = {"disasm",
                              age_is_script_name,
                              "the folder has no script; for those inside a game's archives, use "
                              "`agevm extract GAME '*.BIN' --convert`",
                              source_extension,
                              disassemble,
                              &disassembly};
    ok = ok && age_converter_run(&converter, guard, input, output, batch, error);
    age_symbols_free(&disassembly.symbols);
    free(include);
    free(folder);
    return ok;
}

bool age_disassemble_script(AgeGame *game, AgeSourceStyle style, const char *input, AgeBuffer *text,
                            AgeError *error)
{
    Disassembly disassembly;
    bool ok = begin_disassembly(&disassembly, game, style, error) &&
              disassemble(&disassembly, input, NULL, text, error);
    age_symbols_free(&disassembly.symbols);
    return ok;
}
