#include "ffmpeg/memory_input.h"

enum {
    IO_BUFFER_SIZE = 1 << 15
};

static int read_bytes(void *opaque, uint8_t *buffer, int capacity)
{
    AgeReader *reader = opaque;
    size_t size = AGE_MIN((size_t)capacity, age_reader_left(reader));
    if (size == 0)
        return AVERROR_EOF;
    memcpy(buffer, reader->bytes.data + reader->position, size);
    reader->position += size;
    return (int)size;
}

static int refuse_to_open(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options)
{
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

/* The demuxer is named, never guessed, so a file cannot pose as a playlist that leads to a path or a URL.
 * With no seek function it reads straight through, and touches no more of a long file than is played. */
bool memory_input_open(MemoryInput *input, const AgeClip *clip)
{
    static const char *const demuxers[] = {
        [AGE_CONTAINER_WAV] = "wav",
        [AGE_CONTAINER_OGG] = "ogg",
        [AGE_CONTAINER_MPEG] = "mpeg",
    };
    const AVInputFormat *demuxer = av_find_input_format(demuxers[clip->container]);
    uint8_t *buffer = demuxer ? av_malloc(IO_BUFFER_SIZE) : NULL;
    if (!buffer)
        return false;
    input->reader = (AgeReader){clip->content};
    input->io = avio_alloc_context(buffer, IO_BUFFER_SIZE, 0, &input->reader, read_bytes, NULL, NULL);
    if (!input->io) {
        av_free(buffer);
        return false;
    }
    input->format = avformat_alloc_context();
    if (!input->format)
        return false;
    input->format->pb = input->io;
    input->format->io_open = refuse_to_open;
    if (clip->container == AGE_CONTAINER_MPEG)
        input->format->video_codec_id =
            AV_CODEC_ID_MPEG1VIDEO; /* a short clip gives too little to guess from */
    return avformat_open_input(&input->format, "", demuxer, NULL) >= 0;
}

void memory_input_close(MemoryInput *input)
{
    avformat_close_input(&input->format);
    if (input->io)
        av_freep(&input->io->buffer);
    avio_context_free(&input->io);
}
