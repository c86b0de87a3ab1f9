// Which axes the rows of a table run along, and what its columns are.
#pragma once

#include "report/export.h"
#include "report/sensitivity.h"
#include "result/read/failures.h"

typedef enum {
    COLUMN_OF_PLACE,      // an axis, or a key that is set along one
    COLUMN_OF_COORDINATE, // such as time
    COLUMN_OF_VALUES,
    COLUMN_OF_ERRORS, // of the means in the column before it
} TableColumnUse;

typedef struct {
    const char *name;
    TableColumnUse use;
    Column column, soundness; // only means and sensitivities heed the soundness
    AxisList *spread;         // the dataset's axes that became columns
    size_t part;              // which of their combinations this column holds
    bool is_collapsed;        // its dataset has a collapsed axis
    // Formatting numbers is most of the cost, and an outer axis repeats its own, so the last is
    // kept.
    Cell last;
    NumberText last_text;
} TableColumn;

typedef struct {
    ExportJob *job;
    AxisList sweep, own; // of the rows
    AxisList collapsed;  // by a mean or by the sensitivities
    AxisList order;      // of reading: all three
    SaltelliDesign design;
    TableColumn *columns;
    size_t column_count;
    Failures failures;
    bool lists_failures; // their reasons are a last column
} TableLayout;

// Set `job` and zero the rest. Close the layout whatever this returns; it must not move until then.
bool table_layout_find(TableLayout *layout, Error *error);
void table_layout_close(TableLayout *layout);
