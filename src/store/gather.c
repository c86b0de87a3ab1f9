#include "store/gather.h"

#include <string.h>

// Copies runs of elements into a window of the padded array, joining adjacent runs into one read.
typedef struct {
    const Checkpoint *checkpoint;
    size_t element_size;
    uint64_t first, end; // the window
    char *values;
    uint64_t pending_offset; // in the checkpoint
    size_t pending_at, pending_size;
    bool failed;
    Error *error;
} Copier;

static void flush(Copier *copier) {
    copier->failed = copier->failed ||
                     !checkpoint_read(copier->checkpoint, copier->values + copier->pending_at,
                                      copier->pending_size, copier->pending_offset, copier->error);
    copier->pending_size = 0;
}

static void copy_run(Copier *copier, uint64_t offset, uint64_t element, size_t count) {
    uint64_t from = element > copier->first ? element : copier->first;
    uint64_t to = element + count < copier->end ? element + count : copier->end;
    if (from >= to) {
        return;
    }
    offset += (from - element) * copier->element_size;
    size_t at = (size_t)(from - copier->first) * copier->element_size;
    if (offset != copier->pending_offset + copier->pending_size ||
        at != copier->pending_at + copier->pending_size) {
        flush(copier);
        copier->pending_offset = offset;
        copier->pending_at = at;
    }
    copier->pending_size += (size_t)(to - from) * copier->element_size;
}

// Copies the part of one point's array from `dimension` inward.
static void copy_array(Copier *copier, const OutputSlot *output, size_t dimension,
                       const size_t *own, const size_t *padded, uint64_t offset, uint64_t element) {
    size_t length = own[output->axes[dimension]];
    size_t own_stride = 1;
    size_t padded_stride = 1;
    for (size_t i = dimension + 1; i < output->rank; i++) {
        own_stride *= own[output->axes[i]];
        padded_stride *= padded[output->axes[i]];
    }
    if (own_stride == padded_stride) {
        copy_run(copier, offset, element, length * own_stride);
        return;
    }
    size_t row = copier->first > element ? (size_t)(copier->first - element) / padded_stride : 0;
    for (; row < length && element + row * padded_stride < copier->end; row++) {
        copy_array(copier, output, dimension + 1, own, padded,
                   offset + row * own_stride * output->element_size, element + row * padded_stride);
    }
}

// If all outputs are scalars, batches with equal point counts have the same layout, so the last
// view serves again.
static bool view_next_batch(const Checkpoint *checkpoint, uint64_t batch, Buffer *head,
                            BatchView *view, Error *error) {
    const Layout *layout = checkpoint->layout;
    bool like_the_last = layout->outputs.length_count == 0 && head->size > 0 &&
                         view->point_count == layout_batch_points(layout, batch);
    return like_the_last || checkpoint_view(checkpoint, batch, head, view, error);
}

static bool has_gaps(const Checkpoint *checkpoint, const OutputSlot *slot, const size_t *lengths) {
    bool gaps = !checkpoint_is_complete(checkpoint);
    for (size_t i = 0; i < slot->rank; i++) {
        gaps |= checkpoint->totals.shortest[slot->axes[i]] < lengths[slot->axes[i]];
    }
    return gaps;
}

