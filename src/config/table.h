// Parameters that are rows of numbers, given as a list of objects or in a file.
#pragma once

#include "config/value.h"

// `json` is a list, or a file name.
bool table_read(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                Table *table);

// Reads a file's decoded text: CSV, or the table's other format.
bool table_read_text(const TableFormat *format, const char *text, const char *name, Arena *arena,
                     Table *table, WarningList *warnings, Error *error);

void table_write(Buffer *out, const TableFormat *format, const Table *table);

// How many numbers a field holds.
size_t table_field_width(const TableField *field);

// The CSV header of one of them.
const char *table_field_header(const TableField *field, size_t component);
