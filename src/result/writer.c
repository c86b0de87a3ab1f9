#include "result/writer.h"

#include "experiments/registry.h"
#include "result/gather.h"
#include "result/writer_axes.h"

typedef struct {
    H5Output file;
    const Checkpoint *checkpoint;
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
    const Sweep *sweep = &writer->checkpoint->layout->config->sweep;
    DatasetPlan plan = {.rank = sweep->axis_count, .context = writer};
    for (size_t i = 0; i < sweep->axis_count; i++) {
        plan.axes[i] = sweep->axes[i].name;
        plan.shape[i] = sweep->axes[i].length;
    }
    return plan;
}

static const char *trimmed(Buffer *names) {
    buffer_truncate(names, names->size > 0 ? names->size - 1 : 0);
    return buffer_text(names);
}

static void write_output(Writer *writer) {
    const Layout *layout = writer->checkpoint->layout;
    const RecordTotals *totals = &writer->checkpoint->totals;
    const Experiment *experiment = layout->config->experiment;
    const LayoutOutput *entry = &layout->outputs[writer->output];
    const Output *output = entry->output;
    DatasetPlan plan = plan_over_sweep(writer);
    Buffer coordinates = {0};
    buffer_print(&coordinates, "%s", buffer_text(&writer->sweep_coordinates));
    bool padded = false;
    for (size_t i = 0; i < entry->rank; i++) {
        const Axis *axis = &experiment->axes[entry->axes[i]];
        plan.axes[plan.rank] = axis->name;
        plan.shape[plan.rank++] = writer->lengths[entry->axes[i]];
        padded |= totals->shortest[entry->axes[i]] < writer->lengths[entry->axes[i]];
        const Output *along =
            axis->coordinate ? experiment_output(experiment, axis->coordinate) : NULL;
        if (along && along != output && layout->selected[along - experiment->outputs]) {
            buffer_print(&coordinates, "%s ", along->name);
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
    h5_output_dataset(&writer->file, &plan);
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
    h5_output_dataset(&writer->file, &plan);
}

static void write_failures(Writer *writer) {
    H5Output *file = &writer->file;
    size_t count = (size_t)writer->checkpoint->totals.failed_points;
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

bool result_write(const char *path, const Provenance *provenance, const Checkpoint *checkpoint,
                  Workers *workers, Error *error) {
    const Layout *layout = checkpoint->layout;
    const Config *config = layout->config;
    const Experiment *experiment = config->experiment;
    Writer writer = {.checkpoint = checkpoint};
    for (size_t i = 0; i < experiment->axis_count; i++) {
        writer.lengths[i] = padded_length(&experiment->axes[i], checkpoint->totals.longest[i]);
    }
    double bytes = layout_point_bytes(layout, writer.lengths) * (double)config->sweep.point_count;
    if (!layout_check_size(config, bytes, error)) {
        return false;
    }
    h5_output_create(&writer.file, path, workers, error);
    provenance_write(&writer.file, provenance);
    write_sweep_axes(&writer.file, config, &writer.sweep_coordinates);
    bool axis_written[MAX_AXES] = {0};
    for (; writer.output < layout->output_count; writer.output++) {
        const LayoutOutput *output = &layout->outputs[writer.output];
        for (size_t i = 0; i < output->rank; i++) {
            size_t axis = output->axes[i];
            if (!axis_written[axis]) {
                write_output_axis(&writer.file, config, &experiment->axes[axis],
                                  writer.lengths[axis]);
            }
            axis_written[axis] = true;
        }
        write_output(&writer);
    }
    write_status(&writer);
    write_failures(&writer);
    bool ok = h5_output_close(&writer.file) && buffer_check(&writer.sweep_coordinates, error);
    buffer_free(&writer.sweep_coordinates);
    return ok;
}
