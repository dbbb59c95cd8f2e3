#include "tools/pack_source.h"

#include "base/file.h"
#include "formats/agf.h"
#include "formats/cursor.h"
#include "formats/png.h"

static bool convert_picture(const AgeRecordSource *source, const char *record_name, AgeRecordContent *content,
                            AgeError *error)
{
    AgeCursorPicture picture = {{0}, source->hotspot_x, source->hotspot_y};
    bool ok = age_png_decode(content->mapping, &picture.image, error);
    if (ok && age_path_has_extension(record_name, ".cur"))
        ok = age_cursor_encode(&picture, &content->converted, error);
    else if (ok)
        age_agf_encode(&picture.image, &content->converted);
    age_image_free(&picture.image);
    return ok || age_fail_in(error, "%s", source->path);
}

bool age_record_content_build(const AgeRecordSource *source, const char *record_name,
                              const AgeAssemblerOptions *assembler, AgeRecordContent *content,
                              AgeError *error)
{
    *content = (AgeRecordContent){0};
    const char *path = source->path;
    if (!path)
        return true;
    if (!age_file_map(path, &content->mapping, error))
        return false;
    if (age_path_has_extension(record_name, age_path_extension(path)))
        return true;

    bool is_picture = age_path_has_extension(path, ".png");
    bool is_script = age_path_has_extension(path, ".age") || age_path_has_extension(path, ".txt");
    content->is_converted = is_picture || is_script;
    if (is_picture)
        return convert_picture(source, record_name, content, error);
    return !is_script || age_assemble(path, content->mapping, assembler, &content->converted, error);
}

AgeBytes age_record_content_bytes(const AgeRecordContent *content)
{
    return content->is_converted ? age_buffer_bytes(&content->converted) : content->mapping;
}

void age_record_content_free(AgeRecordContent *content)
{
    age_file_unmap(content->mapping);
    age_buffer_free(&content->converted);
}
