// The lid is a set of points on the waterplane inside the hull; radiation.c says what they do.
// Their unknowns are zero in the exact solution, so it need not fit the waterline: it only has
// to touch every way in which the water inside could slosh.
#include "experiments/boat/panels/paneling.h"

// Spreads points over buttocks `first` up to `end` of a row that is `length` long.
static void add_run(Buffer *points, const WetHull *wet, double x, double length, size_t first,
                    size_t end, double spacing) {
    double width = wet->size.y * (double)(end - first) / WET_BUTTOCKS;
    double start = wet->size.y * ((double)first / WET_BUTTOCKS - 0.5);
    size_t count = (size_t)fmax(1, rint(width / spacing));
    for (size_t k = 0; k < count; k++) {
        double area = length * width / (double)count;
        PanelNode point = {
            {x, start + width * ((double)k + 0.5) / (double)count, 0}, area, sqrt(area / PI)};
        buffer_append(points, &point, sizeof point);
    }
}

bool lid_create(Paneling *paneling, const WetHull *wet, double spacing, Arena *arena,
                Error *error) {
    size_t first_station = wet->mirrors & MIRROR_ENDS ? WET_STATIONS / 2 : 0;
    size_t stations = WET_STATIONS - first_station;
    double length = wet->size.x * (double)stations / WET_STATIONS;
    size_t rows = (size_t)fmin(ceil(length / spacing), (double)stations);
    Buffer points = {0};
    for (size_t row = 0; row < rows; row++) {
        size_t station = first_station + (2 * row + 1) * stations / (2 * rows);
        const bool *pierces = wet->sections[station].pierces;
        size_t first = wet->mirrors & MIRROR_SIDES ? WET_BUTTOCKS / 2 : 0;
        for (size_t end = first; end <= WET_BUTTOCKS; end++) {
            if (end < WET_BUTTOCKS && pierces[end]) {
                continue;
            }
            if (end > first) {
                add_run(&points, wet, wet_station_x(wet, station), length / (double)rows, first,
                        end, spacing);
            }
            first = end + 1;
        }
    }
    paneling->lid_count = points.size / sizeof(PanelNode);
    paneling->lid = buffer_check(&points, error)
                        ? (PanelNode *)arena_copy(arena, buffer_text(&points), points.size, error)
                        : NULL;
    buffer_free(&points);
    return paneling->lid != NULL;
}
