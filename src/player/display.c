#include "player/display.h"

#include "formats/cursor.h"
#include "model/action.h"
#include "model/object.h"
#include "player/x11.h"

enum {
    MIN_WINDOW_SIDE = 160,
    TITLE_BAR_HEIGHT = 32, /* about; SDL cannot say before the window is shown */
    BORDER_WIDTH = 8,
    DIM_LEVEL = 0x7f,
    ALIGNMENT_PARTS = 32, /* a strip of the frame may be out of place by one such part of a pixel */
    DEFAULT_REFRESH_RATE = 60,
    MAX_REFRESH_RATE = 240,
};

/* SDL falls back on these when there is no screen, and the game would play where nobody sees it. */
static bool has_screen(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !unseen || SDL_getenv("SDL_VIDEODRIVER");
}

/* The middle of the desktop, clear of the taskbar and with room for the title bar, and no larger than that.
 * On a laptop's screen at 150% there are only about 630 units from top to bottom. */
static SDL_Rect place_on_desktop(AgePoint size, int screen)
{
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(screen, &desktop) != 0)
        return (SDL_Rect){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y};
    AgePoint room = {desktop.w, desktop.h - TITLE_BAR_HEIGHT - BORDER_WIDTH};
    if (size.x > room.x || size.y > room.y)
        size = age_viewport_fit(size, room, AGE_SCALE_SMOOTH).size;
    return (SDL_Rect){desktop.x + (room.x - size.x) / 2, desktop.y + TITLE_BAR_HEIGHT + (room.y - size.y) / 2,
                      size.x, size.y};
}

static void create_window(AgeDisplay *display, const char *title, SDL_Rect place)
{
    display->window = SDL_CreateWindow(title, place.x, place.y, place.w, place.h,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!display->window)
        return;
    if (age_x11_lacks_gpu(display->window)) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
}

bool age_display_connect(AgeError *error)
{
    age_x11_outlive_windows();
    return (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 && has_screen()) ||
           age_fail(error, "there is no display to open a window on; use --headless to play without one");
}

static void destroy_texture(SDL_Texture **texture)
{
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture = NULL;
}

static void upload(void *context, const AgeBitmap *frame, AgeRect part)
{
    AgeDisplay *display = context;
    if (!display->frame || display->frame_size.x != frame->width || display->frame_size.y != frame->height) {
        destroy_texture(&display->frame);
        display->frame = SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STREAMING, frame->width, frame->height);
        display->frame_size = (AgePoint){frame->width, frame->height};
        display->changed = (SDL_Rect){0};
    }
    SDL_Rect area = {part.left, part.top, age_rect_width(part), age_rect_height(part)};
    SDL_UpdateTexture(display->frame, &area, age_bitmap_row(frame, part.top) + part.left,
                      frame->width * (int)sizeof(uint32_t));
    SDL_UnionRect(&display->changed, &area, &display->changed);
}

bool age_display_open(AgeDisplay *display, const char *title, AgePoint size, AgeError *error)
{
    display->mirror = (AgeMirror){display, upload};
    create_window(display, title, place_on_desktop(size, 0));
    if (!display->renderer)
        return age_fail(error, "cannot open a window: %s", SDL_GetError());
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    SDL_SetWindowMinimumSize(display->window, MIN_WINDOW_SIDE, MIN_WINDOW_SIDE);
    SDL_ShowWindow(display->window);
    age_display_measure(display);
    return true;
}

void age_display_close(AgeDisplay *display)
{
    age_mirror_forget(&display->mirror);
    SDL_FreeCursor(display->cursor);
    if (display->renderer)
        SDL_DestroyRenderer(display->renderer);
    if (display->window)
        SDL_DestroyWindow(display->window);
}

void age_display_measure(AgeDisplay *display)
{
    SDL_GetWindowSize(display->window, &display->units.x, &display->units.y);
    SDL_GetRendererOutputSize(display->renderer, &display->pixels.x, &display->pixels.y);
    if (display->viewport.canvas.x > 0)
        display->viewport = age_viewport_fit(display->viewport.canvas, display->pixels, display->scaling);
}

