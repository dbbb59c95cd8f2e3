/* LZSS and AGF: decoding a 1280 x 720 picture of 24 bits, and how small it packs. */
#include <math.h>
#include <png.h>
#include <stdio.h>

#include "base/memory.h"
#include "bench.h"
#include "formats/dib.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "formats/section.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 30,
    RING_SIZE = 4096,
    MAX_MATCH = 18,
};

#define TIME_TARGET 0.1
#define SIZE_TARGET 1.02

typedef struct Sample {
    AgeBuffer rows;
    AgeBuffer stream;
    AgeBuffer agf;
    AgeBuffer png;
    uint8_t *output;
} Sample;

/* Shading in `steps` levels, with `grain` levels of noise in each channel. */
static AgeImage paint(int steps, uint32_t grain)
{
    AgeImage image = age_image_new(WIDTH, HEIGHT);
    uint32_t seed = 1;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        uint32_t color = 0xff;
        for (int channel = 0; channel < 3; channel++) {
            double shade =
                (2 + sin(x / (90.0 + 40 * channel) + cos(y / 70.0)) + cos(y / (150.0 - 30 * channel))) / 4;
            seed = seed * 1664525 + 1013904223;
            color = color << 8 | ((uint32_t)(shade * steps) * 240 / steps + (seed >> 16) % grain);
        }
        image.pixels[i] = color;
    }
    return image;
}

/* Makes the picture an oval with a soft edge, as a character's portrait is cut out. */
static AgeImage cut_out(AgeImage image)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int y = i / WIDTH;
        double radius = hypot(2.0 * (i % WIDTH) / WIDTH - 1, 2.0 * y / HEIGHT - 1);
        uint32_t alpha = (uint32_t)AGE_CLAMP((0.9 - radius) * 8000, 0, 255);
        image.pixels[i] = alpha > 0 ? (image.pixels[i] & 0xffffff) | alpha << 24 : 0;
    }
    image.has_alpha = true;
    return image;
}

static void decode_lzss(void *context)
{
    Sample *sample = context;
    age_lzss_decode(age_buffer_bytes(&sample->stream), sample->output, sample->rows.size);
}

/* The usual decoder: a byte at a time, through a ring. It trusts its input. */
static void decode_through_ring(void *context)
{
    Sample *sample = context;
    const uint8_t *in = sample->stream.data;
    uint8_t *out = sample->output;
    uint8_t ring[RING_SIZE] = {0};
    unsigned position = RING_SIZE - MAX_MATCH;
    for (unsigned flags = 1; out < sample->output + sample->rows.size; flags >>= 1) {
        if (flags == 1)
            flags = *in++ | 0x100;
        if (flags & 1) {
            *out++ = ring[position++ % RING_SIZE] = *in++;
            continue;
        }
        unsigned from = in[0] + 16 * (in[1] & 0xf0);
        for (unsigned end = from + (in[1] & 15) + 3; from < end; from++)
            *out++ = ring[position++ % RING_SIZE] = ring[from % RING_SIZE];
        in += 2;
    }
}

static void decode_agf(void *sample)
{
    AgeImage image = {0};
    AgeError error;
    age_agf_decode(age_buffer_bytes(&((Sample *)sample)->agf), &image, &error);
    age_image_free(&image);
}

static void decode_png(void *sample)
{
    AgeImage image = {0};
    AgeError error;
    age_png_decode(age_buffer_bytes(&((Sample *)sample)->png), &image, &error);
    age_image_free(&image);
}

/* The classic packer's search tree finds the longest match at each step and takes it. So does this, by trying
 * every earlier position that starts with the same two bytes. */
static size_t classic_packed_size(AgeBytes plain)
{
    size_t *older = age_alloc(plain.size, sizeof *older);
    size_t *newest = age_alloc(1 << 16, sizeof *newest);
    for (size_t at = 0; at + 1 < plain.size; at++) {
        size_t *entry = &newest[plain.data[at] | plain.data[at + 1] << 8];
        older[at] = *entry;
        *entry = at + 1;
    }
    size_t bits = 0;
    for (size_t at = 0; at < plain.size;) {
        size_t limit = AGE_MIN(plain.size - at, (size_t)MAX_MATCH);
        size_t best = 0;
        for (size_t entry = older[at]; entry && at - entry < RING_SIZE - MAX_MATCH && best < limit;
             entry = older[entry - 1]) {
            size_t length = 0;
            while (length < limit && plain.data[entry - 1 + length] == plain.data[at + length])
                length++;
            best = AGE_MAX(best, length);
        }
        bits += best >= 3 ? 17 : 9;
        at += best >= 3 ? best : 1;
    }
    free(older);
    free(newest);
    return (bits + 7) / 8;
}

/* With libpng's default settings. age_png_encode() has others, and its files are slower to decode. */
static void encode_png(const AgeImage *image, AgeBuffer *file)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT};
    png.format = image->has_alpha ? PNG_FORMAT_BGRA : PNG_FORMAT_BGR;
    AgeBuffer rows = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        age_buffer_put(&rows, &image->pixels[i], image->has_alpha ? 4 : 3);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    age_buffer_reserve(file, size);
    if (!png_image_write_to_memory(&png, file->data, &size, 0, rows.data, 0, NULL))
        exit(EXIT_FAILURE);
    file->size = size;
    age_buffer_free(&rows);
}

static void measure(const char *name, AgeImage image)
{
    Sample sample = {0};
    age_dib_put_rows(&image, 24, &sample.rows);
    age_lzss_encode(age_buffer_bytes(&sample.rows), AGE_PACK_SMALL, &sample.stream);
    age_agf_encode(&image, &sample.agf);
    encode_png(&image, &sample.png);
    sample.output = age_alloc(sample.rows.size, 1);

    size_t classic = classic_packed_size(age_buffer_bytes(&sample.rows));
    double ratio = (double)sample.stream.size / (double)classic;
    printf("%s, %d x %d at 24 bits\n", name, WIDTH, HEIGHT);
    printf("%-36s ours %9zu B    %-14s %9zu B    ratio %6.3f   target %.2f %s\n", "  packed size",
           sample.stream.size, "tree search", classic, ratio, SIZE_TARGET,
           ratio <= SIZE_TARGET ? "met" : "MISSED");
    bench_report((BenchResult){"  LZSS decoding", bench_best_of(ROUNDS, decode_lzss, &sample), "ring decoder",
                               bench_best_of(ROUNDS, decode_through_ring, &sample)});
    bench_report((BenchResult){"  AGF to pixels", bench_best_of(ROUNDS, decode_agf, &sample), "libpng",
                               bench_best_of(ROUNDS, decode_png, &sample), TIME_TARGET});

    age_buffer_free(&sample.rows);
    age_buffer_free(&sample.stream);
    age_buffer_free(&sample.agf);
    age_buffer_free(&sample.png);
    free(sample.output);
    age_image_free(&image);
}

int main(void)
{
    measure("Flat colour", paint(24, 1));
    measure("Smooth shading", paint(240, 1));
    measure("Grainy painting", paint(240, 4));
    measure("Cut-out with alpha", cut_out(paint(240, 2)));
    return 0;
}
