#include "model/codepage.h"

#include <stdatomic.h>
#include <unictype.h>
#include <uninorm.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "platform/charset.h"
#include "platform/threads.h"

/* A "code" is a character of the code page as a number: its byte, or lead byte << 8 | second byte. */
enum {
    CODE_COUNT = 0x10000,
    ASCII_COUNT = 0x80,
    NOT_ASKED = 0,
    UNMAPPED = 0xffff,
    KATAKANA_MIDDLE_DOT = 0x30fb,
    TUNNEL_ROW_LENGTH = 58,
    TUNNEL_LOW_ROWS = 31,
};

/* One direction of the code page. The system is asked about each character once, when it first occurs, so
 * opening costs next to nothing and converting takes no lock. */
typedef struct Mapping {
    AgeCharsetConverter *converter;
    AgeMutex *converter_lock;
    _Atomic uint16_t answers[CODE_COUNT];
} Mapping;

/* The characters that have a tunnel code, in the order of their codes. It may grow while other threads read
 * it. */
typedef struct Tunnel {
    AgeMutex *growth_lock;
    _Atomic size_t count;
    uint16_t characters[AGE_TUNNEL_CAPACITY];
} Tunnel;

struct AgeCodePage {
    char *name;
    bool is_shift_jis;
    Mapping *to_unicode;
    Mapping *from_unicode;
    Tunnel *tunnel;
    void (*growth_hook)(void *context);
    void *growth_context;
};

static Mapping *mapping_open(const char *to, const char *from)
{
    AgeCharsetConverter *converter = age_charset_open(to, from);
    if (!converter)
        return NULL;
    Mapping *mapping = AGE_NEW(Mapping);
    mapping->converter = converter;
    mapping->converter_lock = age_mutex_new();
    return mapping;
}

static void mapping_close(Mapping *mapping)
{
    if (!mapping)
        return;
    age_charset_close(mapping->converter);
    age_mutex_free(mapping->converter_lock);
    free(mapping);
}

/* Both sides are big-endian numbers of one or two bytes, which is why Unicode goes in and out as UTF-16BE. */
static uint16_t ask_converter(Mapping *mapping, uint16_t key, size_t key_size)
{
    uint8_t input[2] = {key >> 8, key & 0xff};
    uint8_t output[2] = {0};
    AgeBytes code = {input + sizeof input - key_size, key_size};
    size_t size = sizeof output;

    age_mutex_lock(mapping->converter_lock);
    bool exact = age_charset_convert(mapping->converter, code, output, &size);
    age_mutex_unlock(mapping->converter_lock);

    uint16_t answer = size == 2 ? output[0] << 8 | output[1] : output[0];
    return exact && answer != NOT_ASKED ? answer : UNMAPPED;
}

/* Another thread may have given the character a tunnel code meanwhile, which must stay. */
static uint16_t learn(Mapping *mapping, uint16_t key, size_t key_size)
{
    uint16_t known = NOT_ASKED;
    uint16_t answer = ask_converter(mapping, key, key_size);
    return atomic_compare_exchange_strong(&mapping->answers[key], &known, answer) ? answer : known;
}

static inline uint16_t look_up(Mapping *mapping, uint16_t key, size_t key_size)
{
    if (key < ASCII_COUNT)
        return key;
    uint16_t answer = atomic_load_explicit(&mapping->answers[key], memory_order_relaxed);
    return answer != NOT_ASKED ? answer : learn(mapping, key, key_size);
}

static inline uint16_t character_of(const AgeCodePage *codepage, uint16_t code)
{
    return look_up(codepage->to_unicode, code, code > 0xff ? 2 : 1);
}

/* Converters map some characters to look-alikes, such as the yen sign to a backslash. Those count as
 * unmapped. */
static inline uint16_t code_of(const AgeCodePage *codepage, uint32_t character)
{
    if (character >= UNMAPPED)
        return UNMAPPED;
    uint16_t code = look_up(codepage->from_unicode, character, 2);
    return code != UNMAPPED && character_of(codepage, code) == character ? code : UNMAPPED;
}

