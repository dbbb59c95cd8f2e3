/* Telling the host's observer what each page says. */
#pragma once

#include "engine/text/layout.h"

/* Keeps text for the observer's next page. */
void age_layout_note_text(const AgeEngine *engine, AgeLayout *layout, AgeBytes text);

/* Tells the observer of the page that ends with a wait on this layout. */
void age_layout_report_page(AgeEngine *engine, AgeLayout *waited);
