/* Access to the decoders. They are a module that is loaded on first use, because FFmpeg brings the GPL and
 * well over a hundred shared libraries with it, and most commands need neither. */
#pragma once

#include "media/decoder_module.h"

/* All zeros is ready for use. */
typedef struct AgeDecoders {
    bool tried_loading;
    const AgeDecoderModule *module;
    size_t open_count;
    AgeStringList problems; /* each cause once, in the order met */
} AgeDecoders;

void age_decoders_free(AgeDecoders *decoders);

/* NULL, with the reason in `problems`, if the module is absent or the stream cannot be decoded. */
AgeDecoder *age_decoders_open(AgeDecoders *decoders, const AgeClip *clip, AgeStreamKind kind);

/* Accepts NULL. */
void age_decoders_close(AgeDecoders *decoders, AgeDecoder *decoder);
