#include "formats/csv_header.h"

#include "base/suggestion.h"
#include "formats/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TITLE_LINES = 50, MAX_HEADER_BYTES = 1 << 16 };

// Columns that are for people, and are not read. Any other unknown name may be a misspelling.
static const char *const remark_names[] = {"comment", "comments", "description", "note", "notes",
                                           "remark",  "remarks",  "id",          "color"};

// A header's cell, such as "# Radius (m)", in parts.
typedef struct {
    const char *name, *unit;
    size_t name_length, unit_length;
} Heading;

static Heading heading_of(const char *cell) {
    cell += strspn(cell, "# ");
    size_t length = strlen(cell);
    size_t bracket = strcspn(cell, "([");
    size_t digits = cell[bracket] == '[' ? strspn(cell + bracket + 1, "0123456789") : 0;
    if (digits > 0 && cell[bracket + 1 + digits] == ']' && bracket > 0 &&
        cell[bracket - 1] != ' ') {
        // An index, as in inertia[0], is part of the name. A unit may follow it.
        bracket += 1 + strcspn(cell + bracket + 1, "([");
    }
    if (bracket == length || cell[length - 1] != (cell[bracket] == '(' ? ')' : ']')) {
        return (Heading){cell, "", length, 0};
    }
    Heading heading = {cell, cell + bracket + 1, bracket, length - bracket - 2};
    while (heading.name_length > 0 && isspace((unsigned char)cell[heading.name_length - 1])) {
        heading.name_length--;
    }
    return heading;
}

// "Launch Speed" and "LAUNCH-SPEED" both mean launch_speed.
static bool is_named(Heading heading, const char *name) {
    for (size_t i = 0; i < heading.name_length; i++) {
        bool gap = (name[i] == '_' || name[i] == '.') && strchr(" -_", heading.name[i]);
        if (!gap && tolower((unsigned char)heading.name[i]) != tolower((unsigned char)name[i])) {
            return false;
        }
    }
    return name[heading.name_length] == '\0';
}

static size_t meaning_of(Heading heading, const CsvFormat *format) {
    if (heading.name_length == 0) {
        return CSV_UNNAMED;
    }
    for (size_t i = 0; i < format->name_count; i++) {
        if (is_named(heading, format->names[i].name)) {
            return i;
        }
    }
    for (size_t i = 0; i < COUNT_OF(remark_names); i++) {
        if (is_named(heading, remark_names[i])) {
            return CSV_REMARKS;
        }
    }
    return CSV_UNKNOWN;
}

// How many of a line's cells are filled, are known or unknown names, and are numbers.
typedef struct {
    CsvCursor start;
    size_t filled, known, unknown, numbers;
} Census;

static Census census_at(CsvCursor start, const CsvFormat *format, Buffer *scratch) {
    Census census = {.start = start};
    start.end = start.end - start.at > MAX_HEADER_BYTES ? start.at + MAX_HEADER_BYTES : start.end;
    buffer_truncate(scratch, 0);
    CsvRecord record = {.text = scratch};
    csv_record_read(&start, &record);
    for (size_t i = 0; i < record.filled_end && i < CSV_MAX_COLUMNS; i++) {
        const char *cell = csv_record_cell(&record, i);
        size_t meaning = meaning_of(heading_of(cell), format);
        census.filled += meaning != CSV_UNNAMED;
        census.known += meaning < format->name_count;
        census.unknown += meaning == CSV_UNKNOWN;
        census.numbers += csv_could_be_number(cell);
    }
    return census;
}

static bool is_better(Census a, Census b) {
    return a.known > b.known || (a.known > 0 && a.known == b.known && a.unknown < b.unknown);
}

// The line as split by the delimiter that shows the most known names, or else the most cells.
static Census best_split(CsvCursor line, const CsvFormat *format, Buffer *scratch) {
    Census best = census_at(line, format, scratch);
    for (const char *delimiter = ";\t| "; *delimiter; delimiter++) {
        line.delimiter = *delimiter;
        Census other = census_at(line, format, scratch);
        bool sentence = *delimiter == ' ' && other.unknown > other.known && other.numbers == 0;
        bool only_numbers = other.numbers == other.filled && best.numbers < best.filled;
        bool more_cells = *delimiter != ' ' && other.filled > best.filled;
        if (!sentence &&
            (is_better(other, best) || (best.known == 0 && (only_numbers || more_cells)))) {
            best = other;
        }
    }
    return best;
}

static void skip_line(CsvCursor *cursor) {
    cursor->at += strcspn(cursor->at, "\n");
    cursor->at += *cursor->at == '\n';
    cursor->line++;
}

