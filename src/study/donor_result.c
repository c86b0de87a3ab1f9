// Takes points from a finished result, for --reuse.
#include "study/donor.h"

#include "engine/batch.h"
#include "result/library.h"
#include "result/read/column.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Donor donor;
    Result *result;
    Config config;
    Provenance provenance;
    AxisList sweep_axes;
    Column status;
    Column scalars[MAX_OUTPUTS]; // by index in the new run
} ResultDonor;

static Position position_of(const ResultDonor *own, uint64_t point) {
    Position position; // the sweep's axes come first among a result's
    sweep_indices(&own->config.sweep, point, position.along);
    return position;
}

static bool spans_sweep(const ResultDonor *own, const Dataset *dataset, size_t own_rank) {
    const Sweep *sweep = &own->config.sweep;
    bool spans = dataset && dataset->rank == sweep->axis_count + own_rank;
    for (size_t i = 0; spans && i < sweep->axis_count; i++) {
        spans = dataset->axes[i]->id == i && dataset->shape[i] == sweep->axes[i].length &&
                strcmp(dataset->axes[i]->name, sweep->axes[i].name) == 0;
    }
    return spans;
}

// Another program may have narrowed an output's type, or cut an axis.
static bool has_output(const Donor *donor, const OutputSlot *slot) {
    static const char *const types[] = {
        [OUTPUT_REAL] = "float64", [OUTPUT_FLOAT] = "float32", [OUTPUT_INTEGER] = "int64",
        [OUTPUT_SMALL] = "int8",   [OUTPUT_PIXEL] = "uint8",   [OUTPUT_PIXEL16] = "uint16"};
    const ResultDonor *own = (const ResultDonor *)donor;
    const Dataset *dataset = result_dataset(own->result, slot->output->name);
    return spans_sweep(own, dataset, slot->rank) &&
           strcmp(dataset->type, types[slot->output->type]) == 0;
}

static bool is_good(Donor *donor, uint64_t point, bool *good, Error *error) {
    ResultDonor *own = (ResultDonor *)donor;
    Position position = position_of(own, point);
    Cell cell = {0};
    bool ok = column_get(&own->status, &position, &cell, error);
    *good = ok && cell.real == POINT_GOOD;
    return ok;
}

static bool read_scalar(ResultDonor *own, Column *column, const Position *position,
                        const OutputSlot *slot, Point *to) {
    if (!column->dataset) {
        *column = (Column){result_dataset(own->result, slot->output->name), &own->sweep_axes};
    }
    Cell cell;
    if (!column_get(column, position, &cell, to->error)) {
        return false;
    }
    if (isnan(cell.real)) { // it is blank already
        return true;
    }
    if (slot->output->type == OUTPUT_REAL) {
        point_set_real(to, slot->index, 0, cell.real);
    } else if (slot->output->type == OUTPUT_FLOAT) {
        point_set_float(to, slot->index, 0, cell.real);
    } else if (slot->output->type == OUTPUT_INTEGER) {
        point_set_integer(to, slot->index, 0, cell.integer);
    } else {
        point_set_small(to, slot->index, 0, (int)cell.integer);
    }
    return true;
}

static bool read_array(const ResultDonor *own, const Position *position, const OutputSet *outputs,
                       const OutputSlot *slot, Point *to) {
    static const ReadType types[] = {
        [OUTPUT_REAL] = READ_DOUBLE, [OUTPUT_FLOAT] = READ_FLOAT, [OUTPUT_INTEGER] = READ_INT64,
        [OUTPUT_SMALL] = READ_INT8,  [OUTPUT_PIXEL] = READ_UINT8, [OUTPUT_PIXEL16] = READ_UINT16};
    const Dataset *dataset = result_dataset(own->result, slot->output->name);
    size_t sweep_rank = dataset->rank - slot->rank;
    Box box = {0};
    for (size_t i = 0; i < sweep_rank; i++) {
        box.start[i] = position->along[i];
        box.count[i] = 1;
    }
    for (size_t i = 0; i < slot->rank; i++) {
        size_t planned = to->lengths[slot->axes[i]];
        size_t stored = dataset->shape[sweep_rank + i];
        bool is_log = outputs->experiment->axes[slot->axes[i]].is_log;
        box.count[sweep_rank + i] = is_log && stored < planned ? stored : planned;
    }
    return box_element_count(&box, dataset->rank) == 0 ||
           dataset_read(dataset, &box, types[slot->output->type], to->outputs[slot->index],
                        to->error);
}

