#include "formats/csv.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TITLE_ROWS = 50, MAX_HEADER_BYTES = 1 << 16 };
#define UNNAMED SIZE_MAX
#define REMARKS (SIZE_MAX - 1)

// Columns that are for people. Any other unknown name may be a slip that would hide a value.
static const char *const remark_headers[] = {"comment", "comments", "description", "note",  "notes",
                                             "remark",  "remarks",  "id",          "color", NULL};

// Splits text into cells in place.
typedef struct {
    char *at;
    size_t line;
    char delimiter;
} Splitter;

typedef struct {
    const char *cells[CSV_MAX_COLUMNS];
    size_t count;      // which may be over CSV_MAX_COLUMNS
    size_t filled_end; // one past the last cell that is not empty
    size_t line;
    bool bad_quotes;
} Record;

// The length of a space, tab or no-break space at `text`; 0 for anything else.
static size_t blank_length(const char *text, char delimiter) {
    if (text[0] == '\xC2' && text[1] == '\xA0') {
        return 2;
    }
    return *text == ' ' || (*text == '\t' && delimiter != '\t');
}

static char *skip_blanks(char *text, char delimiter) {
    while (blank_length(text, delimiter) > 0) {
        text += blank_length(text, delimiter);
    }
    return text;
}

// Returns the end of the cell's text, which has moved down over the quotes; NULL if unclosed.
static char *unquote(Splitter *splitter) {
    char *write = splitter->at;
    for (char *read = write + 1; *read; read++) {
        if (*read == '"' && *++read != '"') {
            splitter->at = read;
            return write;
        }
        splitter->line += *read == '\n';
        *write++ = *read;
    }
    splitter->at = write;
    *write = '\0';
    return NULL;
}

// Returns whether the record has another cell.
static bool split_cell(Splitter *splitter, Record *record) {
    char delimiter = splitter->delimiter;
    char *start = splitter->at = skip_blanks(splitter->at, delimiter);
    bool quoted = *start == '"';
    char *end = quoted ? unquote(splitter) : start;
    if (!end) {
        record->bad_quotes = true;
        return false;
    }
    while (*splitter->at && *splitter->at != delimiter && *splitter->at != '\n') {
        size_t blank = blank_length(splitter->at, delimiter);
        splitter->at += blank > 0 ? blank : 1;
        if (blank == 0) {
            record->bad_quotes |= quoted;
            end = splitter->at;
        }
    }
    char stop = *splitter->at;
    splitter->at += stop != '\0';
    splitter->line += stop == '\n';
    while (end > start && end[-1] == ' ') {
        end--;
    }
    *end = '\0';
    start = skip_blanks(start, delimiter);
    if (record->count < CSV_MAX_COLUMNS) {
        record->cells[record->count] = start;
    }
    record->count++;
    record->filled_end = *start ? record->count : record->filled_end;
    return stop == delimiter;
}

static void split_record(Splitter *splitter, Record *record) {
    record->count = record->filled_end = 0;
    record->line = splitter->line;
    record->bad_quotes = false;
    while (split_cell(splitter, record)) {
    }
}

// "Launch Speed" and "LAUNCH-SPEED" both mean launch_speed.
static bool header_matches(const char *cell, const char *header) {
    for (cell += strspn(cell, "# "); *header; header++, cell++) {
        bool gap = (*header == '_' || *header == '.') && *cell && strchr(" -_", *cell);
        if (!gap && tolower((unsigned char)*cell) != *header) {
            return false;
        }
    }
    return *cell == '\0';
}

static size_t header_meaning(const char *cell, const char *const *headers) {
    for (size_t i = 0; headers[i]; i++) {
        if (header_matches(cell, headers[i])) {
            return i;
        }
    }
    return UNNAMED;
}

// How much a line looks like the header when split by `delimiter`: a point for each known name, and
// half a point off if it has other words too.
static size_t header_score(const char *line, char delimiter, const char *const *headers,
                           Buffer *copy) {
    size_t length = strcspn(line, "\n");
    buffer_truncate(copy, 0);
    buffer_append(copy, line, length < MAX_HEADER_BYTES ? length : MAX_HEADER_BYTES);
    if (copy->failed) {
        return 0;
    }
    Record record;
    split_record(&(Splitter){.at = copy->data, .delimiter = delimiter}, &record);
    size_t known = 0;
    bool others = false;
    for (size_t i = 0; i < record.count && i < CSV_MAX_COLUMNS; i++) {
        bool is_known = header_meaning(record.cells[i], headers) != UNNAMED;
        known += is_known;
        others |= !is_known && *record.cells[i];
    }
    bool sentence = others && delimiter == ' ';
    return known == 0 || sentence ? 0 : 2 * known - others;
}

