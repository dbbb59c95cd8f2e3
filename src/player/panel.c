#include "player/panel.h"

#include "base/array.h"
#include "base/utf8.h"
#include "media/label.h"

enum {
    ROWS_PER_WINDOW = 20, /* which sets the size of everything */
    MIN_ROW_HEIGHT = 8,
    MAX_ROW_HEIGHT = 200,
    MENU_WIDTH = 14, /* in row heights */
    MESSAGE_WIDTH = 21,
    MAX_MESSAGE_LINES = 14,

    BACKGROUND = 0x1c2130,
    BORDER = 0x5a6688,
    WELL = 0x0e111a,
    SELECTION = 0x34436b,
    ACCENT = 0xe8c170,
    TEXT = 0xf0f2f8,
    FAINT_TEXT = 0x8890a8,
};

/* The length of the start of `text` that makes one line, ending at a space where it can. */
static size_t line_length(const char *text, int32_t size, int32_t room)
{
    const char *end = text, *after_space = NULL;
    while (*end && *end != '\n') {
        const char *next = end;
        age_utf8_next(&next);
        char character[8] = "";
        memcpy(character, end, (size_t)(next - end));
        room -= age_label_width(character, size);
        if (room < 0 && end > text)
            return (size_t)((after_space ? after_space : end) - text);
        after_space = *end == ' ' ? next : after_space;
        end = next;
    }
    return (size_t)(end - text);
}

