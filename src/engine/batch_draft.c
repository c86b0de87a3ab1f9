#include "engine/batch_draft.h"

#include <math.h>
#include <string.h>

static char *batch_bytes(const BatchDraft *draft) {
    return draft->values->data + draft->start;
}

// Writes the points' lengths into the batch's head, and finds its sections.
static void view_batch(const BatchDraft *draft, BatchView *view) {
    size_t count = draft->point_count;
    batch_view(draft->set, batch_bytes(draft), count, view);
    if (draft->lengths && draft->set->length_count > 0) {
        memcpy(view->lengths, draft->lengths, count * draft->set->length_count * sizeof(size_t));
        batch_view(draft->set, batch_bytes(draft), count, view);
    }
}

static bool extend_buffer(const BatchDraft *draft, BatchView *view, Error *error) {
    size_t head_size = batch_head_size(draft->set, draft->point_count);
    char *head = buffer_extend(draft->values, head_size);
    if (!head) {
        return FAIL_MEMORY(error);
    }
    memset(head, 0, head_size);
    view_batch(draft, view);
    return buffer_extend(draft->values, view->sections[draft->set->count] - head_size) ||
           FAIL_MEMORY(error);
}

// Blanks the room for an output, and gives each point its part.
static void share_room(const BatchDraft *draft, OutputSlot slot, char *room, size_t element_count) {
    output_fill(slot.output->type, room, element_count);
    void **place = draft->outputs + slot.index;
    size_t count = draft->point_count;
    size_t stride = draft->set->experiment->output_count;
    for (size_t point = 0; point < count; point++, place += stride) {
        *place = room;
        room += slot.element_size *
                (slot.rank == 0 ? 1 : output_element_count(&slot, draft_lengths(draft, point)));
    }
}

bool draft_make_room(const BatchDraft *draft, Arena *arena, Error *error) {
    const OutputSet *set = draft->set;
    BatchView view;
    if (!extend_buffer(draft, &view, error)) {
        return false;
    }
    for (size_t i = 0; i < set->count; i++) {
        share_room(draft, set->slots[i], batch_bytes(draft) + view.sections[i],
                   (view.sections[i + 1] - view.sections[i]) / set->slots[i].element_size);
    }
    for (const OutputSlot *slot = set->slots + set->count; slot < set->slots + set->end; slot++) {
        size_t count = 0;
        for (size_t point = 0; point < draft->point_count; point++) {
            count += output_element_count(slot, draft_lengths(draft, point));
        }
        char *room = arena_alloc(arena, count, slot->element_size, error);
        if (!room) {
            return false;
        }
        share_room(draft, *slot, room, count);
    }
    return true;
}

// Its arrays shrink to nothing, and its scalars are blanked.
void draft_clear_point(const BatchDraft *draft, size_t point) {
    const OutputSet *set = draft->set;
    memset(draft_lengths(draft, point), 0, set->experiment->axis_count * sizeof(size_t));
    for (const OutputSlot *slot = set->slots; slot < set->slots + set->count; slot++) {
        if (slot->rank == 0) {
            output_fill(slot->output->type, draft_outputs(draft, point)[slot->index], 1);
        }
    }
}

void make_nans_alike(OutputType type, void *elements, size_t bytes) {
    for (size_t i = 0; type == OUTPUT_REAL && i < bytes / sizeof(double); i++) {
        if (isnan(((double *)elements)[i])) {
            ((double *)elements)[i] = NAN;
        }
    }
    for (size_t i = 0; type == OUTPUT_FLOAT && i < bytes / sizeof(float); i++) {
        if (isnan(((float *)elements)[i])) {
            ((float *)elements)[i] = NAN;
        }
    }
}

void draft_pack(const BatchDraft *draft) {
    size_t point_count = draft->point_count;
    BatchView view;
    view_batch(draft, &view);
    for (size_t i = 0; i < draft->set->count; i++) {
        const OutputSlot *slot = &draft->set->slots[i];
        char *section = batch_bytes(draft) + view.sections[i];
        bool scalars = slot->rank == 0; // they have no gaps, so they move as one
        size_t used = 0;
        for (size_t point = 0; point < (scalars ? 1 : point_count); point++) {
            size_t count =
                scalars ? point_count : output_element_count(slot, draft_lengths(draft, point));
            const void *values = draft_outputs(draft, point)[slot->index];
            if (values != section + used) {
                memmove(section + used, values, count * slot->element_size);
            }
            used += count * slot->element_size;
        }
        memset(section + used, 0, view.sections[i + 1] - view.sections[i] - used);
        make_nans_alike(slot->output->type, section, used);
    }
    buffer_truncate(draft->values, draft->start + view.sections[draft->set->count]);
}

void draft_add_failure(const BatchDraft *draft, size_t point, const char *reason) {
    batch_bytes(draft)[point] = POINT_FAILED; // a batch starts with its points' statuses
    buffer_append(draft->values, reason, strlen(reason) + 1);
}

bool draft_make_columns(const BatchDraft *draft, void **columns, Arena *arena, Error *error) {
    const OutputSet *set = draft->set;
    BatchView view;
    if (!extend_buffer(draft, &view, error)) {
        return false;
    }
    for (size_t i = 0; i < set->count; i++) {
        char *section = batch_bytes(draft) + view.sections[i];
        size_t used = draft->point_count * set->slots[i].element_size;
        memset(section + used, 0, view.sections[i + 1] - view.sections[i] - used);
        columns[set->slots[i].index] = section;
    }
    for (const OutputSlot *slot = set->slots + set->count; slot < set->slots + set->end; slot++) {
        columns[slot->index] = arena_alloc(arena, draft->point_count, slot->element_size, error);
        if (!columns[slot->index]) {
            return false;
        }
    }
    return true;
}