static bool looks_like_data(const char *line) {
    size_t length = strcspn(line, "\n");
    bool is_date = length >= 8 && (line[4] == '-' || (line[2] == '.' && line[5] == '.'));
    return !is_date && strspn(line, "0123456789+-.,;eE\t\"| ") == length &&
           strcspn(line, "0123456789") < length;
}

// Leaves the splitter at the header: the likeliest line before the first row of numbers.
static void find_header(Splitter *splitter, const char *const *headers) {
    Buffer copy = {0};
    size_t best = 0;
    Splitter first = {0};
    char *line = splitter->at;
    for (size_t number = 1; *line && number <= MAX_TITLE_ROWS; number++) {
        for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
            size_t score = header_score(line, *delimiter, headers, &copy);
            if (score > best) {
                best = score;
                *splitter = (Splitter){line, number, *delimiter};
            }
        }
        size_t length = strcspn(line, "\n");
        if (!first.at && strspn(line, " \t,;") < length) {
            char mark = line[strcspn(line, ",;\t\n")];
            first = (Splitter){line, number, (char)(mark == ';' || mark == '\t' ? mark : ',')};
        }
        if (looks_like_data(line)) {
            break;
        }
        line += length + (line[length] == '\n');
    }
    if (best == 0 && first.at) {
        *splitter = first;
    }
    buffer_free(&copy);
}

static bool fail_on_header(const Csv *csv, const char *cell, const char *const *headers,
                           Error *error) {
    double number = 0;
    if (number_parse(cell, &number)) {
        return FAIL_INPUT(error,
                          "%s:%zu: numbers come before any header; start with a row that names the "
                          "columns, such as \"%s\"",
                          csv->name, csv->header_line, headers[0]);
    }
    return FAIL_INPUT(error,
                      "%s:%zu: unknown column \"%.80s\"; did you mean \"%s\"? Rename or remove it",
                      csv->name, csv->header_line, cell, suggestion_among(cell, headers));
}

static bool read_header(Splitter *splitter, const char *const *headers, Csv *csv, Error *error) {
    Record record;
    split_record(splitter, &record);
    csv->header_line = record.line;
    csv->column_count = record.filled_end;
    if (record.filled_end == 0 || record.filled_end > CSV_MAX_COLUMNS || record.bad_quotes) {
        return FAIL_INPUT(
            error,
            "%s:%zu: no header here; the table needs a row that names its columns (at "
            "most %d), such as \"%s\"",
            csv->name, record.line, CSV_MAX_COLUMNS, headers[0]);
    }
    for (size_t i = 0; i < csv->column_count; i++) {
        const char *cell = record.cells[i];
        size_t meaning = header_meaning(cell, headers);
        if (meaning == UNNAMED && *cell && header_meaning(cell, remark_headers) == UNNAMED) {
            return fail_on_header(csv, cell, headers, error);
        }
        csv->meanings[i] = meaning == UNNAMED && *cell ? REMARKS : meaning;
        for (size_t j = 0; j < i && meaning != UNNAMED; j++) {
            if (csv->meanings[j] == meaning) {
                return FAIL_INPUT(error, "%s:%zu: two columns are named \"%s\"; remove one",
                                  csv->name, record.line, headers[meaning]);
            }
        }
    }
    return true;
}

// pandas and R save the row's number in a first column that has no name.
static bool is_row_number(const char *cell, size_t row) {
    double number = 0;
    return number_parse(cell, &number) && (number == (double)row || number == (double)row + 1);
}

