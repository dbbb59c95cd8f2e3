#include "lang/script_builder.h"

bool age_builder_set_signature(AgeScriptBuilder *builder, AgeBytes signature, AgeError *error)
{
    memset(builder->signature, ' ', AGE_SIGNATURE_LENGTH);
    memcpy(builder->signature, signature.data, AGE_MIN(signature.size, AGE_SIGNATURE_LENGTH));
    if (signature.size > AGE_SIGNATURE_LENGTH || !age_signature_family(builder->signature, &builder->family))
        return age_fail(error, "a signature has up to 8 characters and starts with SYS3, SYS4 or SYS5");
    return true;
}

void age_builder_string(AgeScriptBuilder *builder, AgeBytes text)
{
    age_builder_operand(builder, (AgeOperand){AGE_OPERAND_STRING, builder->strings.size / 4});
    age_array_push(&builder->string_uses, builder->code.count - 1);

    /* The compiler pads even a terminated text that already fills whole words. */
    size_t size = (text.size + age_script_unit_size(builder->family)) / 4 * 4 + 4;
    uint8_t *stored = age_buffer_extend(&builder->strings, size);
    memset(stored + text.size, 0xff, size - text.size);
    for (size_t i = 0; i < text.size; i++)
        stored[i] = ~text.data[i];
}

void age_builder_array(AgeScriptBuilder *builder)
{
    age_builder_operand(builder, (AgeOperand){AGE_OPERAND_INT, builder->arrays.count});
    age_array_push(&builder->array_uses, builder->code.count - 1);
    age_array_push(&builder->arrays, 0);
}

void age_builder_array_value(AgeScriptBuilder *builder, uint32_t value)
{
    uint32_t count_word = builder->code.items[*age_array_last(&builder->array_uses)];
    builder->arrays.items[count_word]++;
    age_array_push(&builder->arrays, value);
}

static void put_words(AgeBuffer *file, const AgeWordList *words)
{
    age_buffer_put(file, words->items, words->count * sizeof *words->items);
}

static void put_header_and_code(AgeScriptBuilder *builder, uint32_t table_offset, AgeBuffer *file)
{
    AgeWordList *code = &builder->code;
    AgeScript start = {.family = builder->family};
    memcpy(start.signature, builder->signature, sizeof start.signature);
    memcpy(start.local_counts, builder->local_counts, sizeof start.local_counts);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        start.tables[kind] = (AgeScriptTable){table_offset, builder->tables[kind].count};
        table_offset += builder->tables[kind].count;
    }
    bool takes_code = !file->data && code->count > 0;
    age_script_write(&start, file);
    if (!takes_code) {
        put_words(file, code);
        return;
    }
    AgeBuffer header = *file;
    *file = (AgeBuffer){(uint8_t *)code->items, 4 * code->count, 4 * code->capacity};
    code->items = NULL;
    age_buffer_extend(file, header.size);
    memmove(file->data + header.size, file->data, 4 * code->count);
    memcpy(file->data, header.data, header.size);
    age_buffer_free(&header);
}

bool age_builder_finish(AgeScriptBuilder *builder, AgeBuffer *file, AgeError *error)
{
    if (!age_builder_check_size(builder, error))
        return false;
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        if (builder->local_counts[bank] > age_local_limit(bank))
            return age_fail(error, "the script needs %u locals of one kind, and the limit is %u",
                            builder->local_counts[bank], age_local_limit(bank));

    uint32_t strings_offset = builder->code.count;
    uint32_t arrays_offset = strings_offset + builder->strings.size / 4;
    AGE_EACH (use, &builder->string_uses)
        builder->code.items[*use] += strings_offset;
    AGE_EACH (use, &builder->array_uses)
        builder->code.items[*use] += arrays_offset;

    put_header_and_code(builder, arrays_offset + builder->arrays.count, file);
    age_buffer_put(file, builder->strings.data, builder->strings.size);
    put_words(file, &builder->arrays);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++)
        put_words(file, &builder->tables[kind]);
    return true;
}

void age_builder_free(AgeScriptBuilder *builder)
{
    age_array_free(&builder->code);
    age_buffer_free(&builder->strings);
    age_array_free(&builder->arrays);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++)
        age_array_free(&builder->tables[kind]);
    age_array_free(&builder->string_uses);
    age_array_free(&builder->array_uses);
}
