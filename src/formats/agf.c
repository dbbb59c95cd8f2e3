/* AGF, the engine's own picture format. */
#include "formats/picture.h"

#include "base/map.h"
#include "base/memory.h"
#include "formats/dib.h"
#include "formats/file_kind.h"
#include "formats/lzss.h"
#include "formats/shuffle.h"

enum {
    FILE_HEADER_SIZE = 12,
    TYPE_OPAQUE = 1,
    TYPE_WITH_ALPHA = 2,
    INFO_HEADER_OFFSET = AGE_BMP_FILE_HEADER_SIZE + 2, /* the original wrote a padded struct */
    ALPHA_HEADER_SIZE = 24,
    USUAL_HEADERS_SIZE = 2048, /* with a palette */
    MAX_HEADER_SECTION = 1 << 16,
    MAX_PIXEL_SECTION = 4 * AGE_MAX_IMAGE_PIXELS,
};

/* A section that has been found and checked, but not read. */
typedef struct Part {
    AgeSection section;
    uint64_t offset; /* of its stored bytes */
} Part;

typedef struct Agf {
    AgeDib dib;
    Part rows;
    Part alpha; /* of size 0 if there is no plane */
} Agf;

/* Like the engine, this ignores the tag, which nearly half of a game's pictures lack. */
bool age_is_agf(AgeBytes file)
{
    if (file.size < FILE_HEADER_SIZE)
        return false;
    uint32_t type = age_load_u32(file.data + 4);
    return (type == TYPE_OPAQUE || type == TYPE_WITH_ALPHA) && age_load_u32(file.data + 8) == 0;
}

static uint64_t end_of(const Part *part)
{
    return part->offset + part->section.stored.size;
}

static bool find_part(AgeRangeWindow *file, uint64_t offset, size_t limit, Part *part, AgeError *error)
{
    AgeBytes header = age_range_peek(file, offset, AGE_SECTION_HEADER_SIZE);
    part->offset = offset + header.size;
    return age_section_read_header(header, file->range.size - part->offset, limit, &part->section, error);
}

static bool read_bitmap_header(AgeRangeWindow *file, Part *part, AgeDib *dib, AgeError *error)
{
    part->section.stored = age_range_peek(file, part->offset, part->section.stored.size);
    if (file->failed)
        return false;
    AgeBuffer scratch = {0};
    AgeReader header = {age_section_expand(part->section, AGE_SECTION_MAY_BE_RAW, &scratch)};
    age_reader_seek(&header, INFO_HEADER_OFFSET);
    bool ok = age_dib_read_header(&header, dib, error);
    age_buffer_free(&scratch);
    return ok;
}

static bool find_parts(AgeRangeWindow *file, Agf *agf, AgeError *error)
{
    AgeBytes head = age_range_peek(file, 0, AGE_FILE_KIND_HEAD_SIZE);
    if (!age_is_agf(head))
        return age_fail_wrong_kind(error, head, "an AGF picture");
    bool promises_plane = age_load_u32(head.data + 4) == TYPE_WITH_ALPHA;
    Part header;
    if (!find_part(file, FILE_HEADER_SIZE, MAX_HEADER_SECTION, &header, error) ||
        !read_bitmap_header(file, &header, &agf->dib, error) ||
        !find_part(file, end_of(&header), MAX_PIXEL_SECTION, &agf->rows, error))
        return false;
    if (agf->rows.section.size < age_dib_rows_size(&agf->dib))
        return age_fail(error, "the picture is damaged: it has too few pixels for its size");
    if (!promises_plane)
        return true;

    /* Editing tools leave files that promise a plane and have none. Those are opaque. */
    AgeBytes plane = age_range_peek(file, end_of(&agf->rows), ALPHA_HEADER_SIZE);
    return plane.size < ALPHA_HEADER_SIZE || !age_bytes_start_with(plane, "ACIF") ||
           find_part(file, end_of(&agf->rows) + ALPHA_HEADER_SIZE, MAX_PIXEL_SECTION, &agf->alpha, error);
}

static bool read_headers(AgeRange file, Agf *agf, AgeError *error)
{
    AgeRangeWindow window = {file, USUAL_HEADERS_SIZE};
    bool ok = find_parts(&window, agf, error);
    return age_range_window_close(&window, error) && ok;
}

bool age_agf_measure(AgeRange file, AgePictureInfo *info, AgeError *error)
{
    Agf agf = {0};
    if (!read_headers(file, &agf, error))
        return false;
    *info = agf.dib.info;
    info->has_alpha = agf.alpha.section.size > 0;
    return true;
}

bool age_agf_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error)
{
    return age_agf_measure(age_range_of_bytes(file), info, error);
}

/* Hands the part's first `size` bytes to the consumer, or as many as it has. Returns how many. */
static size_t read_part(AgeBytes file, Part part, size_t size, AgeLzssConsumer consumer)
{
    AgeBytes stored = {file.data + part.offset, part.section.stored.size};
    size = AGE_MIN(size, part.section.size);
    if (stored.size != part.section.size)
        return age_lzss_decode_in_pieces(stored, size, consumer);
    consumer.take(consumer.context, 0, (AgeBytes){stored.data, size});
    return size;
}

typedef struct Decoding {
    const AgeDib *dib;
    AgeImage image;
} Decoding;