static bool check_record(const Csv *csv, const Record *record, Error *error) {
    if (record->bad_quotes) {
        return FAIL_INPUT(error,
                          "%s:%zu: a quoted cell is not closed, or has text after its quote; write "
                          "a quote within a cell as \"\"",
                          csv->name, record->line);
    }
    if (record->count < csv->column_count || record->filled_end > csv->column_count) {
        bool longer = record->filled_end > csv->column_count;
        return FAIL_INPUT(error, "%s:%zu: this row has %zu cells and the header has %zu; %s",
                          csv->name, record->line, longer ? record->filled_end : record->count,
                          csv->column_count,
                          longer && csv->delimiter == ','
                              ? "with decimal commas, separate the cells by semicolons"
                              : "give each row a cell for each column, and remove any notes");
    }
    for (size_t i = 0; i < csv->column_count; i++) {
        const char *cell = record->cells[i];
        if (csv->meanings[i] == UNNAMED && *cell &&
            !(i == 0 && is_row_number(cell, csv->row_count))) {
            return FAIL_INPUT(error,
                              "%s:%zu: column %zu has a value but no header; name or remove it",
                              csv->name, record->line, i + 1);
        }
    }
    return true;
}

// Keeps the known columns only.
static bool read_rows(Splitter *splitter, size_t max_rows, Csv *csv, Buffer *cells, Buffer *lines,
                      Error *error) {
    while (*splitter->at) {
        Record record;
        split_record(splitter, &record);
        if (record.filled_end == 0 && !record.bad_quotes) {
            continue;
        }
        if (!check_record(csv, &record, error)) {
            return false;
        }
        if (++csv->row_count > max_rows) {
            return FAIL_INPUT(error, "%s:%zu: more rows than the limit of %zu; split the file",
                              csv->name, record.line, max_rows);
        }
        for (size_t i = 0; i < csv->column_count; i++) {
            if (csv->meanings[i] < REMARKS) {
                buffer_append(cells, &record.cells[i], sizeof record.cells[i]);
            }
        }
        buffer_append(lines, &(uint32_t){(uint32_t)record.line}, sizeof(uint32_t));
    }
    size_t named = 0;
    for (size_t i = 0; i < csv->column_count; i++) {
        if (csv->meanings[i] < REMARKS) {
            csv->meanings[named++] = csv->meanings[i];
        }
    }
    csv->column_count = named;
    if (named == 0) {
        return FAIL_INPUT(error, "%s:%zu: the table has only remarks; add a column of values",
                          csv->name, csv->header_line);
    }
    return buffer_check(cells, error) && buffer_check(lines, error);
}

bool csv_parse(const char *text, const char *name, const char *const *headers, size_t max_rows,
               Arena *arena, Csv *csv, Error *error) {
    Splitter splitter = {arena_copy(arena, text, strlen(text), error), 1, ','};
    if (!splitter.at) {
        return false;
    }
    find_header(&splitter, headers);
    *csv = (Csv){.name = name, .delimiter = splitter.delimiter};
    Buffer cells = {0};
    Buffer lines = {0};
    bool ok = read_header(&splitter, headers, csv, error) &&
              read_rows(&splitter, max_rows, csv, &cells, &lines, error);
    if (ok) {
        csv->cells = (void *)arena_copy(arena, cells.data, cells.size, error);
        csv->lines = (void *)arena_copy(arena, lines.data, lines.size, error);
    }
    buffer_free(&cells);
    buffer_free(&lines);
    return ok && csv->cells && csv->lines;
}

void csv_survey_numbers(Csv *csv, size_t column) {
    for (size_t row = 0; row < csv->row_count; row++) {
        csv_number_observe(csv_cell(csv, row, column), &csv->marks);
    }
}

bool csv_number(const Csv *csv, size_t row, size_t column, const char *label, double *value,
                Error *error) {
    const char *cell = csv_cell(csv, row, column);
    CsvNumberStatus status = csv_number_read(cell, csv->marks, csv->delimiter, value);
    if (status == CSV_NUMBER_AMBIGUOUS) {
        return FAIL_INPUT(error,
                          "%s:%u: %s: \"%s\" is ambiguous, as the file does not settle whether the "
                          "point or the comma is its decimal mark; use one mark, and no thousands "
                          "separators",
                          csv->name, csv->lines[row], label, cell);
    }
    return status == CSV_NUMBER_OK ||
           FAIL_INPUT(error,
                      "%s:%u: %s: \"%.60s\" is not a number; write one such as 1.5 or 2e-3, "
                      "with no unit",
                      csv->name, csv->lines[row], label, cell);
}
