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
