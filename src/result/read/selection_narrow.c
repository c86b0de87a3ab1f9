// Picks places by their values, as --at does.
#include "result/read/selection.h"

#include "base/number.h"
#include "result/read/column.h"

#include <math.h>
#include <string.h>

#define MATCH_TOLERANCE 1e-9  // relative; it lets a typed 0.3 find a range's 0.30000000000000004
enum { CHOICES_LISTED = 12 }; // in a message; a longer list loses its middle

typedef enum { MATCH_NONE, MATCH_CLOSE, MATCH_EXACT } PlaceMatch;

static PlaceMatch cell_match(const Cell *cell, const char *value) {
    if (cell->text) {
        return strcmp(cell->text, value) == 0 ? MATCH_EXACT : MATCH_NONE;
    }
    double number = 0;
    if (!number_parse(value, &number)) {
        return MATCH_NONE;
    }
    bool close = !cell->is_integer && fabs(cell->real - number) <= MATCH_TOLERANCE * fabs(number);
    return cell->real == number ? MATCH_EXACT : close ? MATCH_CLOSE : MATCH_NONE;
}

// A one-dimensional column. A value is sought along the whole of it, whatever other keys have
// ruled out, so that their order does not matter.
typedef struct {
    Selection *selection;
    const ResultAxis *axis;
    Column column;
} PlaceSearch;

static bool search_cell(PlaceSearch *search, size_t index, Cell *cell, Error *error) {
    Position position;
    position.along[search->axis->id] = index;
    return column_get(&search->column, &position, cell, error);
}

static bool list_choices(PlaceSearch *search, const AxisValue *value, Error *error) {
    size_t length = search->axis->length;
    Buffer choices = {0};
    bool ok = true;
    for (size_t step = 0; ok && step < length; step++) {
        if (length > CHOICES_LISTED && step == CHOICES_LISTED - 2) {
            buffer_print(&choices, ", ...");
            step = length - 2;
        }
        Cell cell;
        ok = search_cell(search, step, &cell, error);
        buffer_print(&choices, "%s%.60s", step ? ", " : "", ok ? CELL_TEXT(&cell) : "");
    }
    if (ok) {
        (void)FAIL_INPUT(error, "%s: %s is never %.100s; its %zu choices are %s",
                         search->selection->result->path, value->key, value->value, length,
                         buffer_text(&choices));
    }
    buffer_free(&choices);
    return false;
}

static bool mark_matches(PlaceSearch *search, const AxisValue *value, bool *kept, Error *error) {
    bool found = false;
    for (PlaceMatch wanted = MATCH_EXACT; !found && wanted != MATCH_NONE; wanted--) {
        for (size_t index = 0; index < search->axis->length; index++) {
            Cell cell;
            if (!search_cell(search, index, &cell, error)) {
                return false;
            }
            if (cell_match(&cell, value->value) == wanted) {
                found = kept[index] = true;
            }
        }
    }
    return found || list_choices(search, value, error);
}

static bool keep_marked(PlaceSearch *search, const bool *kept, Arena *arena, Error *error) {
    size_t length = selection_length(search->selection, search->axis);
    size_t count = 0;
    for (size_t step = 0; step < length; step++) {
        count += kept[selection_index(search->selection, search->axis, step)];
    }
    if (count == 0) {
        return FAIL_INPUT(error, "%s: no %s has both that %s and the other values; ask for fewer",
                          search->selection->result->path, search->axis->name,
                          search->column.dataset->name);
    }
    size_t *indices = ARENA_NEW(arena, size_t, count, error);
    if (!indices) {
        return false;
    }
    for (size_t step = 0, next = 0; step < length; step++) {
        size_t index = selection_index(search->selection, search->axis, step);
        if (kept[index]) {
            indices[next++] = index;
        }
    }
    search->selection->choices[search->axis->id] = (Choice){indices, count};
    return true;
}

// Applies each of `values` that has the first one's key.
static bool narrow_along(Selection *selection, const Dataset *dataset, const AxisValue *values,
                         size_t count, Arena *arena, Error *error) {
    AxisList order = dataset_axes(dataset);
    PlaceSearch search = {selection, dataset->axes[0], {.dataset = dataset, .order = &order}};
    bool *kept = ARENA_NEW(arena, bool, search.axis->length, error);
    bool ok = kept != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = strcmp(values[i].key, values[0].key) != 0 ||
             mark_matches(&search, &values[i], kept, error);
    }
    column_close(&search.column);
    return ok && keep_marked(&search, kept, arena, error);
}

// A parameter that is not swept may be named too, with the one value that it has.
static bool check_fixed(const Result *result, const AxisValue *value, Error *error) {
    Cell cell;
    if (!result_dataset(result, value->key) &&
        cell_from_json(result_parameter(result, value->key), &cell)) {
        return cell_match(&cell, value->value) != MATCH_NONE ||
               FAIL_INPUT(error, "%s: %s is not swept, and is %.100s, not %.100s", result->path,
                          value->key, CELL_TEXT(&cell), value->value);
    }
    Buffer names = {0};
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->role == ROLE_AXIS || dataset->role == ROLE_PARAMETER) {
            buffer_print(&names, "%s%s", names.size ? ", " : "", dataset->name);
        }
    }
    (void)FAIL_INPUT(error, "%s: cannot pick a place by '%.100s'; its axes and swept keys are: %s",
                     result->path, value->key, names.size ? buffer_text(&names) : "none");
    buffer_free(&names);
    return false;
}

bool selection_narrow(Selection *selection, const AxisValue *values, size_t count, Arena *arena,
                      Error *error) {
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (strcmp(values[first].key, values[i].key) != 0) {
            first++;
        }
        const Dataset *dataset = result_dataset(selection->result, values[i].key);
        bool ok =
            dataset && dataset->rank == 1
                ? first < i || narrow_along(selection, dataset, &values[i], count - i, arena, error)
                : check_fixed(selection->result, &values[i], error);
        if (!ok) {
            return false;
        }
    }
    return true;
}
