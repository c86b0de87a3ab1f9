#include "result/write/writer.h"

#include "base/version.h"
#include "experiments/registry.h"
#include "result/write/writer_axes.h"
#include "store/gather.h"

#include <string.h>

// The text of a file of cases lets --reuse name the points after that file has grown.
enum { LONGEST_STORED_CASES = 1000 * 1000 };

typedef struct {
    H5Output file;
    const Layout *layout;
    const Checkpoint *checkpoint; // or NULL
    RecordTotals totals;
    bool is_partial;
    DatasetGroup scalars;     // the outputs with no axis of their own, and then the status
    size_t lengths[MAX_AXES]; // to which every point's arrays are padded
    Buffer sweep_coordinates;
    size_t output;     // the one being written
    Failure *failures; // of every failed point
} Writer;

static bool output_values(const void *context, uint64_t first, size_t count, void *values,
                          Error *error) {
    const Writer *writer = context;
    return gather_output(writer->checkpoint, writer->output, writer->lengths, first, count, values,
                         error);
}

static bool status_values(const void *context, uint64_t first, size_t count, void *values,
                          Error *error) {
    return gather_status(((const Writer *)context)->checkpoint, first, count, values, error);
}

static bool scalar_values(const void *context, uint64_t first, size_t count, void *const *values,
                          Error *error) {
    const Writer *writer = context;
    const OutputSet *outputs = &writer->layout->outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->slots[i].rank == 0 && !gather_output(writer->checkpoint, i, writer->lengths,
                                                          first, count, *values++, error)) {
            return false;
        }
    }
    return status_values(context, first, count, *values, error);
}

static bool failure_points(const void *context, uint64_t first, size_t count, void *values,
                           Error *error) {
    (void)error;
    for (size_t i = 0; i < count; i++) {
        ((int64_t *)values)[i] = (int64_t)((const Writer *)context)->failures[first + i].point;
    }
    return true;
}

static bool failure_reason(const void *context, uint64_t index, Buffer *text, Error *error) {
    const Writer *writer = context;
    return gather_reason(writer->checkpoint, &writer->failures[index], text, error);
}

// A dataset with a value for each point, to which an output adds its own axes.
static DatasetPlan plan_over_sweep(const Writer *writer) {
    const Sweep *sweep = &writer->layout->config->sweep;
    DatasetPlan plan = {.rank = sweep->axis_count, .context = writer};
    for (size_t i = 0; i < sweep->axis_count; i++) {
        plan.axes[i] = sweep->axes[i].name;
        plan.shape[i] = sweep->axes[i].length;
    }
    return plan;
}

// Drops the space after the last name.
static const char *trimmed(Buffer *names) {
    buffer_truncate(names, names->size > 0 ? names->size - 1 : 0);
    return buffer_text(names);
}

static void write_over_sweep(Writer *writer, const DatasetPlan *plan) {
    if (plan->rank > 0 && plan->rank == writer->layout->config->sweep.axis_count) {
        h5_output_member(&writer->file, plan, &writer->scalars);
    } else {
        h5_output_dataset(&writer->file, plan);
    }
}

static void write_output(Writer *writer) {
    const Layout *layout = writer->layout;
    const RecordTotals *totals = &writer->totals;
    const Experiment *experiment = layout->config->experiment;
    const OutputSlot *entry = &layout->outputs.slots[writer->output];
    const Output *output = entry->output;
    DatasetPlan plan = plan_over_sweep(writer);
    Buffer coordinates = {0};
    buffer_print(&coordinates, "%s", buffer_text(&writer->sweep_coordinates));
    bool padded = writer->is_partial;
    for (size_t i = 0; i < entry->rank; i++) {
        const Axis *axis = &experiment->axes[entry->axes[i]];
        plan.axes[plan.rank] = axis->name;
        plan.shape[plan.rank++] = writer->lengths[entry->axes[i]];
        padded |= totals->shortest[entry->axes[i]] < writer->lengths[entry->axes[i]];
        const OutputSlot *along =
            axis->coordinate ? output_set_find(&layout->outputs, axis->coordinate) : NULL;
        if (along && along != entry) {
            buffer_print(&coordinates, "%s ", axis->coordinate);
        }
    }
    bool is_integer = output->type == OUTPUT_INTEGER || output->type == OUTPUT_SMALL;
    plan.name = output->name;
    plan.long_name = output->help;
    plan.role = "output";
    plan.unit = output->unit;
    plan.coordinates = trimmed(&coordinates);
    plan.numbers = output_values;
    plan.type = output->type;
    plan.has_fill = is_integer && (padded || totals->has_fill[writer->output]);
    // A plain series of doubles shrinks too little to be worth the time.
    plan.compressed = output->type != OUTPUT_REAL || padded || entry->rank > 1;
    writer->file.failed = writer->file.failed || !buffer_check(&coordinates, writer->file.error);
    write_over_sweep(writer, &plan);
    buffer_free(&coordinates);
}

static void write_status(Writer *writer) {
    DatasetPlan plan = plan_over_sweep(writer);
    plan.name = plan.role = "status";
    plan.long_name = "0 for a good point, 1 for a failed one";
    plan.coordinates = trimmed(&writer->sweep_coordinates);
    plan.numbers = status_values;
    plan.type = OUTPUT_SMALL;
    plan.compressed = true;
    write_over_sweep(writer, &plan);
}

