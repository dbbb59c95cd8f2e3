/* Drawing rounded boxes, wrapped text and pictures with SDL's renderer, for the menus. Each line of text and
 * each picture becomes a texture once, so that drawing a menu again is quick. Places are in pixels. */
#pragma once

#include <SDL.h>

#include "base/array.h"
#include "base/map.h"
#include "media/fonts.h"
#include "model/image.h"

typedef struct AgePainter {
    SDL_Renderer *renderer;
    AgeFonts *fonts;
    float scale;        /* pixels to a point, the unit in which menus are designed */
    bool only_measures; /* nothing is drawn */
    SDL_Rect clip;

    AgeNameMap texture_by_key;
    AGE_ARRAY(SDL_Texture *) textures; /* NULL for a picture that there is none of */
} AgePainter;

typedef enum AgeLabelAlignment {
    AGE_FLUSH_LEFT,
    AGE_FLUSH_CENTRE,
    AGE_FLUSH_RIGHT,
} AgeLabelAlignment;

typedef struct AgeLabelStyle {
    int size; /* in points */
    uint32_t color;
    AgeLabelAlignment alignment;
    int max_lines; /* 0 for any number; the last then ends in an ellipsis */
} AgeLabelStyle;

AgePainter age_painter_new(SDL_Renderer *renderer);
void age_painter_free(AgePainter *painter);
void age_painter_forget_textures(AgePainter *painter);

/* Call it before each frame. It lets go of the textures if there are many. */
void age_painter_begin(AgePainter *painter);

static inline int age_pixels(const AgePainter *painter, int points)
{
    return (int)SDL_lroundf((float)points * painter->scale);
}

static inline SDL_Rect age_rect_inset(SDL_Rect box, int by)
{
    return (SDL_Rect){box.x + by, box.y + by, box.w - 2 * by, box.h - 2 * by};
}

void age_paint_clip(AgePainter *painter, SDL_Rect clip);

/* Colours are 0xRRGGBB. */
void age_paint_box(AgePainter *painter, SDL_Rect box, int radius, uint32_t color);

/* A triangle that fills the box. */
void age_paint_arrow(AgePainter *painter, SDL_Rect box, bool points_right, uint32_t color);

/* Wraps the text to `width`, and returns the height that it takes. */
int age_paint_text(AgePainter *painter, const char *text, int x, int y, int width, AgeLabelStyle style);
int age_text_height(AgePainter *painter, const char *text, int width, AgeLabelStyle style);
int age_text_width(const AgePainter *painter, const char *text, int size);

/* Fills the box with a picture, cut to its shape. `read` is called only the first time that `number` is seen
 * at this size. False if it gave none. */
typedef const AgeImage *AgePictureReader(void *context);
bool age_paint_picture(AgePainter *painter, SDL_Rect box, uint64_t number, AgePictureReader *read,
                       void *context);
