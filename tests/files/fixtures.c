#include "fixtures.h"

#include "base/file.h"

void put_field(AgeBuffer *file, const char *text, size_t size, bool wide)
{
    uint8_t *field = memset(age_buffer_extend(file, size), 0, size);
    for (size_t i = 0; text[i]; i++)
        field[wide ? 2 * i : i] = (uint8_t)text[i];
}

void put_literal_section(AgeBuffer *file, AgeBytes plain)
{
    put_words(file, plain.size, plain.size, plain.size + (plain.size + 7) / 8);
    for (size_t at = 0; at < plain.size; at += 8) {
        age_buffer_put_u8(file, 0xff);
        age_buffer_put(file, plain.data + at, AGE_MIN(plain.size - at, 8));
    }
}

AgeBuffer one_pixel_bmp(uint32_t rgb)
{
    AgeBuffer file = {0};
    age_buffer_put_text(&file, "BM");
    put_words(&file, 58, 0, 54, 40, 1, 1, 24 << 16 | 1, 0, 0, 0, 0, 0, 0, rgb);
    return file;
}

static void write_and_free(char *path, AgeBuffer *content)
{
    sandbox_write_bytes(path, age_buffer_bytes(content));
    age_buffer_free(content);
    free(path);
}

void write_volume(const char *folder, const char *title, uint32_t selector, const FixtureRecord *records)
{
    char *archive_name = selector ? age_format("APPEND%u.ALF", selector) : age_strdup("DATA1.ALF");
    AgeBuffer catalog = {0};
    age_buffer_put_text(&catalog, selector ? "S4AI422 " : "S4IN422 ");
    put_field(&catalog, title, selector ? 0x100 : 0xe8, false);
    if (selector)
        put_words(&catalog, selector);
    else
        put_words(&catalog, 1, 1, 1, 1, 1, 1, 640, 480, 16, 100, 2, 2, 2, 2, 2);
    put_words(&catalog, 1);
    put_field(&catalog, archive_name, 0x100, false);

    uint32_t count = 0;
    while (records[count].name)
        count++;
    put_words(&catalog, count);
    AgeBuffer archive = {0};
    for (uint32_t i = 0; i < count; i++) {
        put_field(&catalog, records[i].name, 0x40, false);
        put_words(&catalog, 0, i, archive.size, records[i].content.size);
        age_buffer_put(&archive, records[i].content.data, records[i].content.size);
    }
    write_and_free(selector ? age_format("%s/APPEND%u.AAI", folder, selector)
                            : age_path_join(folder, "SYS4INI.BIN"),
                   &catalog);
    write_and_free(age_path_join(folder, archive_name), &archive);
    free(archive_name);
}
