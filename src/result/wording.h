// Places and shapes in a result, as words.
#pragma once

#include "result/column.h"

typedef enum {
    WORDING_EXACT,  // "launch_speed=3.3333333333333335, case=2", as --at takes them
    WORDING_LEGEND, // "launch speed = 3.333 m/s", with what a case sets in place of its number
} Wording;

// Appends where `position` lies along these axes.
bool position_describe(const Result *result, const AxisList *axes, const Position *position,
                       Wording wording, Buffer *out, Error *error);

// Appends a unit with raised exponents: m/s².
void append_unit(Buffer *out, const char *unit);

// Appends a name with spaces for its dots and underscores.
void append_as_words(Buffer *out, const char *name);

// Appends "[radius 50, sample 201]".
void append_shape(Buffer *out, const Dataset *dataset);
