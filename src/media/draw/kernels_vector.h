/* The vector kernels, for any width of register. Whoever includes this first defines:
 *
 *   Vector      the register's type
 *   Floats      the type of such a register of floats
 *   OP(name)    an intrinsic that works on lanes, such as OP(add_epi16)
 *   BITS(name)  one that works on the whole register, such as BITS(or)
 *   TARGET      the attribute that lets a function use the instruction set
 *   NARROWER    the kernels that take the pixels left over at the end of a row
 *   PERMUTE     if the set has one: an intrinsic that picks a register's pixels by a register of indices
 *   HAS_NO_BITS if the set can tell in one step that two registers have no bit in common: that test
 *   EQUAL_MASK  if comparing pixels gives a bit for each, and not a register: that intrinsic
 *
 * A register of pixels is split into two of 16-bit lanes, one with red and blue and one with alpha and green.
 * That leaves room for products, and needs no shuffling between lanes. */
#pragma once

#include "media/draw/pixel.h"
#include "media/draw/sse2.h"

#define KERNEL static TARGET
#define STEP static inline TARGET __attribute__((always_inline))
/* clang-format off */
#define KERNELS(name) {name, blend, filter, crossfade, mix, resample, stretch, interpolate, cubic}
/* clang-format on */
#define AND BITS(and) /* versions of clang-format disagree about BITS(and)(a, b) */
#define EACH_REGISTER(i) _Pragma("GCC unroll 4") for (size_t i = 0; (i) < GROUP_REGISTERS; (i)++)

enum {
    PIXELS = sizeof(Vector) / sizeof(uint32_t),
    GROUP_PIXELS = 16,
    GROUP_REGISTERS = GROUP_PIXELS / PIXELS,
    HIGH_LANES = 0xf5, /* the shuffle that copies each pixel's high lane into its low one */
};

typedef struct Channels {
    Vector red_blue;
    Vector alpha_green;
} Channels;

STEP Vector load(const uint32_t *pixels)
{
    return BITS(loadu)((const void *)pixels);
}

STEP void store(uint32_t *pixels, Vector value)
{
    BITS(storeu)((void *)pixels, value);
}

STEP Vector each_pixel(uint32_t value)
{
    return OP(set1_epi32)((int32_t)age_loop_constant(value));
}

STEP Vector each_lane(uint16_t value)
{
    return each_pixel(value * 0x10001u);
}

STEP Vector low_bytes(Vector lanes)
{
    return AND(lanes, each_lane(0xff));
}

STEP Vector high_bytes(Vector lanes)
{
    return OP(srli_epi16)(lanes, 8);
}

STEP Channels split(Vector pixels)
{
    return (Channels){low_bytes(pixels), high_bytes(pixels)};
}

STEP Vector join(Vector red_blue, Vector alpha_green)
{
    return BITS(or)(red_blue, OP(slli_epi16)(alpha_green, 8));
}

/* Copies each pixel's low lane into its high one. */
STEP Vector in_both_lanes(Vector low)
{
    return BITS(or)(low, OP(slli_epi32)(low, 16));
}

STEP bool all_equal(Vector a, Vector b)
{
#ifdef EQUAL_MASK
    return EQUAL_MASK(a, b) == (1u << PIXELS) - 1;
#else
    return (uint32_t)OP(movemask_epi8)(OP(cmpeq_epi32)(a, b)) == UINT32_MAX >> (32 - sizeof(Vector));
#endif
}

STEP bool has_no_bits(Vector pixels, Vector bits)
{
#ifdef HAS_NO_BITS
    return HAS_NO_BITS(pixels, bits);
#else
    return all_equal(AND(pixels, bits), BITS(setzero)());
#endif
}

STEP Vector is_zero(Vector pixels)
{
#ifdef EQUAL_MASK
    return OP(maskz_set1_epi32)(EQUAL_MASK(pixels, BITS(setzero)()), -1);
#else
    return OP(cmpeq_epi32)(pixels, BITS(setzero)());
#endif
}

STEP Vector weigh(Vector a, Vector a_weight, Vector b, Vector b_weight)
{
    return OP(add_epi16)(OP(mullo_epi16)(a, a_weight), OP(mullo_epi16)(b, b_weight));
}

