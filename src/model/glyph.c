#include "model/glyph.h"

#include <string.h>

#include "base/memory.h"

enum {
    UNITS_PER_EM = 32
};

/* ASCII in classes of one width, in 32nds of an em, with the proportions of a plain sans-serif face. */
static int32_t ascii_units(char letter)
{
    static const struct {
        const char *letters;
        int32_t units;
    } classes[] = {
        {" !,.:;I", 9},    {"ijl'|", 8},     {"ft/\\[]", 11},   {"()-`{}\"r", 12},
        {"*J", 14},        {"cksvxyz?", 16}, {"+<=>~FLTZ", 19}, {"BEKPRSVXY", 21},
        {"ACDGHNU&w", 23}, {"OQ", 24},       {"mM", 27},        {"W%@", 30},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(classes); i++) {
        if (strchr(classes[i].letters, letter))
            return classes[i].units;
    }
    return 18;
}

/* Each other character is as wide as some ASCII one, which this gives; 0 if it is not proportional. */
static char same_width_as(uint32_t character)
{
    static const struct {
        uint32_t first;
        const char *likenesses;
    } blocks[] = {
        {0xa0, " !0000|0`A(0+-A0*+((`0c.`((0MMM?"
               "AAAAAAWCEEEEIIIIDNOOOOO+OUUUUYP+aaaaaamceeeeffffonooooo+ouuuuypy"
               "AaAaAaCcCcCcCcD+DdEeEeEeEeEeGgGgGgGgHhHhIfIfIfIfIiU*JjKkkLlLlLfL"
               "fLfNnNnNnnNnOoOoOoWWRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzf"},
        {0x400, "EEMLCSIIJWWMKHKHABBLDEWFHHKKMHOHPCTXMXOKWWOMBCWR"
                "aoa*+ewcnnkawnonpccymx+cmm+wccwaeen*csifjmmnknyn"},
        {0x2010, "--00W"},
        {0x2018, "''''****00*"},
        {0x2026, "W"},
        {0x2039, "(("},
        {0x20ac, "0"},
        {0x2116, "W"},
        {0x2122, "W"},
    };
    if (character >= ' ' && character <= '~')
        return (char)character;
    if (character >= 0x3000)
        return 0;
    for (size_t i = 0; i < AGE_COUNT_OF(blocks); i++) {
        if (character >= blocks[i].first && character - blocks[i].first < strlen(blocks[i].likenesses))
            return blocks[i].likenesses[character - blocks[i].first];
    }

    /* The rarer Latin and Cyrillic letters, Vietnamese among them, get a width between small and capital. */
    bool is_letter = (character >= 0x180 && character < 0x250) || (character >= 0x460 && character < 0x530) ||
                     (character >= 0x1e00 && character < 0x1f00);
    return is_letter ? '+' : 0;
}

int32_t age_letter_width(uint32_t character, int32_t size)
{
    char likeness = same_width_as(character);
    if (!likeness)
        return 0;
    int32_t width = (ascii_units(likeness) * age_letter_em(size) + UNITS_PER_EM / 2) / UNITS_PER_EM;
    return AGE_MAX(width, 1);
}
