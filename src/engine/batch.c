#include "engine/batch.h"

static size_t aligned(size_t size) {
    const size_t widest = sizeof(double); // of the types of elements
    return (size + widest - 1) / widest * widest;
}

size_t batch_head_size(const OutputSet *outputs, size_t point_count) {
    return aligned(point_count) + aligned(point_count * outputs->length_count * sizeof(size_t));
}

void batch_view(const OutputSet *outputs, void *bytes, size_t point_count, BatchView *view) {
    view->point_count = point_count;
    view->status = bytes;
    view->lengths = (void *)((char *)bytes + aligned(point_count));
    view->sections[0] = batch_head_size(outputs, point_count);
    for (size_t i = 0; i < outputs->count; i++) {
        const OutputSlot *slot = &outputs->slots[i];
        size_t elements = slot->rank == 0 ? point_count : 0;
        for (size_t point = 0; slot->rank > 0 && point < point_count; point++) {
            elements += output_element_count(slot, view->lengths + point * outputs->length_count);
        }
        view->sections[i + 1] = view->sections[i] + aligned(elements * slot->element_size);
    }
}

bool batch_is_whole(const OutputSet *outputs, void *bytes, size_t size, size_t point_count) {
    if (size < batch_head_size(outputs, point_count)) {
        return false;
    }
    BatchView view;
    batch_view(outputs, bytes, point_count, &view);
    size_t failed = 0;
    for (size_t i = 0; i < point_count; i++) {
        failed += view.status[i] != POINT_GOOD;
        if (output_set_point_bytes(outputs, view.lengths + i * outputs->length_count) >
            (double)size) {
            return false; // the view's offsets may have wrapped
        }
    }
    size_t reasons = 0;
    for (size_t at = view.sections[outputs->count]; at < size; at++) {
        reasons += ((const char *)bytes)[at] == '\0';
    }
    return view.sections[outputs->count] <= size && reasons == failed;
}
