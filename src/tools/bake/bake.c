#include "tools/bake/bake.h"

#include "formats/file_name.h"
#include "formats/patch_settings.h"
#include "formats/script_file.h"
#include "game/hooks/own_globals.h"
#include "tools/common/patch_review.h"
#include "tools/output/folder.h"

typedef struct Baker {
    AgeGame *game;
    AgeOutputFolder *output;
    AgeBakeReport *report;
    uint32_t tunnelled_letter; /* the first that a baked script has, or 0 */
    AgeError *error;
} Baker;

static void find_tunnelled_letter(Baker *baker, AgeBytes text)
{
    const AgeCodePage *codepage = age_game_info(baker->game)->codepage;
    AgeBytes table = age_codepage_tunnel(codepage);
    for (size_t i = 0; i < text.size && !baker->tunnelled_letter;) {
        const char *character = (const char *)text.data + i;
        baker->tunnelled_letter = age_tunnel_letter(table, character);
        i += (size_t)age_codepage_char_length(codepage, character);
    }
}

static void survey_script(Baker *baker, AgeBytes file)
{
    AgeError ignored; /* a damaged file is passed on as it is */
    AgeScript *script = age_script_read("", file, &ignored);
    if (script && script->family != AGE_FAMILY_SYS5)
        AGE_EACH_INSTRUCTION (instruction, script)
            for (int i = 0; i < instruction.opcode->operand_count; i++)
                if (instruction.operands[i].type == AGE_OPERAND_STRING)
                    find_tunnelled_letter(baker, age_script_string(script, instruction.operands[i].value));
    age_script_free(script);
}

static bool is_as_in_game(Baker *baker, int32_t id, AgeBytes file)
{
    AgeRange range;
    AgeBuffer own = {0};
    AgeError ignored;
    bool same = age_game_own_range(baker->game, id, &range, &ignored) && range.size == file.size &&
                age_range_load(range, &own, &ignored) && age_bytes_equal(age_buffer_bytes(&own), file);
    age_buffer_free(&own);
    return same;
}

/* Sounds and movies can be too large for memory, so only what has to be built is read whole. */
static bool bake_record(Baker *baker, int32_t id)
{
    const char *name = age_game_name(baker->game, id);
    if (age_game_is_added(baker->game, id))
        age_array_push(
            &baker->report->limits,
            age_format("%s is new, and the original engine loads only what its catalog lists", name));
    if (!age_is_script_name(name) && !age_game_is_from_png(baker->game, id)) {
        AgeRange content;
        baker->report->files++;
        return age_game_range(baker->game, id, &content, baker->error) &&
               age_output_folder_copy(baker->output, name, content, baker->error);
    }
    AgeBuffer file = {0};
    bool ok = age_game_read(baker->game, id, &file, baker->error);
    if (ok && !is_as_in_game(baker, id, age_buffer_bytes(&file))) {
        survey_script(baker, age_buffer_bytes(&file));
        age_output_folder_put(baker->output, name, age_buffer_bytes(&file));
        baker->report->files++;
    }
    age_buffer_free(&file);
    return ok;
}

static bool bake_records(Baker *baker, AgeShowProgress *progress)
{
    AgeIdList ids = {0};
    age_game_list(baker->game, NULL, &ids);
    bool ok = true;
    for (size_t i = 0; ok && i < ids.count; i++) {
        int32_t id = ids.items[i];
        if (age_game_is_patched(baker->game, id) && age_game_unique_name(baker->game, id))
            ok = bake_record(baker, id);
        age_show_progress(progress, "baking", i + 1, ids.count);
    }
    age_array_free(&ids);
    return ok;
}

