/* The speakers and voices that `text export` gives the story scenes, against runs in which the root script
 * calls each event. The truth is not taken from the engine's page reports, as the export's is, but from what
 * these scenes are known to do: they show the name in layout 2, and put the voice into one global. */
#include "base/file.h"
#include "formats/csv_file.h"
#include "formats/file_name.h"
#include "game.h"
#include "game/text/messages.h"
#include "model/plain_text.h"
#include "support/dice.h"
#include "tools/analysis/sweep.h"

enum {
    VOICE_GLOBAL = 0xf8007,
    SPEAKER_COLUMN = 1,
    VOICE_COLUMN = 2,
    OFFSET_COLUMN = 7,
    SCENE_STRIDE = 10, /* unless AGEVM_SCENE_STRIDE says otherwise */
};

typedef struct Comparison {
    AgeSession *session;
    const AgeScript *script;
    AgeCsv sheet;
    AgeIntMap rows; /* by offset */
    char *name;     /* that has been shown since the last page */
    const AgeCsvRow *row;
    size_t entries, named, voiced, right_speakers, right_voices;
} Comparison;

static void note_line(void *context, const AgeScript *script, uint32_t offset, const char *text)
{
    Comparison *comparison = context;
    AgeInstruction instruction;
    uint32_t row;
    if (script != comparison->script || !age_script_decode(script, offset, &instruction))
        return;
    if (age_same_operand(instruction.operands[0], (AgeOperand){AGE_OPERAND_INT, 2})) {
        free(comparison->name);
        comparison->name =
            age_plain_text(age_game_info(age_session_game(comparison->session))->codepage, text);
    } else if (age_int_map_get(&comparison->rows, offset, &row)) {
        comparison->row = &comparison->sheet.items[row];
    }
}

static void compare_page(void *context)
{
    Comparison *comparison = context;
    int32_t voice = age_session_global(comparison->session, AGE_BANK_INT, VOICE_GLOBAL).integer;
    const char *voice_name = voice > 0 ? age_game_name(age_session_game(comparison->session), voice) : "";
    const char *name = comparison->name ? comparison->name : "";
    if (comparison->row) {
        comparison->entries++;
        comparison->named += *name != '\0';
        comparison->voiced += voice > 0;
        comparison->right_speakers += strcmp(age_csv_cell(comparison->row, SPEAKER_COLUMN), name) == 0;
        comparison->right_voices += strcmp(age_csv_cell(comparison->row, VOICE_COLUMN), voice_name) == 0;
    }
    AgeError error;
    age_session_set_global(comparison->session, (AgeGlobal){AGE_BANK_INT, VOICE_GLOBAL}, &error);
    free(comparison->name);
    comparison->name = NULL;
    comparison->row = NULL;
}

static bool is_id(const char *cell)
{
    return strcmp(cell, "id") == 0;
}

static void read_sheet(Comparison *comparison)
{
    char *name = age_file_name_with_extension(comparison->script->name, ".csv");
    char *path = age_path_join("text", name);
    AgeError error;
    if (age_is_file(path))
        assert_succeeds(
            age_csv_read(path, sandbox_read(path), (AgeCsvHeader){is_id, "id"}, &comparison->sheet, &error),
            error);
    for (uint32_t i = 1; i < comparison->sheet.count; i++)
        age_int_map_set(&comparison->rows,
                        strtoul(age_csv_cell(&comparison->sheet.items[i], OFFSET_COLUMN), NULL, 10), i);
    free(path);
    free(name);
}

static void compare_event(AgeGame *game, AgeSceneRun run, Comparison *comparison)
{
    AgeError error;
    AgeSession *session = age_session_new(game, &(AgeMachineOptions){.engine = {.skip_logos = true}}, &error);
    assert_succeeds(
        age_session_boot_into_scene(session, run.script_id, &(AgeGlobals){&run.event, run.has_event}, &error),
        error);
    comparison->session = session;
    age_session_observe(session,
                        (AgeObserver){comparison, .line_shown = note_line, .page_passing = compare_page});
    age_session_set_play(session, &(AgeRunOptions){.max_steps = AGE_DEFAULT_MAX_STEPS});
    age_session_run(session, AGE_TIME_NEVER, &error);
    compare_page(comparison);
    age_session_free(session);
}

TEST(exported_speakers_and_voices_agree_with_a_run)
{
    agevm_output("text", "export", "game", "-o", "text", "--format", "csv");
    AgeError error;
    AgeGame *game = age_game_open("game", NULL, &error);
    AgeIdList scenes = {0};
    age_list_story_scenes(game, &scenes);
    Comparison sums = {0};
    for (size_t i = 0; i < scenes.count; i += number_from_environment("AGEVM_SCENE_STRIDE", SCENE_STRIDE)) {
        sums.script = age_game_script(game, scenes.items[i], &error);
        read_sheet(&sums);
        AgeSceneRuns runs =
            age_plan_scene_runs(game, &(AgeIdList){&scenes.items[i], sums.sheet.count > 0}, true, NULL);
        AGE_EACH (run, &runs)
            compare_event(game, *run, &sums);
        age_array_free(&runs);
        age_csv_free(&sums.sheet);
        age_int_map_free(&sums.rows);
    }
    printf("%zu pages, %zu with a name and %zu with a voice; %zu speakers and %zu voices agree\n",
           sums.entries, sums.named, sums.voiced, sums.right_speakers, sums.right_voices);
    assert_true(sums.named > sums.entries / 4 && sums.voiced > sums.entries / 4);
    assert_true(100 * sums.right_speakers >= 99 * sums.entries);
    assert_true(100 * sums.right_voices >= 99 * sums.entries);
    age_array_free(&scenes);
    age_game_free(game);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(exported_speakers_and_voices_agree_with_a_run)};
    return run_corpus_tests(tests);
}