static AgeStringList wrap(const char *text, const AgePanelLayout *layout)
{
    AgeStringList lines = {0};
    while (text && *text && lines.count < MAX_MESSAGE_LINES) {
        size_t length = line_length(text, layout->text_size, layout->size.x - 2 * layout->margin);
        age_array_push(&lines, age_strndup(text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

AgePanelLayout age_panel_layout(const AgePanel *panel, AgePoint window)
{
    int32_t row = AGE_CLAMP(AGE_MIN(window.x, window.y) / ROWS_PER_WINDOW, MIN_ROW_HEIGHT, MAX_ROW_HEIGHT);
    AgePanelLayout layout = {.row_height = row, .text_size = row * 2 / 3, .margin = row / 2};
    int32_t width = row * (panel->message ? MESSAGE_WIDTH : MENU_WIDTH);
    if (panel->row_count == 0 && panel->message)
        width = AGE_MIN(width, age_label_width(panel->message, layout.text_size) + 2 * layout.margin);
    layout.size.x = AGE_CLAMP(window.x, 1, width);

    AgeStringList lines = wrap(panel->message, &layout);
    layout.field_top = layout.margin + (int32_t)lines.count * row;
    age_string_list_free(&lines);
    layout.rows_top = layout.field_top + (panel->field ? row : 0);
    if (panel->row_count > 0 && layout.rows_top > layout.margin)
        layout.rows_top += layout.margin;
    layout.size.y = layout.rows_top + panel->row_count * row + layout.margin;
    layout.origin.x = (window.x - layout.size.x) / 2;
    layout.origin.y = panel->row_count > 0 ? (window.y - layout.size.y) / 2 : layout.margin;
    return layout;
}

int32_t age_panel_row_at(const AgePanel *panel, const AgePanelLayout *layout, AgePoint pixel)
{
    int32_t x = pixel.x - layout->origin.x, y = pixel.y - layout->origin.y - layout->rows_top;
    bool inside = x >= 0 && x < layout->size.x && y >= 0 && y < panel->row_count * layout->row_height;
    return inside ? y / layout->row_height : AGE_NO_ROW;
}

static int32_t track_length(const AgePanelLayout *layout)
{
    return AGE_MAX(layout->size.x * 2 / 5, 1);
}

static int32_t track_start(const AgePanelLayout *layout)
{
    return layout->size.x - layout->margin - track_length(layout);
}

float age_panel_slider_fraction(const AgePanelLayout *layout, AgePoint pixel)
{
    return (float)(pixel.x - layout->origin.x - track_start(layout)) / (float)track_length(layout);
}

typedef struct Painter {
    AgeImage image;
    const AgePanelLayout *layout;
    AgeFonts *fonts;
} Painter;

static void fill(Painter *painter, int32_t left, int32_t top, int32_t width, int32_t height, uint32_t color)
{
    AgeImage *image = &painter->image;
    for (int32_t y = AGE_MAX(top, 0); y < AGE_MIN(top + height, image->height); y++) {
        for (int32_t x = AGE_MAX(left, 0); x < AGE_MIN(left + width, image->width); x++)
            image->pixels[(size_t)y * (size_t)image->width + (size_t)x] = 0xff000000u | color;
    }
}

/* A bar that is centred on the row at `top`. */
static void bar(Painter *painter, int32_t left, int32_t top, int32_t width, int32_t height, uint32_t color)
{
    fill(painter, left, top + (painter->layout->row_height - height) / 2, width, height, color);
}

/* Returns where the text ends. */
static int32_t write_text(Painter *painter, int32_t x, int32_t top, const char *text, uint32_t color)
{
    int32_t size = painter->layout->text_size;
    age_label_draw(painter->fonts, &painter->image, x, top + (painter->layout->row_height - size) / 2, text,
                   size, color);
    return x + age_label_width(text, size);
}

static void paint_field(Painter *painter, const AgePanel *panel)
{
    const AgePanelLayout *layout = painter->layout;
    int32_t top = layout->field_top;
    fill(painter, layout->margin, top, layout->size.x - 2 * layout->margin, layout->row_height, WELL);
    int32_t end = write_text(painter, layout->margin * 3 / 2, top, panel->field, TEXT);
    if (panel->composition)
        end = write_text(painter, end, top, panel->composition, ACCENT);
    bar(painter, end + 1, top, 2, layout->text_size, ACCENT);
}

static void paint_row(Painter *painter, const AgePanelRow *row, int32_t top)
{
    const AgePanelLayout *layout = painter->layout;
    int32_t right = layout->size.x - layout->margin, knob = layout->row_height / 2;
    uint32_t lit = row->disabled ? FAINT_TEXT : ACCENT;
    if (row->begins_group)
        fill(painter, layout->margin, top, right - layout->margin, 1, SELECTION);
    write_text(painter, layout->margin, top, row->label, row->disabled ? FAINT_TEXT : TEXT);
    if (row->kind == AGE_ROW_SWITCH) {
        bar(painter, right - 2 * knob, top, 2 * knob, knob, WELL);
        bar(painter, right - (row->value ? 1 : 2) * knob, top, knob, knob, row->value ? lit : BORDER);
    } else if (row->kind == AGE_ROW_SLIDER) {
        int32_t filled = track_length(layout) * AGE_CLAMP(row->value, 0, row->limit) / row->limit;
        bar(painter, track_start(layout), top, track_length(layout), knob / 3, WELL);
        bar(painter, track_start(layout), top, filled, knob / 3, lit);
        bar(painter, track_start(layout) + filled - knob / 4, top, knob / 2, knob, lit);
    } else if (row->hint) {
        write_text(painter, right - age_label_width(row->hint, layout->text_size), top, row->hint,
                   FAINT_TEXT);
    }
}

AgeImage age_panel_paint(const AgePanel *panel, const AgePanelLayout *layout, AgeFonts *fonts)
{
    AgePoint size = layout->size;
    Painter painter = {age_image_new(size.x, size.y), layout, fonts};
    fill(&painter, 0, 0, size.x, size.y, BORDER);
    fill(&painter, 1, 1, size.x - 2, size.y - 2, BACKGROUND);

    AgeStringList lines = wrap(panel->message, layout);
    for (size_t i = 0; i < lines.count; i++)
        write_text(&painter, layout->margin, layout->margin + (int32_t)i * layout->row_height, lines.items[i],
                   TEXT);
    age_string_list_free(&lines);
    if (panel->field)
        paint_field(&painter, panel);
    for (int32_t i = 0; i < panel->row_count; i++) {
        int32_t top = layout->rows_top + i * layout->row_height;
        if (i == panel->selected)
            fill(&painter, 1, top, size.x - 2, layout->row_height, SELECTION);
        paint_row(&painter, &panel->rows[i], top);
    }
    return painter.image;
}