// How many entries of a log this output fills, up to the last that is not blank.
static size_t filled_length(const OutputSlot *slot, const Point *point) {
    size_t length = point->lengths[slot->axes[0]];
    size_t count = output_element_count(slot, point->lengths);
    size_t per_entry = length > 0 ? count / length : 0;
    uint64_t blank = 0;
    output_fill(slot->output->type, &blank, 1);
    const char *values = point->outputs[slot->index];
    while (count > 0 &&
           memcmp(values + (count - 1) * slot->element_size, &blank, slot->element_size) == 0) {
        count--;
    }
    return count > 0 && per_entry > 0 ? (count - 1) / per_entry + 1 : 0;
}

// The result has padded each log to the longest, so this point's is cut after its last entry that
// is not blank. False if a log is wholly blank: only running the point again can tell its length.
static bool shorten_logs(const OutputSet *outputs, Point *point) {
    const Axis *axes = outputs->experiment->axes;
    const OutputSlot *end = outputs->slots + outputs->count;
    size_t lengths[MAX_AXES] = {0};
    for (const OutputSlot *slot = outputs->slots; slot < end; slot++) {
        size_t filled =
            slot->rank > 0 && axes[slot->axes[0]].is_log ? filled_length(slot, point) : 0;
        lengths[slot->axes[0]] = filled > lengths[slot->axes[0]] ? filled : lengths[slot->axes[0]];
    }
    for (const OutputSlot *slot = outputs->slots; slot < end; slot++) {
        if (slot->rank > 0 && axes[slot->axes[0]].is_log && lengths[slot->axes[0]] == 0) {
            return false;
        }
    }
    for (size_t axis = 0; axis < outputs->length_count; axis++) {
        point->lengths[axis] = lengths[axis] > 0 ? lengths[axis] : point->lengths[axis];
    }
    return true;
}

static bool read_point(Donor *donor, uint64_t point, const OutputSet *outputs, Point *to) {
    ResultDonor *own = (ResultDonor *)donor;
    Position position = position_of(own, point);
    result_library_enter();
    for (size_t i = 0; i < outputs->count; i++) {
        const OutputSlot *slot = &outputs->slots[i];
        if (!(slot->rank == 0 ? read_scalar(own, &own->scalars[slot->index], &position, slot, to)
                              : read_array(own, &position, outputs, slot, to))) {
            return false;
        }
    }
    return shorten_logs(outputs, to);
}

static void close_donor(Donor *donor) {
    ResultDonor *own = (ResultDonor *)donor;
    column_close(&own->status);
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        column_close(&own->scalars[i]);
    }
    config_free(&own->config);
    result_close(own->result);
    free(own);
}

// A result leaves out a long file of cases. If the file has not changed, the new run has its text.
static bool find_cases(ResultDonor *own, const Provenance *ours, Error *error) {
    const Json *name = json_get(json_get(own->result->config, "sweep"), "cases");
    if (*own->provenance.cases || !name || name->type != JSON_STRING) {
        return true;
    }
    Sha256 then;
    own->provenance.cases = ours->cases;
    return (provenance_find_input(own->provenance.inputs, name->string, &then) &&
            strstr(ours->inputs, then.hex) && *ours->cases) ||
           FAIL_POINT(error, "its cases were in an input file, %s, that has changed", name->string);
}

static bool read_origin(ResultDonor *own, const Provenance *ours, Error *error) {
    const Result *result = own->result;
    own->provenance = (Provenance){.config = result_attribute_or_empty(result, "config"),
                                   .inputs = result_attribute_or_empty(result, "inputs"),
                                   .companions = result_attribute_or_empty(result, "companions"),
                                   .cases = result_attribute_or_empty(result, "cases"),
                                   .build = result_attribute_or_empty(result, "build")};
    if (strcmp(own->provenance.build, ours->build) != 0) {
        return FAIL_POINT(error, "it comes from another build of gedanken (%.40s %.40s)",
                          result_attribute_or_empty(result, "version"),
                          result_attribute_or_empty(result, "commit"));
    }
    if (!find_cases(own, ours, error) ||
        !provenance_read_config(&own->provenance, result->path, &own->config, error)) {
        return false;
    }
    own->sweep_axes = result_sweep_axes(result);
    own->status = (Column){result_dataset(result, "status"), &own->sweep_axes};
    return spans_sweep(own, own->status.dataset, 0) ||
           FAIL_POINT(error, "another program has changed it");
}

Donor *donor_open_result(const char *path, const Provenance *ours, Error *error) {
    ResultDonor *own = calloc(1, sizeof *own);
    if (!own) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    own->donor = (Donor){.path = path,
                         .config = &own->config,
                         .provenance = &own->provenance,
                         .has_output = has_output,
                         .is_good = is_good,
                         .read = read_point,
                         .close = close_donor};
    own->result = result_open(path, error);
    if (!own->result || !read_origin(own, ours, error)) {
        close_donor(&own->donor);
        return NULL;
    }
    return &own->donor;
}
