/* Writing a game's text out for translators, and bringing their files up to date: one file for each script
 * that has any. */
#include "tools/translation/translation.h"

#include "base/file.h"
#include "base/folder_index.h"
#include "base/printable.h"
#include "formats/file_name.h"
#include "formats/text_sheet.h"
#include "tools/output/folder.h"
#include "tools/translation/game_text.h"
#include "tools/translation/script_entries.h"

typedef struct Exporter {
    AgeGameText text;
    const char *folder;
    AgeFolderIndex files;
    bool updates; /* otherwise a file that exists stays as it is */
    AgeShowProgress *progress;
    AgeExportReport *report;
    AgeOutputFolder *output;
    AgeBuffer title;
    AgeGameSpeech speech;
    bool has_speech;
    AgeNameMap names; /* of the files that the game has text for */
} Exporter;

static bool has_file(Exporter *exporter, const char *name)
{
    char *path = age_folder_index_path(&exporter->files, exporter->folder, name);
    bool exists = age_is_file(path);
    free(path);
    return exists;
}

static void carry_over(Exporter *exporter, const char *name, AgeTranslationFile *file)
{
    char *path = age_folder_index_path(&exporter->files, exporter->folder, name);
    AgeTranslationFile old = {0};
    AgeError error;
    if (age_text_file_read(exporter->text.format, path, &old, &error)) {
        age_carry_over(&old.entries, &file->entries, &exporter->report->carried);
        file->header = old.header;
        old.header = (AgeTextEntry){0};
    } else {
        age_array_push(&exporter->report->failures, age_strdup(error.message));
    }
    age_translation_file_free(&old);
    free(path);
}

/* `script` is NULL for the labels of agevm's menus. Frees `file`. */
static void put_file(Exporter *exporter, const char *name, const char *script, AgeTranslationFile *file)
{
    AgeTextFormat format = exporter->text.format;
    size_t entry_count = script ? file->entries.count : 0;
    if (has_file(exporter, name))
        carry_over(exporter, name, file);
    else
        exporter->report->carried.added += entry_count;
    AgeBuffer content = {0};
    if (format == AGE_TEXT_PO)
        age_po_write(file, script ? age_buffer_text(&exporter->title) : "agevm", script, &content);
    else if (format == AGE_TEXT_CSV)
        age_text_sheet_write(file, &content);
    else if (script)
        age_vntextpatch_write(&file->entries, &content);
    else
        age_interface_write_json(&content);
    age_output_folder_put(exporter->output, name, age_buffer_bytes(&content));
    exporter->report->files++;
    exporter->report->entries += entry_count;
    age_buffer_free(&content);
    age_translation_file_free(file);
}

/* A file that exists is a translator's work in progress. */
static bool should_write(Exporter *exporter, const char *name, bool has_text)
{
    bool exists = has_file(exporter, name);
    age_file_names_set(&exporter->names, name, 0);
    exporter->report->kept_files += exists && !exporter->updates;
    return exists ? exporter->updates : has_text;
}

static void add_notes(Exporter *exporter, int32_t id, const AgeScriptMessages *list, AgeTextEntries *entries)
{
    if (!exporter->has_speech)
        exporter->speech = age_find_speech(exporter->text.game, exporter->progress);
    exporter->has_speech = true;
    age_entries_add_notes(entries, list, &exporter->text, age_speech_of_scene(&exporter->speech, id));
}

static void export_script(Exporter *exporter, int32_t id)
{
    AgeError error;
    AgeScriptMessages list;
    if (!age_game_text_messages(&exporter->text, id, &list, &error)) {
        age_array_push(&exporter->report->failures, age_strdup(error.message));
        return;
    }
    char *name = age_file_name_with_extension(list.script->name, age_text_extension(exporter->text.format));
    if (should_write(exporter, name, list.messages.count > 0)) {
        AgeTranslationFile file = {0};
        age_entries_of_messages(&list, &file.entries);
        if (exporter->text.format != AGE_TEXT_JSON)
            add_notes(exporter, id, &list, &file.entries);
        put_file(exporter, name, list.script->name, &file);
    }
    free(name);
    age_messages_free(&list);
}

static bool export_all(Exporter *exporter, const AgeOutputGuard *guard, AgeError *error)
{
    exporter->output = age_output_folder_open(guard, exporter->folder, "text-export", error);
    if (!exporter->output)
        return false;
    age_buffer_put_printable(&exporter->title, age_game_title(exporter->text.game));
    const char *labels = age_interface_file_name(exporter->text.format);
    if (should_write(exporter, labels, true))
        put_file(exporter, labels, NULL, &(AgeTranslationFile){age_interface_entries()});
    const AgeIdList *scripts = &exporter->text.scripts;
    for (size_t i = 0; i < scripts->count; i++) {
        export_script(exporter, scripts->items[i]);
        age_show_progress(exporter->progress, "exporting", i + 1, scripts->count);
    }
    if (exporter->updates && exporter->report->failures.count > 0)
        return age_fail(error, "nothing was written to %s", exporter->folder);
    return age_output_folder_commit(exporter->output, error);
}

static void free_exporter(Exporter *exporter)
{
    age_output_folder_free(exporter->output);
    age_folder_index_free(&exporter->files);
    age_buffer_free(&exporter->title);
    age_game_speech_free(&exporter->speech);
    age_name_map_free(&exporter->names);
    age_game_text_free(&exporter->text);
}

bool age_text_export(AgeGame *game, AgeTextFormat format, const AgeOutputGuard *guard, const char *folder,
                     AgeShowProgress *progress, AgeExportReport *report, AgeError *error)
{
    Exporter exporter = {age_game_text_new(game, format), folder, .progress = progress, .report = report};
    bool ok = export_all(&exporter, guard, error);
    free_exporter(&exporter);
    return ok;
}

bool age_text_update(AgeGame *game, AgeTextFormat format, const char *folder, AgeShowProgress *progress,
                     AgeExportReport *report, AgeError *error)
{
    if (format == AGE_TEXT_JSON)
        return age_fail(error, "%s: JSON files have no original texts, so only PO and CSV can be updated",
                        folder);
    Exporter exporter = {age_game_text_new(game, format), folder, .updates = true, .progress = progress,
                         .report = report};
    AgeStringList names = {0};
    /* The files are meant to be replaced: all that people wrote in them is carried over. */
    AgeOutputGuard guard = {.force = true, .progress = progress};
    bool ok = age_list_text_files(folder, format, &names, error) && export_all(&exporter, &guard, error);
    AGE_EACH (name, &names)
        if (!age_file_names_get(&exporter.names, *name, NULL))
            age_array_push(&report->orphans, age_path_join(folder, *name));
    age_string_list_free(&names);
    free_exporter(&exporter);
    return ok;
}

void age_export_report_free(AgeExportReport *report)
{
    age_string_list_free(&report->failures);
    age_string_list_free(&report->orphans);
}
