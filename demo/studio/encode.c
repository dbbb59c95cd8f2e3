#include "encode.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

#include "model/sound.h"

enum {
    VORBIS_QUALITY = 4,
    PICTURE_QUANTIZER = 3,
    MOVIE_SOUND_BIT_RATE = 192000,
};

typedef struct Output {
    AVFormatContext *format;
    AVCodecContext *codecs[AVMEDIA_TYPE_NB];
    AVStream *streams[AVMEDIA_TYPE_NB];
    AVFrame *frame;
    AVPacket *packet;
    int status; /* FFmpeg's first error; every later step is then skipped */
} Output;

static bool check(Output *output, int status)
{
    if (output->status >= 0)
        output->status = status;
    return output->status >= 0;
}

static Output open_output(const char *muxer)
{
    av_log_set_level(AV_LOG_FATAL);
    Output output = {.frame = av_frame_alloc(), .packet = av_packet_alloc()};
    if (check(&output, avformat_alloc_output_context2(&output.format, NULL, muxer, NULL))) {
        output.format->flags |= AVFMT_FLAG_BITEXACT;
        output.format->max_interleave_delta = 0;
        check(&output, avio_open_dyn_buf(&output.format->pb));
    }
    return output;
}

static AVCodecContext *new_codec(Output *output, const char *name)
{
    const AVCodec *encoder = avcodec_find_encoder_by_name(name);
    if (!check(output, encoder ? 0 : AVERROR_ENCODER_NOT_FOUND))
        return NULL;
    AVCodecContext *codec = output->codecs[encoder->type] = avcodec_alloc_context3(encoder);
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    return codec;
}

static void set_quality(AVCodecContext *codec, int quality)
{
    codec->flags |= AV_CODEC_FLAG_QSCALE;
    codec->global_quality = quality * FF_QP2LAMBDA;
}

static void add_stream(Output *output, AVCodecContext *codec)
{
    AVStream *stream = output->streams[codec->codec_type] = avformat_new_stream(output->format, NULL);
    stream->time_base = codec->time_base;
    if (check(output, avcodec_open2(codec, NULL, NULL)))
        check(output, avcodec_parameters_from_context(stream->codecpar, codec));
}

static void add_sound(Output *output, const char *encoder)
{
    AVCodecContext *codec = new_codec(output, encoder);
    if (!codec)
        return;
    codec->sample_rate = AGE_MIX_RATE;
    codec->time_base = (AVRational){1, AGE_MIX_RATE};
    codec->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    if (codec->codec_id == AV_CODEC_ID_VORBIS) {
        codec->sample_fmt = AV_SAMPLE_FMT_FLTP;
        set_quality(codec, VORBIS_QUALITY);
    } else {
        codec->sample_fmt = AV_SAMPLE_FMT_S16;
        codec->bit_rate = MOVIE_SOUND_BIT_RATE;
    }
    add_stream(output, codec);
}

static void add_pictures(Output *output, const MovieSource *source)
{
    AVCodecContext *codec = new_codec(output, "mpeg1video");
    if (!codec)
        return;
    codec->width = source->width;
    codec->height = source->height;
    codec->pix_fmt = AV_PIX_FMT_YUV420P;
    codec->time_base = (AVRational){1, source->pictures_per_second};
    codec->max_b_frames = 2;
    set_quality(codec, PICTURE_QUANTIZER);
    add_stream(output, codec);
}

/* With `frame` NULL, writes what the encoder still holds. */
static void encode(Output *output, enum AVMediaType type, const AVFrame *frame)
{
    AVCodecContext *codec = output->codecs[type];
    if (!codec || !check(output, avcodec_send_frame(codec, frame)))
        return;
    while (output->status >= 0 && avcodec_receive_packet(codec, output->packet) >= 0) {
        av_packet_rescale_ts(output->packet, codec->time_base, output->streams[type]->time_base);
        output->packet->stream_index = output->streams[type]->index;
        check(output, av_interleaved_write_frame(output->format, output->packet));
    }
}

