#include "result/layout.h"

#include "base/number.h"
#include "experiments/registry.h"

#include <math.h>
#include <string.h>

void layout_init(Layout *layout, const Config *config, const bool selected[MAX_OUTPUTS],
                 size_t batch_size) {
    const Experiment *experiment = config->experiment;
    *layout = (Layout){
        .config = config,
        .batch_size = batch_size,
        .batch_count = (config->sweep.point_count + batch_size - 1) / batch_size,
    };
    for (size_t i = 0; i < experiment->output_count; i++) {
        if (!selected[i]) {
            continue;
        }
        const Output *output = &experiment->outputs[i];
        LayoutOutput *entry = &layout->outputs[layout->output_count++];
        *entry =
            (LayoutOutput){output, i, output_element_size(output->type), output_rank(output), {0}};
        for (size_t j = 0; j < entry->rank; j++) {
            entry->axes[j] =
                (size_t)(experiment_axis(experiment, output->axes[j]) - experiment->axes);
            layout->length_count = experiment->axis_count;
        }
        layout->selected[i] = true;
    }
}

size_t layout_batch_points(const Layout *layout, uint64_t batch) {
    uint64_t left = layout->config->sweep.point_count - batch * layout->batch_size;
    return left < layout->batch_size ? (size_t)left : layout->batch_size;
}

double layout_point_bytes(const Layout *layout, const size_t *lengths) {
    double bytes = 1; // its status
    for (size_t i = 0; i < layout->output_count; i++) {
        const LayoutOutput *output = &layout->outputs[i];
        double size = (double)output->element_size;
        for (size_t j = 0; j < output->rank; j++) {
            size *= (double)lengths[output->axes[j]];
        }
        bytes += size;
    }
    return bytes;
}

bool layout_check_size(const Config *config, double bytes, Error *error) {
    return bytes <= MAX_RESULT_BYTES ||
           FAIL_INPUT(error,
                      "%s: the result would take %s or more, over the limit of %s; run fewer "
                      "points, or list fewer or shorter \"outputs\"",
                      config->name, number_as_bytes(bytes).text,
                      number_as_bytes(MAX_RESULT_BYTES).text);
}

void output_fill(OutputType type, void *elements, size_t count) {
    if (type == OUTPUT_REAL) {
        for (size_t i = 0; i < count; i++) {
            ((double *)elements)[i] = NAN;
        }
    } else if (type == OUTPUT_FLOAT) {
        for (size_t i = 0; i < count; i++) {
            ((float *)elements)[i] = NAN;
        }
    } else if (type == OUTPUT_INTEGER) {
        for (size_t i = 0; i < count; i++) {
            ((int64_t *)elements)[i] = OUTPUT_INTEGER_FILL;
        }
    } else {
        memset(elements, type == OUTPUT_SMALL ? OUTPUT_SMALL_FILL : 0, count);
    }
}
