#include "vm/globals.h"

#include <inttypes.h>

#include "vm/cells.h"

void age_globals_free(AgeGlobals *globals)
{
    AGE_EACH (global, globals)
        free(global->text);
    age_array_free(globals);
}

static void capture_cell(AgeGlobals *globals, const AgeBank *bank, uint32_t index)
{
    AgeGlobal global = {bank->kind, index};
    if (bank->kind == AGE_BANK_STRING ? bank->strings[index].length == 0 : bank->ints[index] == 0)
        return;
    if (bank->kind == AGE_BANK_INT)
        global.integer = bank->ints[index];
    else if (bank->kind == AGE_BANK_FLOAT)
        global.real = bank->floats[index];
    else
        global.text = age_strdup(bank->strings[index].text);
    age_array_push(globals, global);
}

bool age_globals_capture(AgeGlobals *globals, const AgeVm *vm, AgeError *error)
{
    age_globals_free(globals);
    for (const AgeBank *bank = vm->globals; bank <= &vm->globals[AGE_BANK_STRING]; bank++) {
        for (uint32_t first = 0; first < bank->count; first += AGE_PAGE_CELLS) {
            if (!age_bank_page_in_use(bank, first >> AGE_PAGE_SHIFT))
                continue;
            for (uint32_t index = first; index < AGE_MIN(first + AGE_PAGE_CELLS, bank->count); index++)
                capture_cell(globals, bank, index);
            if (globals->count > AGE_MAX_STORED_GLOBALS)
                return age_fail(error, "more than %d globals are set, which is too many to carry",
                                AGE_MAX_STORED_GLOBALS);
        }
    }
    return true;
}

bool age_globals_check(const AgeGlobals *globals, const AgeVm *vm, AgeError *error)
{
    static const char *const kinds[] = {"integer", "float", "string"};
    AGE_EACH (global, globals) {
        uint32_t count = age_bank_extent(vm, &vm->globals[global->kind]);
        if (global->index >= count)
            return age_fail(error, "there is no %s global 0x%" PRIx32 "; the game has 0x%" PRIx32 " of them",
                            kinds[global->kind], global->index, count);
        if (global->text && strlen(global->text) > AGE_MAX_STRING_LENGTH)
            return age_fail(error, "string global 0x%" PRIx32 " is longer than %d bytes", global->index,
                            AGE_MAX_STRING_LENGTH);
    }
    return true;
}

void age_globals_apply(const AgeGlobals *globals, AgeVm *vm)
{
    AGE_EACH (global, globals) {
        AgeCell cell = age_cell_at(vm, age_ref_to(&vm->globals[global->kind], (int32_t)global->index));
        if (!cell.bank)
            continue;
        if (global->kind == AGE_BANK_STRING)
            age_bank_set_string(cell.bank, cell.index, age_bytes_of_text(global->text));
        else if (global->kind == AGE_BANK_FLOAT)
            cell.bank->floats[cell.index] = global->real;
        else
            cell.bank->ints[cell.index] = global->integer;
        age_bank_mark_written(cell.bank, cell.index);
    }
}

void age_globals_restore(const AgeGlobals *globals, AgeVm *vm)
{
    for (AgeBank *bank = vm->globals; bank <= &vm->globals[AGE_BANK_STRING]; bank++)
        age_bank_clear(bank, bank->count);
    age_globals_apply(globals, vm);
}
