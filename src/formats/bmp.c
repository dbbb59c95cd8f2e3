#include "formats/bmp.h"

#include "formats/dib.h"
#include "formats/file_kind.h"

enum {
    FILE_SIZE_FIELD = 2,
    ROWS_OFFSET_FIELD = 10,
    UNCOMPRESSED = 0,
    BIT_FIELDS = 3, /* what paint programs write at 32 bits; the masks follow the basic info header */
    MASKS_OFFSET = AGE_BMP_FILE_HEADER_SIZE + AGE_DIB_HEADER_SIZE,
};

bool age_is_bmp(AgeBytes file)
{
    return age_bytes_start_with(file, "BM");
}

static bool has_plain_rows(AgeBytes file, const AgeDib *dib)
{
    static const uint32_t usual_masks[] = {0xff0000, 0xff00, 0xff};
    if (dib->compression != BIT_FIELDS)
        return dib->compression == UNCOMPRESSED;
    return dib->info.depth == 32 && file.size >= MASKS_OFFSET + sizeof usual_masks &&
           memcmp(file.data + MASKS_OFFSET, usual_masks, sizeof usual_masks) == 0;
}

static bool read_headers(AgeBytes file, AgeDib *dib, AgeBytes *rows, AgeError *error)
{
    if (!age_is_bmp(file))
        return age_fail_wrong_kind(error, file, "a BMP picture");
    AgeReader reader = {file};
    age_reader_seek(&reader, ROWS_OFFSET_FIELD);
    uint32_t rows_offset = age_read_u32(&reader);
    if (!age_dib_read_header(&reader, dib, error))
        return false;
    if (!has_plain_rows(file, dib))
        return age_fail(error, "the BMP is compressed; save it without compression");
    dib->info.has_alpha = dib->info.depth == 32;
    age_reader_seek(&reader, rows_offset);
    *rows = age_read_bytes(&reader, age_dib_rows_size(dib));
    return !reader.overrun || age_fail(error, "the picture is cut short");
}

bool age_bmp_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error)
{
    AgeDib dib = {0};
    AgeBytes rows;
    if (!read_headers(file, &dib, &rows, error))
        return false;
    *info = dib.info;
    return true;
}

bool age_bmp_decode(AgeBytes file, AgeImage *image, AgeError *error)
{
    AgeDib dib = {0};
    AgeBytes rows = {0};
    return read_headers(file, &dib, &rows, error) && age_dib_decode(&dib, rows, image, error);
}

void age_bmp_encode(const AgeImage *image, AgeBuffer *file)
{
    AgeDib dib = {{image->width, image->height, image->has_alpha ? 32 : 24}};
    age_dib_put_file_header(&dib, file);
    age_dib_put_header(&dib, file);
    age_dib_put_rows(image, dib.info.depth, file);
}

void age_bmp_encode_thumbnail(const AgeImage *image, AgeBuffer *file)
{
    AgeImage opaque = *image;
    opaque.has_alpha = false;
    size_t start = file->size;
    age_bmp_encode(&opaque, file);
    /* The original leaves the first header out of the file's size. */
    age_store_u32(file->data + start + FILE_SIZE_FIELD,
                  (uint32_t)(file->size - start - AGE_BMP_FILE_HEADER_SIZE));
}