// The header is the first line that holds only known names. If the next line holds more of them,
// that is the header, and the first was a title such as "Radius". If no line holds only known
// names, it is the line with the most of them above the first row of numbers.
static Census find_header(CsvCursor line, const CsvFormat *format, Buffer *scratch) {
    Census best = {.start = line};
    for (; *line.at && line.line <= MAX_TITLE_LINES; skip_line(&line)) {
        Census census = best_split(line, format, scratch);
        if (census.filled == 0) {
            continue;
        }
        bool all_numbers = census.numbers == census.filled;
        bool settled = best.known > 0 && best.unknown == 0;
        bool all_names = census.known > 0 && census.unknown == 0;
        if (best.filled == 0 || is_better(census, best) || (all_names && !settled) ||
            (all_numbers && best.known == 0)) {
            best = census;
        } else if (settled) {
            break;
        }
        if (all_numbers) {
            break;
        }
    }
    return best;
}

// Warns of each line above the header that looks like a row of data.
static bool check_titles(const CsvReader *reader, CsvCursor line, Census header, Buffer *scratch) {
    line.delimiter = header.start.delimiter;
    for (; line.line < header.start.line; skip_line(&line)) {
        Census title = census_at(line, reader->format, scratch);
        bool is_comment = *line.at == '#';
        bool as_wide = title.filled > 1 && title.filled == header.filled && line.delimiter != ' ';
        if (!is_comment && (title.numbers > 0 || as_wide) &&
            !warning_add(reader->warnings, reader->error,
                         "warning: %s:%zu: this line looks like data, but is passed over as a "
                         "title, since the header is on line %zu; move it down, or start it with #",
                         reader->csv->name, line.line, header.start.line)) {
            return false;
        }
    }
    return true;
}

// Spells a unit one way, so that m/s² is m/s^2 and kg·m is kg m.
static void spell_unit(const char *unit, Buffer *out) {
    static const char *const spellings[][2] = {
        {"degrees", "deg"}, {"degree", "deg"}, {"°", "deg"}, {"seconds", "s"}, {"sec", "s"},
        {"meters", "m"},    {"metres", "m"},   {"²", "2"},   {"³", "3"},       {"^", ""},
        {"*", ""},          {"·", ""},         {" ", ""}};
    if (strcmp(unit, "-") == 0 || strcmp(unit, "1") == 0) {
        return;
    }
    while (*unit) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) && !text_starts_with(unit, spellings[i][0])) {
            i++;
        }
        bool found = i < COUNT_OF(spellings);
        buffer_append(out, found ? spellings[i][1] : unit, found ? strlen(spellings[i][1]) : 1);
        unit += found ? strlen(spellings[i][0]) : 1;
    }
}

static bool check_unit(const CsvReader *reader, const CsvColumn *column) {
    const CsvName *known = &reader->format->names[column->meaning];
    if (!*column->unit || !known->unit) {
        return true;
    }
    Buffer stated = {0};
    Buffer own = {0};
    spell_unit(column->unit, &stated);
    spell_unit(known->unit, &own);
    bool same = strcmp(buffer_text(&stated), buffer_text(&own)) == 0;
    bool ok = buffer_check(&stated, reader->error) && buffer_check(&own, reader->error);
    buffer_free(&stated);
    buffer_free(&own);
    return ok &&
           (same || FAIL_INPUT(reader->error,
                               "%s:%zu: the header gives %s in \"%.40s\", but it %s%s; "
                               "convert the values, and correct the header",
                               reader->csv->name, reader->csv->header_line, known->name,
                               column->unit, *known->unit ? "is in " : "has no unit", known->unit));
}

static bool refuse_unknown(const CsvReader *reader, const char *name) {
    const Csv *csv = reader->csv;
    const CsvFormat *format = reader->format;
    if (csv_could_be_number(name)) {
        return FAIL_INPUT(reader->error,
                          "%s:%zu: numbers come before any header; start with a row that names the "
                          "columns, such as \"%s\"",
                          csv->name, csv->header_line, format->names[0].name);
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < format->name_count; i++) {
        if (format->names[i].use != CSV_PASSED_OVER) {
            suggestion_consider(&suggestion, format->names[i].name);
        }
    }
    return FAIL_INPUT(reader->error, "%s:%zu: unknown column \"%.80s\"%s; rename or remove it",
                      csv->name, csv->header_line, name, suggestion_hint(&suggestion, "\"").text);
}

