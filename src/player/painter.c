#include "player/painter.h"

#include <inttypes.h>
#include <math.h>

#include "media/label.h"
#include "model/paragraph.h"
#include "player/display.h"

enum {
    MAX_TEXTURES = 400,
    LINE_HEIGHT_PERCENT = 140,
};

AgePainter age_painter_new(SDL_Renderer *renderer)
{
    return (AgePainter){renderer, age_fonts_new(), 1};
}

void age_painter_forget_textures(AgePainter *painter)
{
    AGE_EACH (texture, &painter->textures) {
        if (*texture)
            SDL_DestroyTexture(*texture);
    }
    age_array_free(&painter->textures);
    age_name_map_clear(&painter->texture_by_key);
}

void age_painter_free(AgePainter *painter)
{
    age_painter_forget_textures(painter);
    age_name_map_free(&painter->texture_by_key);
    age_fonts_free(painter->fonts);
}

void age_painter_begin(AgePainter *painter)
{
    if (painter->textures.count > MAX_TEXTURES)
        age_painter_forget_textures(painter);
}

/* Gives the place of the texture that has this key, which it frees, and says whether it has yet to be made.
 */
static SDL_Texture **find_texture(AgePainter *painter, char *key, bool *is_new)
{
    uint32_t index = (uint32_t)painter->textures.count;
    *is_new = !age_name_map_get(&painter->texture_by_key, age_bytes_of_text(key), &index);
    if (*is_new) {
        age_name_map_set(&painter->texture_by_key, age_bytes_of_text(key), index);
        age_array_push(&painter->textures, NULL);
    }
    free(key);
    return &painter->textures.items[index];
}

static bool is_seen(const AgePainter *painter, SDL_Rect box)
{
    return !painter->only_measures && SDL_HasIntersection(&box, &painter->clip);
}

void age_paint_clip(AgePainter *painter, SDL_Rect clip)
{
    painter->clip = clip;
    SDL_RenderSetClipRect(painter->renderer, &clip);
}

/* ---- Shapes: each is a white mask, which is tinted as it is drawn ---- */

static void tint(SDL_Texture *mask, uint32_t color)
{
    SDL_SetTextureColorMod(mask, (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color);
}

/* How far inside the shape a point is, in pixels. */
typedef float Depth(float x, float y, float width, float height);

static float depth_in_circle(float x, float y, float width, float height)
{
    return width / 2 - hypotf(x - width / 2, y - height / 2);
}

static float depth_in_arrow(float x, float y, float width, float height)
{
    return ((width - x) * height / 2 - fabsf(y - height / 2) * width) / hypotf(width, height / 2);
}

static SDL_Texture *shape(AgePainter *painter, const char *name, Depth *depth, int width, int height)
{
    bool is_new;
    SDL_Texture **texture = find_texture(painter, age_format("%s %d %d", name, width, height), &is_new);
    if (is_new) {
        AgeImage mask = age_image_new(width, height);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                float cover = depth((float)x + 0.5f, (float)y + 0.5f, (float)width, (float)height) + 0.5f;
                mask.pixels[y * width + x] = (uint32_t)(AGE_CLAMP(cover, 0, 1) * 0xff) << 24 | AGE_RGB_MASK;
            }
        }
        *texture = age_texture_of(painter->renderer, &mask);
        age_image_free(&mask);
    }
    return *texture;
}

static void fill(AgePainter *painter, SDL_Rect box, uint32_t color)
{
    SDL_SetRenderDrawColor(painter->renderer, (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                           SDL_ALPHA_OPAQUE);
    if (!SDL_RectEmpty(&box))
        SDL_RenderFillRect(painter->renderer, &box);
}

void age_paint_box(AgePainter *painter, SDL_Rect box, int radius, uint32_t color)
{
    if (!is_seen(painter, box))
        return;
    int r = AGE_MIN(radius, AGE_MIN(box.w, box.h) / 2);
    fill(painter, (SDL_Rect){box.x, box.y + r, box.w, box.h - 2 * r}, color);
    if (r <= 0)
        return;
    fill(painter, (SDL_Rect){box.x + r, box.y, box.w - 2 * r, r}, color);
    fill(painter, (SDL_Rect){box.x + r, box.y + box.h - r, box.w - 2 * r, r}, color);
    SDL_Texture *circle = shape(painter, "circle", depth_in_circle, 2 * r, 2 * r);
    tint(circle, color);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, low = corner / 2;
        SDL_RenderCopy(painter->renderer, circle, &(SDL_Rect){right * r, low * r, r, r},
                       &(SDL_Rect){box.x + right * (box.w - r), box.y + low * (box.h - r), r, r});
    }
}

static float depth_in_left_arrow(float x, float y, float width, float height)
{
    return depth_in_arrow(width - x, y, width, height);
}

void age_paint_arrow(AgePainter *painter, SDL_Rect box, bool points_right, uint32_t color)
{
    if (!is_seen(painter, box))
        return;
    SDL_Texture *arrow = points_right ? shape(painter, "right", depth_in_arrow, box.w, box.h)
                                      : shape(painter, "left", depth_in_left_arrow, box.w, box.h);
    tint(arrow, color);
    SDL_RenderCopy(painter->renderer, arrow, NULL, &box);
}

/* ---- Text ---- */

static int font_size(const AgePainter *painter, int points)
{
    return AGE_CLAMP(age_pixels(painter, points), 1, AGE_MAX_FONT_SIZE);
}

int age_text_width(const AgePainter *painter, const char *text, int size)
{
    return age_label_width(text, font_size(painter, size));
}

