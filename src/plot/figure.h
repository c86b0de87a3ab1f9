// A script's needs, matched with one result: which values go where. A figure has frames, and each
// frame has blocks, which are the sweep points that are drawn together. A sheet is the data for one
// need, and a field is one column of a sheet.
#pragma once

#include "plot/script.h"
#include "report/sensitivity.h"
#include "report/wording.h"

// One column of a table, or one array of values.
typedef struct {
    const char *name;      // as the script knows it
    const char *base_name; // the same before an axis of names was spread over columns
    const char *title, *unit;
    const char *component; // the name along such an axis, or NULL
    Column column, soundness;
    Column errors; // the stored standard errors, or a constant NaN
    bool missing, is_text, is_y;
    double min, max; // of the finite values written so far
} Field;

enum { SHEET_MAX_FIELDS = 128 };

typedef struct {
    const Need *need;
    Field *fields;
    size_t field_count;
    AxisList rows;
    AxisList order;       // of reading
    bool moves;           // differs from frame to frame
    size_t width, height; // of the largest map or image
    bool uneven;          // a map's places are not evenly spaced
} Sheet;

typedef struct Figure {
    const PlotEntry *entry;
    const Script *script;
    Arena *arena;
    size_t max_blocks;
    const char *source;  // what its blocks' labels start with in an overlay; else NULL
    struct Figure *next; // in an overlay
    size_t first_block;  // of its own, among all of the overlay's
    Selection selection;
    Sheet *sheets;                    // one for each need
    AxisList along, blocks, animated; // the axes that rows, blocks and frames run along
    const ResultAxis *averaged;       // the replicates, or NULL
    SaltelliDesign design;            // if the script draws sensitivities
    bool has_errors;                  // some row has a standard error to draw
    bool scattered;                   // the rows are in no order that a line should join
    size_t *block_numbers, chosen_blocks;
    size_t block_count, frame_count; // as the script sees them
    Wording wording;                 // of the blocks' labels
    bool unsuited;                   // the failure is that the result has nothing for this script
    Buffer notes;                    // a line for each thing left out
} Figure;

// Set the members up to `source` first. Call figure_close whatever it returns.
bool figure_resolve(Figure *figure, const Result *result, Error *error);
void figure_close(Figure *figure);

// Adds the blocks of `other`, which has the same entry and script, to the picture of `first`.
bool figure_overlay(Figure *first, Figure *other, Error *error);
size_t figure_total_blocks(const Figure *first);

// Whether several replicates go into each value.
bool figure_is_averaged(const Figure *figure);

// Both count from 0.
Position figure_position(const Figure *figure, size_t frame, size_t block);

// Makes the fields of a sheet, once `along` and `animated` are known.
bool figure_add_fields(Figure *figure, Sheet *sheet, Error *error);

// The name that a word of the script stands for, less any '?'; NULL for a `$x` that is not given.
const char *figure_name_of(const Figure *figure, const char *word, Error *error);

// Fails with a message that says what the result lacks.
bool figure_lacks(Figure *figure, const char *name, Error *error);

// The axis that a curve over this dataset runs along; NULL if it has none.
const ResultAxis *curve_axis(const Selection *selection, const Dataset *dataset);
