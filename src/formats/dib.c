#include "formats/dib.h"

#include "base/memory.h"
#include "formats/shuffle.h"

#define OPAQUE 0xff000000U

bool age_dib_read_header(AgeReader *reader, AgeDib *dib, AgeError *error)
{
    uint32_t header_size = age_read_u32(reader);
    int64_t width = (int32_t)age_read_u32(reader);
    int64_t height = (int32_t)age_read_u32(reader);
    age_read_u16(reader); /* planes */
    int depth = age_read_u16(reader);
    uint32_t compression = age_read_u32(reader);
    age_read_bytes(reader, 12); /* the size of the rows, and two resolutions */
    uint32_t colors_used = age_read_u32(reader);
    age_read_u32(reader); /* important colours */
    if (header_size > AGE_DIB_HEADER_SIZE)
        age_read_bytes(reader, header_size - AGE_DIB_HEADER_SIZE);

    if (reader->overrun)
        return age_fail(error, "the picture's header is cut short");
    if (depth != 1 && depth != 4 && depth != 8 && depth != 24 && depth != 32)
        return age_fail(error, "the picture has %d bits per pixel; the engine takes 1, 4, 8, 24 or 32",
                        depth);
    if (!age_image_size_is_valid(width, llabs(height)))
        return age_fail(error, "the picture's size, %lld x %lld, is out of range", (long long)width,
                        (long long)height);

    *dib = (AgeDib){{(int32_t)width, (int32_t)llabs(height), depth}, height < 0, compression};
    if (depth <= 8) {
        uint32_t colors = colors_used ? AGE_MIN(colors_used, 1U << depth) : 1U << depth;
        dib->color_count = (uint32_t)AGE_MIN(colors, age_reader_left(reader) / 4);
        for (uint32_t i = 0; i < dib->color_count; i++)
            dib->palette[i] = age_read_u32(reader) & ~OPAQUE;
    }
    return true;
}

void age_dib_put_header(const AgeDib *dib, AgeBuffer *file)
{
    age_buffer_put_u32(file, AGE_DIB_HEADER_SIZE);
    age_buffer_put_u32(file, (uint32_t)dib->info.width);
    age_buffer_put_u32(file, (uint32_t)dib->info.height);
    age_buffer_put_u16(file, 1);
    age_buffer_put_u16(file, (uint16_t)dib->info.depth);
    age_buffer_put_zeros(file, 16);
    age_buffer_put_u32(file, dib->color_count);
    age_buffer_put_u32(file, 0);
    age_buffer_put(file, dib->palette, 4 * (size_t)dib->color_count);
}

void age_dib_put_file_header(const AgeDib *dib, AgeBuffer *file)
{
    uint32_t rows_offset = AGE_BMP_FILE_HEADER_SIZE + AGE_DIB_HEADER_SIZE + 4 * dib->color_count;
    age_buffer_put_text(file, "BM");
    age_buffer_put_u32(file, rows_offset + (uint32_t)age_dib_rows_size(dib));
    age_buffer_put_u32(file, 0);
    age_buffer_put_u32(file, rows_offset);
}

size_t age_dib_stride(int32_t width, int depth)
{
    return ((size_t)width * (size_t)depth + 31) / 32 * 4;
}

size_t age_dib_rows_size(const AgeDib *dib)
{
    return age_dib_stride(dib->info.width, dib->info.depth) * (size_t)dib->info.height;
}

/* Does four pixels at a time, while the 16 bytes that it reads lie within the row. Returns how many it did.
 */
AGE_SHUFFLES static size_t spread_24_bit_pixels(const uint8_t *row, size_t width, uint32_t *pixels)
{
    const AgeByteVector order = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
    const AgeByteVector opaque = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    size_t x = 0;
#pragma GCC unroll 4
    for (size_t end = width < 2 ? 0 : (width - 2) / 4 * 4; x < end; x += 4) {
        AgeByteVector four = age_shuffle(row + 3 * x, order) | opaque;
        memcpy(pixels + x, &four, sizeof four);
    }
    return x;
}

static void decode_24_bit_row(const uint8_t *row, size_t width, uint32_t *pixels)
{
    size_t x = age_can_shuffle() ? spread_24_bit_pixels(row, width, pixels) : 0;
    for (row += 3 * x; x < width; x++, row += 3)
        pixels[x] = row[0] | (uint32_t)row[1] << 8 | (uint32_t)row[2] << 16 | OPAQUE;
}

static void decode_row(const AgeDib *dib, const uint8_t *row, uint32_t *pixels)
{
    size_t width = (size_t)dib->info.width;
    unsigned depth = (unsigned)dib->info.depth;
    if (depth == 24) {
        decode_24_bit_row(row, width, pixels);
    } else if (depth == 32) {
        uint32_t forced = dib->info.has_alpha ? 0 : OPAQUE;
        for (size_t x = 0; x < width; x++)
            pixels[x] = age_load_u32(row + 4 * x) | forced;
    } else if (depth == 8) {
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++)
            pixels[x] = dib->palette[row[x]] | OPAQUE;
    } else {
        for (size_t x = 0, bit = 0; x < width; x++, bit += depth)
            pixels[x] = dib->palette[row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1)] | OPAQUE;
    }
}

bool age_dib_check_rows(const AgeDib *dib, size_t size, AgeError *error)
{
    return size >= age_dib_rows_size(dib) ||
           age_fail(error, "the picture is cut short: %d x %d at %d bits needs %zu bytes, not %zu",
                    dib->info.width, dib->info.height, dib->info.depth, age_dib_rows_size(dib), size);
}

AgeImage age_dib_new_image(const AgeDib *dib)
{
    const AgePictureInfo *info = &dib->info;
    uint32_t *pixels = age_realloc(NULL, (size_t)info->width * (size_t)info->height, sizeof *pixels);
    return (AgeImage){
        .width = info->width, .height = info->height, .pixels = pixels, .has_alpha = info->has_alpha};
}

void age_dib_decode_rows(const AgeDib *dib, size_t offset, AgeBytes rows, AgeImage *image)
{
    size_t stride = age_dib_stride(image->width, dib->info.depth);
    for (size_t at = 0, row = offset / stride; at < rows.size; at += stride, row++) {
        size_t y = dib->top_down ? row : (size_t)image->height - 1 - row;
        decode_row(dib, rows.data + at, image->pixels + y * (size_t)image->width);
    }
}

bool age_dib_decode(const AgeDib *dib, AgeBytes rows, AgeImage *image, AgeError *error)
{
    if (!age_dib_check_rows(dib, rows.size, error))
        return false;
    *image = age_dib_new_image(dib);
    age_dib_decode_rows(dib, 0, (AgeBytes){rows.data, age_dib_rows_size(dib)}, image);
    return true;
}

void age_dib_put_rows(const AgeImage *image, int depth, AgeBuffer *file)
{
    size_t width = (size_t)image->width;
    size_t stride = age_dib_stride(image->width, depth);
    for (size_t y = (size_t)image->height; y-- > 0;) {
        const uint32_t *pixels = image->pixels + y * width;
        uint8_t *row = age_buffer_extend(file, stride);
        if (depth == 32) {
            memcpy(row, pixels, stride);
            continue;
        }
        age_store_u32(row + stride - 4, 0);
        for (size_t x = 0; x < width; x++)
            memcpy(row + 3 * x, &pixels[x], 3);
    }
}
