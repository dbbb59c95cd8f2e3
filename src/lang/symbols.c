#include "lang/symbols.h"

#include "base/parse.h"
#include "lang/assembler.h"

const char *age_bank_type_name(AgeBankKind bank)
{
    static const char *const names[AGE_BANK_KINDS] = {"int",     "float",     "string",
                                                      "int-ref", "float-ref", "string-ref"};
    return names[bank];
}

const AgeBankPrefix age_bank_prefixes[] = {
    {"g", 1}, {"gf", 2}, {"gs", 2}, {"gp", 2}, {"gfp", 3}, {"gsp", 3},
    {"l", 1}, {"lf", 2}, {"ls", 2}, {"lp", 2}, {"lfp", 3}, {"lsp", 3},
};

bool age_bank_of_prefix(AgeBytes word, AgeOperandType *type)
{
    AgeOperandType found = 0;
    if (word.size == 0 || age_read_bank_prefix((const char *)word.data, &found) != word.size)
        return false;
    *type = found;
    return true;
}

bool age_symbols_read(const char *path, AgeSymbols *symbols, AgeError *error)
{
    AgeCodePage *codepage = age_codepage_open("cp932", error);
    if (!codepage)
        return false;
    AgeSourceMap map = {0};
    AgeBuffer script = {0};
    bool read = age_assemble_file(path, &(AgeAssemblerOptions){codepage, .source_map = &map}, &script, error);
    if (read && map.lines.count > 0)
        read = age_fail(error, "%s:%u: a symbol file may declare names, but not hold instructions",
                        map.files.items[map.lines.items[0].file], map.lines.items[0].line);
    AGE_EACH (symbol, &map.symbols)
        if (read && symbol->type >= AGE_OPERAND_GLOBAL_INT && symbol->type < AGE_OPERAND_LOCAL_INT)
            age_symbols_add(symbols, symbol);
    age_symbols_sort(symbols);
    age_buffer_free(&script);
    age_source_map_free(&map);
    age_codepage_close(codepage);
    return read;
}

void age_symbols_add(AgeSymbols *symbols, const AgeSymbol *symbol)
{
    age_array_push(symbols, *symbol);
    age_array_last(symbols)->name = age_strdup(symbol->name);
}

static uint64_t sort_key(uint32_t type, uint32_t index)
{
    return (uint64_t)type << 32 | index;
}

int age_symbols_compare(const void *left, const void *right)
{
    const AgeSymbol *a = left;
    const AgeSymbol *b = right;
    if (a->type == b->type && a->index == b->index)
        return strcmp(a->name, b->name);
    return sort_key(a->type, a->index) < sort_key(b->type, b->index) ? -1 : 1;
}

void age_symbols_sort(AgeSymbols *symbols)
{
    age_array_sort(symbols, age_symbols_compare);
}

void age_symbols_free(AgeSymbols *symbols)
{
    AGE_EACH (symbol, symbols)
        free(symbol->name);
    age_array_free(symbols);
}

static const AgeSymbol *find_named(const AgeSymbols *symbols, AgeBytes name)
{
    for (size_t i = 0; symbols && i < symbols->count; i++)
        if (age_bytes_equal(age_bytes_of_text(symbols->items[i].name), name))
            return &symbols->items[i];
    return NULL;
}

const AgeSymbol *age_symbols_find(const AgeSymbols *symbols, const char *name)
{
    return find_named(symbols, age_bytes_of_text(name));
}

const AgeSymbol *age_symbols_at(const AgeSymbols *symbols, uint32_t type, uint32_t index)
{
    size_t low = 0;
    size_t high = symbols ? symbols->count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sort_key(symbols->items[middle].type, symbols->items[middle].index) <= sort_key(type, index))
            low = middle + 1;
        else
            high = middle;
    }
    const AgeSymbol *nearest = low > 0 ? &symbols->items[low - 1] : NULL;
    return nearest && nearest->type == type && index - nearest->index < nearest->length ? nearest : NULL;
}

/* Reads "[N]" and moves `text` past it. At the end of the text, gives 0. */
static bool take_subscript(const char **text, int64_t *index)
{
    *index = 0;
    const char *end = strchr(*text, ']');
    if (**text != '[' || !end)
        return **text == '\0';
    char *number = age_strndup(*text + 1, end - *text - 1);
    bool parsed = age_parse_integer(number, 0, UINT32_MAX, index);
    free(number);
    *text = end + 1;
    return parsed;
}

bool age_symbols_parse_cell(const AgeSymbols *symbols, const char *text, AgeOperand *cell)
{
    AgeBytes name = {(const uint8_t *)text, strcspn(text, "[")};
    const char *rest = text + name.size;
    int64_t index;
    if (!take_subscript(&rest, &index))
        return false;

    AgeOperandType type;
    if (text[name.size] == '[' && age_bank_of_prefix(name, &type)) {
        *cell = (AgeOperand){type, index};
        return *rest == '\0';
    }
    const AgeSymbol *symbol = find_named(symbols, name);
    if (!symbol || symbol->type == AGE_OPERAND_INT)
        return false;
    int64_t column = 0;
    if (symbol->columns > 0 && (!take_subscript(&rest, &column) || column >= symbol->columns))
        return false;
    index = index * AGE_MAX(symbol->columns, 1) + column;
    *cell = (AgeOperand){symbol->type, symbol->index + index};
    return *rest == '\0' && (symbol->is_open ? symbol->index + index <= UINT32_MAX : index < symbol->length);
}

static int compare_lines(const void *left, const void *right)
{
    const AgeSourceLine *a = left;
    const AgeSourceLine *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

const AgeSourceLine *age_source_map_line(const AgeSourceMap *map, uint32_t offset)
{
    AgeSourceLine key = {offset};
    if (map->lines.count == 0)
        return NULL;
    return bsearch(&key, map->lines.items, map->lines.count, sizeof key, compare_lines);
}

void age_source_map_free(AgeSourceMap *map)
{
    age_string_list_free(&map->files);
    age_array_free(&map->lines);
    age_symbols_free(&map->symbols);
}
