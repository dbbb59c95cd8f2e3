/* The interface between the library and the loadable decoder module in src/ffmpeg. */
#pragma once

#include "media/clip.h"
#include "media/yuv.h"

typedef enum AgeStreamKind {
    AGE_STREAM_SOUND,
    AGE_STREAM_PICTURES,
} AgeStreamKind;

/* Decodes one stream of one clip, from its start onwards. It passes over what is damaged. */
typedef struct AgeDecoder AgeDecoder;

typedef struct AgeDecoderModule {
    /* NULL if the clip has no such stream. If a read of the clip fails, now or later, the stream ends
     * there and `read_error` is set. That and the source of the clip's content must outlive the decoder. */
    AgeDecoder *(*open)(const AgeClip *clip, AgeStreamKind kind, AgeError *read_error);
    void (*close)(AgeDecoder *decoder);

    /* Gives the next run of frames in the mix's format, which lasts until the next call. 0 is the end. */
    size_t (*next_frames)(AgeDecoder *decoder, const int16_t **samples);

    /* False at the end, where the last picture stays the current one. */
    bool (*next_picture)(AgeDecoder *decoder);

    /* The picture lasts until the decoder is next called. False if there is none yet. */
    bool (*current_picture)(const AgeDecoder *decoder, AgeYuvPicture *picture);
} AgeDecoderModule;

/* What the library looks up in the module. Its number changes with anything that this header describes. */
extern const AgeDecoderModule age_decoder_module_3;
