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
    bool wide = kind.family == AGE_FAMILY_SYS5;
    size_t unit = wide ? 2 : 1;
    bool lone_archive = wide && kind.is_plain && !kind.is_append;
    size_t title_length = kind.is_append ? 0x100 : lone_archive ? 0xf8 : AGE_TITLE_SIZE;
    return (AgeCatalogLayout){
        .wide = wide,
        .signature_size = unit * AGE_SIGNATURE_LENGTH,
        .title_size = unit * title_length,
        .archive_name_size = unit * 0x100,
        .record_name_size = unit * 0x40,
        .lone_archive = lone_archive,
    };
}
