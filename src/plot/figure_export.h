// Writes a figure into a private folder, under fixed names, for gnuplot.
#pragma once

#include "plot/figure.h"

// Everything that draw.gp loads, for `figure` and those laid over it. `terminal` is the format that
// gnuplot is to write.
bool figure_export(Figure *figure, const char *folder, PictureFormat terminal, Error *error);

// Two parts of that. Each appends its variables to `out`: the size, ranges, options and measured
// points that the entry gives; and the lines that it asks to have fitted.
bool figure_export_page(const Figure *figure, const char *folder, Buffer *out, Error *error);
bool figure_export_trends(Figure *first, const char *folder, Buffer *out, Error *error);

// Appends a block's label.
bool figure_describe_block(const Figure *figure, size_t frame, size_t block, Buffer *label,
                           Error *error);

// The files of one table, map or image.
bool sheet_export(Figure *figure, Sheet *sheet, const char *folder, Error *error);

// Once it is exported: fails if the entry's x or y has no value that could be drawn.
bool sheet_check_drawable(Figure *figure, const Sheet *sheet, Error *error);

// Appends the gnuplot function that names those files.
void sheet_define_files(const Sheet *sheet, Buffer *out);

// The field's value, or its mean over replicates. `spread` is their standard deviation.
bool field_get(const Figure *figure, Field *field, Position *position, Cell *cell, double *spread,
               Error *error);
