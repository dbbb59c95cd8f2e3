/* A box of text and rows to choose from, drawn over the game: the menu, a dialog or a notice. */
#pragma once

#include "media/fonts.h"
#include "model/image.h"
#include "player/viewport.h"

enum {
    AGE_MAX_PANEL_ROWS = 20,
    AGE_NO_ROW = -1,
};

typedef enum AgeRowKind {
    AGE_ROW_BUTTON,
    AGE_ROW_SWITCH,
    AGE_ROW_SLIDER,
} AgeRowKind;

typedef struct AgePanelRow {
    AgeRowKind kind;
    const char *label;
    const char *hint; /* a button's key; may be NULL */
    int32_t value;    /* from 0 to `limit` */
    int32_t limit;
    bool disabled;
    bool begins_group; /* has a rule above it */
} AgePanelRow;

/* All text is UTF-8, and borrowed. Any of the three texts may be NULL. */
typedef struct AgePanel {
    const char *message;
    const char *field;       /* a line being typed */
    const char *composition; /* what an input method is about to add to it */
    AgePanelRow rows[AGE_MAX_PANEL_ROWS];
    int32_t row_count;
    int32_t selected;
} AgePanel;

/* Where a panel's parts go in the window. One with rows is centred; a notice sits at the top. */
typedef struct AgePanelLayout {
    AgePoint origin, size;
    int32_t text_size, row_height, margin;
    int32_t field_top, rows_top; /* from the origin */
} AgePanelLayout;

AgePanelLayout age_panel_layout(const AgePanel *panel, AgePoint window);

/* AGE_NO_ROW if the pixel is on none. */
int32_t age_panel_row_at(const AgePanel *panel, const AgePanelLayout *layout, AgePoint pixel);

/* Where the pixel is along the sliders' track, from 0 to 1; less or more beside it. */
float age_panel_slider_fraction(const AgePanelLayout *layout, AgePoint pixel);

AgeImage age_panel_paint(const AgePanel *panel, const AgePanelLayout *layout, AgeFonts *fonts);
