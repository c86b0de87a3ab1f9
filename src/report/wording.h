// Places and shapes in a result, as words.
#pragma once

#include "result/read/column.h"

// An axis of an output whose places have names, such as `component`.
bool axis_is_named(const ResultAxis *axis);

// How a place is written. By default it is a legend, "launch speed = 3.3333 m/s", which describes a
// case by the parameters that it sets.
typedef struct {
    bool exact;                            // "launch_speed=3.3333333333333335, case=2", as for --at
    uint8_t extra_digits[RESULT_MAX_AXES]; // of a legend's numbers, by axis id
} Wording;

#define WORDING_EXACT ((Wording){.exact = true})

// Gives a legend as many digits along this axis as tell apart the places with these indices.
bool wording_tell_apart(Wording *wording, const ResultAxis *axis, const size_t *indices,
                        size_t count, Error *error);

// A real number is rounded to this many significant digits, and is exact from 16 on. An integer is
// always written in full.
NumberText cell_number_rounded(const Cell *cell, int digits);

// Appends where `position` lies along these axes.
bool position_describe(const AxisList *axes, const Position *position, Wording wording, Buffer *out,
                       Error *error);

// Appends a unit with raised exponents: m/s².
void append_unit(Buffer *out, const char *unit);

// Appends a name with spaces for its dots and underscores.
void append_as_words(Buffer *out, const char *name);

// Appends "[radius 50, sample 201]".
void append_shape(Buffer *out, const Dataset *dataset);
