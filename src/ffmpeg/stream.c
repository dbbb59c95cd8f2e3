#include "ffmpeg/stream.h"

enum {
    MAX_PICTURE_PIXELS = 4096 * 4096 /* all that an MPEG-1 header can say */
};

/* Each further codec would be one more that a stranger's file could reach. */
static bool is_allowed(enum AVCodecID id)
{
    static const enum AVCodecID allowed[] = {
        AV_CODEC_ID_VORBIS,    AV_CODEC_ID_MP1,        AV_CODEC_ID_MP2,        AV_CODEC_ID_MP3,
        AV_CODEC_ID_PCM_U8,    AV_CODEC_ID_PCM_S16LE,  AV_CODEC_ID_PCM_S24LE,  AV_CODEC_ID_PCM_S32LE,
        AV_CODEC_ID_PCM_F32LE, AV_CODEC_ID_MPEG1VIDEO, AV_CODEC_ID_MPEG2VIDEO,
    };
    for (size_t i = 0; i < AGE_COUNT_OF(allowed); i++)
        if (allowed[i] == id)
            return true;
    return false;
}

/* An MPEG stream is known only once a packet of it has been met. */
static bool read_packet(Stream *stream)
{
    AVFormatContext *format = stream->input.format;
    for (;;) {
        av_packet_unref(stream->packet);
        if (av_read_frame(format, stream->packet) < 0)
            return false;
        AVStream *source = format->streams[stream->packet->stream_index];
        if (stream->index < 0 && source->codecpar->codec_type == stream->type)
            stream->index = source->index;
        if (source->index == stream->index)
            return true;
        source->discard = AVDISCARD_ALL;
    }
}

static bool open_codec(Stream *stream)
{
    const AVCodecParameters *parameters = stream->input.format->streams[stream->index]->codecpar;
    const AVCodec *codec =
        is_allowed(parameters->codec_id) ? avcodec_find_decoder(parameters->codec_id) : NULL;
    stream->codec = codec ? avcodec_alloc_context3(codec) : NULL;
    if (!stream->codec || avcodec_parameters_to_context(stream->codec, parameters) < 0)
        return false;
    stream->codec->flags |= AV_CODEC_FLAG_BITEXACT;
    /* FFmpeg trims too much off the end of a short Ogg file. The mixer stops at the true length anyway. */
    stream->codec->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
    stream->codec->idct_algo = FF_IDCT_SIMPLE;
    stream->codec->max_pixels = MAX_PICTURE_PIXELS;
    return avcodec_open2(stream->codec, codec, NULL) >= 0;
}

bool stream_open(Stream *stream, const AgeClip *clip, enum AVMediaType type)
{
    stream->type = type;
    stream->index = -1;
    stream->packet = av_packet_alloc();
    if (!stream->packet || !memory_input_open(&stream->input, clip) || !read_packet(stream) ||
        !open_codec(stream))
        return false;
    avcodec_send_packet(stream->codec, stream->packet);
    return true;
}

void stream_close(Stream *stream)
{
    avcodec_free_context(&stream->codec);
    av_packet_free(&stream->packet);
    memory_input_close(&stream->input);
}

/* A packet that the codec refuses is damage, and the next one may be good. */
bool stream_next_frame(Stream *stream, AVFrame *frame)
{
    while (avcodec_receive_frame(stream->codec, frame) < 0) {
        if (stream->drained)
            return false;
        stream->drained = !read_packet(stream);
        avcodec_send_packet(stream->codec, stream->drained ? NULL : stream->packet);
    }
    return true;
}
