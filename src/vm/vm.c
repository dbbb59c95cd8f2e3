#include "vm/vm.h"

#include "base/utf8.h"
#include "vm/cells.h"
#include "vm/fast/fast_path.h"

static uint16_t wide_form(const AgeCodePage *codepage, char ascii)
{
    AgeBuffer utf8 = {0};
    AgeBuffer encoded = {0};
    AgeError error;
    age_buffer_put_utf8(&utf8, (uint32_t)ascii + AGE_TO_FULL_WIDTH);
    bool exists =
        age_codepage_encode(codepage, age_buffer_bytes(&utf8), &encoded, &error) && encoded.size == 2;
    uint16_t form;
    memcpy(&form, exists ? (const void *)encoded.data : "??", sizeof form);
    age_buffer_free(&utf8);
    age_buffer_free(&encoded);
    return form;
}

/* The original widens digits, letters and the minus sign. Even the decimal point becomes a question mark. */
static void find_wide_forms(AgeVm *vm)
{
    uint16_t question_mark = wide_form(vm->setup.info->codepage, '?');
    for (size_t i = 0; i < AGE_COUNT_OF(vm->wide_forms); i++)
        vm->wide_forms[i] = question_mark;
    for (const char *ascii = "-0123456789afin"; *ascii; ascii++)
        vm->wide_forms[(uint8_t)*ascii] = wide_form(vm->setup.info->codepage, *ascii);
}

void age_vm_init(AgeVm *vm, const AgeVmSetup *setup)
{
    vm->setup = *setup;
    vm->random_state = setup->random_seed;
    vm->save_mark = -1;
    vm->globals = vm->banks;
    vm->fast_path = age_fast_path_new();
    age_vm_bind_handlers(vm->handlers);
    find_wide_forms(vm);

    for (int i = 0; i < AGE_BANKS; i++) {
        uint8_t kind = i < AGE_FIRST_GROWABLE_BANK ? i % AGE_BANK_KINDS : AGE_BANK_INT;
        vm->banks[i] = (AgeBank){
            .number = (uint16_t)i, .serial = 1, .kind = kind, .untracked = i >= AGE_FIRST_LOCAL_BANK};
        if (i < AGE_BANK_KINDS * (setup->two_global_sets ? AGE_GLOBAL_SETS : 1))
            age_bank_grow(&vm->banks[i], setup->info->bank_sizes[kind] + (kind == AGE_BANK_INT));
    }
    for (int i = 0; i < AGE_FRAMES; i++)
        vm->frames[i].locals = &vm->banks[AGE_FIRST_LOCAL_BANK + i * AGE_BANK_KINDS];
}

void age_vm_free(AgeVm *vm)
{
    for (int i = 0; i < AGE_BANKS; i++)
        age_bank_free(&vm->banks[i]);
    for (int i = 0; i < AGE_FRAMES; i++)
        age_array_free(&vm->frames[i].returns);
    age_containers_free(&vm->containers);
    age_buffer_free(&vm->scratch);
    age_fast_path_free(vm->fast_path);
}

int32_t age_vm_random(AgeVm *vm)
{
    vm->random_state = vm->random_state * 0x343fd + 0x269ec3;
    return (int32_t)(vm->random_state >> 16 & 0x7fff);
}

void age_vm_clear_globals(AgeVm *vm)
{
    for (int i = 0; i < AGE_FIRST_LOCAL_BANK; i++)
        age_bank_clear(&vm->banks[i], vm->banks[i].count);
    for (int i = 0; i < AGE_MAX_GROWABLE_ARRAYS; i++) {
        if (vm->growable_owners[i].bank < AGE_FIRST_LOCAL_BANK)
            vm->growable_owners[i] = (AgeRef){0};
    }
}

static void transfer_ref(AgeRef *ref, AgeStateStream *stream)
{
    age_state_i32(stream, &ref->index);
    age_state_u16(stream, &ref->bank);
    age_state_u16(stream, &ref->serial);
}

static void transfer_growable_arrays(AgeVm *vm, AgeStateStream *stream)
{
    for (int i = 0; i < AGE_MAX_GROWABLE_ARRAYS; i++)
        transfer_ref(&vm->growable_owners[i], stream);
    for (AgeBank *array = &vm->banks[AGE_FIRST_GROWABLE_BANK]; array < vm->banks + AGE_BANKS; array++) {
        uint8_t kind = (uint8_t)age_state_ranged(stream, array->kind, AGE_BANK_INT, AGE_BANK_STRING);
        if (kind != array->kind)
            age_bank_renew(array, kind);
        age_bank_transfer(array, stream);
    }
}

static void transfer_banks(AgeVm *vm, AgeStateStream *stream)
{
    age_state_begin_record(stream);
    for (AgeBank *bank = &vm->banks[AGE_FIRST_LOCAL_BANK]; bank < vm->banks + AGE_BANKS; bank++) {
        age_state_u16(stream, &bank->serial);
        bank->serial = AGE_MAX(bank->serial, 1);
    }

    for (int i = 0; i < AGE_FIRST_LOCAL_BANK; i++)
        age_bank_transfer(&vm->banks[i], stream);
    int set = age_state_ranged(stream, vm->globals != vm->banks, 0, vm->setup.two_global_sets);
    vm->globals = &vm->banks[set * AGE_BANK_KINDS];
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++)
        age_state_check(stream, vm->globals[kind].count >= AGE_MIN(vm->setup.info->bank_sizes[kind],
                                                                   age_bank_limit(&vm->globals[kind])));
    transfer_growable_arrays(vm, stream);
    age_state_end_record(stream);
}

static void transfer_halt(AgeVm *vm, AgeStateStream *stream)
{
    vm->halt = age_state_ranged(stream, vm->halt, AGE_HALT_NONE, AGE_HALT_ERROR);
    if (vm->halt == AGE_HALT_NONE)
        return;
    age_state_i32(stream, &vm->unresolved_id);
    char *message = age_strdup(vm->problem.message);
    age_state_text(stream, &message);
    age_fail(&vm->problem, "%s", message ? message : "");
    free(message);
}

void age_vm_transfer(AgeVm *vm, AgeStateStream *stream)
{
    transfer_banks(vm, stream);
    age_vm_transfer_frames(vm, stream);
    vm->save_mark = age_state_ranged(stream, vm->save_mark, -1, AGE_FRAMES - 1);
    age_containers_transfer(&vm->containers, stream);
    age_state_u32(stream, &vm->random_state);
    age_state_u32(stream, &vm->last_offset);
    age_state_u64(stream, &vm->steps);
    age_state_u64(stream, &vm->script_calls);
    transfer_halt(vm, stream);
}
