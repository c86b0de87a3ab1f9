// A batch that is being made at the end of a buffer. The points write straight into it, so a large
// image is never held twice.
#pragma once

#include "engine/batch.h"

typedef struct {
    const OutputSet *set;
    size_t point_count;
    Buffer *values;
    size_t start; // of the batch in `values`

    // A row for each point, as in Point. Both are NULL if the points go as columns.
    size_t *lengths;
    void **outputs;
} BatchDraft;

static inline size_t *draft_lengths(const BatchDraft *draft, size_t point) {
    return draft->lengths + point * draft->set->experiment->axis_count;
}

static inline void **draft_outputs(const BatchDraft *draft, size_t point) {
    return draft->outputs + point * draft->set->experiment->output_count;
}

// Makes blank room for the planned `lengths`, and points `outputs` at it. An output that is
// computed only for the formulas gets its room from `arena`.
bool draft_make_room(const BatchDraft *draft, Arena *arena, Error *error);

// Takes a failed point's values away. Call it before draft_pack.
void draft_clear_point(const BatchDraft *draft, size_t point);

// Closes the gaps that failed points and shortened logs have left.
void draft_pack(const BatchDraft *draft);

// Call it after draft_pack, for the failed points in order. Then check the buffer.
void draft_add_failure(const BatchDraft *draft, size_t point, const char *reason);

// For points that go as columns, in place of all the above. `columns` goes by output index, and its
// room is not blanked.
bool draft_make_columns(const BatchDraft *draft, void **columns, Arena *arena, Error *error);

// Gives every NaN the same bits. They differ in sign and payload between CPUs and kernel paths.
void make_nans_alike(OutputType type, void *elements, size_t bytes);