AgeCodePage *age_codepage_open(const char *name, AgeError *error)
{
    enum {
        KANJI_ONE = 0x4e00,
        KANJI_ONE_IN_SHIFT_JIS = 0x88ea
    };
    AgeCodePage *codepage = AGE_NEW(AgeCodePage);
    codepage->name = age_strdup(name);
    codepage->tunnel = AGE_NEW(Tunnel);
    codepage->tunnel->growth_lock = age_mutex_new();
    codepage->to_unicode = mapping_open("UTF-16BE", name);
    codepage->from_unicode = mapping_open(name, "UTF-16BE");
    if (!codepage->to_unicode || !codepage->from_unicode || code_of(codepage, KANJI_ONE) == UNMAPPED ||
        ask_converter(codepage->to_unicode, 'A', 1) != 'A') {
        age_fail(error, "'%s' is not a double-byte encoding that iconv knows; try cp932 or gbk", name);
        age_codepage_close(codepage);
        return NULL;
    }
    codepage->is_shift_jis = code_of(codepage, KANJI_ONE) == KANJI_ONE_IN_SHIFT_JIS;
    return codepage;
}

void age_codepage_close(AgeCodePage *codepage)
{
    if (!codepage)
        return;
    mapping_close(codepage->to_unicode);
    mapping_close(codepage->from_unicode);
    age_mutex_free(codepage->tunnel->growth_lock);
    free(codepage->tunnel);
    free(codepage->name);
    free(codepage);
}

const char *age_codepage_name(const AgeCodePage *codepage)
{
    return codepage->name;
}

static bool is_lead_byte(const AgeCodePage *codepage, uint8_t byte)
{
    if (codepage->is_shift_jis)
        return (byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc);
    return byte >= 0x81 && byte <= 0xfe;
}

int age_codepage_char_length(const AgeCodePage *codepage, const char *text)
{
    return is_lead_byte(codepage, (uint8_t)text[0]) && text[1] != '\0' ? 2 : 1;
}

uint32_t age_codepage_char(const AgeCodePage *codepage, const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint16_t code = age_codepage_char_length(codepage, text) == 2 ? bytes[0] << 8 | bytes[1] : bytes[0];
    uint16_t character = character_of(codepage, code);
    return character == UNMAPPED ? KATAKANA_MIDDLE_DOT : character;
}

bool age_codepage_decode(const AgeCodePage *codepage, AgeBytes text, AgeBuffer *utf8)
{
    bool reversible = true;
    uint8_t *out = age_buffer_extend(utf8, 3 * text.size); /* no character here takes more */
    for (size_t i = 0; i < text.size; i++) {
        uint16_t code = text.data[i];
        if (code < ASCII_COUNT) {
            *out++ = (uint8_t)code;
            continue;
        }
        if (is_lead_byte(codepage, code) && i + 1 < text.size)
            code = code << 8 | text.data[++i];
        uint16_t character = character_of(codepage, code);
        reversible = reversible && code_of(codepage, character) == code;
        out = age_utf8_write(out, character == UNMAPPED ? KATAKANA_MIDDLE_DOT : character);
    }
    utf8->size = (size_t)(out - utf8->data);
    return reversible;
}

char *age_codepage_to_utf8(const AgeCodePage *codepage, const char *text)
{
    AgeBuffer utf8 = {0};
    age_codepage_decode(codepage, age_bytes_of_text(text), &utf8);
    return age_buffer_take_text(&utf8);
}

/* Takes the first character off `utf8`, which need not end in a NUL, and must not start with one. */
static inline bool take_character(AgeBytes *utf8, uint32_t *character, AgeError *error)
{
    char last[AGE_UTF8_MAX_SIZE] = {0};
    const char *start = (const char *)utf8->data;
    if (utf8->size < AGE_UTF8_MAX_SIZE) {
        for (size_t i = 0; i < utf8->size; i++)
            last[i] = start[i];
        start = last;
    }
    const char *next = start;
    *character = age_utf8_next(&next);
    utf8->data += next - start;
    utf8->size -= next - start;
    if (*character == AGE_REPLACEMENT_CHARACTER)
        return age_fail(error, "the text is not valid UTF-8; save the file as UTF-8");
    return true;
}

/* Takes the ASCII off the front of `utf8`. It is the same in every code page. */
static AgeBytes take_ascii(AgeBytes *utf8)
{
    AgeBytes ascii = {utf8->data, 0};
    while (ascii.size < utf8->size && ascii.data[ascii.size] < ASCII_COUNT)
        ascii.size++;
    *utf8 = (AgeBytes){utf8->data + ascii.size, utf8->size - ascii.size};
    return ascii;
}

static bool fail_on_character(const AgeCodePage *codepage, uint32_t character, const char *why,
                              AgeError *error)
{
    AgeBuffer shown = {0};
    age_buffer_put_utf8(&shown, character);
    age_fail(error, "%s has no character '%s' (U+%04X)%s", codepage->name, age_buffer_text(&shown), character,
             why);
    age_buffer_free(&shown);
    return false;
}