static bool check_columns(const CsvReader *reader) {
    const CsvFormat *format = reader->format;
    const Csv *csv = reader->csv;
    bool admits_others = false;
    bool any_used = false;
    for (size_t i = 0; i < csv->column_count; i++) {
        size_t meaning = csv->columns[i].meaning;
        if (meaning >= format->name_count) {
            continue;
        }
        if (csv_column_of(csv, meaning) != i) {
            return FAIL_INPUT(reader->error, "%s:%zu: two columns are named \"%s\"; remove one",
                              csv->name, csv->header_line, format->names[meaning].name);
        }
        if (!check_unit(reader, &csv->columns[i])) {
            return false;
        }
        admits_others |= format->names[meaning].admits_others;
        any_used |= format->names[meaning].use != CSV_PASSED_OVER;
    }
    size_t unknown = csv_column_of(csv, CSV_UNKNOWN);
    if (unknown < csv->column_count && !admits_others) {
        return refuse_unknown(reader, csv->columns[unknown].name);
    }
    return any_used ||
           FAIL_INPUT(reader->error,
                      "%s:%zu: the table has only remarks or results; add a column such as \"%s\"",
                      csv->name, csv->header_line, format->names[0].name);
}

static bool note_passed_over(const CsvReader *reader, Buffer *list) {
    Csv *csv = reader->csv;
    buffer_truncate(list, 0);
    for (size_t i = 0; i < csv->column_count; i++) {
        size_t meaning = csv->columns[i].meaning;
        if (meaning == CSV_UNKNOWN || (meaning < reader->format->name_count &&
                                       reader->format->names[meaning].use == CSV_PASSED_OVER)) {
            buffer_print(list, "%s%s", csv->passes_over ? ", " : "", csv->columns[i].name);
            csv->passes_over = true;
        }
    }
    return !csv->passes_over ||
           warning_add(reader->warnings, reader->error, "note: %s:%zu: columns passed over: %s",
                       csv->name, csv->header_line, buffer_text(list));
}

static bool read_columns(const CsvReader *reader, CsvCursor *cursor, Buffer *scratch) {
    Csv *csv = reader->csv;
    buffer_truncate(scratch, 0);
    CsvRecord record = {.text = scratch};
    csv_record_read(cursor, &record);
    csv->header_line = record.line;
    csv->delimiter = cursor->delimiter;
    if (record.filled_end == 0 || record.filled_end > CSV_MAX_COLUMNS || record.bad_quotes) {
        return FAIL_INPUT(reader->error,
                          "%s:%zu: no header here; the table needs a row that names its columns "
                          "(at most %d), such as \"%s\"",
                          csv->name, record.line, CSV_MAX_COLUMNS, reader->format->names[0].name);
    }
    for (size_t i = 0; i < record.filled_end; i++) {
        const char *cell = csv_record_cell(&record, i);
        Heading heading = heading_of(cell);
        const char *name =
            arena_copy(reader->arena, heading.name, heading.name_length, reader->error);
        const char *unit =
            arena_copy(reader->arena, heading.unit, heading.unit_length, reader->error);
        if (!name || !unit) {
            return false;
        }
        // Split by spaces, numpy's "#" and a unit come as cells of their own.
        if (*name || !*cell || csv->delimiter != ' ') {
            csv->columns[csv->column_count++] =
                (CsvColumn){name, unit, meaning_of(heading, reader->format)};
        } else if (*unit && csv->column_count > 0) {
            csv->columns[csv->column_count - 1].unit = unit;
        }
    }
    return true;
}

bool csv_header_read(const CsvReader *reader, CsvCursor *cursor) {
    Buffer scratch = {0};
    CsvCursor top = *cursor;
    Census header = find_header(top, reader->format, &scratch);
    *cursor = header.start;
    bool ok = read_columns(reader, cursor, &scratch) && check_columns(reader) &&
              check_titles(reader, top, header, &scratch) && note_passed_over(reader, &scratch);
    ok = buffer_check(&scratch, reader->error) && ok;
    buffer_free(&scratch);
    return ok;
}

bool csv_is_second_header(const CsvReader *reader, const CsvRecord *record) {
    const Csv *csv = reader->csv;
    size_t names = 0;
    for (size_t i = 0; i < record->filled_end && i < CSV_MAX_COLUMNS; i++) {
        const char *cell = csv_record_cell(record, i);
        if (isdigit((unsigned char)*cell)) {
            return false;
        }
        Heading heading = heading_of(cell);
        size_t meaning = meaning_of(heading, reader->format);
        if (meaning == CSV_UNKNOWN &&
            !(i < csv->column_count && is_named(heading, csv->columns[i].name))) {
            return false;
        }
        names += meaning != CSV_UNNAMED;
    }
    // One name among empty cells may be a label.
    return names > 1 || (names == 1 && record->count == 1);
}