static SDL_Texture *texture_of_line(AgePainter *painter, const char *line, int size, SDL_Rect box)
{
    bool is_new;
    SDL_Texture **texture = find_texture(painter, age_format("text %d %s", size, line), &is_new);
    if (is_new && age_image_size_is_valid(box.w, box.h)) {
        AgeImage mask = age_image_new(box.w, box.h);
        size_t count = (size_t)box.w * (size_t)box.h;
        for (size_t i = 0; i < count; i++)
            mask.pixels[i] = AGE_BLACK;
        age_label_draw(painter->fonts, &mask, 0, (box.h - size) / 2, line, size, AGE_RGB_MASK);
        for (size_t i = 0; i < count; i++)
            mask.pixels[i] = mask.pixels[i] << 24 | AGE_RGB_MASK;
        *texture = age_texture_of(painter->renderer, &mask);
        age_image_free(&mask);
    }
    return *texture;
}

static void paint_line(AgePainter *painter, const char *line, SDL_Rect room, AgeLabelStyle style)
{
    int size = font_size(painter, style.size), width = age_label_width(line, size);
    SDL_Rect box = {room.x + (room.w - width) * (int)style.alignment / 2, room.y, width + size / 4, room.h};
    SDL_Texture *texture = width > 0 ? texture_of_line(painter, line, size, box) : NULL;
    if (texture) {
        tint(texture, style.color);
        SDL_RenderCopy(painter->renderer, texture, NULL, &box);
    }
}

/* Paints `text`, which has no line break, from `*room` downwards, for as long as `*rows_left` lasts. */
static void paint_paragraph(AgePainter *painter, const char *text, SDL_Rect *room, AgeLabelStyle style,
                            int *rows_left, bool is_last)
{
    int size = font_size(painter, style.size);
    AgeParagraph paragraph = age_paragraph_of_utf8(text, &(AgeFont){.size = size});
    AgeRow row = {0};
    do {
        size_t first = row.end;
        row = age_paragraph_fit(&paragraph, first, (AgeRowRoom){AGE_MAX(room->w, 1)});
        bool is_cut = --*rows_left == 0 && (row.end < paragraph.clusters.count || !is_last);
        if (is_cut)
            row = age_paragraph_fit(&paragraph, first, (AgeRowRoom){AGE_MAX(room->w - size, 1)});
        if (is_seen(painter, *room)) {
            size_t start = age_cluster_offset(&paragraph, first),
                   end = age_cluster_offset(&paragraph, row.end);
            while (end > start && text[end - 1] == ' ' && text[end])
                end--;
            char *line = age_format("%.*s%s", (int)(end - start), text + start, is_cut ? "…" : "");
            paint_line(painter, line, *room, style);
            free(line);
        }
        room->y += room->h;
    } while (*rows_left != 0 && row.end < paragraph.clusters.count);
    age_paragraph_free(&paragraph);
}

int age_paint_text(AgePainter *painter, const char *text, int x, int y, int width, AgeLabelStyle style)
{
    SDL_Rect room = {x, y, width, font_size(painter, style.size) * LINE_HEIGHT_PERCENT / 100};
    for (int rows_left = style.max_lines ? style.max_lines : INT32_MAX; *text && rows_left > 0;) {
        char *line = age_strndup(text, strcspn(text, "\n"));
        text += strlen(line);
        text += *text == '\n';
        paint_paragraph(painter, line, &room, style, &rows_left, !*text);
        free(line);
    }
    return room.y - y;
}

int age_text_height(AgePainter *painter, const char *text, int width, AgeLabelStyle style)
{
    bool only_measures = painter->only_measures;
    painter->only_measures = true;
    int height = age_paint_text(painter, text, 0, 0, width, style);
    painter->only_measures = only_measures;
    return height;
}

/* ---- Pictures ---- */

/* Cuts the picture to the box's shape and brings it to that size, so that no renderer has to. Halving it
 * first keeps fine lines from flickering away. */
static SDL_Texture *fitted_texture(AgePainter *painter, const AgeImage *image, SDL_Rect box)
{
    SDL_Rect part = {0, 0, AGE_MIN(image->width, image->height * box.w / box.h),
                     AGE_MIN(image->height, image->width * box.h / box.w)};
    part.x = (image->width - part.w) / 2;
    part.y = (image->height - part.h) / 2;
    SDL_Surface *surface = age_surface_of(image);
    for (bool is_last = false; surface && !is_last;) {
        is_last = part.w <= 2 * box.w;
        SDL_Rect whole = {0, 0, is_last ? box.w : part.w / 2, is_last ? box.h : part.h / 2};
        SDL_Surface *next = SDL_CreateRGBSurfaceWithFormat(0, whole.w, whole.h, 32, SDL_PIXELFORMAT_ARGB8888);
        if (next)
            SDL_SoftStretchLinear(surface, &part, next, &whole);
        SDL_FreeSurface(surface);
        surface = next;
        part = whole;
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(painter->renderer, surface);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_FreeSurface(surface);
    return texture;
}

bool age_paint_picture(AgePainter *painter, SDL_Rect box, uint64_t number, AgePictureReader *read,
                       void *context)
{
    if (!is_seen(painter, box))
        return true;
    bool is_new;
    SDL_Texture **texture = find_texture(painter, age_format("picture %d %" PRIx64, box.w, number), &is_new);
    const AgeImage *image = is_new ? read(context) : NULL;
    if (image)
        *texture = fitted_texture(painter, image, box);
    return *texture && SDL_RenderCopy(painter->renderer, *texture, NULL, &box) == 0;
}