static inline void put_code(AgeBuffer *text, uint16_t code)
{
    if (code > 0xff)
        age_buffer_put_u8(text, code >> 8);
    age_buffer_put_u8(text, code & 0xff);
}

bool age_codepage_encode(const AgeCodePage *codepage, AgeBytes utf8, AgeBuffer *text, AgeError *error)
{
    uint8_t *out = age_buffer_extend(text, utf8.size); /* no character grows */
    bool ok = true;
    while (ok && utf8.size > 0) {
        if (utf8.data[0] < ASCII_COUNT) {
            *out++ = *utf8.data++;
            utf8.size--;
            continue;
        }
        uint32_t character;
        ok = take_character(&utf8, &character, error);
        uint16_t code = ok ? code_of(codepage, character) : UNMAPPED;
        ok = ok && (code != UNMAPPED || fail_on_character(codepage, character, "", error));
        if (ok && code > 0xff)
            *out++ = (uint8_t)(code >> 8);
        if (ok)
            *out++ = (uint8_t)code;
    }
    text->size = (size_t)(out - text->data);
    return ok;
}

/* A tunnel code is a lead byte, and a second byte below 0x40 that is none of these. */
static const uint8_t avoided[] = {'\t', '\n', '\r', ' ', ','};

static uint16_t tunnel_code(size_t entry)
{
    size_t row = entry / TUNNEL_ROW_LENGTH;
    size_t lead = row < TUNNEL_LOW_ROWS ? 0x81 + row : 0xe0 + row - TUNNEL_LOW_ROWS;
    size_t second = 1 + entry % TUNNEL_ROW_LENGTH;
    for (size_t i = 0; i < AGE_COUNT_OF(avoided); i++)
        second += second >= avoided[i];
    return lead << 8 | second;
}

uint16_t age_tunnel_letter(AgeBytes table, const char *text)
{
    size_t lead = (uint8_t)text[0];
    if (lead < 0x81 || text[1] == '\0')
        return 0;
    size_t second = (uint8_t)text[1];
    size_t column = second - 1;
    for (size_t i = 0; i < AGE_COUNT_OF(avoided); i++)
        column -= second > avoided[i];
    size_t row = lead < 0xe0 ? lead - 0x81 : lead - 0xe0 + TUNNEL_LOW_ROWS;
    size_t entry = row * TUNNEL_ROW_LENGTH + column;
    if (entry >= table.size / 2 || tunnel_code(entry) != (lead << 8 | second))
        return 0;
    return table.data[2 * entry] | table.data[2 * entry + 1] << 8;
}

static bool is_surrogate(uint16_t character)
{
    return character >= 0xd800 && character <= 0xdfff;
}

static void add_to_tunnel(const AgeCodePage *codepage, uint16_t character)
{
    Tunnel *tunnel = codepage->tunnel;
    uint16_t code = tunnel_code(tunnel->count);
    tunnel->characters[tunnel->count] = character;
    tunnel->count++;
    if (!is_surrogate(character)) {
        codepage->to_unicode->answers[code] = character;
        codepage->from_unicode->answers[character] = code;
    }
}

bool age_codepage_set_tunnel(AgeCodePage *codepage, AgeBytes file, AgeError *error)
{
    if (file.size % 2 != 0 || file.size / 2 > AGE_TUNNEL_CAPACITY)
        return age_fail(error, "%zu bytes are not a table of up to %d UTF-16 characters", file.size,
                        AGE_TUNNEL_CAPACITY);
    if (codepage->tunnel->count > 0) {
        memset(codepage->to_unicode->answers, NOT_ASKED, sizeof codepage->to_unicode->answers);
        memset(codepage->from_unicode->answers, NOT_ASKED, sizeof codepage->from_unicode->answers);
        codepage->tunnel->count = 0;
    }
    for (AgeReader reader = {file}; age_reader_left(&reader) > 0;)
        add_to_tunnel(codepage, age_read_u16(&reader));
    return true;
}

static bool adopt_or_fail(const AgeCodePage *codepage, uint32_t character, AgeError *error)
{
    if (character >= UNMAPPED)
        return fail_on_character(codepage, character, ", and none above U+FFFE can be tunnelled", error);
    age_codepage_adopt(codepage, character);
    return code_of(codepage, character) != UNMAPPED ||
           fail_on_character(codepage, character, ", and all tunnel codes are taken", error);
}