void age_display_forget_textures(AgeDisplay *display)
{
    destroy_texture(&display->frame);
    destroy_texture(&display->border);
    age_mirror_forget(&display->mirror);
}

void age_display_set_game(AgeDisplay *display, const char *title, AgePoint canvas)
{
    SDL_SetWindowTitle(display->window, title);
    SDL_FreeCursor(display->cursor);
    display->cursor = NULL;
    display->viewport = (AgeViewport){canvas, .size = {1, 1}};
    age_display_measure(display);
}

void age_display_resize(AgeDisplay *display, AgePoint size)
{
    if (SDL_GetWindowFlags(display->window) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN))
        return;
    SDL_Rect place = place_on_desktop(size, AGE_MAX(SDL_GetWindowDisplayIndex(display->window), 0));
    if (place.w == display->units.x && place.h == display->units.y)
        return;
    SDL_SetWindowSize(display->window, place.w, place.h);
    SDL_SetWindowPosition(display->window, place.x, place.y);
    age_display_measure(display);
}

void age_display_set_fullscreen(AgeDisplay *display, bool fullscreen)
{
    display->fullscreen = fullscreen;
    SDL_SetWindowFullscreen(display->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    age_display_measure(display);
}

SDL_Surface *age_surface_of(const AgeImage *image)
{
    return SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                              image->width * (int)sizeof *image->pixels,
                                              SDL_PIXELFORMAT_ARGB8888);
}

