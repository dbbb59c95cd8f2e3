#include "tools/check/check.h"

#include "formats/catalog.h"
#include "formats/script_file.h"
#include "game/hooks/own_globals.h"
#include "tools/common/json_values.h"
#include "tools/common/patch_review.h"

typedef struct Checker {
    AgeGame *game;
    AgeCheckReport report;
    AgeLackingOpcode uses[AGE_OPCODE_LIMIT]; /* of every opcode, lacking or not */
    uint32_t cells_needed[AGE_BANK_KINDS];
    const char *neediest_script[AGE_BANK_KINDS];
    bool has_suggested_encoding[2]; /* for the game, and for a patch */
} Checker;

static void check_files(Checker *checker)
{
    AgeIdList ids = {0};
    age_game_list(checker->game, NULL, &ids);
    checker->report.records = ids.count;
    checker->report.missing = age_take_missing_files(checker->game, &ids);
    age_array_free(&ids);
}

/* Scripts test for an append before they use it, and pass negative ids for "none". */
static bool is_dangling(AgeGame *game, int32_t id)
{
    if (id < 0 || !age_game_catalog(game, age_resource_selector(id)))
        return false;
    const char *name = age_game_name(game, id);
    return !name || strcmp(name, AGE_PLACEHOLDER_NAME) == 0;
}

static void check_operands(Checker *checker, const AgeScript *script, const AgeInstruction *instruction)
{
    for (int i = 0; i < instruction->opcode->operand_count; i++) {
        AgeOperand operand = instruction->operands[i];
        if (operand.type == AGE_OPERAND_INT && age_operand_is_resource(instruction->opcode, i) &&
            is_dangling(checker->game, (int32_t)operand.value))
            age_array_push(&checker->report.notes,
                           age_format("%s at %04x: %s names resource 0x%x, which the game does not have",
                                      script->name, instruction->offset, instruction->opcode->name,
                                      operand.value));
    }
}

static void note_cells(Checker *checker, const AgeScript *script)
{
    uint32_t highest[AGE_BANK_KINDS];
    age_script_highest_globals(script, highest);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        if (highest[bank] > checker->cells_needed[bank]) {
            checker->cells_needed[bank] = highest[bank];
            checker->neediest_script[bank] = script->name;
        }
    }
}

static void check_encoding(Checker *checker, int32_t id, const AgeScript *script)
{
    const AgeCodePage *codepage = age_game_info(checker->game)->codepage;
    AgeLocation location = age_game_locate(checker->game, id);
    bool is_in_patch = location.origin == AGE_ORIGIN_FANPATCH || location.origin == AGE_ORIGIN_PATCH;
    if (checker->has_suggested_encoding[is_in_patch] || codepage != age_game_catalog_codepage(checker->game))
        return;
    const char *encoding = age_guess_other_encoding(script, codepage);
    if (!encoding)
        return;
    checker->has_suggested_encoding[is_in_patch] = true;
    char *note =
        is_in_patch
            ? age_format("%s: the text of %s looks like %s; put \"encoding\": \"%s\" into that patch's "
                         "agevm-patch.json, or try --encoding %s",
                         location.file, script->name, encoding, encoding, encoding)
            : age_format("the text of %s looks like %s; try --encoding %s", script->name, encoding, encoding);
    age_array_insert(&checker->report.notes, 0, note);
}

static void check_script(Checker *checker, int32_t id)
{
    AgeError error;
    const AgeScript *script = age_game_script(checker->game, id, &error);
    if (!script || !age_script_check_code(script, &error)) {
        if (age_game_locate(checker->game, id).origin != AGE_ORIGIN_MISSING)
            age_array_push(&checker->report.damaged, age_strdup(error.message));
        return;
    }
    checker->report.scripts++;
    note_cells(checker, script);
    check_encoding(checker, id, script);
    if (id == 0)
        checker->report.obstacle = NULL;
    bool seen[AGE_OPCODE_LIMIT] = {0};
    AGE_EACH_INSTRUCTION (instruction, script) {
        AgeOp opcode = instruction.opcode->number;
        AgeLackingOpcode *use = &checker->uses[opcode];
        if (use->uses == 0)
            *use =
                (AgeLackingOpcode){opcode, .first_script = script->name, .first_offset = instruction.offset};
        use->uses++;
        use->scripts += !seen[opcode];
        seen[opcode] = true;
        checker->report.instructions++;
        check_operands(checker, script, &instruction);
    }
}

/* The original has room for one cell more than a bank's size. */
static void check_banks(Checker *checker)
{
    const AgeGameInfo *info = age_game_info(checker->game);
    for (int bank = 0; bank < AGE_BANK_KINDS && !info->banks_grow; bank++)
        if (checker->cells_needed[bank] >
            AGE_MAX(info->bank_sizes[bank], age_game_own_globals_end(checker->game, bank)))
            age_array_push(
                &checker->report.notes,
                age_format("%s uses %s[0x%x], but the catalog gives \"%s\" only %u cells",
                           checker->neediest_script[bank], age_bank_prefix(AGE_OPERAND_GLOBAL_INT + bank),
                           checker->cells_needed[bank], age_bank_keys[bank], info->bank_sizes[bank]));
}

AgeCheckReport age_check_game(AgeGame *game, AgeOpcodeTest *is_implemented, AgeShowProgress *progress)
{
    Checker *checker = AGE_NEW(Checker);
    checker->game = game;
    checker->report.obstacle = "its first script, resource 0, does not load";
    check_files(checker);
    checker->report.patches = age_review_patches(game, progress);
    AgeIdList scripts = {0};
    age_game_list_scripts(game, &scripts);
    for (size_t i = 0; i < scripts.count; i++) {
        check_script(checker, scripts.items[i]);
        age_show_progress(progress, "reading the scripts", i + 1, scripts.count);
    }
    age_array_free(&scripts);
    check_banks(checker);
    if (age_game_info(game)->family != AGE_FAMILY_SYS4)
        checker->report.obstacle = "SYS3 and SYS5 games can only be unpacked and disassembled";

    AgeCheckReport report = checker->report;
    for (int opcode = 0; opcode < AGE_OPCODE_LIMIT; opcode++) {
        if (checker->uses[opcode].uses == 0)
            continue;
        report.opcodes++;
        report.uses_opcode[opcode] = true;
        if (!is_implemented((AgeOp)opcode))
            age_array_push(&report.lacking, checker->uses[opcode]);
    }
    free(checker);
    return report;
}

void age_check_report_free(AgeCheckReport *report)
{
    age_missing_list_free(&report->missing);
    age_array_free(&report->lacking);
    age_string_list_free(&report->damaged);
    age_string_list_free(&report->notes);
    age_patch_findings_free(&report->patches);
}