/* Encodes one block from frame `first` on, and returns where the next begins. */
static size_t encode_block(Output *output, const int16_t *stereo, size_t first, size_t total)
{
    const AVCodecContext *codec = output->codecs[AVMEDIA_TYPE_AUDIO];
    size_t count = AGE_MIN(total - first, (size_t)codec->frame_size);
    AVFrame *frame = output->frame;
    av_frame_unref(frame);
    frame->format = codec->sample_fmt;
    frame->ch_layout = codec->ch_layout;
    frame->nb_samples = (int)count;
    frame->pts = (int64_t)first;
    if (!check(output, av_frame_get_buffer(frame, 0)))
        return total;
    if (codec->sample_fmt == AV_SAMPLE_FMT_S16)
        memcpy(frame->data[0], stereo + 2 * first, 2 * count * sizeof *stereo);
    else
        for (size_t i = 0; i < 2 * count; i++)
            ((float *)frame->data[i % 2])[i / 2] = (float)stereo[2 * first + i] / -(float)INT16_MIN;
    encode(output, AVMEDIA_TYPE_AUDIO, frame);
    return first + count;
}

static void encode_picture(Output *output, struct SwsContext *scaler, const AgeImage *image, uint32_t index)
{
    const AVCodecContext *codec = output->codecs[AVMEDIA_TYPE_VIDEO];
    AVFrame *frame = output->frame;
    av_frame_unref(frame);
    frame->format = codec->pix_fmt;
    frame->width = image->width;
    frame->height = image->height;
    frame->quality = codec->global_quality;
    frame->pts = index;
    if (!check(output, av_frame_get_buffer(frame, 0)))
        return;
    const uint8_t *planes[4] = {(const uint8_t *)image->pixels};
    const int row_sizes[4] = {image->width * (int)sizeof *image->pixels};
    sws_scale(scaler, planes, row_sizes, 0, image->height, frame->data, frame->linesize);
    encode(output, AVMEDIA_TYPE_VIDEO, frame);
}

static void write_header(Output *output)
{
    if (output->status >= 0)
        check(output, avformat_write_header(output->format, NULL));
}

static bool close_output(Output *output, AgeBuffer *out, AgeError *error)
{
    encode(output, AVMEDIA_TYPE_VIDEO, NULL);
    encode(output, AVMEDIA_TYPE_AUDIO, NULL);
    if (output->status >= 0)
        check(output, av_write_trailer(output->format));
    if (output->format) {
        uint8_t *data;
        int size = avio_close_dyn_buf(output->format->pb, &data);
        age_buffer_put(out, data, (size_t)size);
        av_free(data);
    }
    for (int type = 0; type < AVMEDIA_TYPE_NB; type++)
        avcodec_free_context(&output->codecs[type]);
    avformat_free_context(output->format);
    av_packet_free(&output->packet);
    av_frame_free(&output->frame);
    return output->status >= 0 || age_fail(error, "cannot encode: %s", av_err2str(output->status));
}

bool encode_ogg(const int16_t *stereo, size_t frames, AgeBuffer *out, AgeError *error)
{
    Output output = open_output("ogg");
    add_sound(&output, "libvorbis");
    write_header(&output);
    for (size_t done = 0; output.status >= 0 && done < frames;)
        done = encode_block(&output, stereo, done, frames);
    return close_output(&output, out, error);
}

bool encode_movie(const MovieSource *source, AgeBuffer *out, AgeError *error)
{
    Output output = open_output("mpeg");
    add_pictures(&output, source);
    if (source->frames > 0)
        add_sound(&output, "mp2");
    write_header(&output);

    AgeImage image = age_image_new(source->width, source->height);
    struct SwsContext *scaler =
        sws_getContext(image.width, image.height, AV_PIX_FMT_BGRA, image.width, image.height,
                       AV_PIX_FMT_YUV420P, SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    check(&output, scaler ? 0 : AVERROR(EINVAL));
    for (uint32_t index = 0; output.status >= 0 && index < source->picture_count; index++) {
        source->paint(source->context, index, &image);
        encode_picture(&output, scaler, &image, index);
    }
    sws_freeContext(scaler);
    age_image_free(&image);

    /* The muxer holds the pictures back until their sound comes, however long that takes. */
    for (size_t done = 0; output.status >= 0 && done < source->frames;)
        done = encode_block(&output, source->samples, done, source->frames);
    return close_output(&output, out, error);
}
