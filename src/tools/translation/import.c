/* Turning a folder of translation files into a patch folder. */
#include "tools/translation/translation.h"

#include <string.h>

#include "base/file.h"
#include "formats/file_name.h"
#include "game/text/messages.h"
#include "tools/output/folder.h"
#include "tools/translation/compared_strings.h"
#include "tools/translation/game_text.h"
#include "tools/translation/translator.h"

typedef struct TextImporter {
    const AgeImportOptions *options;
    AgeImportReport *report;
    AgeGameText text;         /* of the game as it is installed */
    AgeGameText untranslated; /* of the game without the patches of earlier imports */
    AgeIntMap imported;       /* by script id: those that have had a file */
    AgeTranslator translator;
    AgeStringUses strings;
    AgePatchSettings settings;
    AgeOutputFolder *patch;
} TextImporter;

/* Among the game's own files a translation could not be told from the original, which the next import needs.
 */
static bool open_patch(TextImporter *importer, AgeError *error)
{
    const AgeImportOptions *options = importer->options;
    const char *game_folder = age_game_folder(importer->text.game);
    if (game_folder && age_is_same_file(options->patch_folder, game_folder))
        return age_fail(error, "%s: the patch needs a folder of its own; give -o another",
                        options->patch_folder);
    importer->patch = age_output_folder_open(options->guard, options->patch_folder, "text-import", error);
    return importer->patch != NULL;
}

/* The codes of the installed patch, and of an earlier import into this folder, keep their meaning: other
 * scripts may hold them, and so may saves that the original engine made. */
static bool continue_tunnel(TextImporter *importer, AgeError *error)
{
    AgeBytes table = age_codepage_tunnel(age_game_info(importer->text.game)->codepage);
    char *path = age_file_name_in_folder(importer->options->patch_folder, AGE_TUNNEL_FILE);
    AgeBuffer earlier = {0};
    bool ok = !age_is_file(path) || age_file_read(path, &earlier, error);
    if (earlier.size > table.size && age_bytes_equal((AgeBytes){earlier.data, table.size}, table))
        table = age_buffer_bytes(&earlier);
    ok = ok && (age_codepage_set_tunnel(importer->translator.codepage, table, error) ||
                age_fail_in(error, "%s", path));
    age_buffer_free(&earlier);
    free(path);
    return ok;
}

/* A script that cannot be read matters only if it has a translation, and is reported then. */
static void survey_game(TextImporter *importer)
{
    const AgeIdList *scripts = &importer->untranslated.scripts;
    for (size_t i = 0; i < scripts->count; i++) {
        age_show_progress(importer->options->progress, "reading the game", i, scripts->count);
        AgeError error;
        AgeScriptMessages list;
        if (age_game_text_messages(&importer->untranslated, scripts->items[i], &list, &error))
            age_text_boxes_learn(&importer->translator.boxes, &list);
        importer->report->entries += list.messages.count;
        age_messages_free(&list);
    }
}

static bool has_replacement(const AgeScriptMessages *list)
{
    AGE_EACH (message, &list->messages)
        if (message->is_replaced)
            return true;
    return false;
}

static bool have_same_text(const AgeScriptMessages *a, const AgeScriptMessages *b)
{
    bool same = a->messages.count == b->messages.count;
    for (size_t i = 0; same && i < a->messages.count; i++)
        same = strcmp(a->messages.items[i].markup, b->messages.items[i].markup) == 0;
    return same;
}

/* An installed translation's folder may hold three kinds of script: what an earlier import made of this very
 * file, which the new script replaces; a translation that this file translates further; and a mod. The last
 * two are built on. A JSON file has no source texts to tell by, so other text counts as the first kind. */
static bool builds_on_installed(AgeTextFormat format, const char *path, const AgeScriptMessages *installed,
                                const AgeScriptMessages *original)
{
    size_t installed_match = age_translation_match(format, path, installed);
    size_t original_match = age_translation_match(format, path, original);
    if (installed_match != original_match)
        return installed_match > original_match;
    return format != AGE_TEXT_JSON || have_same_text(installed, original);
}

