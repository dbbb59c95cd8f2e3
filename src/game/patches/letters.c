/* One set of letters for all patches.
 *
 * A running game has one code page, with one table of tunnelled letters (see model/codepage.h). Patches that
 * were built apart each have their own, so one may call "é" 81 01 and the other "ñ". Their scripts are
 * therefore transcoded when they are loaded.
 *
 * Quick saves hold codes, so with the same patches a letter must get the same code at every start, whichever
 * script is loaded first. The table is filled in this order:
 *
 *     1. the last sjis_ext.bin as it is, and the letters of the others
 *     2. if there are PO files, the letters of European languages and Vietnamese
 *     3. once any other letter is needed, those of all sources, which are read for that purpose
 *
 * Step 2 spares most translations step 3. */
#include "base/file.h"
#include "base/utf8.h"
#include "formats/script_text.h"
#include "game/internal.h"
#include "game/patches/pipeline.h"
#include "game/script_editor.h"
#include "game/text/markup.h"
#include "platform/threads.h"

enum {
    BYTE_ORDER_MARK = 0xfeff
};

/* Quick saves depend on this order: add only at the end. */
static const struct {
    uint16_t first;
    uint16_t last;
} common_letters[] = {
    {0x00a0, 0x017f}, {0x01a0, 0x01a1}, {0x01af, 0x01b0}, {0x0218, 0x021b}, {0x0386, 0x038a},
    {0x038c, 0x038c}, {0x038e, 0x03a1}, {0x03a3, 0x03ce}, {0x0400, 0x045f}, {0x0490, 0x0491},
    {0x1ea0, 0x1ef9}, {0x2009, 0x200b}, {0x2011, 0x2014}, {0x201a, 0x201a}, {0x201e, 0x201e},
    {0x2022, 0x2022}, {0x202f, 0x202f}, {0x2039, 0x203a}, {0x20ac, 0x20ac}, {0x2122, 0x2122},
};

/* The letters beyond ASCII that one file has, each once, in the order in which they first appear. */
typedef struct FileLetters {
    AgeSetFile file;
    AGE_ARRAY(uint16_t) letters;
} FileLetters;

typedef struct LetterSearch {
    FileLetters *found;
    bool needs_composing;
    bool is_known[UINT16_MAX + 1];
} LetterSearch;

static void note_text(LetterSearch *search, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t letter = (int8_t)*text >= 0 ? (uint8_t)*text++ : age_utf8_next(&text);
        if (letter < 0x80 || letter > UINT16_MAX || search->is_known[letter])
            continue;
        search->is_known[letter] = true;
        search->needs_composing |= age_letter_may_compose(letter);
        if (letter != BYTE_ORDER_MARK && letter != AGE_REPLACEMENT_CHARACTER)
            age_array_push(&search->found->letters, (uint16_t)letter);
    }
}

static void note_escaped_line(LetterSearch *search, const char *line, size_t length)
{
    char *markup = age_strndup(line, length);
    AgePieces pieces = age_markup_parse(markup, AGE_MARKUP_PLAIN);
    const char *text = pieces.count > 0 ? pieces.items[0].text : markup;
    note_text(search, text, strlen(text));
    age_pieces_free(&pieces);
    free(markup);
}

/* Comments are left out, since a PO file keeps its obsolete entries in them. */
static void note_source(LetterSearch *search, const char *source)
{
    const char *escape = strstr(source, "\\u");
    for (const char *line = source; *line;) {
        size_t length = strcspn(line, "\r\n");
        escape = escape && escape < line ? strstr(line, "\\u") : escape;
        bool is_comment = *line == '#' || *line == ';';
        if (!is_comment && escape && escape < line + length)
            note_escaped_line(search, line, length);
        else if (!is_comment)
            note_text(search, line, length);
        line += length + strspn(line + length, "\r\n");
    }
}

