/* Mixing, against SDL's own mixing routine, and decoding the demo's music and movie, against the clock. */
#include <SDL.h>

#include "base/file.h"
#include "bench.h"
#include "media/mixer.h"

enum {
    ROUNDS = 5,
    TRACKS = 15, /* every channel at once */
    SECONDS = 5,
    FRAMES = SECONDS * AGE_MIX_RATE,
};

typedef struct Work {
    AgeDecoders decoders;
    AgeClip music;
    AgeClip movie;
    AgeMixer mixer;
    int16_t input[2 * FRAMES];
    int16_t output[2 * FRAMES];
} Work;

static void mix(void *context)
{
    Work *work = context;
    age_mixer_render(&work->mixer, 0, FRAMES, work->output);
}

static void mix_with_sdl(void *context)
{
    Work *work = context;
    memset(work->output, 0, sizeof work->output);
    for (int track = 0; track < TRACKS; track++)
        SDL_MixAudioFormat((Uint8 *)work->output, (const Uint8 *)work->input, AUDIO_S16SYS,
                           sizeof work->output, SDL_MIX_MAXVOLUME / 10);
}

static void decode_music(void *context)
{
    Work *work = context;
    AgeClipReader reader = {&work->decoders, work->music};
    const int16_t *samples;
    age_clip_reader_frames(&reader, work->music.info.sound_frames - 1, &samples);
    age_clip_reader_free(&reader);
}

static void decode_movie(void *context)
{
    Work *work = context;
    AgeClipReader reader = {&work->decoders, work->movie};
    for (uint32_t index = 0; index < work->movie.info.picture_count; index++) {
        AgeBitmap picture = age_clip_reader_picture(&reader, index);
        age_bitmap_free(&picture);
    }
    age_clip_reader_free(&reader);
}

static void report_decoding(Work *work, const char *name, BenchWork *decode, const AgeClip *clip)
{
    bench_report((BenchResult){name, bench_best_of(ROUNDS, decode, work), "its length",
                               (double)clip->info.length_us / 1e6});
}

int main(void)
{
    static Work work = {
        .music.name = "the music", .movie.name = "the movie", .mixer.decoders = &work.decoders};
    AgeRange music, movie;
    AgeError error;
    if (!age_range_of_file(SOURCE_DIR "/demo/sounds/bgm002.ogg", &music, &error) ||
        !age_range_of_file(SOURCE_DIR "/demo/sounds/starfall.mpg", &movie, &error) ||
        !age_clip_read_sound(music, &work.music, &error) ||
        !age_clip_read_movie(movie, &work.movie, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int track = 0; track < TRACKS; track++)
        age_mixer_set(&work.mixer, track, &(AgeTrack){.looping = true, .speed = 1, .volume = -2000},
                      &work.music);
    age_mixer_render(&work.mixer, 0, FRAMES, work.input);
    if (work.decoders.problems.count > 0) {
        fprintf(stderr, "%s\n", work.decoders.problems.items[0]);
        return 1;
    }

    bench_report((BenchResult){"Mixing 15 channels for 5 s", bench_best_of(ROUNDS, mix, &work), "SDL",
                               bench_best_of(ROUNDS, mix_with_sdl, &work)});
    report_decoding(&work, "Decoding Ogg Vorbis", decode_music, &work.music);
    printf("A movie of %d x %d\n", work.movie.info.width, work.movie.info.height);
    report_decoding(&work, "  decoding to pixels", decode_movie, &work.movie);
    age_mixer_free(&work.mixer);
    return 0;
}
