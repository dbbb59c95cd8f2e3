#include "model/slot.h"

void age_slot_free(AgeSlot *slot)
{
    age_array_free(&slot->frames);
    free(slot->integers);
    free(slot->floats);
    age_buffer_free(&slot->strings);
    age_array_free(&slot->objects);
    age_history_free(&slot->history);
    *slot = (AgeSlot){0};
}