/* Divides each lane by 255, to the nearest level, and joins the channels. */
STEP Vector divide_and_join(Vector red_blue, Vector alpha_green)
{
    red_blue = OP(add_epi16)(red_blue, each_lane(128));
    alpha_green = OP(add_epi16)(alpha_green, each_lane(128));
#ifdef __wasm__ /* it has no instruction for the high half of a product */
    return BITS(or)(high_bytes(OP(add_epi16)(red_blue, high_bytes(red_blue))),
                    AND(OP(add_epi16)(alpha_green, high_bytes(alpha_green)), each_lane(0xff00)));
#else
    return join(OP(mulhi_epu16)(red_blue, each_lane(257)), OP(mulhi_epu16)(alpha_green, each_lane(257)));
#endif
}

STEP Vector divide_by_256(Vector lanes)
{
    return high_bytes(OP(add_epi16)(lanes, each_lane(128)));
}

/* age_pixel_modulate() in shifts and sums. The product is first scaled by 65536 / 65025, which is 1 + 257 /
 * 2^15 closely enough for any two bytes, and cut to 12 bits. Then (255 x + 2048) / 4096 is taken as (x - y) /
 * 16, where y is (x - 2048) / 256 rounded up. */
STEP Vector modulate(Vector texel, Vector color)
{
    Vector product = OP(mullo_epi16)(texel, color);
    Vector excess = OP(srli_epi16)(OP(add_epi16)(product, high_bytes(product)), 7);
    Vector twelve_bits = OP(srli_epi16)(OP(add_epi16)(product, excess), 4);
    Vector surplus = OP(srai_epi16)(OP(sub_epi16)(twelve_bits, each_lane(2048 - 255)), 8);
    return OP(srli_epi16)(OP(sub_epi16)(twelve_bits, surplus), 4);
}

STEP Vector blend_pixels(Vector target, Channels source, AgeBlend mode, bool alpha_test)
{
    Vector alpha = OP(shufflehi_epi16)(OP(shufflelo_epi16)(source.alpha_green, HIGH_LANES), HIGH_LANES);
    if (mode == AGE_BLEND_COPY) {
        Vector kept = alpha_test ? is_zero(alpha) : BITS(setzero)();
        return BITS(or)(AND(kept, target), BITS(andnot)(kept, join(source.red_blue, source.alpha_green)));
    }
    if (mode == AGE_BLEND_NORMAL) {
        Channels under = split(target);
        Vector rest = BITS(xor)(alpha, each_lane(0xff));
        return divide_and_join(weigh(source.red_blue, alpha, under.red_blue, rest),
                               weigh(source.alpha_green, alpha, under.alpha_green, rest));
    }
    Vector share =
        divide_and_join(OP(mullo_epi16)(source.red_blue, alpha), OP(mullo_epi16)(source.alpha_green, alpha));
    return mode == AGE_BLEND_ADD ? OP(adds_epu8)(target, share) : OP(subs_epu8)(target, share);
}

/* What a layer's colour does to its texels. */
typedef enum Tint {
    TINT_NONE,
    TINT_ALPHA, /* as when a sprite fades in or out */
    TINT_ANY,
} Tint;

/* Blends one register of pixels. `opaque` says that all of its texels are. */
STEP void blend_register(uint32_t *target, Vector texels, AgeBlending blending, Tint tint, bool opaque)
{
    if (opaque && tint == TINT_NONE && blending.blend != AGE_BLEND_SUBTRACT) {
        store(target, blending.blend == AGE_BLEND_ADD ? OP(adds_epu8)(load(target), texels) : texels);
        return;
    }
    Vector color = each_pixel(blending.color);
    Channels channels = split(opaque && tint == TINT_ALPHA ? AND(texels, color) : texels);
    if (tint == TINT_ANY)
        channels.red_blue = modulate(channels.red_blue, low_bytes(color));
    if (tint == TINT_ANY || (tint == TINT_ALPHA && !opaque))
        channels.alpha_green = modulate(channels.alpha_green, high_bytes(color));
    Vector result = blend_pixels(load(target), channels, blending.blend, blending.alpha_test);
    store(target, BITS(or)(result, each_pixel(blending.fixed_alpha)));
}

/* Blends GROUP_PIXELS pixels. Most of a sprite is either transparent or opaque, and one test for each serves
 * the whole group. */
