#include "tools/convert.h"

#include "base/file.h"
#include "formats/bmp.h"
#include "formats/cursor.h"
#include "formats/file_name.h"
#include "formats/picture.h"
#include "formats/png.h"

static bool decode(AgeBytes file, AgeImage *image, AgeError *error)
{
    if (age_is_png(file))
        return age_png_decode(file, image, error);
    if (age_is_bmp(file) || age_is_agf(file))
        return age_picture_decode(file, image, error);
    if (!age_is_cursor(file))
        return age_fail_wrong_kind(error, file, "an AGF, BMP or PNG picture");
    AgeCursorPicture cursor = {0};
    bool ok = age_cursor_decode(file, &cursor, error);
    *image = cursor.image;
    return ok;
}

bool age_convert_picture(AgeBytes file, AgeFileKind target, AgeBuffer *converted, AgeError *error)
{
    AgeImage image = {0};
    bool ok = decode(file, &image, error);
    if (ok && target == AGE_FILE_AGF)
        age_agf_encode(&image, converted);
    else if (ok && target == AGE_FILE_BMP)
        age_bmp_encode(&image, converted);
    else if (ok)
        ok = age_png_encode(&image, converted, error);
    age_image_free(&image);
    return ok;
}

typedef struct Conversion {
    char *input;
    char *output;
    char *clash; /* another input that `output` would replace, or that gives the same output */
} Conversion;

typedef AGE_ARRAY(Conversion) Conversions;

static AgeFileKind kind_by_extension(const char *path)
{
    if (age_path_has_extension(path, ".png"))
        return AGE_FILE_PNG;
    if (age_path_has_extension(path, ".bmp"))
        return AGE_FILE_BMP;
    return age_path_has_extension(path, ".agf") ? AGE_FILE_AGF : AGE_FILE_UNKNOWN;
}

static bool convert_file(void *conversions, size_t index, AgeError *error)
{
    const Conversion *conversion = (const Conversion *)conversions + index;
    if (conversion->clash)
        return age_fail(error, "%s: not converted, because its result would clash with %s", conversion->input,
                        conversion->clash);
    AgeBytes file;
    if (!age_file_map(conversion->input, &file, error))
        return false;
    AgeFileKind target = kind_by_extension(conversion->output);
    if (target == AGE_FILE_UNKNOWN)
        target = age_is_png(file) ? AGE_FILE_AGF : AGE_FILE_PNG;
    AgeBuffer converted = {0};
    bool ok = (age_convert_picture(file, target, &converted, error) ||
               age_fail_in(error, "%s", conversion->input)) &&
              age_file_write(conversion->output, age_buffer_bytes(&converted), error);
    age_buffer_free(&converted);
    age_file_unmap(file);
    return ok;
}

/* Takes `input`. */
static Conversion into_folder(char *input, const char *folder)
{
    const char *extension = age_file_kind_at(input) == AGE_FILE_PNG ? ".AGF" : ".png";
    char *name = age_file_name_with_extension(age_path_name(input), extension);
    Conversion conversion = {input, age_path_join(folder, name)};
    free(name);
    return conversion;
}

static void find_clashes(Conversions *conversions, bool in_place)
{
    AgeNameMap owners = {0};
    for (uint32_t i = 0; in_place && i < conversions->count; i++)
        age_file_names_set(&owners, age_path_name(conversions->items[i].input), i);
    for (uint32_t i = 0; i < conversions->count; i++) {
        Conversion *conversion = &conversions->items[i];
        uint32_t owner;
        if (age_file_names_get(&owners, age_path_name(conversion->output), &owner))
            conversion->clash = conversions->items[owner].input;
        else
            age_file_names_set(&owners, age_path_name(conversion->output), i);
    }
    age_name_map_free(&owners);
}

static bool plan_folder(const char *input, const char *output, Conversions *conversions, AgeError *error)
{
    AgeStringList names = {0};
    if (!age_folder_list(input, &names, error))
        return false;
    AGE_EACH (name, &names)
        if (kind_by_extension(*name) != AGE_FILE_UNKNOWN || age_path_has_extension(*name, ".cur"))
            age_array_push(conversions, into_folder(age_path_join(input, *name), output));
    age_string_list_free(&names);
    if (conversions->count == 0)
        return age_fail(error,
                        "%s: the folder has no .AGF, .BMP or .PNG file; to get a game's pictures, use "
                        "`agevm extract --convert`",
                        input);
    find_clashes(conversions, age_is_same_file(input, output));
    return age_folder_create(output, error);
}

static bool plan_file(const char *input, const char *output, Conversions *conversions, AgeError *error)
{
    bool is_folder = age_is_folder(output) || !*age_path_name(output);
    age_array_push(conversions, is_folder ? into_folder(age_strdup(input), output)
                                          : (Conversion){age_strdup(input), age_strdup(output)});
    char *folder = age_path_folder(conversions->items[0].output);
    bool ok = !age_is_file(input) || age_folder_create(folder, error);
    free(folder);
    return ok;
}

bool age_convert(const char *input, const char *output, AgeBatch *batch, AgeError *error)
{
    Conversions conversions = {0};
    bool ok = (age_is_folder(input) ? plan_folder : plan_file)(input, output, &conversions, error);
    if (ok)
        age_batch_run(batch, conversions.count, convert_file, conversions.items);
    AGE_EACH (conversion, &conversions) {
        free(conversion->input);
        free(conversion->output);
    }
    age_array_free(&conversions);
    return ok;
}
