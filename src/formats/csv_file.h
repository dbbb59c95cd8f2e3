/* CSV as spreadsheets save it: with commas, semicolons or tabs, a byte-order mark, any line end, empty rows,
 * and a title above the header. It must be UTF-8. If the header has a space after each separator, one such
 * space is dropped from the cells below it.
 *
 * A spreadsheet would run text such as "=1+1" as a formula, and turn "1/2" into a date. The writer puts an
 * apostrophe in front of such text, and the reader takes it off again. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef struct AgeCsvRow {
    uint32_t number; /* as a spreadsheet counts rows, from 1 */
    AgeStringList cells;
} AgeCsvRow;

/* The header, and then each row below it that is not empty. */
typedef AGE_ARRAY(AgeCsvRow) AgeCsv;

/* How the header is told from a title, and one separator from another. */
typedef struct AgeCsvHeader {
    bool (*is_key)(const char *cell); /* true of one cell in the header, which has at least two */
    const char *key_name;             /* for the error if there is no such row */
} AgeCsvHeader;

/* Fills the empty `csv`, and leaves it empty after a failure. Errors start with `name`. */
bool age_csv_read(const char *name, AgeBytes file, AgeCsvHeader header, AgeCsv *csv, AgeError *error);
void age_csv_free(AgeCsv *csv);

/* "" beyond the row's end. */
const char *age_csv_cell(const AgeCsvRow *row, size_t column);

typedef struct AgeCsvColumnName {
    char text[8];
} AgeCsvColumnName;

/* The letters that a spreadsheet shows above a column: "A" for 0, "AA" for 26. */
AgeCsvColumnName age_csv_column_name(size_t column);

/* All zeros is an empty file. The caller frees `file`. */
typedef struct AgeCsvWriter {
    AgeBuffer file;
    bool row_has_cell;
} AgeCsvWriter;

void age_csv_put_text(AgeCsvWriter *writer, const char *text);
void age_csv_put_number(AgeCsvWriter *writer, int64_t number);
void age_csv_end_row(AgeCsvWriter *writer);