/* They are kept for players who run the baked files in agevm. */
static bool bake_extras(Baker *baker)
{
    AgePatchExtras extras = age_game_patch_extras(baker->game);
    AgeNameMap written = {0};
    size_t large_pictures = 0;
    bool ok = true;
    for (size_t i = extras.count; ok && i-- > 0;) {
        const AgePatchExtra *extra = &extras.items[i];
        if (age_file_names_get(&written, extra->name, NULL))
            continue;
        age_file_names_set(&written, extra->name, 0);
        ok = age_output_folder_copy(baker->output, extra->name, extra->content, baker->error);
        baker->report->files++;
        large_pictures += extra->kind == AGE_EXTRA_LARGE_PICTURE;
        if (extra->kind == AGE_EXTRA_FONT)
            age_array_push(&baker->report->limits,
                           age_format("%s: the original engine uses only installed fonts", extra->name));
    }
    if (large_pictures > 0)
        age_array_push(&baker->report->limits,
                       age_format("the original engine does not show large pictures (%zu)", large_pictures));
    age_name_map_free(&written);
    age_array_free(&extras);
    return ok;
}

static bool bake_side_file(Baker *baker, const char *name)
{
    AgeBuffer content = {0};
    bool ok = age_game_read_side_file(baker->game, name, &content, baker->error);
    if (content.size > 0)
        age_output_folder_put(baker->output, name, age_buffer_bytes(&content));
    baker->report->files += content.size > 0;
    age_buffer_free(&content);
    return ok;
}

static void bake_own_globals(Baker *baker)
{
    AgeOwnGlobals globals = age_game_own_globals(baker->game);
    AgeBuffer file = {0};
    if (globals.count > 0) {
        age_own_globals_write(&globals, &file);
        age_output_folder_put(baker->output, AGE_OWN_GLOBALS_FILE, age_buffer_bytes(&file));
        baker->report->files++;
        age_array_push(&baker->report->limits,
                       age_format("\"%s\" has globals of its own, for which the original engine has no room; "
                                  "these files are for agevm only",
                                  globals.items[0].patch));
    }
    age_buffer_free(&file);
    age_array_free(&globals);
}

static bool bake_side_files(Baker *baker)
{
    bake_own_globals(baker);
    AgeStringList *limits = &baker->report->limits;
    if (age_game_wants_proportional_text(baker->game))
        age_array_push(limits,
                       age_strdup("the original engine sets text in fixed cells, breaks rows inside words, "
                                  "and adds no page for a long message"));
    if (baker->tunnelled_letter)
        age_array_push(limits,
                       age_format("the original engine shows letters that its code page lacks, such as "
                                  "U+%04X, only with a loader for " AGE_TUNNEL_FILE ", such as VNTextProxy",
                                  baker->tunnelled_letter));
    return bake_side_file(baker, AGE_PATCH_SETTINGS_FILE) &&
           (!baker->tunnelled_letter || bake_side_file(baker, AGE_TUNNEL_FILE));
}

bool age_bake(AgeGame *game, const AgeOutputGuard *guard, const char *folder, AgeShowProgress *progress,
              AgeBakeReport *report, AgeError *error)
{
    if (age_game_patch_count(game) == 0)
        return age_fail(error, "there is no patch to bake; name one with --patch");
    /* There the result could not be told from what it is made of, so the next bake would build on it. */
    if (age_guard_is_game_folder(guard, folder))
        return age_fail(error, "%s: the baked files need a folder of their own; give -o another", folder);
    report->findings = age_review_patches(game, progress);
    if (report->findings.count > 0 && report->findings.items[0].kind == AGE_PATCH_ERROR)
        return age_fail(error, "nothing was written to %s", folder);

    Baker baker = {game, age_output_folder_open(guard, folder, "bake", error), report, .error = error};
    bool ok =
        baker.output && bake_records(&baker, progress) && bake_extras(&baker) && bake_side_files(&baker);
    if (ok)
        age_output_folder_prune(baker.output);
    ok = ok && age_output_folder_commit(baker.output, error);
    age_output_folder_free(baker.output);
    return ok;
}

void age_bake_report_free(AgeBakeReport *report)
{
    age_patch_findings_free(&report->findings);
    age_string_list_free(&report->limits);
}
