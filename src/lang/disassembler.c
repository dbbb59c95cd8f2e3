#include "lang/disassembler.h"

#include "base/printable.h"
#include "lang/assembler.h"
#include "lang/listing.h"

void age_put_local_counts(const AgeScript *script, AgeBuffer *text)
{
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        age_buffer_printf(text, "%s %u%s", bank == 0 ? ".locals" : "", script->local_counts[bank],
                          bank + 1 < AGE_BANK_KINDS ? "," : "\n");
}

void age_put_tables(const AgeScript *script, const AgeCodeMap *map, AgeBuffer *text)
{
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        if (!map->has_unusual_table[kind])
            continue;
        age_buffer_printf(text, ".table %s", age_table_name(kind));
        AgeScriptTable table = script->tables[kind];
        for (uint32_t i = 0; i < table.count; i++) {
            uint32_t entry = script->words[table.offset + i];
            age_buffer_put_text(text, i == 0 ? " " : i % 8 == 0 ? ",\n        " : ", ");
            if (age_code_map_has(map, entry, AGE_MARK_INSTRUCTION))
                age_put_marked_label(text, map, entry);
            else
                age_buffer_printf(text, "0x%x", entry);
        }
        age_buffer_put_u8(text, '\n');
    }
}

void age_put_source_opening(const AgeScript *script, const AgeDisassemblerOptions *options, AgeBuffer *text)
{
    age_buffer_put_text(text, "; ");
    age_buffer_put_printable(text, script->name);
    age_buffer_put_text(text, "\n.signature \"");
    age_buffer_put_printable(text, script->signature);
    age_buffer_put_text(text, "\"\n");
    if (options->symbols_path)
        age_buffer_printf(text, ".include \"%s\"\n", options->symbols_path);
}

bool age_disassemble(const AgeScript *script, const AgeDisassemblerOptions *options, AgeBuffer *text,
                     AgeError *error)
{
    if (options->as_listing)
        return age_listing_write(script, options->codepage, text, error);
    AgeCodeMap map;
    bool is_sound = age_code_map_check(&map, script, error);
    if (is_sound) {
        age_code_map_mark_all(&map, script);
        age_code_map_mark_tables(&map, script);
        age_put_source_opening(script, options, text);
        if (map.has_unusual_local_counts)
            age_put_local_counts(script, text);
        age_put_tables(script, &map, text);
        age_buffer_put_u8(text, '\n');
        age_put_code(script, options, &map, text);
    }
    age_code_map_free(&map);
    return is_sound;
}