bool gather_output(const Checkpoint *checkpoint, size_t output, const size_t *lengths,
                   uint64_t first, size_t count, void *values, Error *error) {
    const Layout *layout = checkpoint->layout;
    const OutputSlot *entry = &layout->outputs.slots[output];
    size_t per_point = output_element_count(entry, lengths);
    uint64_t per_batch = (uint64_t)per_point * layout->batch_size;
    Copier copier = {checkpoint, entry->element_size, first, first + count, values, .error = error};
    if (has_gaps(checkpoint, entry, lengths)) {
        output_fill(entry->output->type, values, count);
    }
    Buffer head = {0};
    BatchView view = {0};
    for (uint64_t batch = first / per_batch; batch * per_batch < copier.end; batch++) {
        if (checkpoint->places[batch].size == 0) {
            continue;
        }
        if (copier.failed || !view_next_batch(checkpoint, batch, &head, &view, error)) {
            copier.failed = true;
            break;
        }
        uint64_t offset = checkpoint_batch_offset(checkpoint, batch) + view.sections[output];
        if (entry->rank == 0) {
            copy_run(&copier, offset, batch * per_batch, view.point_count);
        }
        for (size_t i = 0; entry->rank > 0 && i < view.point_count; i++) {
            const size_t *own = view.lengths + i * layout->outputs.length_count;
            copy_array(&copier, entry, 0, own, lengths, offset, batch * per_batch + i * per_point);
            offset += output_element_count(entry, own) * entry->element_size;
        }
    }
    buffer_free(&head);
    flush(&copier);
    return !copier.failed;
}

bool gather_status(const Checkpoint *checkpoint, uint64_t first, size_t count, int8_t *status,
                   Error *error) {
    const Layout *layout = checkpoint->layout;
    Copier copier = {checkpoint, 1, first, first + count, (char *)status, .error = error};
    memset(status, POINT_UNFINISHED, count);
    for (uint64_t batch = first / layout->batch_size; batch * layout->batch_size < copier.end;
         batch++) {
        if (checkpoint->places[batch].size > 0) {
            copy_run(&copier, checkpoint_batch_offset(checkpoint, batch),
                     batch * layout->batch_size, layout_batch_points(layout, batch));
        }
    }
    flush(&copier);
    return !copier.failed;
}

bool gather_point(const Checkpoint *checkpoint, uint64_t point, const BatchView *view,
                  const OutputSlot *slot, void *values, Error *error) {
    const Layout *layout = checkpoint->layout;
    size_t within = (size_t)(point % layout->batch_size);
    size_t stride = layout->outputs.length_count;
    size_t before = slot->rank == 0 ? within : 0;
    for (size_t i = 0; slot->rank > 0 && i < within; i++) {
        before += output_element_count(slot, view->lengths + i * stride);
    }
    uint64_t section = checkpoint_batch_offset(checkpoint, point / layout->batch_size) +
                       view->sections[slot - layout->outputs.slots];
    size_t count = output_element_count(slot, view->lengths + within * stride);
    return checkpoint_read(checkpoint, values, count * slot->element_size,
                           section + before * slot->element_size, error);
}

bool gather_reason(const Checkpoint *checkpoint, const Failure *failure, Buffer *text,
                   Error *error) {
    char *room = buffer_extend(text, (size_t)failure->reason.size);
    return room ? checkpoint_read(checkpoint, room, (size_t)failure->reason.size,
                                  failure->reason.offset, error)
                : FAIL_MEMORY(error);
}

bool gather_failures(const Checkpoint *checkpoint, size_t count, Failure *failures, Error *error) {
    const Layout *layout = checkpoint->layout;
    Buffer head = {0};
    Buffer reasons = {0};
    size_t found = 0;
    bool ok = true;
    for (uint64_t batch = 0; ok && found < count && batch < layout->batch_count; batch++) {
        RecordPlace place = checkpoint->places[batch];
        BatchView view;
        if (place.size == 0 || !(ok = checkpoint_view(checkpoint, batch, &head, &view, error))) {
            continue;
        }
        size_t start = sizeof(RecordHeader) + view.sections[layout->outputs.count];
        Failure all = {.reason = {place.offset + start, place.size - start}};
        buffer_truncate(&reasons, 0);
        ok = gather_reason(checkpoint, &all, &reasons, error);
        for (size_t i = 0, at = 0; ok && found < count && i < view.point_count; i++) {
            if (view.status[i] != POINT_GOOD) {
                size_t length = strlen(reasons.data + at);
                failures[found++] =
                    (Failure){batch * layout->batch_size + i, {all.reason.offset + at, length}};
                at += length + 1;
            }
        }
    }
    buffer_free(&head);
    buffer_free(&reasons);
    return ok;
}
