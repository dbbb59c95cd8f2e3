#include "tools/archives/manifest.h"

#include <string.h>

#include "base/file.h"
#include "formats/file_name.h"
#include "formats/json.h"
#include "formats/patch_settings.h"
#include "model/image.h"
#include "model/rules.h"
#include "tools/common/json_values.h"

const char *const age_side_files[] = {AGE_TUNNEL_FILE, AGE_PATCH_SETTINGS_FILE};

enum {
    DEFAULT_WIDTH = 800,
    DEFAULT_HEIGHT = 600,
    DEFAULT_INTEGERS = 1 << 16,
    DEFAULT_OTHER_CELLS = 1 << 10,
    MAX_REVISION = 999,
};

/* The top level of a manifest. Values are borrowed from `root`. */
typedef struct Document {
    char *place; /* for errors: the manifest, or the folder if there is none */
    json_t *root;
    const char *title;
    int family, revision, width, height;
    json_t *banks, *saved, *settings, *music, *font, *archives, *records, *appends;
} Document;

static bool read_document(const char *folder, Document *document, AgeError *error)
{
    *document =
        (Document){age_file_name_in_folder(folder, AGE_MANIFEST_FILE), .family = AGE_FAMILY_SYS4,
                   .revision = AGE_DEFAULT_REVISION, .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    if (!age_is_file(document->place)) {
        free(document->place);
        document->place = age_strdup(folder);
        return age_is_folder(folder) || age_fail(error, "%s: this is not a folder of sources", folder);
    }
    AgeBuffer text = {0};
    if (!age_file_read(document->place, &text, error))
        return false;
    document->root = age_json_parse_document(age_buffer_bytes(&text), AGE_MANIFEST_FORMAT, error);
    age_buffer_free(&text);

    int format;
    return (document->root &&
            age_json_unpack(
                document->root, error, "{s?i s?s s?i s?i s?i s?i s?o s?o s?o s?o s?o s?o s?o s?o !}",
                "format", &format, "title", &document->title, "family", &document->family, "revision",
                &document->revision, "width", &document->width, "height", &document->height, "banks",
                &document->banks, "saved", &document->saved, "settings", &document->settings, "music",
                &document->music, "font", &document->font, "archives", &document->archives, "records",
                &document->records, "appends", &document->appends)) ||
           age_fail_in(error, "%s", document->place);
}

static char *name_of_folder(const char *folder)
{
    char *resolved = age_path_resolve(folder);
    char *name = age_strdup(age_path_name(resolved ? resolved : folder));
    free(resolved);
    return name;
}

static bool read_identity(const Document *document, const char *folder, AgeCatalog *catalog, AgeError *error)
{
    if (document->family < AGE_FAMILY_SYS3 || document->family > AGE_FAMILY_SYS5)
        return age_fail(error, "\"family\" must be 3, 4 or 5");
    if (document->revision < 0 || document->revision > MAX_REVISION)
        return age_fail(error, "\"revision\" must be three digits, such as %d", AGE_DEFAULT_REVISION);
    if (!age_image_size_is_valid(document->width, document->height))
        return age_fail(error, "a canvas of %d x %d is out of range", document->width, document->height);
    catalog->kind = (AgeCatalogKind){(AgeScriptFamily)document->family, document->revision};
    catalog->title = document->title ? age_strdup(document->title) : name_of_folder(folder);
    catalog->info.width = document->width;
    catalog->info.height = document->height;
    return true;
}

/* `sizes` holds the defaults. */
static bool read_sizes(json_t *object, const char *key, const uint32_t *limits, uint32_t *sizes,
                       AgeError *error)
{
    size_t known = 0;
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++) {
        json_t *value = json_object_get(object, age_bank_keys[kind]);
        if (!value)
            continue;
        if (!json_is_integer(value) || json_integer_value(value) < 0 ||
            json_integer_value(value) > limits[kind])
            return age_fail(error, "\"%s\" of \"%s\" must be a number from 0 to %u", age_bank_keys[kind], key,
                            limits[kind]);
        sizes[kind] = (uint32_t)json_integer_value(value);
        known++;
    }
    return !object || (json_is_object(object) && known == json_object_size(object)) ||
           age_fail(error,
                    "\"%s\" takes the keys ints, floats, strings, int_refs, float_refs and string_refs", key);
}

