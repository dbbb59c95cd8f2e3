#include "formats/csv_file.h"

#include <inttypes.h>

#include "formats/translation_file.h"

#define FORMULA_STARTS "=+-@\t\r"

enum {
    MAX_COLUMNS = 1 << 14, /* as in spreadsheets */
    MAX_CELLS = 1 << 22,
    LETTERS = 26,
};

/* Text that starts with apostrophes needs one more only if the reader would otherwise take one off. */
static bool needs_apostrophe(const char *text)
{
    text += strspn(text, "' ");
    bool looks_like_number = strpbrk(text, "0123456789") && !text[strspn(text, "0123456789 .,/:%-+eE()$")];
    return *text && (strchr(FORMULA_STARTS, *text) || looks_like_number);
}

typedef struct CsvReader {
    const char *at; /* in text that ends with a NUL, and whose lines end with LF */
    char separator;
    bool is_spaced; /* a space follows each separator, and is no part of the cell */
    uint32_t row_number;
    AgeBuffer cell;
    AgeError *error;
} CsvReader;

static bool read_quoted_part(CsvReader *reader)
{
    for (;;) {
        const char *quote = strchr(++reader->at, '"');
        if (!quote)
            return age_fail(reader->error, "a cell's closing quote is missing");
        age_buffer_put(&reader->cell, reader->at, (size_t)(quote - reader->at));
        reader->at = quote + 1;
        if (*reader->at != '"')
            return true;
        age_buffer_put_u8(&reader->cell, '"');
    }
}

static bool read_cell(CsvReader *reader, AgeCsvRow *row)
{
    reader->cell.size = 0;
    if (reader->is_spaced && row->cells.count > 0 && *reader->at == ' ')
        reader->at++;
    const char *after_spaces = reader->at + strspn(reader->at, " ");
    if (*after_spaces == '"') {
        reader->at = after_spaces;
        if (!read_quoted_part(reader))
            return false;
        reader->at += strspn(reader->at, " ");
    }
    for (; *reader->at && *reader->at != reader->separator && *reader->at != '\n'; reader->at++)
        age_buffer_put_u8(&reader->cell, (uint8_t)*reader->at);
    const char *text = age_buffer_text(&reader->cell);
    age_array_push(&row->cells, age_strdup(text + (*text == '\'' && needs_apostrophe(text + 1))));
    return row->cells.count <= MAX_COLUMNS ||
           age_fail(reader->error, "there are more than %d columns", MAX_COLUMNS);
}

static bool read_row(CsvReader *reader, AgeCsvRow *row)
{
    row->number = ++reader->row_number;
    while (read_cell(reader, row))
        if (!*reader->at || *reader->at++ == '\n')
            return true;
    return false;
}

static bool is_filled(const char *cell)
{
    return cell[strspn(cell, " \t")] != '\0';
}

static bool has_cell(const AgeCsvRow *row, bool (*test)(const char *cell))
{
    AGE_EACH (cell, &row->cells)
        if (test(*cell))
            return true;
    return false;
}

/* Reads the next row with each separator in turn. If one makes it the header, the reader keeps that one. */
static bool read_if_header(CsvReader *reader, AgeCsvHeader header, AgeCsvRow *row)
{
    const char *start = reader->at;
    uint32_t row_number = reader->row_number;
    for (const char *separator = "\t;,"; *separator; separator++) {
        reader->at = start;
        reader->row_number = row_number;
        reader->separator = *separator;
        if (read_row(reader, row) && row->cells.count > 1 && has_cell(row, header.is_key))
            return true;
        age_string_list_free(&row->cells);
    }
    return false;
}

/* Spreadsheets save a text's own leading space without quotes, so only the header can show that a file was
 * typed as "a, b, c". */
static bool is_spaced(const AgeCsvRow *header)
{
    for (size_t i = 1; i < header->cells.count; i++)
        if (header->cells.items[i][0] != ' ')
            return false;
    return true;
}

static bool read_rows(CsvReader *reader, AgeCsv *csv)
{
    reader->is_spaced = is_spaced(&csv->items[0]);
    for (size_t cell_count = 0; *reader->at;) {
        AgeCsvRow row = {0};
        bool ok = read_row(reader, &row);
        cell_count += row.cells.count;
        if (ok && has_cell(&row, is_filled))
            age_array_push(csv, row);
        else
            age_string_list_free(&row.cells);
        if (!ok || cell_count > MAX_CELLS)
            return ok && age_fail(reader->error, "there are more than %d cells", MAX_CELLS);
    }
    return true;
}

bool age_csv_read(const char *name, AgeBytes file, AgeCsvHeader header, AgeCsv *csv, AgeError *error)
{
    enum {
        MAX_TITLE_ROWS = 100
    };
    AgeBuffer text = {0};
    bool ok = age_edited_text(name, file, &text, error);
    CsvReader reader = {age_buffer_text(&text), .error = error};
    while (ok && csv->count == 0 && *reader.at && reader.row_number < MAX_TITLE_ROWS) {
        AgeCsvRow row = {0};
        if (read_if_header(&reader, header, &row))
            age_array_push(csv, row);
    }
    if (ok && csv->count == 0)
        ok = age_fail(error,
                      "%s: there is no header row with the column %s, and commas, semicolons or tabs between "
                      "its cells",
                      name, header.key_name);
    ok = ok && (read_rows(&reader, csv) || age_fail_in(error, "%s: row %u", name, reader.row_number));
    if (!ok)
        age_csv_free(csv);
    age_buffer_free(&reader.cell);
    age_buffer_free(&text);
    return ok;
}

void age_csv_free(AgeCsv *csv)
{
    AGE_EACH (row, csv)
        age_string_list_free(&row->cells);
    age_array_free(csv);
}

const char *age_csv_cell(const AgeCsvRow *row, size_t column)
{
    return column < row->cells.count ? row->cells.items[column] : "";
}

AgeCsvColumnName age_csv_column_name(size_t column)
{
    AgeCsvColumnName name = {{0}};
    for (size_t rest = AGE_MIN(column, (size_t)MAX_COLUMNS) + 1; rest > 0; rest = (rest - 1) / LETTERS) {
        memmove(name.text + 1, name.text, sizeof name.text - 2);
        name.text[0] = (char)('A' + (rest - 1) % LETTERS);
    }
    return name;
}

/* Without the byte-order mark, Excel reads a file in the system's code page. */
static void start_cell(AgeCsvWriter *writer)
{
    if (writer->row_has_cell)
        age_buffer_put_u8(&writer->file, ',');
    else if (writer->file.size == 0)
        age_buffer_put_text(&writer->file, "\xef\xbb\xbf");
    writer->row_has_cell = true;
}

void age_csv_put_text(AgeCsvWriter *writer, const char *text)
{
    start_cell(writer);
    const char *quote = strpbrk(text, ",;\t\"\r\n") || *text == ' ' ? "\"" : "";
    age_buffer_printf(&writer->file, "%s%s", quote, needs_apostrophe(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            age_buffer_put_u8(&writer->file, '"');
        age_buffer_put_u8(&writer->file, (uint8_t)*text);
    }
    age_buffer_put_text(&writer->file, quote);
}

void age_csv_put_number(AgeCsvWriter *writer, int64_t number)
{
    start_cell(writer);
    age_buffer_printf(&writer->file, "%" PRId64, number);
}

void age_csv_end_row(AgeCsvWriter *writer)
{
    age_buffer_put_text(&writer->file, "\r\n");
    writer->row_has_cell = false;
}
