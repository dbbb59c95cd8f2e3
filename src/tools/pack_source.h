/* Turning one source file into the content of its record. */
#pragma once

#include "formats/assembler.h"
#include "tools/manifest.h"

/* Either a mapping of the source, where that needs no conversion, or a buffer. */
typedef struct AgeRecordContent {
    AgeBytes mapping;
    AgeBuffer converted;
    bool is_converted;
} AgeRecordContent;

/* Free `content` after a failure too. */
bool age_record_content_build(const AgeRecordSource *source, const char *record_name,
                              const AgeAssemblerOptions *assembler, AgeRecordContent *content,
                              AgeError *error);
AgeBytes age_record_content_bytes(const AgeRecordContent *content);
void age_record_content_free(AgeRecordContent *content);