static bool read_banks(const Document *document, AgeGameInfo *info, AgeError *error)
{
    uint32_t limits[AGE_BANK_KINDS];
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++) {
        limits[kind] = age_catalog_bank_limit(kind);
        info->bank_sizes[kind] = kind == AGE_BANK_INT ? DEFAULT_INTEGERS : DEFAULT_OTHER_CELLS;
    }
    if (!read_sizes(document->banks, "banks", limits, info->bank_sizes, error))
        return false;
    memcpy(info->saved_sizes, info->bank_sizes, sizeof info->saved_sizes);
    return read_sizes(document->saved, "saved", info->bank_sizes, info->saved_sizes, error);
}

static void add_number(AgeGameInfo *info, const char *key, long long number)
{
    char *text = age_format("%lld", number);
    age_game_info_add_setting(info, key, text);
    free(text);
}

static bool add_setting(AgeGameInfo *info, const char *key, json_t *value, AgeError *error)
{
    if (json_is_integer(value)) {
        add_number(info, key, json_integer_value(value));
        return true;
    }
    AgeBuffer text = {0};
    bool ok =
        json_is_string(value)
            ? age_codepage_encode(info->codepage, age_bytes_of_text(json_string_value(value)), &text, error)
            : age_fail(error, "must be a number, a string, or a list of those");
    if (ok)
        age_game_info_add_setting(info, key, age_buffer_text(&text));
    age_buffer_free(&text);
    return ok || age_fail_in(error, "setting %s", key);
}

static bool read_settings(json_t *settings, AgeGameInfo *info, AgeError *error)
{
    if (!settings) {
        add_number(info, "CREATEOBJECT", 2);
        add_number(info, "DRAWMODE", 1);
        add_number(info, "SAVEVERSION", 310);
    } else if (!json_is_object(settings)) {
        return age_fail(error, "\"settings\" must be an object");
    }
    const char *key;
    json_t *value;
    json_object_foreach (settings, key, value) {
        if (!json_is_array(value) && !add_setting(info, key, value, error))
            return false;
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!add_setting(info, key, json_array_get(value, i), error))
                return false;
    }
    if (!age_game_info_text(info, "SCREENX", NULL))
        add_number(info, "SCREENX", info->width);
    if (!age_game_info_text(info, "SCREENY", NULL))
        add_number(info, "SCREENY", info->height);
    return true;
}

/* `value` is a record's name or a bare id. */
static bool read_id(const AgeCatalog *catalog, json_t *value, int32_t *id, AgeError *error)
{
    *id = (int32_t)json_integer_value(value);
    if (!json_is_string(value))
        return json_is_integer(value) || age_fail(error, "expected a record's name or id");
    for (; (size_t)*id < catalog->records.count; ++*id)
        if (strcasecmp(catalog->records.items[*id].name, json_string_value(value)) == 0)
            return true;
    return age_fail(error, "no record is named %s", json_string_value(value));
}

static bool read_music(json_t *music, AgeCatalog *catalog, AgeError *error)
{
    if (music && !json_is_array(music))
        return age_fail(error, "\"music\" must be a list");
    age_array_resize(&catalog->info.music, json_array_size(music));
    for (size_t i = 0; i < json_array_size(music); i++)
        if (!read_id(catalog, json_array_get(music, i), &catalog->info.music.items[i], error))
            return age_fail_in(error, "entry %zu of \"music\"", i + 1);
    return true;
}

