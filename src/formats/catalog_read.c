#include "base/file.h"
#include "formats/catalog_layout.h"
#include "formats/file_kind.h"
#include "formats/section.h"
#include "model/image.h"
#include "model/utf16.h"

enum {
    MAX_DIRECTORY_SIZE = 1 << 28,
    MAX_SETTINGS = 4096,
    DEFAULT_WIDTH = 640,
    DEFAULT_HEIGHT = 480,
};

typedef struct CatalogParser {
    AgeReader reader;
    AgeCatalogLayout layout;
    const AgeCodePage *cp932;
    AgeCatalog *catalog;
    AgeBuffer utf8; /* scratch */
} CatalogParser;

/* The text of a fixed-size field, up to its first NUL. */
static AgeBytes read_field(CatalogParser *parser, size_t size)
{
    AgeBytes field = age_read_bytes(&parser->reader, size);
    size_t unit = parser->layout.wide ? 2 : 1;
    size_t length = 0;
    while (length < field.size && (field.data[length] || field.data[length + unit - 1]))
        length += unit;
    return (AgeBytes){field.data, length};
}

static bool is_ascii(AgeBytes text)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= text.data[i];
    return bits < 0x80;
}

static char *to_utf8(CatalogParser *parser, AgeBytes text)
{
    if (!parser->layout.wide && text.size > 0 && is_ascii(text)) /* as nearly every record's name is */
        return age_strndup((const char *)text.data, text.size);
    parser->utf8.size = 0;
    if (parser->layout.wide)
        age_utf16_decode(text, &parser->utf8);
    else
        age_codepage_decode(parser->cp932, text, &parser->utf8);
    return age_strdup(age_buffer_text(&parser->utf8));
}

static void read_title(CatalogParser *parser)
{
    AgeCatalog *catalog = parser->catalog;
    AgeBytes title = read_field(parser, parser->layout.title_size);
    catalog->title = to_utf8(parser, title);

    AgeBuffer narrow = {0};
    AgeError ignored;
    if (parser->layout.wide) {
        age_codepage_encode(parser->cp932, age_bytes_of_text(catalog->title), &narrow, &ignored);
        title = age_buffer_bytes(&narrow);
    }
    if (title.size > 0)
        memcpy(catalog->info.title, title.data, AGE_MIN(title.size, (size_t)AGE_TITLE_SIZE));
    age_buffer_free(&narrow);
}

static void read_sizes(AgeReader *reader, AgeGameInfo *info)
{
    age_read_into(reader, info->saved_sizes, sizeof info->saved_sizes);
    info->width = (int32_t)age_read_u32(reader);
    info->height = (int32_t)age_read_u32(reader);
    age_read_u32(reader); /* the display's bit depth */
    age_read_into(reader, info->bank_sizes, sizeof info->bank_sizes);
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++)
        info->saved_sizes[kind] = AGE_MIN(info->saved_sizes[kind], info->bank_sizes[kind]);
}

static bool check_bank_sizes(const AgeGameInfo *info, AgeError *error)
{
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++)
        if (info->bank_sizes[kind] > age_catalog_bank_limit(kind))
            return age_fail(error, "the catalog asks for a bank of %u cells; the limit is %u",
                            info->bank_sizes[kind], age_catalog_bank_limit(kind));
    return true;
}

static void forget_bank_sizes(AgeGameInfo *info)
{
    memset(info->bank_sizes, 0, sizeof info->bank_sizes);
    memset(info->saved_sizes, 0, sizeof info->saved_sizes);
    info->banks_grow = true;
}

static bool read_header(CatalogParser *parser, AgeError *error)
{
    AgeCatalog *catalog = parser->catalog;
    AgeGameInfo *info = &catalog->info;
    info->family = catalog->kind.family;
    info->revision = catalog->kind.revision;
    age_reader_seek(&parser->reader, parser->layout.signature_size);
    read_title(parser);
    if (catalog->kind.is_append)
        catalog->selector = age_read_u32(&parser->reader);
    else if (!parser->layout.lone_archive)
        read_sizes(&parser->reader, info);
    if (parser->reader.overrun)
        return age_fail(error, "the file is cut short");

    if (catalog->kind.is_append)
        return (catalog->selector >= 1 && catalog->selector <= AGE_MAX_SELECTOR) ||
               age_fail(error, "its number is %u, not one from 1 to %d", catalog->selector, AGE_MAX_SELECTOR);
    if (!parser->layout.wide)
        return check_bank_sizes(info, error);
    /* Where SYS5 keeps these sizes is a guess, which must not stand in the way of reading its files. */
    if (parser->layout.lone_archive || !check_bank_sizes(info, error))
        forget_bank_sizes(info);
    return true;
}

static bool read_count(AgeReader *reader, const char *what, size_t item_size, uint32_t limit, uint32_t *count,
                       AgeError *error)
{
    *count = (uint32_t)age_read_count(reader, item_size);
    if (reader->overrun)
        return age_fail(error, "the catalog is damaged: its list of %s is cut short", what);
    return *count <= limit || age_fail(error, "the catalog has %u %s; the limit is %u", *count, what, limit);
}

