#include "formats/png.h"

#include <png.h>
#include <zlib.h>

#include "base/file.h"
#include "base/output_file.h"
#include "formats/file_kind.h"

bool age_is_png(AgeBytes file)
{
    return age_bytes_start_with(file, "\x89PNG");
}

/* Reading uses libpng's full interface. The simple one converts gamma, where a picture must keep the values
 * that it stores, and it garbles interlaced 16-bit files. */

typedef struct Reading {
    AgeReader reader;
    AgePictureInfo *info;
    AgeImage *image; /* NULL to read only the header */
    AgeError *error;
} Reading;

static void on_error(png_structp png, const char *message)
{
    const Reading *reading = png_get_error_ptr(png);
    if (reading->reader.overrun)
        age_fail(reading->error, "the picture is cut short");
    else
        age_fail(reading->error, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

/* libpng goes on after a warning. Two kinds matter: one about the header names the cause of the vague error
 * that follows, and damage to the transparent colours would make the picture opaque. */
static void on_warning(png_structp png, const char *message)
{
    if (strstr(message, "IHDR") || strstr(message, "tRNS: CRC"))
        png_error(png, message);
}

static void read_bytes(png_structp png, png_bytep data, size_t size)
{
    Reading *reading = png_get_io_ptr(png);
    AgeBytes bytes = age_read_bytes(&reading->reader, size);
    if (reading->reader.overrun)
        png_error(png, "");
    memcpy(data, bytes.data, size);
}

static bool read_header(png_structp png, png_infop header, Reading *reading)
{
    png_set_read_fn(png, reading, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         /* the limits are ours, below */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips all that holds no pixels */
    png_read_info(png, header);

    uint32_t width = png_get_image_width(png, header);
    uint32_t height = png_get_image_height(png, header);
    if (!age_image_size_is_valid(width, height))
        return age_fail(reading->error, "the picture's size, %u x %u, is out of range", width, height);
    bool has_alpha =
        (png_get_color_type(png, header) & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, header, PNG_INFO_tRNS);
    *reading->info =
        (AgePictureInfo){(int32_t)width, (int32_t)height,
                         png_get_bit_depth(png, header) * png_get_channels(png, header), has_alpha};
    return true;
}

static void read_pixels(png_structp png, png_infop header, const AgePictureInfo *info, AgeImage *image)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, header);

    *image = age_image_new(info->width, info->height);
    image->has_alpha = info->has_alpha;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)info->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + y * (size_t)info->width), NULL);
    }
}

/* libpng reports an error by jumping back here. */
static bool try_reading(png_structp png, png_infop header, Reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    if (!read_header(png, header, reading))
        return false;
    if (reading->image)
        read_pixels(png, header, reading->info, reading->image);
    return true;
}

static bool read_png(AgeBytes file, AgePictureInfo *info, AgeImage *image, AgeError *error)
{
    if (!age_is_png(file))
        return age_fail_wrong_kind(error, file, "a PNG picture");
    Reading reading = {{file}, info, image, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
    png_infop header = png_create_info_struct(png);
    bool ok = header ? try_reading(png, header, &reading) : age_fail(error, "cannot start libpng");
    png_destroy_read_struct(&png, &header, NULL);
    return ok;
}

bool age_png_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error)
{
    return read_png(file, info, NULL, error);
}

bool age_png_decode(AgeBytes file, AgeImage *image, AgeError *error)
{
    AgePictureInfo info;
    *image = (AgeImage){0};
    if (read_png(file, &info, image, error))
        return true;
    age_image_free(image);
    return false;
}

static void on_write_error(png_structp png, const char *message)
{
    age_fail(png_get_error_ptr(png), "cannot make a PNG: %s", message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep data, size_t size)
{
    age_buffer_put(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* By default libpng tries every filter on every row, and zlib searches far for repeats. In a painted picture
 * the Paeth filter nearly always wins and leaves few repeats but runs, so this is 4 to 10 times as quick, and
 * the file is about as small. */
static bool try_writing(png_structp png, png_infop header, const AgeImage *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_set_IHDR(png, header, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 image->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png, header, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, header);
    png_set_bgr(png);
    if (!image->has_alpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < (size_t)image->height; y++)
        png_write_row(png, (png_const_bytep)(image->pixels + y * (size_t)image->width));
    png_write_end(png, header);
    return true;
}

bool age_png_encode(const AgeImage *image, AgeBuffer *file, AgeError *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_write_error, NULL);
    png_infop header = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    bool ok = header ? try_writing(png, header, image) : age_fail(error, "cannot start libpng");
    png_destroy_write_struct(&png, &header);
    return ok;
}

bool age_png_write_file(const char *path, const AgeImage *image, AgeError *error)
{
    AgeBuffer file = {0};
    bool ok = (age_png_encode(image, &file, error) || age_fail_in(error, "%s", path)) &&
              age_file_write(path, age_buffer_bytes(&file), error);
    age_buffer_free(&file);
    return ok;
}

bool age_png_read_file(const char *path, AgeImage *image, AgeError *error)
{
    AgeBuffer file = {0};
    bool ok = age_file_read(path, &file, error) &&
              (age_png_decode(age_buffer_bytes(&file), image, error) || age_fail_in(error, "%s", path));
    age_buffer_free(&file);
    return ok;
}