static bool read_font(json_t *font, AgeCatalog *catalog, AgeError *error)
{
    json_t *record;
    const char *face = "";
    if (!font)
        return true;
    if (!age_json_unpack(font, error, "{so s?s !}", "record", &record, "face", &face) ||
        !read_id(catalog, record, &catalog->info.font_id, error))
        return age_fail_in(error, "\"font\"");
    catalog->font_face = age_strdup(face);
    return true;
}

static AgeVolume append_volume(const AgeCatalog *base, uint32_t selector)
{
    return (AgeVolume){{{base->kind.family, base->kind.revision, true}, selector, age_strdup(base->title)}};
}

static bool read_append(json_t *value, const char *folder, AgeManifest *manifest, AgeError *error)
{
    int number;
    json_t *archives = NULL;
    json_t *records;
    if (!age_json_unpack(value, error, "{si s?o so !}", "number", &number, "archives", &archives, "records",
                         &records))
        return false;
    if (number <= (int)age_array_last(&manifest->volumes)->catalog.selector || number > AGE_MAX_SELECTOR)
        return age_fail(error, "the numbers must rise, from 1 to %d", AGE_MAX_SELECTOR);
    age_array_push(&manifest->volumes, append_volume(&manifest->volumes.items[0].catalog, (uint32_t)number));
    return age_volume_read_records(age_array_last(&manifest->volumes), folder, archives, records,
                                   manifest->progress, error);
}

static bool read_game(const Document *document, const char *folder, AgeManifest *manifest, AgeError *error)
{
    AgeVolume *base = &manifest->volumes.items[0];
    AgeCatalog *catalog = &base->catalog;
    manifest->leaves_banks_open = !document->banks && !document->saved;
    if (!read_identity(document, folder, catalog, error) || !read_banks(document, &catalog->info, error) ||
        !read_settings(document->settings, &catalog->info, error) ||
        !age_volume_read_records(base, folder, document->archives, document->records, manifest->progress,
                                 error) ||
        !read_music(document->music, catalog, error) || !read_font(document->font, catalog, error))
        return false;
    if (document->appends && !json_is_array(document->appends))
        return age_fail(error, "\"appends\" must be a list");
    for (size_t i = 0; i < json_array_size(document->appends); i++)
        if (!read_append(json_array_get(document->appends, i), folder, manifest, error))
            return age_fail_in(error, "entry %zu of \"appends\"", i + 1);
    return true;
}

/* Plans from the folder's manifest, starting with `first`, which it takes. */
static bool plan(const char *folder, AgeVolume first, AgeShowProgress *progress, AgeManifest *manifest,
                 AgeError *error)
{
    *manifest = (AgeManifest){.progress = progress};
    age_array_push(&manifest->volumes, first);
    Document document;
    bool ok = read_document(folder, &document, error);
    if (ok) {
        ok = first.catalog.kind.is_append
                 ? age_volume_read_records(manifest->volumes.items, folder, document.archives,
                                           document.records, manifest->progress, error)
                 : read_game(&document, folder, manifest, error);
        if (!ok)
            age_fail_in(error, "%s", document.place);
    }
    json_decref(document.root);
    free(document.place);
    if (!ok)
        age_manifest_free(manifest);
    return ok;
}

bool age_manifest_read(const char *folder, const AgeCodePage *cp932, AgeShowProgress *progress,
                       AgeManifest *manifest, AgeError *error)
{
    return plan(folder, (AgeVolume){.catalog.info.codepage = cp932}, progress, manifest, error);
}

bool age_manifest_read_append(const char *folder, const AgeCatalog *base, uint32_t selector,
                              AgeShowProgress *progress, AgeManifest *manifest, AgeError *error)
{
    return plan(folder, append_volume(base, selector), progress, manifest, error);
}

void age_manifest_free(AgeManifest *manifest)
{
    AGE_EACH (volume, &manifest->volumes) {
        AGE_EACH (source, &volume->sources)
            free(source->path);
        age_array_free(&volume->sources);
        age_catalog_free(&volume->catalog);
    }
    age_array_free(&manifest->volumes);
}
