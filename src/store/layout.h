// Which outputs a run writes, and how its points are grouped into batches.
#pragma once

#include "config/config.h"
#include "engine/output_set.h"

enum { MAX_BATCH_POINTS = 512 };
#define MAX_RESULT_BYTES 1e13 // a larger result is taken for a mistake in the sweep

typedef struct {
    const Config *config;
    OutputSet outputs;
    OutputSet sources; // the experiment's own outputs that are written, or that a formula reads
    size_t batch_size;
    uint64_t batch_count;
} Layout;

void layout_init(Layout *layout, const Config *config, const bool selected[MAX_OUTPUTS],
                 size_t batch_size);

size_t layout_batch_points(const Layout *layout, uint64_t batch);

// Refuses a result of more than MAX_RESULT_BYTES.
bool layout_check_size(const Config *config, double bytes, Error *error);
