/* One decompilation from start to finish, and the check that its text assembles to the same file. */
#include "base/file.h"
#include "lang/decompile/decompilation.h"
#include "lang/known_symbols.h"
#include "lang/layout.h"
#include "lang/number_text.h"

enum {
    OFFSETS_PER_LINE = 12,
    BYTES_PER_LINE = 48,
};

static void free_decompilation(AgeDecompilation *d)
{
    age_array_free(&d->instructions);
    age_array_free(&d->cells);
    age_int_map_free(&d->cell_indices);
    free(d->cell_at);
    free(d->source_at);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        age_array_free(&d->temporaries[bank]);
        age_array_free(&d->first_uses[bank]);
    }
    age_trees_free(&d->trees);
    age_array_free(&d->statements);
    age_array_free(&d->operands);
    age_array_free(&d->lines);
    free(d->label_uses);
    age_symbols_free(&d->known);
    AGE_EACH (variable, &d->variables)
        free(variable->symbol.name);
    age_array_free(&d->variables);
    age_name_map_free(&d->variable_names);
    age_name_map_free(&d->symbol_names);
}

/* Keeps the revision's names that the user's symbols do not give to something else. */
static void choose_known_symbols(AgeDecompilation *d)
{
    AgeSymbols all = age_known_symbols(d->script, d->options->names.codepage);
    const AgeSymbols *given = d->options->names.symbols;
    for (size_t i = 0; given && i < given->count; i++)
        age_name_map_set(&d->symbol_names, age_bytes_of_text(given->items[i].name), 0);
    bool fits_game = true;
    AGE_EACH (symbol, &all)
        fits_game &= d->options->global_count == 0 || symbol->index < d->options->global_count;
    AGE_EACH (symbol, &all)
        if (fits_game && !age_name_map_get(&d->symbol_names, age_bytes_of_text(symbol->name), NULL))
            age_symbols_add(&d->known, symbol);
    age_symbols_free(&all);
}

static void put_structured(const AgeScript *script, AgeCodeMap *map, const AgeDecompilerOptions *options,
                           AgeBuffer *text)
{
    age_code_map_mark_all(map, script);
    age_code_map_mark_tables(map, script);
    AgeDecompilation d = {script, options, *map, .printed_counts = {1, 1, 1, 1, 1, 1}};
    choose_known_symbols(&d);
    age_find_cells(&d);
    age_fold_statements(&d);
    age_find_structure(&d);

    AgeBuffer code = {0}; /* printed first, since it decides what the header declares */
    age_print_lines(&d, &code);
    age_print_header(&d, text);
    bool ends_blank = code.size >= 2 && code.data[code.size - 2] == '\n';
    age_buffer_put(text, code.data, code.size - ends_blank);
    age_buffer_free(&code);
    free_decompilation(&d);
}

static void put_layout(const AgeScript *script, AgeBytes file, AgeBuffer *text)
{
    AgeScriptLayout layout = age_layout_of(script, file);
    age_buffer_put_text(
        text, "\n; Another tool has rearranged this script's data. These lines keep it so, until an edit"
              "\n; changes a string, an array or the length of the code. Then they are ignored.");
    for (size_t i = 0; i < layout.offsets.count; i++) {
        age_buffer_put_text(text, i % OFFSETS_PER_LINE == 0 ? "\n.layout 0x" : ", 0x");
        age_put_hex(text, layout.offsets.items[i], 1);
    }
    for (size_t start = 0; start < layout.data.size; start += BYTES_PER_LINE) {
        age_buffer_put_text(text, "\n.layout \"");
        for (size_t i = start; i < AGE_MIN(start + BYTES_PER_LINE, layout.data.size); i++)
            age_put_hex(text, layout.data.data[i], 2);
        age_buffer_put_u8(text, '"');
    }
    age_buffer_put_u8(text, '\n');
    age_layout_free(&layout);
}

static bool assembles_to(AgeBytes source, AgeBytes file, const AgeDecompilerOptions *options, AgeError *error)
{
    char *path = age_path_join(options->folder ? options->folder : ".", "(decompiled)");
    AgeBuffer again = {0};
    bool is_same = age_assemble(path, source, &options->assembler, &again, error) &&
                   (age_bytes_equal(age_buffer_bytes(&again), file) ||
                    age_fail(error, "its header is not one that the assembler can write"));
    age_buffer_free(&again);
    free(path);
    return is_same;
}

/* Checks `source`, and adds the file's layout to it if it needs that. */
static bool make_exact(const AgeScript *script, AgeBytes file, const AgeDecompilerOptions *options,
                       AgeBuffer *source, AgeError *error)
{
    if (assembles_to(age_buffer_bytes(source), file, options, error))
        return true;
    put_layout(script, file, source);
    return assembles_to(age_buffer_bytes(source), file, options, error);
}

static bool write_source(const AgeScript *script, AgeCodeMap *map, AgeBytes file,
                         const AgeDecompilerOptions *options, AgeBuffer *source, AgeError *error)
{
    put_structured(script, map, options, source);
    if (make_exact(script, file, options, source, error))
        return true;
    if (options->names.symbols) /* the symbol file is wrong for it, as when it defines a macro named `if` */
        return age_fail_in(error,
                           "%s: with this symbol file, the source would not assemble to the same script",
                           script->name);
    source->size = 0;
    age_buffer_put_text(source, AGE_PLAIN_SOURCE_NOTE);
    return age_disassemble(script, &options->names, source, error) &&
           (make_exact(script, file, options, source, error) ||
            age_fail_in(error, "%s: no source assembles to exactly this file", script->name));
}

/* A tool that replaces the first string leaves the old one between the code and the data that is still in
 * use, where it reads as an unknown opcode. It is data if the code can neither run on into it nor jump past
 * it. */
static void settle_code_end(AgeScript *script)
{
    uint32_t end = 0;
    uint32_t reach = 0;
    bool leaves = false;
    AGE_EACH_INSTRUCTION (instruction, script) {
        end = instruction.offset + age_opcode_length(instruction.opcode);
        leaves = age_opcode_leaves(instruction.opcode->number);
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            AgeOperand operand = instruction.operands[i];
            if (instruction.opcode->accesses[i] == AGE_ACCESS_CODE_OFFSET &&
                operand.type == AGE_OPERAND_INT && operand.value < script->code_length)
                reach = AGE_MAX(reach, operand.value);
        }
    }
    if (leaves && reach < end && end < script->code_length && script->words[end] >= AGE_OPCODE_LIMIT)
        script->code_length = end;
    /* Data may also be said to start inside the last instruction. The passes need whole instructions. */
    script->code_length = AGE_MAX(script->code_length, end);
}

bool age_decompile(const char *name, AgeBytes file, const AgeDecompilerOptions *options, AgeBuffer *text,
                   AgeError *error)
{
    AgeScript *script = age_script_read(name, file, error);
    if (!script)
        return false;
    settle_code_end(script);
    AgeBuffer source = {0};
    AgeCodeMap map;
    bool written =
        age_code_map_check(&map, script, error) && write_source(script, &map, file, options, &source, error);
    if (written)
        age_buffer_put(text, source.data, source.size);
    age_code_map_free(&map);
    age_buffer_free(&source);
    age_script_free(script);
    return written;
}
