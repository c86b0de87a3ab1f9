#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t index;
} Keyed;

// A radix sort: stable, and linear in time, which qsort is not bound to be.
bool keyed_sort(Keyed *items, size_t count, Error *error);
