/* Strings and numbers drawn straight into a surface, with no layout, reveal or History. */
#pragma once

#include "engine/part.h"

extern const AgeBinding age_surface_text_bindings[];