static bool read_directory(CatalogParser *parser, AgeError *error)
{
    AgeCatalog *catalog = parser->catalog;
    AgeReader *reader = &parser->reader;
    const AgeCatalogLayout *layout = &parser->layout;
    uint32_t count = 1;
    if (!layout->lone_archive &&
        !read_count(reader, "archives", layout->archive_name_size, AGE_MAX_ARCHIVES, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        age_array_push(&catalog->archives, to_utf8(parser, read_field(parser, layout->archive_name_size)));

    if (!read_count(reader, "records", layout->record_name_size + AGE_RECORD_NUMBERS_SIZE, AGE_MAX_RECORDS,
                    &count, error))
        return false;
    age_array_resize(&catalog->records, count);
    AGE_EACH (record, &catalog->records) {
        record->name = to_utf8(parser, read_field(parser, layout->record_name_size));
        record->archive = age_read_u32(reader);
        age_read_u32(reader); /* a leftover of the publisher's build */
        record->offset = age_read_u32(reader);
        record->size = age_read_u32(reader);
    }
    return true;
}

/* The blocks after the records. The data may end anywhere among them, and the reader then gives zeros, just
 * as the original's zeroed buffer does. */

static void read_music(AgeReader *reader, AgeGameInfo *info)
{
    if ((int32_t)age_read_u32(reader) < 1)
        return;
    age_read_bytes(reader, 4 * (size_t)age_read_u32(reader)); /* a list that no known game uses */
    uint32_t count = age_read_u32(reader);
    for (uint32_t i = 0; i < AGE_MIN(count, AGE_MAX_RECORDS) && age_reader_left(reader) >= 4; i++)
        age_array_push(&info->music, (int32_t)age_read_u32(reader));
}

static void read_settings(AgeReader *reader, AgeGameInfo *info)
{
    if ((int32_t)age_read_u32(reader) < 1)
        return;
    uint32_t count = age_read_u32(reader);
    for (uint32_t i = 0; i < AGE_MIN(count, MAX_SETTINGS) && age_reader_left(reader) > 0; i++) {
        const char *key = age_read_text(reader);
        age_game_info_add_setting(info, key, age_read_text(reader));
    }
}

static void read_font(CatalogParser *parser)
{
    if ((int32_t)age_read_u32(&parser->reader) < 1)
        return;
    parser->catalog->info.font_id = (int32_t)age_read_u32(&parser->reader);
    parser->catalog->font_face = age_codepage_to_utf8(parser->cp932, age_read_text(&parser->reader));
}

static void read_trailer(CatalogParser *parser)
{
    AgeGameInfo *info = &parser->catalog->info;
    read_music(&parser->reader, info);
    read_settings(&parser->reader, info);
    read_font(parser);

    info->width = age_game_info_number(info, "SCREENX", info->width);
    info->height = age_game_info_number(info, "SCREENY", info->height);
    if (!age_image_size_is_valid(info->width, info->height)) {
        info->width = DEFAULT_WIDTH;
        info->height = DEFAULT_HEIGHT;
    }
}

/* Points the parser at the expanded directory. */
static bool unpack_directory(CatalogParser *parser, AgeBuffer *scratch, AgeError *error)
{
    AgeSection section;
    if (!age_section_read(&parser->reader, MAX_DIRECTORY_SIZE, &section, error))
        return false;
    parser->reader = (AgeReader){age_section_expand(section, AGE_SECTION_ALWAYS_PACKED, scratch)};
    return true;
}

bool age_catalog_read(AgeBytes file, const AgeCodePage *cp932, AgeCatalog *catalog, AgeError *error)
{
    *catalog = (AgeCatalog){.info.codepage = cp932};
    if (!age_catalog_read_kind(file, &catalog->kind))
        return age_fail_wrong_kind(error, file, "a catalog");

    CatalogParser parser = {{file}, age_catalog_layout(catalog->kind), cp932, catalog};
    AgeBuffer directory = {0};
    bool ok = read_header(&parser, error) &&
              (catalog->kind.is_plain || unpack_directory(&parser, &directory, error)) &&
              read_directory(&parser, error);
    if (!ok)
        age_catalog_free(catalog);
    else if (!catalog->kind.is_append)
        read_trailer(&parser);
    age_buffer_free(&directory);
    age_buffer_free(&parser.utf8);
    return ok;
}

bool age_catalog_read_file(const char *path, const AgeCodePage *cp932, AgeCatalog *catalog, AgeError *error)
{
    AgeBuffer file = {0};
    bool ok =
        age_file_load(path, &file, error) &&
        (age_catalog_read(age_buffer_bytes(&file), cp932, catalog, error) || age_fail_in(error, "%s", path));
    age_buffer_free(&file);
    return ok;
}