STEP void blend_group(uint32_t *target, const uint32_t *source, AgeBlending blending, Tint tint)
{
    Vector alpha_mask = each_pixel(AGE_ALPHA_MASK);
    Vector texels[GROUP_REGISTERS];
    Vector in_any = load(source);
    Vector in_all = in_any;
    EACH_REGISTER (i) {
        texels[i] = load(source + i * PIXELS);
        in_any = BITS(or)(in_any, texels[i]);
        in_all = AND(in_all, texels[i]);
    }
    if (blending.blend != AGE_BLEND_COPY && has_no_bits(in_any, alpha_mask))
        return;
    if (tint != TINT_ANY && has_no_bits(BITS(xor)(in_all, alpha_mask), alpha_mask)) {
        EACH_REGISTER (i)
            blend_register(target + i * PIXELS, texels[i], blending, tint, true);
    } else {
        EACH_REGISTER (i)
            blend_register(target + i * PIXELS, texels[i], blending, tint, false);
    }
}

/* The last register overlaps the one before it, so it is blended on the side, onto the pixels as they were.
 */
STEP void blend_row(uint32_t *target, const uint32_t *source, size_t count, AgeBlending blending, Tint tint)
{
    size_t last = count - PIXELS;
    uint32_t end[PIXELS];
    store(end, load(target + last));
    size_t i = 0;
    for (; i + GROUP_PIXELS <= count; i += GROUP_PIXELS)
        blend_group(target + i, source + i, blending, tint);
    if (i == count)
        return;
    for (; i < last; i += PIXELS)
        blend_register(target + i, load(source + i), blending, tint, false);
    blend_register(end, load(source + last), blending, tint, false);
    store(target + last, load(end));
}

/* Inlined with a constant `mode` and `tint`, so that each pair of them gets a loop of its own. */
STEP void blend_as(AgeBlendArea area, AgeBlending blending, AgeBlend mode, Tint tint)
{
    blending.blend = mode;
    for (; area.height > 0; age_next_row(&area))
        blend_row(area.target, area.source, area.width, blending, tint);
}

STEP void blend_in_mode(AgeBlendArea area, AgeBlending blending, AgeBlend mode)
{
    if (blending.color == AGE_WHITE)
        blend_as(area, blending, mode, TINT_NONE);
    else if ((blending.color | AGE_ALPHA_MASK) == AGE_WHITE)
        blend_as(area, blending, mode, TINT_ALPHA);
    else
        blend_as(area, blending, mode, TINT_ANY);
}

KERNEL void blend(const AgeBlendArea *area, const AgeBlending *blending)
{
    if (area->width < PIXELS)
        NARROWER.blend(area, blending);
    else if (blending->blend == AGE_BLEND_NORMAL)
        blend_in_mode(*area, *blending, AGE_BLEND_NORMAL);
    else if (blending->blend == AGE_BLEND_ADD)
        blend_in_mode(*area, *blending, AGE_BLEND_ADD);
    else if (blending->blend == AGE_BLEND_COPY)
        blend_in_mode(*area, *blending, AGE_BLEND_COPY);
    else
        blend_in_mode(*area, *blending, AGE_BLEND_SUBTRACT);
}

STEP Vector filter_weights(const uint32_t *fractions)
{
    return in_both_lanes(OP(avg_epu16)(OP(srli_epi32)(load(fractions), 23), BITS(setzero)()));
}

/* The second weighing would need 24 bits, so it takes the high and the low bytes of the first one by one. */
STEP Vector filter_lanes(Vector top_left, Vector top_right, Vector bottom_left, Vector bottom_right,
                         Vector right, Vector down)
{
    Vector left = OP(sub_epi16)(each_lane(AGE_FULL_WEIGHT), right);
    Vector up = OP(sub_epi16)(each_lane(AGE_FULL_WEIGHT), down);
    Vector top = weigh(top_left, left, top_right, right);
    Vector bottom = weigh(bottom_left, left, bottom_right, right);
    Vector high = weigh(high_bytes(top), up, high_bytes(bottom), down);
    Vector low = weigh(low_bytes(top), up, low_bytes(bottom), down);
    return divide_by_256(OP(add_epi16)(high, high_bytes(low)));
}

