/* The portable kernels, and the choice among all of them. */
#include "media/draw/kernels.h"

#include "media/draw/pixel.h"

static void blend(uint32_t *target, const uint32_t *source, size_t count, const AgeBlending *blending)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t texel =
            blending->color == AGE_WHITE ? source[i] : age_pixel_modulate(source[i], blending->color);
        if (!blending->alpha_test || (texel & AGE_ALPHA_MASK))
            target[i] = age_pixel_blend(target[i], texel, blending->blend) | blending->fixed_alpha;
    }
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

static void average(uint32_t *target, const uint32_t *source, const ptrdiff_t offsets[AGE_BLUR_SAMPLES],
                    size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            uint32_t sum = AGE_BLUR_SAMPLES / 2;
            for (int sample = 0; sample < AGE_BLUR_SAMPLES; sample++)
                sum += age_channel((source + offsets[sample])[i], shift);
            pixel |= sum / AGE_BLUR_SAMPLES << shift;
        }
        target[i] = pixel;
    }
}

const AgeKernels age_scalar_kernels = {"scalar", blend, filter, crossfade, average};

const AgeKernels *age_kernels_at(size_t index)
{
#ifdef __SSE2__
    if (index == 1)
        return &age_sse2_kernels;
    if (index == 2 && __builtin_cpu_supports("avx2"))
        return &age_avx2_kernels;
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
