#include "result/record.h"

#include <libdeflate.h>
#include <string.h>

static size_t aligned(size_t size) {
    return (size + 7) / 8 * 8;
}

static size_t lengths_offset(size_t point_count) {
    return sizeof(RecordHeader) + aligned(point_count);
}

size_t record_head_size(const Layout *layout, size_t point_count) {
    return aligned(lengths_offset(point_count) +
                   point_count * layout->length_count * sizeof(size_t));
}

void record_view(const Layout *layout, void *bytes, size_t point_count, RecordView *view) {
    view->point_count = point_count;
    view->status = (int8_t *)bytes + sizeof(RecordHeader);
    view->lengths = (void *)((char *)bytes + lengths_offset(point_count));
    view->sections[0] = view->head_size = record_head_size(layout, point_count);
    for (size_t i = 0; i < layout->output_count; i++) {
        const LayoutOutput *output = &layout->outputs[i];
        size_t elements = output->rank == 0 ? point_count : 0;
        for (size_t point = 0; output->rank > 0 && point < point_count; point++) {
            elements += output_element_count(output, view->lengths + point * layout->length_count);
        }
        view->sections[i + 1] = view->sections[i] + aligned(elements * output->element_size);
    }
}

static uint32_t checksum_of(const void *bytes, uint32_t seed) {
    const RecordHeader *header = bytes;
    size_t skipped = sizeof header->checksum;
    return libdeflate_crc32(seed, (const char *)bytes + skipped, (size_t)header->size - skipped);
}

void record_seal(void *bytes, uint32_t seed) {
    ((RecordHeader *)bytes)->checksum = checksum_of(bytes, seed);
}

bool record_is_sound(const Layout *layout, void *bytes, size_t size, uint32_t seed) {
    const RecordHeader *header = bytes;
    if (size < sizeof *header || header->size != size || header->batch >= layout->batch_count ||
        header->checksum != checksum_of(bytes, seed)) {
        return false;
    }
    size_t point_count = layout_batch_points(layout, header->batch);
    if (size < record_head_size(layout, point_count)) {
        return false;
    }
    RecordView view;
    record_view(layout, bytes, point_count, &view);
    size_t failed = 0;
    for (size_t i = 0; i < point_count; i++) {
        failed += view.status[i] != 0;
        if (layout_point_bytes(layout, view.lengths + i * layout->length_count) > (double)size) {
            return false; // the view's offsets may have wrapped
        }
    }
    size_t reasons = 0;
    for (size_t at = view.sections[layout->output_count]; at < size; at++) {
        reasons += ((const char *)bytes)[at] == '\0';
    }
    return view.sections[layout->output_count] <= size && reasons == failed;
}

void record_totals_init(RecordTotals *totals) {
    *totals = (RecordTotals){0};
    memset(totals->shortest, 0xFF, sizeof totals->shortest);
}

// The zeros that align a section are never a fill value.
static bool section_has_fill(OutputType type, const void *section, size_t size) {
    for (size_t i = 0; type == OUTPUT_INTEGER && i < size / sizeof(int64_t); i++) {
        if (((const int64_t *)section)[i] == OUTPUT_INTEGER_FILL) {
            return true;
        }
    }
    return type == OUTPUT_SMALL && memchr(section, OUTPUT_SMALL_FILL, size);
}

void record_totals_add(RecordTotals *totals, const Layout *layout, void *bytes) {
    RecordView view;
    record_view(layout, bytes, layout_batch_points(layout, ((RecordHeader *)bytes)->batch), &view);
    totals->points += view.point_count;
    for (size_t point = 0; point < view.point_count; point++) {
        totals->failed_points += view.status[point] != 0;
        for (size_t axis = 0; axis < layout->length_count; axis++) {
            size_t length = view.lengths[point * layout->length_count + axis];
            totals->shortest[axis] =
                length < totals->shortest[axis] ? length : totals->shortest[axis];
            totals->longest[axis] = length > totals->longest[axis] ? length : totals->longest[axis];
        }
    }
    for (size_t i = 0; i < layout->output_count; i++) {
        totals->has_fill[i] |=
            section_has_fill(layout->outputs[i].output->type, (char *)bytes + view.sections[i],
                             view.sections[i + 1] - view.sections[i]);
    }
}