KERNEL void filter(uint32_t *pixels, const AgeTaps *taps, size_t first, size_t end)
{
    size_t i = first;
    for (; i + PIXELS <= end; i += PIXELS) {
        Channels a = split(load(taps->texels[0] + i));
        Channels b = split(load(taps->texels[1] + i));
        Channels c = split(load(taps->texels[2] + i));
        Channels d = split(load(taps->texels[3] + i));
        Vector right = filter_weights(taps->x_fractions + i);
        Vector down = filter_weights(taps->y_fractions + i);
        store(pixels + i,
              join(filter_lanes(a.red_blue, b.red_blue, c.red_blue, d.red_blue, right, down),
                   filter_lanes(a.alpha_green, b.alpha_green, c.alpha_green, d.alpha_green, right, down)));
    }
    if (i < end)
        NARROWER.filter(pixels, taps, i, end);
}

STEP Floats channel_as_floats(Vector pixels, int shift)
{
    return OP(cvtepi32_ps)(AND(OP(srli_epi32)(pixels, shift), each_pixel(0xff)));
}

/* Every sum is below 2^24, and so exact in a float. A quotient that is not whole is at least 1 / 65280 short
 * of the next whole number, which is more than rounding can add. */
STEP Vector crossfade_by_alpha(Vector from, Vector to, Vector from_weight, Vector to_weight)
{
    Vector from_share = OP(mullo_epi16)(OP(srli_epi32)(from, AGE_ALPHA_SHIFT), from_weight);
    Vector to_share = OP(mullo_epi16)(OP(srli_epi32)(to, AGE_ALPHA_SHIFT), to_weight);
    Vector total = OP(add_epi32)(from_share, to_share);
    Floats divisor = OP(max_ps)(OP(cvtepi32_ps)(total), OP(set1_ps)(1));
    Vector alpha = high_bytes(OP(add_epi32)(total, each_pixel(AGE_FULL_WEIGHT / 2 - 1)));
    Vector result = OP(slli_epi32)(alpha, AGE_ALPHA_SHIFT);
    for (int shift = 0; shift < AGE_ALPHA_SHIFT; shift += 8) {
        Floats sum = OP(cvtepi32_ps)(OP(srli_epi32)(total, 1));
        sum = OP(add_ps)(sum, OP(mul_ps)(channel_as_floats(from, shift), OP(cvtepi32_ps)(from_share)));
        sum = OP(add_ps)(sum, OP(mul_ps)(channel_as_floats(to, shift), OP(cvtepi32_ps)(to_share)));
        result = BITS(or)(result, OP(slli_epi32)(OP(cvttps_epi32)(OP(div_ps)(sum, divisor)), shift));
    }
    return result;
}

/* Where both pictures have the same alpha it cancels out, and no division is left. */
STEP Vector crossfade_pixels(Vector from, Vector to, Vector from_weight, Vector to_weight)
{
    Vector alphas = OP(srli_epi32)(from, AGE_ALPHA_SHIFT);
    if (!all_equal(alphas, OP(srli_epi32)(to, AGE_ALPHA_SHIFT)))
        return crossfade_by_alpha(from, to, from_weight, to_weight);
    Channels a = split(from);
    Channels b = split(to);
    Vector mixed = join(divide_by_256(weigh(a.red_blue, from_weight, b.red_blue, to_weight)),
                        divide_by_256(weigh(a.alpha_green, from_weight, b.alpha_green, to_weight)));
    return BITS(andnot)(is_zero(alphas), mixed);
}

KERNEL void crossfade(uint32_t *target, const uint32_t *from, const uint32_t *to, size_t count,
                      uint32_t weight)
{
    Vector to_weight = each_lane((uint16_t)weight);
    Vector from_weight = each_lane((uint16_t)(AGE_FULL_WEIGHT - weight));
    size_t i = 0;
    for (; i + PIXELS <= count; i += PIXELS)
        store(target + i, crossfade_pixels(load(from + i), load(to + i), from_weight, to_weight));
    NARROWER.crossfade(target + i, from + i, to + i, count - i, weight);
}

