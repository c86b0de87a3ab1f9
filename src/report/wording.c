#include "report/wording.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LEGEND = 60 }; // a case that sets more than fits goes by its number
enum { LEGEND_DIGITS = 5, MOST_EXTRA_DIGITS = DBL_DIG + 1 - LEGEND_DIGITS };

bool axis_is_named(const ResultAxis *axis) {
    return !axis->swept && axis->scale && axis->scale->content == HOLDS_TEXT;
}

NumberText cell_number_rounded(const Cell *cell, int digits) {
    if (cell->is_integer || isnan(cell->real) || digits > DBL_DIG) {
        return cell_number_text(cell);
    }
    NumberText number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, cell->real);
    return number;
}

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

static void append_legend(Buffer *out, const Dataset *dataset, const Cell *cell, int digits) {
    if (!cell->text || dataset->role != ROLE_AXIS || dataset->axes[0]->kind != ALONG_CASES) {
        append_as_words(out, dataset->name);
        buffer_print(out, " = ");
    }
    buffer_print(out, "%s", cell->text ? cell->text : cell_number_rounded(cell, digits).text);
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
    if (description->wording.exact) {
        buffer_print(out, "%s=%s", dataset->name, CELL_TEXT(&cell));
    } else {
        int extra = description->wording.extra_digits[dataset->axes[0]->id];
        append_legend(out, dataset, &cell, LEGEND_DIGITS + extra);
    }
    return true;
}

static bool describe_axis(Description *description, const ResultAxis *axis, Error *error) {
    Buffer *out = description->out;
    if (!axis->scale) {
        buffer_print(out, "%s%s=%zu", out->size > description->start ? ", " : "", axis->name,
                     description->position->along[axis->id]);
        return true;
    }
    size_t before = out->size;
    bool exact = description->wording.exact;
    bool ok = !exact || describe_value(description, axis->scale, error);
    for (size_t i = 0; ok && axis->scale->content != HOLDS_TEXT && i < axis->key_count; i++) {
        ok = describe_value(description, axis->keys[i], error);
    }
    if (!exact && out->size - before > LONGEST_LEGEND) {
        buffer_truncate(out, before);
    }
    return ok && (out->size > before || describe_value(description, axis->scale, error));
}

bool position_describe(const AxisList *axes, const Position *position, Wording wording, Buffer *out,
                       Error *error) {
    Description description = {position, wording, out, out->size, {0}};
    bool ok = true;
    for (size_t i = 0; ok && i < axes->count; i++) {
        ok = describe_axis(&description, axes->items[i], error);
    }
    arena_free(&description.arena);
    return ok && buffer_check(out, error);
}

static int compare_legends(const void *left, const void *right) {
    return strcmp(buffer_text(left), buffer_text(right));
}

static bool count_legends(Wording wording, const ResultAxis *axis, const size_t *indices,
                          size_t count, size_t *distinct, Error *error) {
    Buffer *legends = calloc(count, sizeof(Buffer));
    if (!legends) {
        return FAIL_MEMORY(error);
    }
    Position position = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        position.along[axis->id] = indices[i];
        ok = position_describe(&(AxisList){{axis}, 1}, &position, wording, &legends[i], error);
    }
    qsort(legends, count, sizeof(Buffer), compare_legends);
    *distinct = 0;
    for (size_t i = 0; i < count; i++) {
        *distinct += i + 1 == count || compare_legends(&legends[i], &legends[i + 1]) != 0;
        buffer_free(&legends[i]);
    }
    free(legends);
    return ok;
}

// A value may be in a sweep twice, so the aim is the fewest digits that do as well as any.
bool wording_tell_apart(Wording *wording, const ResultAxis *axis, const size_t *indices,
                        size_t count, Error *error) {
    Wording trial = *wording;
    size_t most = 0;
    for (int extra = 0; most < count && extra <= MOST_EXTRA_DIGITS; extra++) {
        trial.extra_digits[axis->id] = (uint8_t)extra;
        size_t distinct = 0;
        if (!count_legends(trial, axis, indices, count, &distinct, error)) {
            return false;
        }
        if (distinct > most) {
            most = distinct;
            *wording = trial;
        }
    }
    return true;
}

void append_shape(Buffer *out, const Dataset *dataset) {
    for (size_t d = 0; d < dataset->rank; d++) {
        buffer_print(out, "%s%s %zu", d ? ", " : "[", dataset->axes[d]->name, dataset->shape[d]);
    }
    buffer_print(out, "%s", dataset->rank ? "]" : "[]");
}