/* Translations and cells are composed before they are encoded, which may give letters that the file lacks. */
static void note_as_written_and_composed(LetterSearch *search, AgeBuffer *source)
{
    note_source(search, age_buffer_text(source));
    if (!search->needs_composing)
        return;
    char *composed = age_compose_letters(age_buffer_text(source));
    note_source(search, composed);
    free(composed);
}

static void note_script(LetterSearch *search, const AgeCodePage *codepage, AgeBytes file)
{
    AgeError ignored; /* loading it reports that */
    AgeScript *script = age_script_read("", file, &ignored);
    AgeBuffer text = {0};
    if (script)
        AGE_EACH_INSTRUCTION (instruction, script)
            for (int i = 0; i < instruction.opcode->operand_count; i++)
                if (instruction.operands[i].type == AGE_OPERAND_STRING)
                    age_codepage_decode(codepage, age_script_string(script, instruction.operands[i].value),
                                        &text);
    note_text(search, age_buffer_text(&text), text.size);
    age_buffer_free(&text);
    age_script_free(script);
}

typedef struct LetterSurvey {
    AgeGame *game;
    AGE_ARRAY(FileLetters) files;
} LetterSurvey;

static void find_letters_of_file(void *context, size_t index, int worker)
{
    (void)worker;
    LetterSurvey *survey = context;
    const AgeSetFile *file = &survey->files.items[index].file;
    const AgePatch *patch = age_game_layer(survey->game, file->layer);
    AgePatchFileRole role = age_patch_file_role(survey->game, file->name);
    bool is_source = role == AGE_ROLE_PO || role == AGE_ROLE_SHEET || role == AGE_ROLE_HOOKS ||
                     (role == AGE_ROLE_SOURCE && age_path_has_extension(file->name, ".age"));
    bool is_foreign =
        patch->settings.encoding && patch->codepage && age_path_has_extension(file->name, ".bin");
    AgeBuffer content = {0};
    if ((is_source || is_foreign) && age_set_file_read(file, &content, &(AgeError){0})) {
        LetterSearch *search = AGE_NEW(LetterSearch);
        search->found = &survey->files.items[index];
        if (is_source)
            note_as_written_and_composed(search, &content);
        else
            note_script(search, patch->codepage, age_buffer_bytes(&content));
        free(search);
    }
    age_buffer_free(&content);
}

/* A whole game's translation is tens of megabytes, so the files are searched side by side. Their letters
 * then get codes in the files' order. */
static void reserve_letters_of_files(AgeGame *game)
{
    LetterSurvey survey = {game};
    age_mutex_lock(game->lock);
    AGE_EACH (file, &game->files.files)
        if (age_is_patch_file(file))
            age_array_push(&survey.files, (FileLetters){*file});
    age_mutex_unlock(game->lock);
    age_parallel_for(survey.files.count, age_core_count(), find_letters_of_file, &survey);
    AGE_EACH (file, &survey.files) {
        AGE_EACH (letter, &file->letters)
            age_codepage_reserve(game->codepage, *letter);
        age_array_free(&file->letters);
    }
    age_array_free(&survey.files);
}

void age_game_reserve_letters(AgeGame *game)
{
    age_mutex_lock(game->letters_lock);
    if (!game->has_reserved_letters)
        reserve_letters_of_files(game);
    game->has_reserved_letters = true;
    age_mutex_unlock(game->letters_lock);
}

static void reserve_before_growth(void *game)
{
    age_game_reserve_letters(game);
}

/* A patch that was built on top of another has that one's table at the start of its own, and the two agree.
 */
