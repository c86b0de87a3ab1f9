#include "compare/sketch.h"

#include "base/utf8.h"
#include "compare/rows.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// About as many as the pictures have pixels for.
enum { LONGEST_CURVE = 2000, LONGEST_MAP_SIDE = 400 };

static size_t divided_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}

size_t sketch_cell_count(const Sketch *sketch) {
    return sketch->width * sketch->height * sketch->layers;
}

size_t sketch_bytes(const Sketch *sketch) {
    return sizeof *sketch + sketch_cell_count(sketch) * sizeof(SketchCell);
}

Sketch *sketch_start(Buffer *sketches, bool is_map, size_t width, size_t height, size_t layers) {
    size_t stride =
        divided_up(width > height ? width : height, is_map ? LONGEST_MAP_SIDE : LONGEST_CURVE);
    Sketch head = {.is_map = is_map,
                   .width = divided_up(width, stride),
                   .height = divided_up(height, stride),
                   .layers = layers,
                   .stride = stride};
    Sketch *sketch = buffer_extend(sketches, sketch_bytes(&head));
    if (sketch) {
        *sketch = head;
        for (size_t i = 0; i < sketch_cell_count(sketch); i++) {
            sketch->cells[i] = (SketchCell){NAN, NAN, NAN, NAN, -1};
        }
    }
    return sketch;
}

void sketch_set_text(char field[SKETCH_TEXT_BYTES], const char *text) {
    snprintf(field, SKETCH_TEXT_BYTES, "%s", text);
    utf8_make_printable(field); // the cut may split a letter
}

void sketch_add(Sketch *sketch, SketchPlace place, const ValueWithError *expected,
                const ValueWithError *found, Weighing weighing) {
    size_t pixel = place.row / sketch->stride * sketch->width + place.column / sketch->stride;
    SketchCell *cell = &sketch->cells[pixel * sketch->layers + place.layer];
    if (weighing.excess > cell->excess) {
        *cell = (SketchCell){place.x, expected->cell.real, found->cell.real, weighing.allowed,
                             weighing.excess};
    }
}

static int order_cells(const void *left, const void *right) {
    return order_of_reals(((const SketchCell *)left)->x, ((const SketchCell *)right)->x);
}

void sketch_finish(Sketch *sketch) {
    if (!sketch->is_map) {
        qsort(sketch->cells, sketch->width, sizeof(SketchCell), order_cells);
    }
}

const Sketch *sketch_next(const Buffer *sketches, const Sketch *previous) {
    size_t offset =
        previous ? (size_t)((const char *)previous - sketches->data) + sketch_bytes(previous) : 0;
    return offset < sketches->size ? (const void *)(sketches->data + offset) : NULL;
}
