/* A graphics object as it lies in a slot. */
#pragma once

#include "base/bytes.h"
#include "model/object.h"

enum {
    AGE_SHORT_OBJECT_RECORD = 0x2d4,
    AGE_LONG_OBJECT_RECORD = 0x2e4,
};

/* The record is of one of those two sizes. */
AgeObject age_object_record_read(AgeBytes record);
void age_object_record_write(const AgeObject *object, size_t size, AgeBuffer *payload);
