/* A host that plays a game by the actions on its command line, with a trace sink of its own that shows which
 * scripts run.
 *
 *     cc host.c $(pkg-config --cflags --libs agevm) -o host
 *     ./host GAME 'wait-script TITLE' 'wait 2600' 'click 260 352' 'wait-text'
 *
 * It writes the last frame to frame.ppm. */
#include <agevm/agevm.h>
#include <stdio.h>

static void watch(void *context, const AgeTraceEvent *event)
{
    int *script_count = context;
    if (event->kind == AGE_TRACE_FRAME_ENTER) {
        printf("%*s%s\n", 2 * (event->depth - 1), "", event->script);
        ++*script_count;
    } else if (event->kind == AGE_TRACE_WARNING) {
        fprintf(stderr, "%s at %04x: %s\n", event->script, event->pc, event->warning.text);
    }
}

static void show(void *context, const char *text)
{
    (void)context;
    printf("> %s\n", text);
}

static bool write_frame(AgeInstance *instance, const char *path)
{
    int width = age_instance_width(instance), height = age_instance_height(instance);
    const uint32_t *pixels = age_instance_frame(instance);
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int i = 0; i < width * height; i++)
        for (int shift = 16; shift >= 0; shift -= 8)
            putc((int)(pixels[i] >> shift & 0xff), file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

/* A live host would queue these samples for its sound device. */
static int loudest_sample(AgeInstance *instance)
{
    int16_t samples[2 * 4096];
    int loudest = 0;
    for (size_t frames; (frames = age_instance_sound(instance, samples, 4096)) > 0;)
        for (size_t i = 0; i < 2 * frames; i++)
            loudest = samples[i] > loudest ? samples[i] : loudest;
    return loudest;
}

static AgeInstance *new_instance(AgeGame *game, int *script_count, AgeError *error)
{
    AgeInstanceOptions *options = age_instance_options_new();
    age_instance_options_set_pixels(options, true);
    age_instance_options_set_samples(options, true);
    age_instance_options_set_sink(options, (AgeTraceSink){.context = script_count, .emit = watch});
    age_instance_options_on_line(options, show, NULL);
    age_instance_options_on_message(options, show, NULL);
    AgeInstance *instance = age_instance_new(game, options, error);
    age_instance_options_free(options);
    return instance;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: host GAME [ACTION...]\n", stderr);
        return 2;
    }
    int script_count = 0;
    AgeError error;
    AgeGame *game = age_game_open(argv[1], NULL, &error);
    AgeInstance *instance = game ? new_instance(game, &script_count, &error) : NULL;
    bool ok = instance && age_instance_start(instance, NULL, &error);
    for (int i = 2; ok && i < argc; i++)
        ok = age_instance_play(instance, argv[i], &error);

    if (ok) {
        printf("%s: %d scripts ran; the loudest sample was %d\n", age_game_title(game), script_count,
               loudest_sample(instance));
        ok = write_frame(instance, "frame.ppm");
        if (!ok)
            perror("frame.ppm");
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    age_instance_free(instance);
    age_game_free(game);
    return ok ? 0 : 1;
}
