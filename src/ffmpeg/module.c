/* The decoder module: decodes a clip with FFmpeg, and converts its sound to the mixer's samples. */
#include <libswresample/swresample.h>

#include "ffmpeg/clip_input.h"
#include "ffmpeg/versions.h"
#include "media/decoder_module.h"

struct AgeDecoder {
    ClipInput input;
    enum AVMediaType type;
    AVCodecContext *codec;
    AVPacket *packet;
    bool drained; /* the codec has been told that the input has ended */
    AVFrame *decoded;
    AVFrame *current; /* the latest picture, kept because a failed read empties `decoded` */
    AVFrame *converted;
    SwrContext *resampler;
};

enum {
    MAX_PICTURE_PIXELS = 4096 * 4096 /* all that an MPEG-1 header can say */
};

/* Only the codecs that games use, so that a malicious file can reach as little of FFmpeg as possible. */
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

static bool open_codec(AgeDecoder *decoder, const AVCodecParameters *parameters)
{
    const AVCodec *codec =
        is_allowed(parameters->codec_id) ? avcodec_find_decoder(parameters->codec_id) : NULL;
    decoder->codec = codec ? avcodec_alloc_context3(codec) : NULL;
    if (!decoder->codec || avcodec_parameters_to_context(decoder->codec, parameters) < 0)
        return false;
    decoder->codec->flags |= AV_CODEC_FLAG_BITEXACT;
    /* FFmpeg trims too much off the end of a short Ogg file. The mixer stops at the true length anyway. */
    decoder->codec->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
    decoder->codec->idct_algo = FF_IDCT_SIMPLE;
    decoder->codec->max_pixels = MAX_PICTURE_PIXELS;
    return avcodec_open2(decoder->codec, codec, NULL) >= 0;
}

/* The first packet of Vorbis only primes the overlap with the next, and has no sound. FFmpeg 6.1 and later
 * give a frame for it all the same, which would be heard as a click at each start and each loop. */
static void send_first_packet(AgeDecoder *decoder)
{
    avcodec_send_packet(decoder->codec, decoder->packet);
    if (decoder->codec->codec_id == AV_CODEC_ID_VORBIS)
        avcodec_receive_frame(decoder->codec, decoder->decoded);
}

/* Fills `decoded`, or returns false at the end. A packet that the codec refuses is skipped as damaged. */
static bool decode_frame(AgeDecoder *decoder)
{
    while (avcodec_receive_frame(decoder->codec, decoder->decoded) < 0) {
        if (decoder->drained)
            return false;
        decoder->drained = !clip_input_read(&decoder->input, decoder->type, decoder->packet);
        avcodec_send_packet(decoder->codec, decoder->drained ? NULL : decoder->packet);
    }
    return true;
}

static void close_decoder(AgeDecoder *decoder)
{
    swr_free(&decoder->resampler);
    av_frame_free(&decoder->converted);
    av_frame_free(&decoder->current);
    av_frame_free(&decoder->decoded);
    avcodec_free_context(&decoder->codec);
    av_packet_free(&decoder->packet);
    clip_input_close(&decoder->input);
    av_free(decoder);
}

static AgeDecoder *open_decoder(const AgeClip *clip, AgeStreamKind kind, AgeError *read_error)
{
    AgeDecoder *decoder = av_mallocz(sizeof *decoder);
    if (!decoder)
        return NULL;
    decoder->decoded = av_frame_alloc();
    decoder->current = av_frame_alloc();
    decoder->converted = av_frame_alloc();
    decoder->packet = av_packet_alloc();
    decoder->type = kind == AGE_STREAM_SOUND ? AVMEDIA_TYPE_AUDIO : AVMEDIA_TYPE_VIDEO;
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    bool opened = decoder->decoded && decoder->current && decoder->converted && decoder->packet &&
                  parameters && clip_input_open(&decoder->input, clip, read_error) &&
                  clip_input_read(&decoder->input, decoder->type, decoder->packet) &&
                  clip_input_describe(&decoder->input, parameters) && open_codec(decoder, parameters);
    avcodec_parameters_free(&parameters);
    if (!opened) {
        close_decoder(decoder);
        return NULL;
    }
    send_first_packet(decoder);
    return decoder;
}

/* Left alone, FFmpeg would spread one channel over two at 3 dB less than the original does. */
static bool open_resampler(AgeDecoder *decoder)
{
    static const double mono_to_both[] = {1, 1};
    decoder->resampler = swr_alloc();
    if (!decoder->resampler || swr_config_frame(decoder->resampler, decoder->converted, decoder->decoded) < 0)
        return false;
    if (channels_of_frame(decoder->decoded) == 1 && swr_set_matrix(decoder->resampler, mono_to_both, 1) < 0)
        return false;
    return swr_init(decoder->resampler) >= 0;
}

/* With `input` NULL, gives what the resampler still holds. False for a frame of another format than the
 * first. */
static bool resample(AgeDecoder *decoder, AVFrame *input)
{
    AVFrame *output = decoder->converted;
    av_frame_unref(output);
    give_frame_layout(output, 2);
    output->format = AV_SAMPLE_FMT_S16;
    output->sample_rate = AGE_MIX_RATE;
    if (input)
        give_frame_layout(input, channels_of_frame(input));
    if (!decoder->resampler && (!input || !open_resampler(decoder))) {
        swr_free(&decoder->resampler);
        return false;
    }
    return swr_convert_frame(decoder->resampler, output, input) >= 0 && output->nb_samples > 0;
}

static size_t next_frames(AgeDecoder *decoder, const int16_t **samples)
{
    for (bool more = true; more;) {
        more = decode_frame(decoder);
        if (resample(decoder, more ? decoder->decoded : NULL)) {
            *samples = (const int16_t *)decoder->converted->data[0];
            return (size_t)decoder->converted->nb_samples;
        }
    }
    return 0;
}

/* MPEG-1 has only one format of picture. Another ends the stream, which a deep check then reports. */
static bool next_picture(AgeDecoder *decoder)
{
    if (!decode_frame(decoder) || decoder->decoded->format != AV_PIX_FMT_YUV420P)
        return false;
    av_frame_unref(decoder->current);
    av_frame_move_ref(decoder->current, decoder->decoded);
    return true;
}

static bool current_picture(const AgeDecoder *decoder, AgeYuvPicture *picture)
{
    const AVFrame *frame = decoder->current;
    *picture = (AgeYuvPicture){frame->width,
                               frame->height,
                               {frame->data[0], frame->linesize[0]},
                               {frame->data[1], frame->linesize[1]},
                               {frame->data[2], frame->linesize[2]}};
    return frame->data[0] != NULL;
}

/* FFmpeg would otherwise complain on standard error about every damaged block. */
__attribute__((constructor)) static void silence_ffmpeg(void)
{
    av_log_set_level(AV_LOG_QUIET);
}

const AgeDecoderModule age_decoder_module_3 = {
    .open = open_decoder,
    .close = close_decoder,
    .next_frames = next_frames,
    .next_picture = next_picture,
    .current_picture = current_picture,
};
