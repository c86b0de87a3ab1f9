#pragma once

#include <stdbool.h>
#include <stddef.h>

// Draws each result's pictures beside it, as `plot` does without flags. Returns the exit code,
// having printed any error.
int plot_results(const char *const *paths, size_t count, bool quiet);
