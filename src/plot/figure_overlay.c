// Several results in one picture: the blocks of each follow those of the one before.
#include "plot/figure.h"

#include "base/file.h"

#include <string.h>

size_t figure_total_blocks(const Figure *first) {
    size_t count = 0;
    for (const Figure *figure = first; figure; figure = figure->next) {
        count += figure->block_count;
    }
    return count;
}

static bool text_in_row(Figure *figure, const Sheet *sheet, Field *field, size_t row, Cell *cell,
                        Error *error) {
    Position position = figure_position(figure, 0, 0);
    selection_locate(&figure->selection, &sheet->rows, row, &position);
    return column_get(&field->column, &position, cell, error);
}

// Named places are drawn by row number, and labeled from the first result. So every result must
// have the same names in the same order.
static bool check_same_names(Figure *first, Figure *other, size_t sheet, size_t field,
                             Error *error) {
    Sheet *ours = &first->sheets[sheet];
    Sheet *theirs = &other->sheets[sheet];
    size_t rows = selection_count(&first->selection, &ours->rows);
    bool same = rows == selection_count(&other->selection, &theirs->rows);
    for (size_t row = 0; same && row < rows; row++) {
        Cell one;
        Cell another;
        if (!text_in_row(first, ours, &ours->fields[field], row, &one, error) ||
            !text_in_row(other, theirs, &theirs->fields[field], row, &another, error)) {
            return false;
        }
        same = one.text && another.text && strcmp(one.text, another.text) == 0;
    }
    return same || FAIL_INPUT(error,
                              "%s: its names for %s are not those of %s, in that order; pick the "
                              "common ones with --at, or give another --x",
                              other->selection.result->path, ours->fields[field].title,
                              first->selection.result->path);
}

static bool fields_agree(const Field *one, const Field *other) {
    return one->is_text == other->is_text && one->missing == other->missing &&
           strcmp(one->unit, other->unit) == 0 &&
           strcmp(one->component ? one->component : "", other->component ? other->component : "") ==
               0;
}

static bool check_sheets_agree(Figure *first, Figure *other, size_t sheet, Error *error) {
    const Sheet *ours = &first->sheets[sheet];
    const Sheet *theirs = &other->sheets[sheet];
    for (size_t i = 0; i < ours->field_count; i++) {
        const Field *field = &ours->fields[i];
        if (ours->field_count != theirs->field_count || !fields_agree(field, &theirs->fields[i])) {
            return FAIL_INPUT(
                error,
                "%s: it cannot share axes with %s, as what is drawn differs in unit or "
                "in components; plot them without --overlay",
                other->selection.result->path, first->selection.result->path);
        }
        if (field->is_text && ours->need->kind == NEED_TABLE &&
            !check_same_names(first, other, sheet, i, error)) {
            return false;
        }
    }
    return true;
}

bool figure_overlay(Figure *first, Figure *other, Error *error) {
    const Script *script = first->script;
    if (script->each || script->animate) {
        return FAIL_INPUT(error,
                          "%s: %s draws a picture for each point or frame, so it cannot overlay "
                          "results; draw curves",
                          first->selection.result->path, path_file_name(script->path));
    }
    for (size_t i = 0; i < script->need_count; i++) {
        if (!check_sheets_agree(first, other, i, error)) {
            return false;
        }
    }
    other->first_block = figure_total_blocks(first);
    Figure *last = first;
    while (last->next) {
        last = last->next;
    }
    last->next = other;
    buffer_print(&first->notes, "%s%s%s", other->notes.size ? other->source : "",
                 other->notes.size ? ": " : "", buffer_text(&other->notes));
    return true;
}