/* Adds each channel's product with a 16-bit weight, in 256ths of a level. */
STEP Channels add_weighted(Channels sums, Vector texels, Vector weight)
{
#ifdef __wasm__ /* it has no instruction for the high half of a product, so the weight goes byte by byte */
    Channels channels = split(texels);
    Vector red_blue = OP(add_epi16)(OP(mullo_epi16)(channels.red_blue, high_bytes(weight)),
                                    high_bytes(OP(mullo_epi16)(channels.red_blue, low_bytes(weight))));
    Vector alpha_green = OP(add_epi16)(OP(mullo_epi16)(channels.alpha_green, high_bytes(weight)),
                                       high_bytes(OP(mullo_epi16)(channels.alpha_green, low_bytes(weight))));
#else
    Vector red_blue = OP(mulhi_epu16)(OP(slli_epi16)(texels, 8), weight);
    Vector alpha_green = OP(mulhi_epu16)(AND(texels, each_lane(0xff00)), weight);
#endif
    return (Channels){OP(add_epi16)(sums.red_blue, red_blue), OP(add_epi16)(sums.alpha_green, alpha_green)};
}

STEP Vector round_and_join(Channels in_256ths)
{
    return join(divide_by_256(in_256ths.red_blue), divide_by_256(in_256ths.alpha_green));
}

/* Two registers at a time, so that they share the cost of fetching each term. */
KERNEL void mix(uint32_t *pixels, const AgeMixTerm *terms, size_t term_count, size_t first, size_t end)
{
    size_t i = first;
    for (; i + PIXELS + PIXELS <= end; i += PIXELS + PIXELS) {
        Channels left = split(BITS(setzero)());
        Channels right = left;
        for (const AgeMixTerm *term = terms; term < terms + term_count; term++) {
            Vector weight = OP(set1_epi16)((int16_t)term->weight);
            left = add_weighted(left, load(term->pixels + i), weight);
            right = add_weighted(right, load(term->pixels + i + PIXELS), weight);
        }
        store(pixels + i, round_and_join(left));
        store(pixels + i + PIXELS, round_and_join(right));
    }
    if (i < end)
        NARROWER.mix(pixels, terms, term_count, i, end);
}

/* Loads the texel at each of a register's worth of columns, and the one to its right. */
STEP void load_pairs(const uint32_t *row, size_t width, const uint32_t *columns, Vector *left, Vector *right)
{
    (void)width;
#ifdef PERMUTE
    /* In a row that is stretched, as it mostly is, they all lie within one register of the first. */
    Vector offsets = OP(sub_epi32)(load(columns), each_pixel(columns[0]));
    if (columns[0] + PIXELS < width &&
        all_equal(BITS(andnot)(each_pixel(PIXELS - 1), offsets), BITS(setzero)())) {
        *left = PERMUTE(load(row + columns[0]), offsets);
        *right = PERMUTE(load(row + columns[0] + 1), offsets);
        return;
    }
#endif
#ifdef __wasm__ /* filling a register lane by lane is slow there, so each pair is one load */
    Vector first = wasm_v128_load64_lane(row + columns[1], wasm_v128_load64_zero(row + columns[0]), 1);
    Vector second = wasm_v128_load64_lane(row + columns[3], wasm_v128_load64_zero(row + columns[2]), 1);
    *left = wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
    *right = wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
#else
    uint32_t lefts[PIXELS];
    uint32_t rights[PIXELS];
    for (size_t i = 0; i < PIXELS; i++) {
        lefts[i] = row[columns[i]];
        rights[i] = row[columns[i] + 1];
    }
    *left = load(lefts);
    *right = load(rights);
#endif
}

/* A register of a stretched row from pixel `i` on, in 256ths of a level. */
STEP Channels stretched(const uint32_t *row, AgeRowMap map, size_t i)
{
    Vector left;
    Vector right;
    load_pairs(row, map.width, map.columns + i, &left, &right);
    Vector right_weight = in_both_lanes(load(map.weights + i));
    Vector left_weight = OP(sub_epi16)(each_lane(AGE_FULL_WEIGHT), right_weight);
    Channels a = split(left);
    Channels b = split(right);
    return (Channels){weigh(a.red_blue, left_weight, b.red_blue, right_weight),
                      weigh(a.alpha_green, left_weight, b.alpha_green, right_weight)};
}

KERNEL void resample(uint32_t *pixels, const uint32_t *row, const AgeRowMap *map, size_t first, size_t end)
{
    const AgeRowMap from = *map;
    size_t i = first;
    for (; i + PIXELS <= end; i += PIXELS)
        store(pixels + i, round_and_join(stretched(row, from, i)));
    if (i < end)
        NARROWER.resample(pixels, row, map, i, end);
}