static void write_failures(Writer *writer) {
    H5Output *file = &writer->file;
    size_t count = (size_t)writer->totals.failed_points;
    if (count == 0 || file->failed) {
        return;
    }
    Arena arena = {0};
    writer->failures = ARENA_NEW(&arena, Failure, count, file->error);
    file->failed = !writer->failures ||
                   !gather_failures(writer->checkpoint, count, writer->failures, file->error);
    h5_output_dataset(file,
                      &(DatasetPlan){.name = "failure",
                                     .long_name = "index of the failed point, in row-major order",
                                     .role = "axis",
                                     .rank = 1,
                                     .shape = {count},
                                     .numbers = failure_points,
                                     .context = writer,
                                     .type = OUTPUT_INTEGER,
                                     .compressed = true});
    h5_output_dataset(file, &(DatasetPlan){.name = "failure_reason",
                                           .long_name = "why the point failed",
                                           .role = "failure",
                                           .rank = 1,
                                           .shape = {count},
                                           .axes = {"failure"},
                                           .texts = failure_reason,
                                           .context = writer});
    arena_free(&arena);
}

// An axis is never empty: netCDF would take it for an unlimited one.
static size_t padded_length(const Axis *axis, size_t longest) {
    size_t labels = axis_label_count(axis);
    return labels > 0 ? labels : longest > 0 ? longest : 1;
}

void write_provenance(H5Output *file, const Provenance *provenance) {
    h5_output_integer_attribute(file, "format_version", RESULT_FORMAT_VERSION);
    h5_output_text_attribute(file, "experiment", provenance->experiment);
    h5_output_text_attribute(file, "title", provenance->title);
    h5_output_text_attribute(file, "config", provenance->config);
    h5_output_text_attribute(file, "version", version_number());
    h5_output_text_attribute(file, "commit", version_commit());
    h5_output_text_attribute(file, "build", provenance->build);
    h5_output_text_attribute(file, "inputs", provenance->inputs);
    if (*provenance->companions) {
        h5_output_text_attribute(file, "companions", provenance->companions);
    }
    if (*provenance->input_folder) {
        h5_output_text_attribute(file, "input_folder", provenance->input_folder);
    }
    h5_output_text_attribute(file, "sweep_axes", provenance->sweep_axes);
}

static bool stores_cases(const Provenance *provenance) {
    return *provenance->cases && strlen(provenance->cases) <= LONGEST_STORED_CASES;
}

double provenance_stored_bytes(const Provenance *provenance) {
    return (double)(strlen(provenance->config) + strlen(provenance->inputs) +
                    (stores_cases(provenance) ? strlen(provenance->cases) : 0));
}

static void write_root(Writer *writer, const Provenance *provenance) {
    write_provenance(&writer->file, provenance);
    if (stores_cases(provenance)) {
        h5_output_text_attribute(&writer->file, "cases", provenance->cases);
    }
}

static void write_outputs(Writer *writer) {
    const Config *config = writer->layout->config;
    const OutputSet *outputs = &writer->layout->outputs;
    bool axis_written[MAX_AXES] = {0};
    for (; writer->output < outputs->count; writer->output++) {
        const OutputSlot *slot = &outputs->slots[writer->output];
        for (size_t i = 0; i < slot->rank; i++) {
            size_t axis = slot->axes[i];
            if (!axis_written[axis]) {
                write_output_axis(&writer->file, config, &config->experiment->axes[axis],
                                  writer->lengths[axis]);
            }
            axis_written[axis] = true;
        }
        write_output(writer);
    }
}

bool result_write(const char *path, const Provenance *provenance, const ResultValues *values,
                  Workers *workers, Error *error) {
    const Config *config = values->layout->config;
    const Experiment *experiment = config->experiment;
    Writer writer = {.layout = values->layout, .checkpoint = values->checkpoint};
    if (values->checkpoint) {
        writer.totals = values->checkpoint->totals;
        writer.is_partial = !checkpoint_is_complete(values->checkpoint);
    }
    for (size_t i = 0; i < experiment->axis_count; i++) {
        writer.lengths[i] = padded_length(&experiment->axes[i], writer.totals.longest[i]);
    }
    double point_bytes = output_set_point_bytes(&values->layout->outputs, writer.lengths);
    if (!layout_check_size(config, point_bytes * (double)config->sweep.point_count, error)) {
        return false;
    }
    h5_output_create(&writer.file, path, workers, error);
    write_root(&writer, provenance);
    write_sweep_axes(&writer.file, config, &writer.sweep_coordinates);
    write_outputs(&writer);
    write_status(&writer);
    h5_output_group(&writer.file, &writer.scalars,
                    values->checkpoint ? scalar_values : values->scalars,
                    values->checkpoint ? &writer : values->context);
    write_failures(&writer);
    bool ok = h5_output_close(&writer.file) && buffer_check(&writer.sweep_coordinates, error);
    buffer_free(&writer.sweep_coordinates);
    return ok;
}