static bool open_codepage_if_other(AgeGame *game, AgePatch *layer, AgeError *error)
{
    const char *own = age_codepage_name(game->codepage);
    const char *encoding =
        layer != &game->own_layer && layer->settings.encoding ? layer->settings.encoding : own;
    AgeBytes table = age_codepage_tunnel(game->codepage);
    AgeBytes letters = age_buffer_bytes(&layer->letters);
    table.size = AGE_MIN(table.size, letters.size);
    if (strcasecmp(encoding, own) == 0 && age_bytes_equal(table, letters))
        return true;
    layer->codepage = age_codepage_open(encoding, error);
    if (!layer->codepage || !age_codepage_set_tunnel(layer->codepage, letters, error))
        return age_fail_in(error, "%s", layer->info.path ? layer->info.path : AGE_TUNNEL_FILE);
    for (AgeReader reader = {letters}; age_reader_left(&reader) > 0;)
        age_codepage_reserve(game->codepage, age_read_u16(&reader));
    return true;
}

bool age_game_merge_letters(AgeGame *game, AgeError *error)
{
    const AgeBuffer *last_table = &game->own_layer.letters;
    AGE_EACH (patch, &game->patches)
        last_table = patch->info.is_applied && patch->letters.size > 0 ? &patch->letters : last_table;
    bool ok = (age_codepage_set_tunnel(game->codepage, age_buffer_bytes(last_table), error) ||
               age_fail_in(error, AGE_TUNNEL_FILE)) &&
              open_codepage_if_other(game, &game->own_layer, error);
    AGE_EACH (patch, &game->patches)
        ok = ok && (!patch->info.is_applied || open_codepage_if_other(game, patch, error));
    for (size_t i = 0; age_game_has_po_files(game) && i < AGE_COUNT_OF(common_letters); i++)
        for (uint32_t letter = common_letters[i].first; letter <= common_letters[i].last; letter++)
            age_codepage_reserve(game->codepage, letter);
    age_codepage_set_growth_hook(game->codepage, reserve_before_growth, game);
    return ok;
}

bool age_script_transcode(AgeGame *game, const AgeScript *script, const AgeCodePage *from, AgeBuffer *result,
                          AgeError *error)
{
    AgeCodeMap map = age_code_map_new(script);
    AgeScriptEditor editor = age_editor_new(script, &map);
    AgeBuffer texts[AGE_MAX_OPERANDS] = {0};
    bool ok = true;
    AGE_EACH_INSTRUCTION (instruction, script) {
        AgeBytes strings[AGE_MAX_OPERANDS] = {0};
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            if (instruction.operands[i].type != AGE_OPERAND_STRING || script->family == AGE_FAMILY_SYS5)
                continue;
            texts[i].size = 0;
            AgeBytes text = age_script_string(script, instruction.operands[i].value);
            ok = ok && age_codepage_transcode(from, game->codepage, text, &texts[i], error);
            strings[i] = age_buffer_bytes(&texts[i]);
        }
        age_editor_arrive(&editor, instruction.offset);
        age_editor_copy(&editor, &instruction, strings);
    }
    age_editor_arrive(&editor, script->code_length);
    ok = age_editor_finish(&editor, result, error) && ok;
    for (size_t i = 0; i < AGE_COUNT_OF(texts); i++)
        age_buffer_free(&texts[i]);
    age_code_map_free(&map);
    return ok;
}

/* The input is the script's own file, or for one in an archive the table that goes with it. */
static AgeSetFiles find_foreign_script(AgeGame *game, const char *name)
{
    AgeSetFiles inputs = {0};
    AgeSetFile file = {.label = AGE_TUNNEL_FILE};
    age_game_override(game, name, &file);
    bool is_compiled = !file.name || age_path_has_extension(file.name, ".bin");
    if (is_compiled && file.layer != AGE_MEMORY_LAYER && age_game_layer(game, file.layer)->codepage)
        age_array_push(&inputs, file);
    return inputs;
}

static bool transcode(AgeScriptJob *job, const AgeScript *script, const AgeSetFiles *inputs,
                      AgeBuffer *result, AgeError *error)
{
    const AgeCodePage *from = age_game_layer(job->game, inputs->items[0].layer)->codepage;
    return age_script_transcode(job->game, script, from, result, error);
}

const AgeScriptStage age_letters_stage = {find_foreign_script, transcode};
