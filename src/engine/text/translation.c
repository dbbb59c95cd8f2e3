/* Recognizing translated text, and drawing one row of it. model/paragraph.h does the measuring. */
#include "engine/text/internal.h"

#include <unictype.h>

/* What a string is made of. */
typedef struct Census {
    size_t letters; /* of alphabets */
    size_t wide;
    bool has_hiragana;
    bool has_tunnelled; /* a character that the game's encoding lacks */
} Census;

static Census census_of(const AgeCodePage *codepage, const char *text)
{
    Census census = {0};
    for (int length; *text; text += length) {
        length = age_codepage_char_length(codepage, text);
        uint32_t character = age_codepage_char(codepage, text);
        census.letters += character < 0x2000 && uc_is_alpha(character);
        census.wide += character >= 0x3040;
        census.has_hiragana |= character >= U'ぁ' && character <= U'ん';
        census.has_tunnelled |= length == 2 && (uint8_t)text[1] < 0x40 && character != U'・';
    }
    return census;
}

bool age_text_is_translation(const AgeEngine *engine, AgeAuthor author, const char *text)
{
    if (!engine->options.proportional_text || author == AGE_AUTHOR_GAME)
        return false;
    Census census = census_of(engine->info->codepage, text);

    /* Japanese that the archive lacks comes from an update of the game, or from a mod. */
    return census.has_tunnelled || census.letters > census.wide ||
           (author == AGE_AUTHOR_TRANSLATOR && !census.has_hiragana);
}

AgeAuthor age_text_author(AgeEngine *engine, AgeArgs *args, int operand, const char *text)
{
    const AgeTextHost *host = &engine->host.text;
    if (!engine->options.proportional_text || !host->author_of)
        return AGE_AUTHOR_UNKNOWN;
    if (args->instruction.operands[operand].type == AGE_OPERAND_STRING)
        return host->author_of(host->context, age_vm_frame(&engine->vm)->script_id, text);

    /* Only a string that looks translated is worth a search. It may come from the system's scripts and
     * tables, or from a scene that is running, as the answers of a choice do. */
    if (!age_text_is_translation(engine, AGE_AUTHOR_UNKNOWN, text))
        return AGE_AUTHOR_UNKNOWN;
    const AgeVm *vm = &engine->vm;
    for (int depth = 0; depth < vm->depth; depth++) {
        if (host->author_of(host->context, vm->frames[vm->chain[depth]].script_id, text) == AGE_AUTHOR_GAME)
            return AGE_AUTHOR_GAME;
    }
    return host->author_of(host->context, AGE_ANY_SCRIPT, text);
}

AgeParagraph age_text_paragraph(const AgeEngine *engine, const AgeFont *font, const char *text)
{
    return age_paragraph_of_game_text(engine->info->codepage, text, font);
}

void age_brush_draw_row(AgeEngine *engine, const AgeBrush *brush, const AgeParagraph *paragraph, AgeRow row,
                        AgeTextPoint at, AgeHeadroom headroom)
{
    AgeGlyph glyph;
    for (size_t next = row.first; age_row_next_glyph(paragraph, row, headroom, &next, &glyph);) {
        glyph.x += at.x;
        glyph.y = at.y;
        age_brush_draw_glyph(engine, brush, glyph);
    }
}

/* How far a shadow or outline passes a glyph's own ink. */
static AgeTextPoint effect_reach(const AgeGlyphPaint *paint)
{
    bool has_effect = paint->mode == AGE_RENDER_SHADOW || paint->mode == AGE_RENDER_OUTLINE;
    return has_effect ? (AgeTextPoint){abs(paint->effect_x), abs(paint->effect_y)} : (AgeTextPoint){0};
}

int32_t age_layout_row_left(const AgeEngine *engine, const AgeLayout *layout, bool right_to_left, int32_t x,
                            int32_t width)
{
    AgeBrush brush = age_brush_for_surface(engine, 0);
    int32_t right = layout->bounds.x - effect_reach(&brush.paint).x;
    return right_to_left ? age_text_clamp(right - (x - layout->home.x) - width) : x;
}

/* Whether a row may have marks that pass its cells. Plain Latin letters and ideographs never do. */
static bool needs_headroom(const AgeParagraph *paragraph, AgeRow row)
{
    for (size_t i = row.first; i < row.end; i++) {
        uint32_t base = age_cluster_base(paragraph, i);
        if ((base > '~' && base < 0x2000) || paragraph->clusters.items[i].count > 1)
            return true;
    }
    return false;
}

AgeRect age_layout_draw_row(AgeEngine *engine, const AgeLayout *layout, const AgeBrush *brush,
                            const AgeParagraph *paragraph, AgeRow row, AgeTextPoint at, bool has_ruby)
{
    /* Two rows share the line spacing between them, so that no pixel is shown twice. */
    AgeTextPoint reach = effect_reach(&brush->paint);
    int32_t spacing = AGE_CLAMP(engine->text.style.line_spacing, 0, paragraph->size);
    int32_t above = spacing * 5 / 8;
    int32_t below = spacing - above;
    bool is_tall = needs_headroom(paragraph, row);
    int32_t bottom = at.y + paragraph->size;
    above = AGE_CLAMP(at.y, 0, is_tall && !has_ruby ? above : AGE_MIN(reach.y, above));
    below = AGE_CLAMP(layout->bounds.y - bottom, 0, is_tall ? below : AGE_MIN(reach.y, below));

    int32_t inset = AGE_MIN(reach.y, paragraph->size / 8);
    age_brush_draw_row(engine, brush, paragraph, row, at, (AgeHeadroom){above - inset, below - inset});
    return (AgeRect){age_text_clamp(at.x - AGE_CLAMP(at.x, 0, reach.x)), age_text_clamp(at.y - above),
                     age_text_clamp(at.x + row.width + reach.x), age_text_clamp(bottom + below)};
}

AgeRect age_ruby_draw_translated(AgeEngine *engine, const AgeBrush *brush, const char *reading, AgeRect base,
                                 bool in_history)
{
    AgeParagraph paragraph = age_text_paragraph(engine, &brush->font, reading);
    AgeRow row = age_row_of_paragraph(&paragraph);
    AgeTextPoint at = {age_text_clamp(AGE_MAX((base.left + base.right - row.width) / 2, 0)),
                       age_ruby_top(engine, base.top, in_history)};
    age_brush_draw_row(engine, brush, &paragraph, row, at, (AgeHeadroom){0});
    age_paragraph_free(&paragraph);
    return (AgeRect){at.x, at.y, age_text_clamp(at.x + row.width), age_text_clamp(at.y + brush->font.size)};
}