static void take_rows(void *context, size_t offset, AgeBytes rows)
{
    Decoding *decoding = context;
    age_dib_decode_rows(decoding->dib, offset, rows, &decoding->image);
}

/* Does four pixels at a time, while the 16 bytes that it reads lie within the plane. Returns how many it did.
 */
AGE_SHUFFLES static size_t spread_alpha(AgeBytes plane, uint32_t *pixels)
{
    const AgeByteVector order = {255, 255, 255, 0, 255, 255, 255, 1, 255, 255, 255, 2, 255, 255, 255, 3};
    const AgeByteVector colors = (AgeByteVector)(order == 255);
    size_t i = 0;
#pragma GCC unroll 4
    for (size_t end = plane.size < sizeof order ? 0 : plane.size / 4 * 4 - 12; i < end; i += 4) {
        AgeByteVector four = (age_load_vector(pixels + i) & colors) | age_shuffle(plane.data + i, order);
        memcpy(pixels + i, &four, sizeof four);
    }
    return i;
}

static void take_alpha(void *image, size_t offset, AgeBytes plane)
{
    uint32_t *pixels = ((AgeImage *)image)->pixels + offset;
    for (size_t i = age_can_shuffle() ? spread_alpha(plane, pixels) : 0; i < plane.size; i++)
        pixels[i] = (pixels[i] & 0xffffff) | (uint32_t)plane.data[i] << 24;
}

bool age_agf_decode(AgeBytes file, AgeImage *image, AgeError *error)
{
    Agf agf = {0};
    if (!read_headers(age_range_of_bytes(file), &agf, error))
        return false;
    const AgePictureInfo *info = &agf.dib.info;
    Decoding decoding = {&agf.dib, age_dib_new_image(&agf.dib)};
    AgeLzssConsumer rows = {&decoding, take_rows, age_dib_stride(info->width, info->depth)};
    if (!age_dib_check_rows(&agf.dib, read_part(file, agf.rows, age_dib_rows_size(&agf.dib), rows), error)) {
        age_image_free(&decoding.image);
        return false;
    }
    *image = decoding.image;
    if (agf.alpha.section.size > 0) {
        /* Pixels that a short plane does not reach stay opaque. */
        read_part(file, agf.alpha, (size_t)info->width * (size_t)info->height,
                  (AgeLzssConsumer){image, take_alpha, 1});
        image->has_alpha = true;
    }
    return true;
}

/* Builds the palette on the way, and gives up at the 257th colour. */
static bool put_indexed_rows(const AgeImage *image, AgeDib *dib, AgeBuffer *rows)
{
    AgeIntMap indices = {0};
    size_t width = (size_t)image->width;
    for (size_t y = (size_t)image->height; y-- > 0;) {
        for (size_t x = 0; x < width; x++) {
            uint32_t color = image->pixels[y * width + x] & 0xffffff;
            uint32_t index = 0;
            if (!age_int_map_get(&indices, color, &index)) {
                index = (uint32_t)indices.count;
                if (index == AGE_DIB_MAX_COLORS) {
                    age_int_map_free(&indices);
                    return false;
                }
                dib->palette[index] = color;
                age_int_map_set(&indices, color, index);
            }
            age_buffer_put_u8(rows, (uint8_t)index);
        }
        age_buffer_put_zeros(rows, age_dib_stride(image->width, 8) - width);
    }
    age_int_map_free(&indices);
    dib->color_count = AGE_DIB_MAX_COLORS; /* some readers take 256 entries whatever the header says */
    return true;
}

static void put_alpha(const AgeImage *image, AgeBuffer *file)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    const uint32_t header[] = {TYPE_WITH_ALPHA, 0, (uint32_t)count, (uint32_t)image->width,
                               (uint32_t)image->height};
    age_buffer_put_text(file, "ACIF");
    age_buffer_put(file, header, sizeof header);

    uint8_t *plane = age_alloc(count, 1);
    for (size_t i = 0; i < count; i++)
        plane[i] = (uint8_t)(image->pixels[i] >> 24);
    age_section_write((AgeBytes){plane, count}, AGE_SECTION_MAY_BE_RAW, AGE_PACK_SMALL, file);
    free(plane);
}

void age_agf_encode(const AgeImage *image, AgeBuffer *file)
{
    AgeDib dib = {{image->width, image->height, 8}};
    AgeBuffer rows = {0};
    if (!put_indexed_rows(image, &dib, &rows)) {
        dib.info.depth = 24;
        rows.size = 0;
        age_dib_put_rows(image, dib.info.depth, &rows);
    }
    AgeBuffer header = {0};
    age_dib_put_file_header(&dib, &header);
    age_buffer_put_zeros(&header, INFO_HEADER_OFFSET - AGE_BMP_FILE_HEADER_SIZE);
    age_dib_put_header(&dib, &header);

    age_buffer_put_text(file, "ACGF");
    age_buffer_put_u32(file, image->has_alpha ? TYPE_WITH_ALPHA : TYPE_OPAQUE);
    age_buffer_put_u32(file, 0);
    age_section_write(age_buffer_bytes(&header), AGE_SECTION_MAY_BE_RAW, AGE_PACK_SMALL, file);
    age_section_write(age_buffer_bytes(&rows), AGE_SECTION_MAY_BE_RAW, AGE_PACK_SMALL, file);
    if (image->has_alpha)
        put_alpha(image, file);
    age_buffer_free(&header);
    age_buffer_free(&rows);
}
