/* Each channel is the brightness plus a share of the colour differences, stretched from the range 16 to 235
 * to that of a byte. For red: Cr = 200 adds 99 to Y = 100, and 199 is stretched to 211.
 *
 * The rounding is that of libswscale 5 and 6, in which white is 253, since states hold frames made by them.
 */
#include "media/yuv.h"

#include "media/draw/sse2.h"

/* In 65536ths. */
enum {
    STRETCH = 76309, /* 255 / 219 */
    LEVEL_AT_ZERO = -1304898,
    RED_PER_CR = 89831,
    GREEN_PER_CB = -22049,
    GREEN_PER_CR = -45756,
    BLUE_PER_CB = 113538,
};

/* The samples of one row of pixels. Its colour is the mean of two rows, which may be the same. */
typedef struct Row {
    const uint8_t *luma;
    const uint8_t *blues[2];
    const uint8_t *reds[2];
} Row;

/* ---- One pixel at a time: the rule, and the end of a row ---- */

/* What a colour difference adds to the brightness; 128 is no difference. */
static int32_t share_of(int32_t chroma, int32_t factor)
{
    return (chroma * factor >> 16) - (128 * factor >> 16);
}

static uint32_t level_of(int32_t brightness)
{
    return (uint32_t)AGE_CLAMP((brightness * STRETCH + LEVEL_AT_ZERO) >> 16, 0, 255);
}

static uint32_t convert_pixel(const Row *row, size_t x)
{
    int32_t luma = row->luma[x];
    int32_t cb = (row->blues[0][x / 2] + row->blues[1][x / 2] + 1) / 2;
    int32_t cr = (row->reds[0][x / 2] + row->reds[1][x / 2] + 1) / 2;
    return AGE_BLACK | level_of(luma + share_of(cr, RED_PER_CR)) << 16 |
           level_of(luma + share_of(cb, GREEN_PER_CB) + share_of(cr, GREEN_PER_CR)) << 8 |
           level_of(luma + share_of(cb, BLUE_PER_CB));
}

/* ---- Sixteen at a time, in lanes of 16 bits ---- */

#ifdef AGE_HAS_128_KERNELS
#define STEP static inline __attribute__((always_inline))

STEP __m128i each_lane(int32_t value)
{
    return _mm_set1_epi16((int16_t)age_loop_constant((uint32_t)value));
}

/* Gives (x * factor + addend) >> 16 by long multiplication, with the factor's signed bytes as its digits. No
 * step then overflows a lane, for the numbers of this file. */
STEP __m128i multiply(__m128i x, int32_t factor, int32_t addend)
{
    int32_t low = ((factor + 0x80) & 0xff) - 0x80;
    int32_t middle = (((factor + 0x8080) >> 8) & 0xff) - 0x80;
    int32_t high = (factor + 0x8080) >> 16;
    __m128i sum = _mm_add_epi16(_mm_mullo_epi16(x, each_lane(low)), each_lane(addend & 0xff));
    sum = _mm_add_epi16(_mm_srai_epi16(sum, 8), each_lane(addend >> 8));
    sum = _mm_srai_epi16(_mm_add_epi16(sum, _mm_mullo_epi16(x, each_lane(middle))), 8);
    return _mm_add_epi16(sum, _mm_mullo_epi16(x, _mm_set1_epi16((int16_t)high)));
}

STEP __m128i shares_of(__m128i chroma, int32_t factor)
{
    return _mm_sub_epi16(multiply(chroma, factor, 0), each_lane(128 * factor >> 16));
}

STEP __m128i load_chroma(const uint8_t *const rows[2], size_t x)
{
    __m128i mean = _mm_avg_epu8(_mm_loadl_epi64((const void *)(rows[0] + x / 2)),
                                _mm_loadl_epi64((const void *)(rows[1] + x / 2)));
    return _mm_unpacklo_epi8(mean, _mm_setzero_si128());
}

/* One channel's bytes. Each of the eight shares serves two pixels. */
STEP __m128i levels_of(__m128i luma, __m128i shares)
{
    __m128i zero = _mm_setzero_si128();
    __m128i left = _mm_add_epi16(_mm_unpacklo_epi8(luma, zero), _mm_unpacklo_epi16(shares, shares));
    __m128i right = _mm_add_epi16(_mm_unpackhi_epi8(luma, zero), _mm_unpackhi_epi16(shares, shares));
    return _mm_packus_epi16(multiply(left, STRETCH, LEVEL_AT_ZERO), multiply(right, STRETCH, LEVEL_AT_ZERO));
}

STEP void store_eight(uint32_t *pixels, __m128i blue_green, __m128i red_alpha)
{
    _mm_storeu_si128((void *)pixels, _mm_unpacklo_epi16(blue_green, red_alpha));
    _mm_storeu_si128((void *)(pixels + 4), _mm_unpackhi_epi16(blue_green, red_alpha));
}

/* Returns how many pixels it has made. */
static size_t convert_vectors(uint32_t *restrict pixels, Row row, size_t width)
{
    size_t x = 0;
    for (; x + 16 <= width; x += 16) {
        __m128i luma = _mm_loadu_si128((const void *)(row.luma + x));
        __m128i cb = load_chroma(row.blues, x);
        __m128i cr = load_chroma(row.reds, x);
        __m128i red = levels_of(luma, shares_of(cr, RED_PER_CR));
        __m128i green =
            levels_of(luma, _mm_add_epi16(shares_of(cb, GREEN_PER_CB), shares_of(cr, GREEN_PER_CR)));
        __m128i blue = levels_of(luma, shares_of(cb, BLUE_PER_CB));
        __m128i alpha = each_lane(-1);
        store_eight(pixels + x, _mm_unpacklo_epi8(blue, green), _mm_unpacklo_epi8(red, alpha));
        store_eight(pixels + x + 8, _mm_unpackhi_epi8(blue, green), _mm_unpackhi_epi8(red, alpha));
    }
    return x;
}
#endif

/* ---- Rows ---- */

static const uint8_t *row_of(AgePlane plane, int32_t y)
{
    return plane.samples + y * plane.stride;
}

/* An odd row takes its own row of colour. An even row, and the last, take the mean of that and the one above.
 */
static void convert_row(uint32_t *pixels, const AgeYuvPicture *picture, int32_t y)
{
    int32_t own = y / 2;
    int32_t other = y % 2 == 0 || y == picture->height - 1 ? AGE_MAX(own - 1, 0) : own;
    Row row = {row_of(picture->luma, y),
               {row_of(picture->blue, own), row_of(picture->blue, other)},
               {row_of(picture->red, own), row_of(picture->red, other)}};
    size_t width = (size_t)picture->width;
    size_t x = 0;
#ifdef AGE_HAS_128_KERNELS
    x = convert_vectors(pixels, row, width);
#endif
    for (; x < width; x++)
        pixels[x] = convert_pixel(&row, x);
}

AgeBitmap age_yuv_to_bitmap(const AgeYuvPicture *picture)
{
    AgeBitmap bitmap = age_bitmap_new(picture->width, picture->height, 0);
    for (int32_t y = 0; y < picture->height; y++) {
        if (y % AGE_BAND_ROWS == 0)
            age_bitmap_discard_band(&bitmap, y);
        convert_row(age_bitmap_writable_row(&bitmap, y), picture, y);
    }
    return bitmap;
}
