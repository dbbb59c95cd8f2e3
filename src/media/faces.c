#include "media/faces.h"

#include <fontconfig/fontconfig.h>

#include "base/array.h"
#include "base/map.h"

/* Scripts can name any number of families; the games name a handful. */
enum {
    MAX_RANKINGS = 64
};

struct AgeFaces {
    FT_Library library;
    FT_Face preferred;
    FT_Face game_font;
    FcConfig *config;
    AgeNameMap ranking_by_family;
    AGE_ARRAY(FcFontSet *) rankings; /* the installed fonts, best first */
    AgeNameMap face_by_file;
    AGE_ARRAY(FT_Face) opened;
};

AgeFaces *age_faces_new(void)
{
    AgeFaces *faces = AGE_NEW(AgeFaces);
    if (FT_Init_FreeType(&faces->library) != 0)
        faces->library = NULL; /* every face then fails to open */
    return faces;
}

static void forget_rankings(AgeFaces *faces)
{
    AGE_EACH (ranking, &faces->rankings) {
        if (*ranking)
            FcFontSetDestroy(*ranking);
    }
    age_array_free(&faces->rankings);
    age_name_map_clear(&faces->ranking_by_family);
}

void age_faces_free(AgeFaces *faces)
{
    if (!faces)
        return;
    forget_rankings(faces);
    if (faces->config)
        FcConfigDestroy(faces->config);
    age_name_map_free(&faces->ranking_by_family);
    age_name_map_free(&faces->face_by_file);
    age_array_free(&faces->opened);
    FT_Done_FreeType(faces->library); /* and all its faces */
    free(faces);
}

bool age_faces_prefer_file(AgeFaces *faces, const char *path, AgeError *error)
{
    FT_Face face = NULL;
    FT_Error failure = FT_New_Face(faces->library, path, 0, &face);
    if (failure == FT_Err_Cannot_Open_Resource)
        return age_fail(error, "%s: cannot open this font file", path);
    if (failure != 0 || !FT_IS_SCALABLE(face))
        return age_fail(error, "%s: not a TrueType or OpenType font", path);
    faces->preferred = face;
    return true;
}

bool age_faces_add_game_font(AgeFaces *faces, AgeBytes file, AgeError *error)
{
    FT_Face face = NULL;
    if (FT_New_Memory_Face(faces->library, file.data, (FT_Long)file.size, 0, &face) != 0 ||
        !FT_IS_SCALABLE(face))
        return age_fail(error, "not a TrueType or OpenType font");
    faces->game_font = face;
    return true;
}

static bool has_character(FT_Face face, uint32_t character)
{
    return face && FT_Get_Char_Index(face, character) != 0;
}

static void add_family(FcPattern *pattern, const char *family)
{
    FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)family);
}

static FcFontSet *rank_fonts(AgeFaces *faces, const char *family, bool proportional)
{
    FcPattern *pattern = FcPatternCreate();
    bool serif = strstr(family, "明朝") || strstr(family, "宋") || strcasestr(family, "Mincho");
    if (proportional) {
        /* The letter widths are those of a sans-serif face, whichever family the game asks for. */
        add_family(pattern, "Liberation Sans");
        add_family(pattern, "DejaVu Sans");
    } else {
        if (*family)
            add_family(pattern, family);
        add_family(pattern, serif ? "IPAMincho" : "IPAGothic");
        add_family(pattern, serif ? "Noto Serif CJK JP" : "Noto Sans CJK JP");
    }
    add_family(pattern, serif ? "serif" : "sans-serif");
    FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)(proportional ? "en" : "ja"));
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(faces->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);

    FcResult result;
    FcFontSet *ranking = FcFontSort(faces->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return ranking;
}

static const FcFontSet *ranking_for(AgeFaces *faces, const char *family, bool proportional)
{
    if (!faces->config && !(faces->config = FcInitLoadConfigAndFonts()))
        return NULL;
    /* No family's name holds a NUL. */
    AgeBytes key = proportional ? (AgeBytes){(const uint8_t *)"", 1} : age_bytes_of_text(family);
    uint32_t index;
    if (age_name_map_get(&faces->ranking_by_family, key, &index))
        return faces->rankings.items[index];
    if (faces->rankings.count == MAX_RANKINGS)
        forget_rankings(faces);
    age_name_map_set(&faces->ranking_by_family, key, (uint32_t)faces->rankings.count);
    age_array_push(&faces->rankings, rank_fonts(faces, proportional ? "" : family, proportional));
    return *age_array_last(&faces->rankings);
}

/* NULL for a file that FreeType cannot scale. */
static FT_Face open_installed(AgeFaces *faces, const FcPattern *font)
{
    FcChar8 *path = NULL;
    int number = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return NULL;
    FcPatternGetInteger(font, FC_INDEX, 0, &number);

    char *key = age_format("%d %s", number, (const char *)path);
    uint32_t index = (uint32_t)faces->opened.count;
    if (!age_name_map_get(&faces->face_by_file, age_bytes_of_text(key), &index)) {
        FT_Face face = NULL;
        bool usable =
            FT_New_Face(faces->library, (const char *)path, number, &face) == 0 && FT_IS_SCALABLE(face);
        age_name_map_set(&faces->face_by_file, age_bytes_of_text(key), index);
        age_array_push(&faces->opened, usable ? face : NULL);
    }
    free(key);
    return faces->opened.items[index];
}

FT_Face age_faces_find(AgeFaces *faces, const char *family, uint32_t character, bool proportional)
{
    FT_Face game_font = faces->game_font;
    if (has_character(faces->preferred, character))
        return faces->preferred;
    if (has_character(game_font, character) && game_font->family_name &&
        strcmp(game_font->family_name, family) == 0)
        return game_font;

    const FcFontSet *ranking = ranking_for(faces, family, proportional);
    for (int i = 0; ranking && i < ranking->nfont; i++) {
        FcCharSet *characters = NULL;
        FcPatternGetCharSet(ranking->fonts[i], FC_CHARSET, 0, &characters);
        FT_Face face = characters && FcCharSetHasChar(characters, character)
                           ? open_installed(faces, ranking->fonts[i])
                           : NULL;
        if (has_character(face, character))
            return face;
    }
    return has_character(game_font, character) ? game_font : NULL;
}

FT_Face age_faces_find_private(const AgeFaces *faces, uint32_t character)
{
    if (has_character(faces->game_font, character))
        return faces->game_font;
    return has_character(faces->preferred, character) ? faces->preferred : NULL;
}