/* Reads the messages of the version of a script that the file at `path` translates. */
static bool read_source(const TextImporter *importer, const char *path, int32_t id, AgeScriptMessages *list,
                        AgeError *error)
{
    bool ok = age_game_text_messages(&importer->text, id, list, error);
    const char *installed_file = age_game_locate(importer->text.game, id).file;
    const char *original_file = age_game_locate(importer->untranslated.game, id).file;
    AgeScriptMessages original;
    AgeError unused;
    if (!installed_file || !original_file || strcmp(installed_file, original_file) == 0 ||
        !age_game_text_messages(&importer->untranslated, id, &original, &unused))
        return ok;
    if (ok && builds_on_installed(importer->options->format, path, list, &original)) {
        age_messages_free(&original);
    } else {
        age_messages_free(list);
        *list = original;
    }
    return true;
}

/* The result would replace the script that it is made from, so the import could not be repeated. */
static bool check_source_is_elsewhere(const TextImporter *importer, int32_t id, const AgeScriptMessages *list,
                                      AgeError *error)
{
    AgeGame *game = importer->text.game;
    const char *file = age_game_locate(game, id).file;
    if (!file || list->script != age_game_script(game, id, error))
        return true;
    char *folder = age_path_folder(file);
    bool is_in_patch = age_is_same_file(folder, importer->options->patch_folder);
    free(folder);
    return !is_in_patch ||
           age_fail(error, "%s: its translation would replace this script; give -o another folder", file);
}

/* A script with nothing translated stays out of the patch, where a copy would hide a mod of it. */
static bool import_script(TextImporter *importer, const char *path, int32_t id, AgeError *error)
{
    const char *name = age_game_name(importer->text.game, id);
    if (age_int_map_get(&importer->imported, (uint32_t)id, NULL))
        return age_fail(error, "%s: the folder has two files for %s", path, name);
    age_int_map_set(&importer->imported, (uint32_t)id, 1);

    AgeScriptMessages list;
    bool ok = read_source(importer, path, id, &list, error) &&
              age_translate_messages(&importer->translator, path, &list, error);
    if (ok && importer->patch && has_replacement(&list)) {
        AgeBuffer script = {0};
        ok = check_source_is_elsewhere(importer, id, &list, error) &&
             age_rewrite_script(&list, &script, error);
        if (ok)
            age_output_folder_put(importer->patch, name, age_buffer_bytes(&script));
        importer->report->scripts += ok;
        age_buffer_free(&script);
    }
    age_messages_free(&list);
    return ok;
}

static void import_file(TextImporter *importer, const char *name)
{
    AgeTextFormat format = importer->options->format;
    char *path = age_path_join(importer->options->folder, name);
    char *script = age_file_name_with_extension(name, ".BIN");
    AgeError error;
    int32_t id;
    bool ok = true;
    age_guard_add_input(importer->options->guard, path);
    if (strcasecmp(name, age_interface_file_name(format)) == 0) {
        age_patch_settings_free(&importer->settings);
        ok = age_interface_read(format, path, &importer->settings, &error);
    } else if (age_game_find(importer->text.game, script, &id)) {
        ok = import_script(importer, path, id, &error);
    } else {
        age_findings_add(&importer->report->findings, AGE_FINDING_STALE, path, 1,
                         age_format("the game has no script %s", script));
    }
    if (!ok)
        age_array_push(&importer->report->failures, age_strdup(error.message));
    free(script);
    free(path);
}

