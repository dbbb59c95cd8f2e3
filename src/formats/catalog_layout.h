/* The field sizes that the catalog reader and writer share. */
#pragma once

#include "formats/catalog.h"

typedef struct AgeCatalogLayout {
    bool wide; /* text is UTF-16 */
    size_t signature_size;
    size_t title_size;
    size_t archive_name_size;
    size_t record_name_size;
    bool lone_archive; /* S5IN: no sizes after the title, and one archive name with no count before it */
} AgeCatalogLayout;

enum {
    AGE_RECORD_NUMBERS_SIZE = 16, /* after the name: archive, number in its build group, offset, length */
};

static inline AgeCatalogLayout age_catalog_layout(AgeCatalogKind kind)
{
    if (kind.family != AGE_FAMILY_SYS5)
        return (AgeCatalogLayout){false, 8, kind.is_append ? 0x100 : AGE_TITLE_SIZE, 0x100, 0x40};
    if (kind.is_append)
        return (AgeCatalogLayout){true, 16, 0x200, 0x200, 0x80};
    return (AgeCatalogLayout){true, 16, kind.is_plain ? 0x1f0 : 0x1d0, 0x200, 0x80, kind.is_plain};
}
