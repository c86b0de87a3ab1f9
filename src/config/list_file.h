// A list of numbers taken from one column of a CSV file.
#pragma once

#include "config/value.h"

// Gives the column's distinct values in rising order. A result stores the values and not the file,
// so it can be repeated after the file has changed.
bool list_file_read(const ConfigReader *reader, const Parameter *parameter, const Json *name,
                    RealList *list);