SDL_Texture *age_texture_of(SDL_Renderer *renderer, const AgeImage *image)
{
    SDL_Surface *surface = age_surface_of(image);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

bool age_display_set_cursor(AgeDisplay *display, AgeGame *game, int32_t resource, AgeError *error)
{
    SDL_FreeCursor(display->cursor); /* which brings back the system's */
    display->cursor = NULL;
    if (resource == AGE_NO_CURSOR)
        return true;

    AgeBuffer file = {0};
    AgeCursorPicture picture;
    bool ok = age_game_read(game, resource, &file, error) &&
              age_cursor_decode(age_buffer_bytes(&file), &picture, error);
    age_buffer_free(&file);
    if (!ok)
        return age_fail_in(error, "cursor 0x%x", (unsigned)resource);
    SDL_Surface *surface = age_surface_of(&picture.image);
    display->cursor = SDL_CreateColorCursor(surface, picture.hotspot_x, picture.hotspot_y);
    SDL_SetCursor(display->cursor);
    SDL_FreeSurface(surface);
    age_image_free(&picture.image);
    return true;
}

bool age_display_set_border(AgeDisplay *display, AgeGame *game, int32_t resource, AgeError *error)
{
    destroy_texture(&display->border);
    if (resource == AGE_NO_RESOURCE)
        return true;

    AgeImage image;
    if (!age_game_picture(game, resource, &image, error))
        return age_fail_in(error, "border picture 0x%x", (unsigned)resource);
    display->border = age_texture_of(display->renderer, &image);
    /* SDL's software filter reads past the end of a picture that is one pixel wide or high. */
    bool can_filter = image.width > 1 && image.height > 1;
    SDL_SetTextureScaleMode(display->border, can_filter ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    age_image_free(&image);
    return true;
}

static AgePoint convert(AgePoint point, AgePoint from, AgePoint to)
{
    return (AgePoint){(int32_t)((int64_t)point.x * to.x / AGE_MAX(from.x, 1)),
                      (int32_t)((int64_t)point.y * to.y / AGE_MAX(from.y, 1))};
}

AgePoint age_display_units_to_pixels(const AgeDisplay *display, AgePoint units)
{
    return convert(units, display->units, display->pixels);
}

AgePoint age_display_pixels_to_units(const AgeDisplay *display, AgePoint pixels)
{
    return convert(pixels, display->pixels, display->units);
}

uint32_t age_display_refresh_ms(const AgeDisplay *display)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return 1000u / (uint32_t)AGE_CLAMP(mode.refresh_rate, DEFAULT_REFRESH_RATE, MAX_REFRESH_RATE);
}

static bool is_sharp(const AgeDisplay *display)
{
    int32_t shown = display->viewport.size.x, width = display->frame_size.x;
    return shown == width || (display->scaling == AGE_SCALE_WHOLE && shown > width);
}

static void copy_rows(AgeDisplay *display, int32_t first, int32_t end, SDL_Rect target)
{
    SDL_SetTextureScaleMode(display->frame, is_sharp(display) ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_RenderCopy(display->renderer, display->frame,
                   &(SDL_Rect){0, first, display->frame_size.x, end - first}, &target);
}

void age_display_draw_frame(AgeDisplay *display, uint32_t border_rgb, bool dimmed)
{
    const AgeViewport *viewport = &display->viewport;
    uint8_t level = dimmed ? DIM_LEVEL : UINT8_MAX;
    SDL_SetRenderDrawColor(display->renderer, (uint8_t)(border_rgb >> 16), (uint8_t)(border_rgb >> 8),
                           (uint8_t)border_rgb, SDL_ALPHA_OPAQUE);
    bool has_bars = viewport->size.x < display->pixels.x || viewport->size.y < display->pixels.y;
    if (has_bars)
        SDL_RenderClear(display->renderer);
    if (display->border && display->fullscreen && has_bars)
        SDL_RenderCopy(display->renderer, display->border, NULL, NULL);
    SDL_SetTextureColorMod(display->frame, level, level, level);
    copy_rows(display, 0, display->frame_size.y,
              (SDL_Rect){viewport->origin.x, viewport->origin.y, viewport->size.x, viewport->size.y});
}

/* An arrowhead, white on a larger black one. */
void age_display_draw_pointer(AgeDisplay *display, AgePoint at)
{
    static const SDL_FPoint corners[] = {{-2, -4}, {-2, 25}, {19, 17}, {0, 0}, {0, 22}, {15, 16}};
    float scale = AGE_MAX((float)display->viewport.size.y / 600, 1);
    SDL_Vertex vertices[AGE_COUNT_OF(corners)];
    for (size_t i = 0; i < AGE_COUNT_OF(corners); i++) {
        uint8_t shade = i < AGE_COUNT_OF(corners) / 2 ? 0 : UINT8_MAX;
        vertices[i] = (SDL_Vertex){
            .position = {(float)at.x + corners[i].x * scale, (float)at.y + corners[i].y * scale},
            .color = {shade, shade, shade, SDL_ALPHA_OPAQUE},
        };
    }
    SDL_RenderGeometry(display->renderer, NULL, vertices, AGE_COUNT_OF(vertices), NULL, 0);
}

void age_display_present(AgeDisplay *display)
{
    SDL_RenderPresent(display->renderer);
    display->changed = (SDL_Rect){0};
}

/* From row `y` of the frame, up or down, the first whose top edge all but meets that of a row of the window.
 */
static int32_t aligned_row(const AgeDisplay *display, int32_t y, int32_t direction)
{
    int32_t height = display->frame_size.y;
    while (y * display->viewport.size.y % height > height / ALIGNMENT_PARTS)
        y += direction;
    return y;
}

/* SDL's software renderer draws on the window's own pixels, which stay from one frame to the next. A filter
 * that enlarges would leave seams, since it needs the rows on either side of a strip. */
bool age_display_present_changes(AgeDisplay *display)
{
    const AgeViewport *viewport = &display->viewport;
    SDL_RendererInfo renderer;
    if (!display->frame || SDL_GetRendererInfo(display->renderer, &renderer) != 0 ||
        !(renderer.flags & SDL_RENDERER_SOFTWARE) ||
        (viewport->size.x > display->frame_size.x && !is_sharp(display)))
        return false;
    int32_t first = aligned_row(display, display->changed.y, -1);
    int32_t end = aligned_row(display, display->changed.y + display->changed.h, 1);
    int32_t top = first * viewport->size.y / display->frame_size.y;
    SDL_Rect strip = {viewport->origin.x, viewport->origin.y + top, viewport->size.x,
                      end * viewport->size.y / display->frame_size.y - top};
    if (strip.h > 0) {
        copy_rows(display, first, end, strip);
        SDL_RenderFlush(display->renderer);
    }
    display->changed = (SDL_Rect){0};
    return strip.h == 0 || SDL_UpdateWindowSurfaceRects(display->window, &strip, 1) == 0;
}
