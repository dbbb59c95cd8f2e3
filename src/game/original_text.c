#include "game/original_text.h"

#include "formats/file_name.h"
#include "formats/script_file.h"
#include "game/patches/patches.h"

void age_original_text_free(AgeOriginalText *original)
{
    age_int_map_free(&original->scripts);
    age_name_map_free(&original->strings);
    age_buffer_free(&original->key);
}

static AgeBytes key_of(AgeOriginalText *original, int32_t script_id, const char *text)
{
    original->key.size = 0;
    age_buffer_put(&original->key, &script_id, sizeof script_id);
    age_buffer_put_text(&original->key, text);
    return age_buffer_bytes(&original->key);
}

static bool has_patched_script(AgeGame *game)
{
    if (age_game_has_po_files(game))
        return true;
    AgeIdList ids = {0};
    age_game_list_scripts(game, &ids);
    bool found = false;
    for (size_t i = 0; i < ids.count && !found; i++)
        found = age_game_is_patched(game, ids.items[i]) ||
                age_game_locate(game, ids.items[i]).origin > AGE_ORIGIN_ARCHIVE;
    age_array_free(&ids);
    return found;
}

/* A loose file may be a translation that was copied in, so the archive comes first. */
static AgeScript *read_original(AgeGame *game, int32_t id)
{
    AgeRange range;
    AgeBuffer file = {0};
    AgeError unused;
    bool ok = (age_game_archived_range(game, id, &range, &unused) ||
               (age_game_is_patched(game, id) && age_game_own_range(game, id, &range, &unused))) &&
              age_range_load(range, &file, &unused);
    AgeScript *script = ok ? age_script_read("", age_buffer_bytes(&file), &unused) : NULL;
    age_buffer_free(&file);
    return script;
}

/* Lists the literals of script `id` under `owner`. Text that is shown directly never reaches a variable. */
static bool learn_script(AgeOriginalText *original, int32_t id, int32_t owner)
{
    AgeScript *script = read_original(original->game, id);
    if (!script)
        return false;
    AgeInstruction instruction;
    for (uint32_t offset = 0; offset < script->code_length && age_script_decode(script, offset, &instruction);
         offset += age_opcode_length(instruction.opcode)) {
        if (owner == AGE_ANY_SCRIPT && script->words[offset] == AGE_OP_SHOW_TEXT)
            continue;
        for (uint32_t i = 0; i < age_opcode_length(instruction.opcode) / 2; i++) {
            AgeOperand operand = instruction.operands[i];
            const char *text =
                operand.type == AGE_OPERAND_STRING ? age_script_text(script, operand.value) : NULL;
            if (text)
                age_name_map_set(&original->strings, key_of(original, owner, text), 0);
        }
    }
    age_script_free(script);
    return true;
}

static bool learn(AgeOriginalText *original, int32_t id)
{
    if (original->strings.table.count == 0 && !has_patched_script(original->game))
        return false;
    if (id != AGE_ANY_SCRIPT)
        return learn_script(original, id, id);
    AgeIdList ids = {0};
    age_game_list_scripts(original->game, &ids);
    AGE_EACH (each, &ids) {
        if (!age_is_scene_name(age_game_name(original->game, *each)))
            learn_script(original, *each, AGE_ANY_SCRIPT);
    }
    age_array_free(&ids);
    return true;
}

AgeAuthor age_original_text_author(AgeOriginalText *original, int32_t script_id, const char *text)
{
    uint32_t is_known;
    if (!age_int_map_get(&original->scripts, (uint32_t)script_id, &is_known)) {
        is_known = learn(original, script_id);
        age_int_map_set(&original->scripts, (uint32_t)script_id, is_known);
    }
    if (is_known && age_name_map_get(&original->strings, key_of(original, script_id, text), NULL))
        return AGE_AUTHOR_GAME;

    /* A script may have put a variable's string together from pieces of its own. */
    return is_known && script_id != AGE_ANY_SCRIPT ? AGE_AUTHOR_TRANSLATOR : AGE_AUTHOR_UNKNOWN;
}