/* A script with no file stays in the original language, and so do the strings that it compares. */
static void report_if_left_out(TextImporter *importer, int32_t id)
{
    AgeError unused;
    AgeScriptMessages list;
    if (age_int_map_get(&importer->imported, (uint32_t)id, NULL) ||
        !age_game_text_messages(&importer->text, id, &list, &unused))
        return;
    char *name = age_file_name_with_extension(list.script->name, age_text_extension(importer->text.format));
    char *path = age_path_join(importer->options->folder, name);
    if (list.messages.count > 0)
        age_findings_add(&importer->report->findings, AGE_FINDING_UNTRANSLATED, path, 1,
                         age_format("there is no such file, and %s has text (%zu in all)", list.script->name,
                                    list.messages.count));
    age_string_uses_add(&importer->strings, &list, path, NULL);
    free(path);
    free(name);
    age_messages_free(&list);
}

static bool import_files(TextImporter *importer, AgeError *error)
{
    const AgeImportOptions *options = importer->options;
    AgeStringList names = {0};
    bool ok = age_list_text_files(options->folder, options->format, &names, error);
    if (ok)
        survey_game(importer);
    for (size_t i = 0; i < names.count; i++) {
        import_file(importer, names.items[i]);
        age_show_progress(options->progress, "reading the translation", i + 1, names.count);
    }
    age_string_list_free(&names);
    for (size_t i = 0; ok && i < importer->text.scripts.count; i++)
        report_if_left_out(importer, importer->text.scripts.items[i]);
    age_string_uses_check(&importer->strings, &importer->report->findings);
    importer->report->translated = importer->translator.translated_count;
    return ok && (importer->report->failures.count == 0 ||
                  age_fail(error, "%s: some files cannot be used", options->folder));
}

static bool put_settings(TextImporter *importer, AgeError *error)
{
    char *path = age_file_name_in_folder(importer->options->patch_folder, AGE_PATCH_SETTINGS_FILE);
    AgeBuffer earlier = {0}, settings = {0};
    bool ok = !age_is_file(path) || age_file_read(path, &earlier, error);
    importer->settings.proportional_text = importer->translator.proportional;
    age_patch_settings_write_imported(&importer->settings, age_buffer_bytes(&earlier), &settings);
    age_output_folder_put(importer->patch, AGE_PATCH_SETTINGS_FILE, age_buffer_bytes(&settings));
    age_buffer_free(&settings);
    age_buffer_free(&earlier);
    free(path);
    return ok;
}

static bool commit_patch(TextImporter *importer, AgeError *error)
{
    AgeBytes tunnel = age_codepage_tunnel(importer->translator.codepage);
    importer->report->tunnelled = tunnel.size / sizeof(uint16_t);
    if (tunnel.size > 0)
        age_output_folder_put(importer->patch, AGE_TUNNEL_FILE, tunnel);

    age_output_folder_prune(importer->patch);
    return put_settings(importer, error) && age_output_folder_commit(importer->patch, error);
}

bool age_text_import(AgeGame *game, const AgeImportOptions *options, AgeImportReport *report, AgeError *error)
{
    AgeCodePage *codepage = age_codepage_open(age_codepage_name(age_game_info(game)->codepage), error);
    if (!codepage)
        return false;
    TextImporter importer = {
        .options = options,
        .report = report,
        .text = age_game_text_new(game, options->format),
        .untranslated =
            age_game_text_new(options->untranslated ? options->untranslated : game, options->format),
        .translator = {options->format, codepage, !options->fixed_pitch, options->box,
                       .findings = &report->findings},
    };
    importer.translator.strings = &importer.strings;
    bool ok = options->patch_folder ? open_patch(&importer, error) && continue_tunnel(&importer, error) &&
                                          import_files(&importer, error) && commit_patch(&importer, error)
                                    : import_files(&importer, error);

    age_output_folder_free(importer.patch);
    age_patch_settings_free(&importer.settings);
    age_text_boxes_free(&importer.translator.boxes);
    age_int_map_free(&importer.imported);
    age_string_uses_free(&importer.strings);
    age_game_text_free(&importer.untranslated);
    age_game_text_free(&importer.text);
    age_codepage_close(codepage);
    return ok;
}

void age_import_report_free(AgeImportReport *report)
{
    age_findings_free(&report->findings);
    age_string_list_free(&report->failures);
}
