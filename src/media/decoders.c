#include "media/decoders.h"

#include <dlfcn.h>

#include "base/own_files.h"

#define QUOTED(name) #name
#define NAME_OF(macro) QUOTED(macro)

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

#ifdef AGEVM_MODULE_NAME

/* The module is never unloaded: some of FFmpeg's own dependencies do not survive that. */
static void load_module(AgeDecoders *decoders)
{
    char *path = age_find_near_program(AGEVM_MODULE_NAME, AGEVM_MODULE_FOLDER_FROM_PROGRAM);
    path = path ? path : age_find_near_library(AGEVM_MODULE_NAME, AGEVM_MODULE_FOLDER_FROM_LIBRARY);
    if (!path) {
        note_problem(decoders,
                     age_strdup("no sound or movies, because " AGEVM_MODULE_NAME " is not installed"));
        return;
    }
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    decoders->module = library ? dlsym(library, NAME_OF(AGE_DECODER_MODULE)) : NULL;
    if (!decoders->module)
        note_problem(decoders,
                     age_format("no sound or movies, because the decoders did not load: %s", dlerror()));
    free(path);
}

#else

static void load_module(AgeDecoders *decoders)
{
    note_problem(decoders, age_strdup("no sound or movies, because agevm was built with AGEVM_FFMPEG off"));
}

#endif

void age_decoders_free(AgeDecoders *decoders)
{
    age_string_list_free(&decoders->problems);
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
    AgeDecoder *decoder = decoders->module->open(clip, kind);
    if (decoder)
        decoders->open_count++;
    else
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
