// The chance of a false alarm: that --sigma fails two runs that differ only by chance.
#pragma once

#include "base/buffer.h"

// Beyond this many degrees of freedom, Student's distribution hardly changes.
enum { MOST_FREEDOM = 200 };

// How many values were tested, by the degrees of freedom of their standard error.
typedef struct {
    size_t by_freedom[MOST_FREEDOM + 1];
} TestCounts;

void chance_count(TestCounts *tests, double freedom);

// Appends a line, unless nothing was tested.
void chance_describe(const TestCounts *tests, double sigma, Buffer *out);