bool age_codepage_extend_tunnel(const AgeCodePage *codepage, AgeBytes utf8, AgeError *error)
{
    while (utf8.size > 0) {
        take_ascii(&utf8);
        uint32_t character;
        if (utf8.size > 0 &&
            !(take_character(&utf8, &character, error) && adopt_or_fail(codepage, character, error)))
            return false;
    }
    return true;
}

bool age_codepage_transcode(const AgeCodePage *from, const AgeCodePage *to, AgeBytes text, AgeBuffer *result,
                            AgeError *error)
{
    for (size_t i = 0; i < text.size; i++) {
        uint16_t code = text.data[i];
        if (is_lead_byte(from, code) && i + 1 < text.size)
            code = code << 8 | text.data[++i];
        uint16_t character = character_of(from, code);
        bool changes = character != UNMAPPED && character != character_of(to, code);
        if (changes && !adopt_or_fail(to, character, error))
            return false;
        put_code(result, changes ? code_of(to, character) : code);
    }
    return true;
}

AgeBytes age_codepage_tunnel(const AgeCodePage *codepage)
{
    return (AgeBytes){(const uint8_t *)codepage->tunnel->characters, 2 * codepage->tunnel->count};
}

void age_codepage_reserve(const AgeCodePage *codepage, uint32_t letter)
{
    if (letter >= UNMAPPED || is_surrogate(letter) || code_of(codepage, letter) != UNMAPPED)
        return;
    Tunnel *tunnel = codepage->tunnel;
    age_mutex_lock(tunnel->growth_lock);
    if (code_of(codepage, letter) == UNMAPPED && tunnel->count < AGE_TUNNEL_CAPACITY)
        add_to_tunnel(codepage, letter);
    age_mutex_unlock(tunnel->growth_lock);
}

void age_codepage_set_growth_hook(AgeCodePage *codepage, void (*hook)(void *context), void *context)
{
    codepage->growth_hook = hook;
    codepage->growth_context = context;
}

void age_codepage_adopt(const AgeCodePage *codepage, uint16_t letter)
{
    if (code_of(codepage, letter) != UNMAPPED)
        return;
    if (codepage->growth_hook)
        codepage->growth_hook(codepage->growth_context);
    age_codepage_reserve(codepage, letter);
}

void age_codepage_convert_tunnelled(const AgeCodePage *codepage, AgeBytes table, char *text, size_t size)
{
    for (size_t at = 0; table.size > 0 && at < size;
         at += (size_t)age_codepage_char_length(codepage, text + at)) {
        uint16_t letter = age_tunnel_letter(table, text + at);
        uint16_t code = code_of(codepage, letter);
        if (code > 0xff && code != UNMAPPED) {
            text[at] = (char)(code >> 8);
            text[at + 1] = (char)code;
        }
    }
}

bool age_letter_may_compose(uint32_t letter)
{
    if (letter < 0x300 || letter >= 0x1c00)
        return letter == 0x3099 || letter == 0x309a || letter > 0xffff; /* those two voice a kana */
    return (letter >= 0x1100 && letter <= 0x11ff) ||
           uc_is_general_category_withtable(letter, UC_CATEGORY_MASK_M);
}

/* Whether a text is valid UTF-8 that composing would leave as it is, as nearly all are. */
static bool is_surely_composed(const char *utf8)
{
    while (*utf8) {
        uint32_t letter = (int8_t)*utf8 > 0 ? (uint8_t)*utf8++ : age_utf8_next(&utf8);
        if (age_letter_may_compose(letter) || letter == AGE_REPLACEMENT_CHARACTER)
            return false;
    }
    return true;
}

/* Only pairs are joined, so a kanji that NFC would replace stays as it is. Letters beyond CP932, such as an
 * accented Latin one, are joined too. */
char *age_compose_letters(const char *utf8)
{
    if (is_surely_composed(utf8))
        return age_strdup(utf8);
    AgeBuffer result = {0};
    uint32_t last = 0;
    size_t last_start = 0;
    while (*utf8) {
        uint32_t letter = age_utf8_next(&utf8);
        uint32_t whole = letter >= ASCII_COUNT ? uc_composition(last, letter) : 0;
        if (whole)
            result.size = last_start;
        last = whole ? whole : letter;
        last_start = result.size;
        age_buffer_put_utf8(&result, last);
    }
    return age_buffer_take_text(&result);
}
