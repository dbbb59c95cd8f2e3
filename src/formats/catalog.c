#include "formats/catalog.h"

#include <ctype.h>
#include <stdio.h>

static const char *tag_of(AgeCatalogKind kind)
{
    if (kind.is_append)
        return kind.is_plain ? "AI" : "AC";
    return kind.is_plain ? "IN" : "IC";
}

AgeSignature age_catalog_signature(AgeCatalogKind kind)
{
    AgeSignature signature = {.is_wide = kind.family == AGE_FAMILY_SYS5};
    snprintf(signature.text, sizeof signature.text, "S%u%s%03u ", (unsigned)kind.family % 10, tag_of(kind),
             (unsigned)kind.revision % 1000);
    return signature;
}

bool age_catalog_read_kind(AgeBytes file, AgeCatalogKind *kind)
{
    AgeSignature signature = age_signature_of(file);
    const char *text = signature.text;
    *kind = (AgeCatalogKind){
        .family = (AgeScriptFamily)(text[1] - '0'), .is_append = text[2] == 'A', .is_plain = text[3] != 'C'};
    for (int i = 4; i < 7 && isdigit((unsigned char)text[i]); i++)
        kind->revision = 10 * kind->revision + text[i] - '0';
    bool known_family = signature.is_wide ? text[1] == '5' : text[1] == '3' || text[1] == '4';
    return text[0] == 'S' && known_family && memcmp(text + 2, tag_of(*kind), 2) == 0;
}

uint32_t age_catalog_bank_limit(AgeBankKind kind)
{
    return kind == AGE_BANK_INT || kind == AGE_BANK_FLOAT ? AGE_MAX_GLOBAL_NUMBERS : AGE_MAX_GLOBAL_STRINGS;
}

void age_catalog_free(AgeCatalog *catalog)
{
    AGE_EACH (record, &catalog->records)
        free(record->name);
    age_array_free(&catalog->records);
    age_string_list_free(&catalog->archives);
    age_game_info_free(&catalog->info);
    free(catalog->title);
    free(catalog->font_face);
    *catalog = (AgeCatalog){0};
}
