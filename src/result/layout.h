// Which outputs a run writes, and how its points are grouped into batches.
#pragma once

#include "config/config.h"

enum { MAX_BATCH_POINTS = 512 };
#define MAX_RESULT_BYTES 1e13

typedef struct {
    const Output *output;
    size_t index; // in the experiment's table
    size_t element_size, rank;
    size_t axes[MAX_OUTPUT_RANK]; // indices in the experiment's table
} LayoutOutput;

typedef struct {
    const Config *config;
    bool selected[MAX_OUTPUTS];
    LayoutOutput outputs[MAX_OUTPUTS];
    size_t output_count;
    size_t length_count; // axis lengths kept for each point; none if all the outputs are scalars
    size_t batch_size;
    uint64_t batch_count;
} Layout;

void layout_init(Layout *layout, const Config *config, const bool selected[MAX_OUTPUTS],
                 size_t batch_size);

size_t layout_batch_points(const Layout *layout, uint64_t batch);

// The size of one point's outputs, given its axis lengths. A double, so that it cannot overflow.
double layout_point_bytes(const Layout *layout, const size_t *lengths);

// Refuses a result of more than MAX_RESULT_BYTES.
bool layout_check_size(const Config *config, double bytes, Error *error);

static inline size_t output_element_count(const LayoutOutput *output, const size_t *lengths) {
    size_t count = 1;
    for (size_t i = 0; i < output->rank; i++) {
        count *= lengths[output->axes[i]];
    }
    return count;
}

// Sets elements to what stands for "no value".
void output_fill(OutputType type, void *elements, size_t count);
