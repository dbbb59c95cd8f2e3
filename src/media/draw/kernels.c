/* The portable kernels, and the choice among all of them. */
#include "media/draw/kernels.h"

#include "media/draw/pixel.h"

const uint32_t age_hidden_zero = 0;

static void blend_row(uint32_t *target, const uint32_t *source, size_t count, const AgeBlending *blending)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t texel =
            blending->color == AGE_WHITE ? source[i] : age_pixel_modulate(source[i], blending->color);
        if (!blending->alpha_test || (texel & AGE_ALPHA_MASK))
            target[i] = age_pixel_blend(target[i], texel, blending->blend) | blending->fixed_alpha;
    }
}

static void blend(const AgeBlendArea *area, const AgeBlending *blending)
{
    for (AgeBlendArea rest = *area; rest.height > 0; age_next_row(&rest))
        blend_row(rest.target, rest.source, rest.width, blending);
}

static void filter(uint32_t *pixels, const AgeTaps *taps, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const uint32_t texels[] = {taps->texels[0][i], taps->texels[1][i], taps->texels[2][i],
                                   taps->texels[3][i]};
        pixels[i] = age_pixel_filter(texels, age_filter_weight(taps->x_fractions[i]),
                                     age_filter_weight(taps->y_fractions[i]));
    }
}

static void crossfade(uint32_t *target, const uint32_t *from, const uint32_t *to, size_t count,
                      uint32_t weight)
{
    for (size_t i = 0; i < count; i++)
        target[i] = age_pixel_crossfade(from[i], to[i], weight);
}

/* Each product is cut off at a 256th of a level. The terms are too few for that to change a flat colour. */
static void mix(uint32_t *pixels, const AgeMixTerm *terms, size_t term_count, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        uint32_t sums[4] = {0};
        for (const AgeMixTerm *term = terms; term < terms + term_count; term++) {
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += age_channel(term->pixels[i], 8 * channel) * term->weight >> 8;
        }
        pixels[i] = 0;
        for (int channel = 0; channel < 4; channel++)
            pixels[i] |= (sums[channel] + 128) >> 8 << 8 * channel;
    }
}

static void resample(uint32_t *pixels, const uint32_t *row, const AgeRowMap *map, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const uint32_t *pair = row + map->columns[i];
        pixels[i] = age_pixel_filter((uint32_t[]){pair[0], pair[1], 0, 0}, map->weights[i], 0);
    }
}

/* Weighs the channels at `shift` and at `shift` + 16 of two texels, and gives a word of an AgeFineRow. */
static uint32_t stretch_channels(const uint32_t pair[2], uint32_t right, int shift)
{
    uint32_t word = 0;
    for (int half = 0; half < 32; half += 16) {
        uint32_t sum = age_channel(pair[0], shift + half) * (AGE_FULL_WEIGHT - right) +
                       age_channel(pair[1], shift + half) * right;
        word |= (uint32_t)(uint16_t)(sum - AGE_FINE_BIAS) << half;
    }
    return word;
}

static void stretch(const AgeFineRow *fine, const uint32_t *row, const AgeRowMap *map, size_t first,
                    size_t end)
{
    for (size_t i = first; i < end; i++) {
        fine->red_blue[i] = stretch_channels(row + map->columns[i], map->weights[i], 0);
        fine->alpha_green[i] = stretch_channels(row + map->columns[i], map->weights[i], 8);
    }
}

/* Weighs two words of AgeFineRows, and gives their levels in bytes 0 and 2. */
static uint32_t interpolate_channels(uint32_t upper, uint32_t lower, uint32_t down)
{
    uint32_t levels = 0;
    for (int half = 0; half < 32; half += 16) {
        uint32_t top = (uint16_t)((upper >> half) + AGE_FINE_BIAS);
        uint32_t bottom = (uint16_t)((lower >> half) + AGE_FINE_BIAS);
        levels |= (top * (AGE_FULL_WEIGHT - down) + bottom * down + 32768) >> 16 << half;
    }
    return levels;
}

static void interpolate(uint32_t *pixels, const AgeFineRow *upper, const AgeFineRow *lower, uint32_t down,
                        size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        pixels[i] = interpolate_channels(upper->red_blue[i], lower->red_blue[i], down) |
                    interpolate_channels(upper->alpha_green[i], lower->alpha_green[i], down) << 8;
}

static void cubic(uint32_t *pixels, const uint32_t *const rows[4], const int16_t weights[4], size_t first,
                  size_t end)
{
    for (size_t i = first; i < end; i++)
        pixels[i] = age_pixel_cubic((uint32_t[]){rows[0][i], rows[1][i], rows[2][i], rows[3][i]}, weights);
}

const AgeKernels age_scalar_kernels = {"scalar", blend,   filter,      crossfade, mix,
                                       resample, stretch, interpolate, cubic};

const AgeKernels *age_kernels_at(size_t index)
{
#ifdef AGE_HAS_128_KERNELS
    if (index == 1)
        return &age_128_kernels;
#endif
#ifdef AGE_HAS_AVX_KERNELS
    if (index == 2 && __builtin_cpu_supports("avx2"))
        return &age_avx2_kernels;
    /* The first processors with AVX-512 slow their clocks down for it. Those with VBMI2 no longer do. */
    if (index == 3 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
        return &age_avx512_kernels;
#endif
    return index == 0 ? &age_scalar_kernels : NULL;
}

const AgeKernels *age_fastest_kernels(void)
{
    size_t index = 0;
    while (age_kernels_at(index + 1))
        index++;
    return age_kernels_at(index);
}
