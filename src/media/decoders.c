#include "media/decoders.h"

#include "platform/system.h"

enum {
    MAX_OPEN_DECODERS = 64, /* retail scripts have 15 channels, and a handful of movies at once */
    MAX_PROBLEMS = 100,
};

/* Takes `text`. */
static void note_problem(AgeDecoders *decoders, char *text)
{
    bool is_news = decoders->problems.count < MAX_PROBLEMS;
    AGE_EACH (known, &decoders->problems)
        is_news = is_news && strcmp(*known, text) != 0;
    if (is_news)
        age_array_push(&decoders->problems, text);
    else
        free(text);
}

static void load_module(AgeDecoders *decoders)
{
    AgeError cause;
    decoders->module = age_load_module("ffmpeg", "age_decoder_module_3", &cause);
    if (!decoders->module)
        note_problem(decoders, age_format("no sound or movies, because %s", cause.message));
}

void age_decoders_free(AgeDecoders *decoders)
{
    age_string_list_free(&decoders->problems);
}

bool age_decoders_note_read_error(AgeDecoders *decoders, const AgeClip *clip)
{
    char *cause = decoders->read_error.message;
    if (!*cause)
        return false;
    note_problem(decoders, age_format("%s has stopped playing: %s", clip->name, cause));
    *cause = '\0';
    return true;
}

AgeDecoder *age_decoders_open(AgeDecoders *decoders, const AgeClip *clip, AgeStreamKind kind)
{
    if (!decoders->tried_loading)
        load_module(decoders);
    decoders->tried_loading = true;
    if (!decoders->module)
        return NULL;
    if (decoders->open_count == MAX_OPEN_DECODERS) {
        note_problem(decoders, age_format("only %d sounds and movies can play at once", MAX_OPEN_DECODERS));
        return NULL;
    }
    AgeDecoder *decoder = decoders->module->open(clip, kind, &decoders->read_error);
    bool is_unreadable = age_decoders_note_read_error(decoders, clip);
    if (decoder)
        decoders->open_count++;
    else if (!is_unreadable)
        note_problem(decoders, age_format("%s: cannot decode its %s", clip->name,
                                          kind == AGE_STREAM_SOUND ? "sound" : "pictures"));
    return decoder;
}

void age_decoders_close(AgeDecoders *decoders, AgeDecoder *decoder)
{
    if (!decoder)
        return;
    decoders->module->close(decoder);
    decoders->open_count--;
}
