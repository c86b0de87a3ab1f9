// The outputs that a run keeps for each point.
#pragma once

#include "experiments/experiment.h"

typedef struct {
    const Output *output;
    size_t index; // in Point.outputs
    size_t element_size, rank;
    size_t axes[MAX_OUTPUT_RANK]; // indices in the experiment's table
} OutputSlot;

typedef struct {
    const Experiment *experiment;
    OutputSlot slots[MAX_OUTPUTS];
    size_t count;             // of the slots that are kept
    size_t end;               // the slots from `count` to here are computed only for the formulas
    bool wanted[MAX_OUTPUTS]; // by index in Point.outputs; true for both kinds of slot
    size_t length_count;      // axis lengths kept for each point; none if all are scalars
} OutputSet;

// `selected` goes by index in the experiment's table.
void output_set_init(OutputSet *set, const Experiment *experiment, const bool *selected);

// NULL if the set has no output of that name.
const OutputSlot *output_set_find(const OutputSet *set, const char *name);

// The size of one point's outputs, given its axis lengths. A double, so that it cannot overflow.
double output_set_point_bytes(const OutputSet *set, const size_t *lengths);

// The same for those that are computed only for the formulas.
double output_set_passing_bytes(const OutputSet *set, const size_t *lengths);

static inline size_t output_element_count(const OutputSlot *slot, const size_t *lengths) {
    size_t count = 1;
    for (size_t i = 0; i < slot->rank; i++) {
        count *= lengths[slot->axes[i]];
    }
    return count;
}

// Sets elements to what stands for "no value".
void output_fill(OutputType type, void *elements, size_t count);
