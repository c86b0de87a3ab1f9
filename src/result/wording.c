#include "result/wording.h"

#include <math.h>
#include <string.h>

enum { LONGEST_LEGEND = 60 }; // a case that sets more than fits goes by its number

void append_as_words(Buffer *out, const char *name) {
    for (; *name; name++) {
        buffer_append(out, *name == '_' || *name == '.' ? " " : name, 1);
    }
}

void append_unit(Buffer *out, const char *unit) {
    static const char plain[] = "-0123456789";
    static const char *const raised[] = {"⁻", "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (; *unit; unit++) {
        size_t digits = *unit == '^' ? strspn(unit + 1, plain) : 0;
        if (digits == 0 || unit[1 + digits] == '.') {
            buffer_append(out, unit, 1);
            continue;
        }
        for (; digits > 0; digits--) {
            buffer_print(out, "%s", raised[strchr(plain, *++unit) - plain]);
        }
    }
}

typedef struct {
    const Position *position;
    Wording wording;
    Buffer *out;
    size_t start; // of the description in `out`
    Arena arena;
} Description;

static void append_legend(Buffer *out, const Dataset *dataset, const Cell *cell) {
    if (!cell->text || strcmp(dataset->name, "case") != 0) {
        append_as_words(out, dataset->name);
        buffer_print(out, " = ");
    }
    if (cell->text || cell->is_integer) {
        buffer_print(out, "%s", CELL_TEXT(cell));
    } else {
        buffer_print(out, "%.5g", cell->real);
    }
    if (dataset->units[0] && !cell->text) {
        buffer_print(out, " ");
        append_unit(out, dataset->units);
    }
}

static bool describe_value(Description *description, const Dataset *dataset, Error *error) {
    Cell cell;
    if (!dataset_get(dataset, description->position, &description->arena, &cell, error)) {
        return false;
    }
    if (dataset->role == ROLE_PARAMETER && (cell.text ? !cell.text[0] : isnan(cell.real))) {
        return true; // not in force in this case
    }
    Buffer *out = description->out;
    buffer_print(out, "%s", out->size > description->start ? ", " : "");
    if (description->wording == WORDING_EXACT) {
        buffer_print(out, "%s=%s", dataset->name, CELL_TEXT(&cell));
    } else {
        append_legend(out, dataset, &cell);
    }
    return true;
}

static bool describe_axis(Description *description, const Result *result, const ResultAxis *axis,
                          Error *error) {
    Buffer *out = description->out;
    if (!axis->scale) {
        buffer_print(out, "%s%s=%zu", out->size > description->start ? ", " : "", axis->name,
                     description->position->along[axis->id]);
        return true;
    }
    size_t before = out->size;
    bool exact = description->wording == WORDING_EXACT;
    bool ok = !exact || describe_value(description, axis->scale, error);
    for (size_t i = 0; ok && axis->scale->content != HOLDS_TEXT && i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->role == ROLE_PARAMETER && dataset->rank == 1 && dataset->axes[0] == axis) {
            ok = describe_value(description, dataset, error);
        }
    }
    if (!exact && out->size - before > LONGEST_LEGEND) {
        buffer_truncate(out, before);
    }
    return ok && (out->size > before || describe_value(description, axis->scale, error));
}

bool position_describe(const Result *result, const AxisList *axes, const Position *position,
                       Wording wording, Buffer *out, Error *error) {
    Description description = {position, wording, out, out->size, {0}};
    bool ok = true;
    for (size_t i = 0; ok && i < axes->count; i++) {
        ok = describe_axis(&description, result, axes->items[i], error);
    }
    arena_free(&description.arena);
    return ok && buffer_check(out, error);
}

void append_shape(Buffer *out, const Dataset *dataset) {
    for (size_t d = 0; d < dataset->rank; d++) {
        buffer_print(out, "%s%s %zu", d ? ", " : "[", dataset->axes[d]->name, dataset->shape[d]);
    }
    buffer_print(out, "%s", dataset->rank ? "]" : "[]");
}
