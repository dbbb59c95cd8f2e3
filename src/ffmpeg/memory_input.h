/* A demuxer that can reach nothing but the bytes it is given. */
#pragma once

#include <libavformat/avformat.h>

#include "media/clip.h"

/* Must stay where it is while it is open. All zeros is closed. */
typedef struct MemoryInput {
    AgeReader reader;
    AVIOContext *io;
    AVFormatContext *format;
} MemoryInput;

/* Close the input even if this fails. */
bool memory_input_open(MemoryInput *input, const AgeClip *clip);
void memory_input_close(MemoryInput *input);
