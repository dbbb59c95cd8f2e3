#include "media/word_outline.h"

#include FT_TRUETYPE_TABLES_H
#include <hb.h>

#include "base/map.h"

enum {
    SUBPIXELS = 64,
    ONE = 0x10000,   /* as a scale */
    MAX_INK_EMS = 8, /* how far from its pen an undamaged font's glyph can reach */
    MAX_HINTED_GLYPHS = 1024,
};

/* Shaping */

static hb_blob_t *read_table(hb_face_t *unused, hb_tag_t tag, void *face)
{
    (void)unused;
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) != 0)
        return NULL;
    FT_Byte *table = malloc(size);
    if (!table || FT_Load_Sfnt_Table(face, tag, 0, table, &size) != 0) {
        free(table);
        return NULL;
    }
    return hb_blob_create((const char *)table, (unsigned)size, HB_MEMORY_MODE_WRITABLE, table, free);
}

/* What a face keeps between words, and owns. Hinting a letter takes longer than drawing it. */
typedef struct FaceCache {
    hb_font_t *font;            /* HarfBuzz's view of the face */
    AGE_ARRAY(FT_Glyph) hinted; /* outlines */
    AgeIntMap hinted_by_key;    /* of size and glyph index */
} FaceCache;

static void forget_hinted(FaceCache *cache)
{
    AGE_EACH (glyph, &cache->hinted)
        FT_Done_Glyph(*glyph);
    age_array_free(&cache->hinted);
    age_int_map_free(&cache->hinted_by_key);
}

static void destroy_cache(void *face)
{
    FaceCache *cache = ((FT_Face)face)->generic.data;
    hb_font_destroy(cache->font);
    forget_hinted(cache);
    free(cache);
}

static FaceCache *cache_of(FT_Face face)
{
    if (!face->generic.data) {
        hb_face_t *tables = hb_face_create_for_tables(read_table, face, NULL);
        FaceCache *cache = AGE_NEW(FaceCache);
        cache->font = hb_font_create(tables);
        face->generic = (FT_Generic){cache, destroy_cache};
        hb_face_destroy(tables);
    }
    return face->generic.data;
}

/* Gives the glyphs in reading order. */
static hb_buffer_t *shape(const AgeShapeRequest *request, FT_Face face, size_t first, size_t end)
{
    const AgeWord *word = &request->word;
    hb_font_t *font = cache_of(face)->font;
    hb_font_set_scale(font, request->size * SUBPIXELS, request->size * SUBPIXELS);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf16(buffer, word->characters, word->length, (unsigned)first, (int)(end - first));
    hb_buffer_set_direction(buffer, word->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); /* or it would be the locale's */
    hb_buffer_guess_segment_properties(buffer);

    /* Letters appear one by one, so "fi" stays two. */
    const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
    hb_shape(font, buffer, &no_ligatures, word->joined ? 0 : 1);
    if (word->right_to_left)
        hb_buffer_reverse(buffer);
    return buffer;
}

/* A glyph at the face's current size, borrowed until the next call; or NULL. */
static FT_Glyph hinted_glyph(FT_Face face, int32_t size, uint32_t index)
{
    FaceCache *cache = cache_of(face);
    uint64_t key = (uint64_t)size << 32 | index;
    uint32_t place;
    if (age_int_map_get(&cache->hinted_by_key, key, &place))
        return cache->hinted.items[place];

    /* Light hinting is vertical only, so it survives the fitting. */
    FT_Glyph glyph;
    if (FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || FT_Get_Glyph(face->glyph, &glyph) != 0)
        return NULL;
    if (cache->hinted.count == MAX_HINTED_GLYPHS)
        forget_hinted(cache);
    age_int_map_set(&cache->hinted_by_key, key, (uint32_t)cache->hinted.count);
    age_array_push(&cache->hinted, glyph);
    return glyph;
}

static void add_glyph(AgeWordOutline *outline, FT_Face face, uint32_t index, FT_Vector at)
{
    FT_Glyph glyph, hinted = hinted_glyph(face, outline->request->size, index);
    if (!hinted || FT_Glyph_Copy(hinted, &glyph) != 0)
        return;
    FT_Glyph_Transform(glyph, NULL, &at);
    age_array_push(&outline->glyphs, (AgeWordGlyph){glyph, outline->clusters - 1});
}

