// Numbers with a decimal point or a decimal comma, and perhaps with grouped thousands.
#pragma once

#include <stdbool.h>

// What a file's cells prove: "0.5" proves a point and "1,25" a comma, but "1,250" proves nothing.
typedef struct {
    bool point, comma;
} DecimalMarks;

typedef enum { CSV_NUMBER_OK, CSV_NUMBER_INVALID, CSV_NUMBER_AMBIGUOUS } CsvNumberStatus;

void csv_number_observe(const char *cell, DecimalMarks *marks);
CsvNumberStatus csv_number_read(const char *cell, DecimalMarks marks, char delimiter,
                                double *value);

// With either mark.
bool csv_could_be_number(const char *cell);

// Whether the cell could be read with either mark, and is read as `value` only because other cells
// have a decimal point. That holds for "1,250", and for "1.250" in a file with semicolons, since
// those usually go with decimal commas.
bool csv_number_is_doubtful(const char *cell, DecimalMarks marks, char delimiter, double *value);
