#include "formats/csv_number.h"

#include "base/arena.h"
#include "base/number.h"
#include "formats/text.h"

#include <string.h>

enum { LONGEST_NUMBER = 128 };

static const char digits[] = "0123456789";
static const char typographic_minus[] = "\u2212";

// The length of a thousands separator at `text`, in a number whose decimal mark is `mark`.
static size_t separator_length(const char *text, char mark) {
    static const char *const always[] = {" ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(always); i++) {
        if (text_starts_with(text, always[i])) {
            return strlen(always[i]);
        }
    }
    return *text == (mark == '.' ? ',' : '.');
}

// Takes `mark` as the decimal mark. Thousands may be grouped in threes, as in 1,234,567.
static bool read_with_mark(const char *cell, char mark, double *value) {
    char plain[LONGEST_NUMBER];
    size_t length = 0;
    if (strlen(cell) >= sizeof plain) {
        return false;
    }
    if (text_starts_with(cell, typographic_minus)) {
        plain[length++] = '-';
        cell += strlen(typographic_minus);
    } else if (*cell == '-' || *cell == '+') {
        plain[length++] = *cell++;
    }
    size_t run = strspn(cell, digits);
    bool may_group = run >= 1 && run <= 3 && *cell != '0';
    for (;;) {
        memcpy(plain + length, cell, run);
        length += run;
        cell += run;
        size_t separator = may_group && *cell && *cell != mark ? separator_length(cell, mark) : 0;
        if (separator == 0 || strspn(cell + separator, digits) != 3) {
            break;
        }
        cell += separator;
        run = 3;
    }
    for (; *cell; cell++) {
        if (*cell == '.' && mark != '.') {
            return false;
        }
        plain[length++] = (char)(*cell == mark ? '.' : *cell);
    }
    plain[length] = '\0';
    return number_parse(plain, value);
}

void csv_number_observe(const char *cell, DecimalMarks *marks) {
    bool could_be_news =
        (!marks->point && strchr(cell, '.')) || (!marks->comma && strchr(cell, ','));
    if (could_be_news) {
        double ignored = 0;
        bool with_point = read_with_mark(cell, '.', &ignored);
        bool with_comma = read_with_mark(cell, ',', &ignored);
        marks->point |= with_point && !with_comma && strchr(cell, '.');
        marks->comma |= with_comma && !with_point && strchr(cell, ',');
    }
}

CsvNumberStatus csv_number_read(const char *cell, DecimalMarks marks, char delimiter,
                                double *value) {
    bool has_point = strchr(cell, '.') != NULL;
    bool has_comma = strchr(cell, ',') != NULL;
    char mark = marks.comma ? ',' : '.';
    bool certain = marks.point != marks.comma || (!has_point && !has_comma);
    if (!marks.point && !marks.comma && !certain) {
        // With no proof in the cells, the delimiter tells the locale: semicolons go with commas.
        mark = delimiter == ';' ? ',' : '.';
        certain = mark == ',' ? !has_point : !has_comma;
    }
    // A lone "1.250" among decimal commas could be a pasted decimal as well as a thousand.
    certain = certain && !(mark == ',' && has_point && !has_comma);
    if (certain && read_with_mark(cell, mark, value)) {
        return CSV_NUMBER_OK;
    }
    return read_with_mark(cell, '.', value) || read_with_mark(cell, ',', value)
               ? CSV_NUMBER_AMBIGUOUS
               : CSV_NUMBER_INVALID;
}

bool csv_could_be_number(const char *cell) {
    double ignored = 0;
    return read_with_mark(cell, '.', &ignored) || read_with_mark(cell, ',', &ignored);
}

bool csv_number_is_doubtful(const char *cell, DecimalMarks marks, char delimiter, double *value) {
    double other = 0;
    return marks.point && !marks.comma && strpbrk(cell, delimiter == ';' ? ".," : ",") &&
           read_with_mark(cell, ',', &other) && read_with_mark(cell, '.', value);
}