void age_word_outline_add(AgeWordOutline *outline, FT_Face face, size_t first, size_t end)
{
    const AgeShapeRequest *request = outline->request;
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)request->size) != 0)
        return;
    hb_buffer_t *buffer = shape(request, face, first, end);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    int32_t reach = MAX_INK_EMS * request->size * SUBPIXELS;
    for (unsigned i = 0; i < AGE_MIN(count, 4u * AGE_MAX_WORD_LENGTH); i++) {
        outline->clusters += i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster;
        FT_Pos advance = AGE_CLAMP(places[i].x_advance, -reach, reach);
        FT_Pos pen = request->word.right_to_left ? -outline->advance - advance : outline->advance;
        add_glyph(outline, face, glyphs[i].codepoint,
                  (FT_Vector){pen + AGE_CLAMP(places[i].x_offset, -reach, reach),
                              AGE_CLAMP(places[i].y_offset, -reach, reach)});
        outline->advance += advance;
    }
    hb_buffer_destroy(buffer);
}

/* Fitting */

/* Narrows a word that is wider than its room. One that is narrower is widened a little, then spaced out a
 * little, and then centred. */
static void fit_width(AgeWordOutline *outline)
{
    const AgeShapeRequest *request = outline->request;
    bool joined = request->word.joined;
    FT_Pos em = (FT_Pos)request->size * SUBPIXELS;
    FT_Pos room = (FT_Pos)request->width * SUBPIXELS;
    FT_Pos gaps = joined ? 0 : outline->clusters - 1;
    FT_Pos natural = AGE_MAX(outline->advance, 1);

    /* Bold will thicken each letter, and must not close the gaps. */
    FT_Pos free_room = room - (request->bold ? AGE_MIN(gaps * em / 24, room / 4) : 0);
    FT_Pos widest = joined ? natural * 5 / 4 : request->proportional ? natural * 17 / 16 : natural;
    FT_Pos fitted = AGE_MIN(free_room, widest);
    FT_Pos spacing = gaps > 0 ? AGE_MIN((room - fitted) / gaps, em / 8) : 0;
    FT_Pos margin = (room - fitted - spacing * gaps) / 2;

    FT_Matrix scale = {.xx = FT_DivFix(fitted, natural), .yy = ONE};
    AGE_EACH (glyph, &outline->glyphs) {
        FT_Pos shift = margin + glyph->cluster * spacing;
        FT_Glyph_Transform(glyph->image, &scale,
                           &(FT_Vector){request->word.right_to_left ? room - shift : shift, 0});
    }
}

/* Moves a coordinate that lies beyond `knee` towards it, so that `extreme` comes to lie at `limit`. */
static FT_Pos squeeze(FT_Pos value, FT_Pos knee, FT_Pos extreme, FT_Pos limit)
{
    return extreme > limit && value > knee ? knee + FT_MulDiv(value - knee, limit - knee, extreme - knee)
                                           : value;
}

/* Only the word's room is shown, so ink that passes it is pressed in. Marks and descenders give way, and the
 * body of a small letter keeps its height. `box` is around the whole word. */
static void keep_ink_within_room(FT_Outline *glyph, FT_BBox box, const AgeShapeRequest *request)
{
    FT_Pos room = (FT_Pos)request->width * SUBPIXELS;
    FT_Pos rise = ((FT_Pos)request->size * request->word.rise + AGE_WORD_UNITS_PER_EM / 2) /
                  AGE_WORD_UNITS_PER_EM * SUBPIXELS;
    FT_Pos depth = ((FT_Pos)request->size * request->word.depth + AGE_WORD_UNITS_PER_EM / 2) /
                   AGE_WORD_UNITS_PER_EM * SUBPIXELS;
    FT_Pos x_height = AGE_MIN((FT_Pos)request->size * SUBPIXELS * 9 / 16, rise);
    for (int i = 0; i < glyph->n_points; i++) {
        FT_Vector *point = &glyph->points[i];
        point->x = -squeeze(-squeeze(point->x, room / 2, box.xMax, room), -room / 2, -box.xMin, 0);
        point->y = -squeeze(-squeeze(point->y, x_height, box.yMax, rise), 0, -box.yMin, depth);
    }
}

void age_word_outline_fit(AgeWordOutline *outline)
{
    fit_width(outline);
    FT_BBox ink = {0};
    AGE_EACH (glyph, &outline->glyphs) {
        FT_BBox box;
        FT_Glyph_Get_CBox(glyph->image, FT_GLYPH_BBOX_SUBPIXELS, &box);
        ink = (FT_BBox){AGE_MIN(ink.xMin, box.xMin), AGE_MIN(ink.yMin, box.yMin), AGE_MAX(ink.xMax, box.xMax),
                        AGE_MAX(ink.yMax, box.yMax)};
    }
    AGE_EACH (glyph, &outline->glyphs)
        keep_ink_within_room(&((FT_OutlineGlyph)glyph->image)->outline, ink, outline->request);
}

void age_word_outline_free(AgeWordOutline *outline)
{
    AGE_EACH (glyph, &outline->glyphs)
        FT_Done_Glyph(glyph->image);
    age_array_free(&outline->glyphs);
}