KERNEL void stretch(const AgeFineRow *fine, const uint32_t *row, const AgeRowMap *map, size_t first,
                    size_t end)
{
    const AgeFineRow to = *fine;
    const AgeRowMap from = *map;
    size_t i = first;
    for (; i + PIXELS <= end; i += PIXELS) {
        Channels sums = stretched(row, from, i);
        store(to.red_blue + i, OP(sub_epi16)(sums.red_blue, each_lane(AGE_FINE_BIAS)));
        store(to.alpha_green + i, OP(sub_epi16)(sums.alpha_green, each_lane(AGE_FINE_BIAS)));
    }
    if (i < end)
        NARROWER.stretch(fine, row, map, i, end);
}

/* Each lane of the result is a level less 128. `weights` has the upper row's and the lower row's in turn. */
STEP Vector interpolate_lanes(Vector upper, Vector lower, Vector weights)
{
    Vector low = OP(madd_epi16)(OP(unpacklo_epi16)(upper, lower), weights);
    Vector high = OP(madd_epi16)(OP(unpackhi_epi16)(upper, lower), weights);
    return OP(packs_epi32)(OP(srai_epi32)(low, 16), OP(srai_epi32)(high, 16));
}

KERNEL void interpolate(uint32_t *pixels, const AgeFineRow *upper, const AgeFineRow *lower, uint32_t down,
                        size_t first, size_t end)
{
    const AgeFineRow a = *upper;
    const AgeFineRow b = *lower;
    Vector weights = each_pixel(down << 16 | (AGE_FULL_WEIGHT - down));
    size_t i = first;
#pragma GCC unroll 2
    for (; i + PIXELS <= end; i += PIXELS) {
        Vector red_blue = interpolate_lanes(load(a.red_blue + i), load(b.red_blue + i), weights);
        Vector alpha_green = interpolate_lanes(load(a.alpha_green + i), load(b.alpha_green + i), weights);
        store(pixels + i, BITS(xor)(join(low_bytes(red_blue), alpha_green), each_lane(0x8080)));
    }
    if (i < end)
        NARROWER.interpolate(pixels, upper, lower, down, i, end);
}

STEP Vector colored_like(Vector texels, Vector neighbors)
{
    Vector transparent = is_zero(AND(texels, each_pixel(AGE_ALPHA_MASK)));
    return BITS(or)(BITS(andnot)(transparent, texels),
                    AND(AND(transparent, neighbors), each_pixel(AGE_RGB_MASK)));
}

/* The lanes are signed here. */
STEP Vector cubic_lanes(Vector a, Vector b, Vector c, Vector d, const Vector weights[4])
{
    Vector sum = OP(add_epi16)(weigh(a, weights[0], b, weights[1]), weigh(c, weights[2], d, weights[3]));
    Vector level = OP(srai_epi16)(OP(add_epi16)(sum, each_lane(AGE_CUBIC_UNIT / 2)), AGE_CUBIC_SHIFT);
    return OP(min_epi16)(OP(max_epi16)(level, OP(min_epi16)(b, c)), OP(max_epi16)(b, c));
}

KERNEL void cubic(uint32_t *pixels, const uint32_t *const rows[4], const int16_t weights[4], size_t first,
                  size_t end)
{
    const uint32_t *const taps[] = {rows[0], rows[1], rows[2], rows[3]};
    const Vector lanes[] = {OP(set1_epi16)(weights[0]), OP(set1_epi16)(weights[1]),
                            OP(set1_epi16)(weights[2]), OP(set1_epi16)(weights[3])};
    size_t i = first;
    for (; i + PIXELS <= end; i += PIXELS) {
        Vector second = load(taps[1] + i);
        Vector third = load(taps[2] + i);
        if (all_equal(second, third)) { /* flat colour, as much of a drawing is */
            store(pixels + i, second);
            continue;
        }
        second = colored_like(second, third);
        third = colored_like(third, second);
        Channels a = split(colored_like(load(taps[0] + i), second));
        Channels b = split(second);
        Channels c = split(third);
        Channels d = split(colored_like(load(taps[3] + i), third));
        store(pixels + i,
              join(cubic_lanes(a.red_blue, b.red_blue, c.red_blue, d.red_blue, lanes),
                   cubic_lanes(a.alpha_green, b.alpha_green, c.alpha_green, d.alpha_green, lanes)));
    }
    if (i < end)
        NARROWER.cubic(pixels, rows, weights, i, end);
}
