#include "formats/cursor.h"

#include "formats/dib.h"
#include "formats/file_kind.h"

enum {
    SIGNATURE = 0x00020000, /* two 16-bit fields: 0, then type 2 */
    HOTSPOT_OFFSET = 10,
    HEADERS_SIZE = 22, /* the file header and one directory entry */
    MAX_SIDE = 256,
};

bool age_is_cursor(AgeBytes file)
{
    return file.size >= HEADERS_SIZE && age_load_u32(file.data) == SIGNATURE && file.data[4] > 0;
}

static bool has_visible_pixel(const AgeImage *image)
{
    for (int32_t i = 0; i < image->width * image->height; i++)
        if (image->pixels[i] >> 24)
            return true;
    return false;
}

static void apply_mask(AgeBytes mask, AgeImage *image)
{
    size_t stride = age_dib_stride(image->width, 1);
    uint32_t *pixel = image->pixels;
    for (size_t row = (size_t)image->height; row-- > 0;)
        for (size_t x = 0; x < (size_t)image->width; x++, pixel++)
            *pixel = mask.data[row * stride + x / 8] & 0x80 >> x % 8 ? 0 : *pixel | 0xff000000;
    image->has_alpha = true;
}

bool age_cursor_decode(AgeBytes file, AgeCursorPicture *cursor, AgeError *error)
{
    if (!age_is_cursor(file))
        return age_fail_wrong_kind(error, file, "a cursor");
    AgeReader reader = {file, HOTSPOT_OFFSET};
    cursor->hotspot_x = age_read_u16(&reader);
    cursor->hotspot_y = age_read_u16(&reader);
    age_read_u32(&reader); /* the image's length */
    age_reader_seek(&reader, age_read_u32(&reader));

    AgeDib dib;
    if (!age_dib_read_header(&reader, &dib, error))
        return false;
    dib.info.height /= 2; /* the header counts the rows of the mask too */
    dib.info.has_alpha = dib.info.depth == 32;
    AgeBytes rows = age_read_bytes(&reader, age_dib_rows_size(&dib));
    AgeBytes mask = age_read_bytes(&reader, age_dib_stride(dib.info.width, 1) * (size_t)dib.info.height);
    if (reader.overrun || dib.info.height == 0)
        return age_fail(error, "the cursor is cut short");
    if (cursor->hotspot_x >= dib.info.width || cursor->hotspot_y >= dib.info.height)
        cursor->hotspot_x = cursor->hotspot_y = 0;
    if (!age_dib_decode(&dib, rows, &cursor->image, error))
        return false;
    /* As on Windows, an alpha channel that is in use takes the place of the mask. */
    if (!cursor->image.has_alpha || !has_visible_pixel(&cursor->image))
        apply_mask(mask, &cursor->image);
    return true;
}

static void put_mask(const AgeImage *image, AgeBuffer *file)
{
    size_t width = (size_t)image->width;
    size_t stride = age_dib_stride(image->width, 1);
    for (size_t y = (size_t)image->height; y-- > 0;) {
        uint8_t *row = memset(age_buffer_extend(file, stride), 0, stride);
        for (size_t x = 0; x < width; x++)
            if (image->pixels[y * width + x] >> 24 == 0)
                row[x / 8] |= 0x80 >> x % 8;
    }
}

bool age_cursor_encode(const AgeCursorPicture *cursor, AgeBuffer *file, AgeError *error)
{
    const AgeImage *image = &cursor->image;
    if (image->width > MAX_SIDE || image->height > MAX_SIDE)
        return age_fail(error, "a cursor is at most %d x %d pixels", MAX_SIDE, MAX_SIDE);
    if ((uint32_t)cursor->hotspot_x >= (uint32_t)image->width ||
        (uint32_t)cursor->hotspot_y >= (uint32_t)image->height)
        return age_fail(error, "the hotspot lies outside the cursor");

    AgeBuffer bitmap = {0};
    age_dib_put_header(&(AgeDib){{image->width, 2 * image->height, 32}}, &bitmap);
    age_dib_put_rows(image, 32, &bitmap);
    put_mask(image, &bitmap);

    age_buffer_put_u32(file, SIGNATURE);
    age_buffer_put_u16(file, 1);
    age_buffer_put_u8(file, (uint8_t)image->width); /* 0 stands for 256 */
    age_buffer_put_u8(file, (uint8_t)image->height);
    age_buffer_put_u16(file, 0);
    age_buffer_put_u16(file, (uint16_t)cursor->hotspot_x);
    age_buffer_put_u16(file, (uint16_t)cursor->hotspot_y);
    age_buffer_put_u32(file, (uint32_t)bitmap.size);
    age_buffer_put_u32(file, HEADERS_SIZE);
    age_buffer_put(file, bitmap.data, bitmap.size);
    age_buffer_free(&bitmap);
    return true;
}
