// The note on a mesh file: its size, what became of its faces, and whether its axes look right.
#include "experiments/boat/hull/hull.h"

// Smaller shares of the area are not reported: of any finding, and of patches that are guesses.
static const double NOTABLE_AREA = 1e-6, NOTABLE_GUESS = 0.01;

static const double LONGEST_SHIP = 1000; // m; a longer hull is probably in millimeters

static void suggest_axes(Buffer *text, const Hull *hull, const HullParameters *p) {
    int file_axes[3] = {p->forward % 3, 3 - p->forward % 3 - p->up % 3, p->up % 3};
    HullAxes likely = hull->likely_axes;
    if (likely.up != 2) {
        buffer_print(text, "; %s, it lies on its side or end: try hull.up \"%s\"",
                     hull->states_up ? "by the file's own axes" : "by its symmetry",
                     hull_axis_names[file_axes[likely.up]]);
    }
    if (likely.forward != 0) {
        buffer_print(text, "%s hull.forward \"%s\"",
                     likely.up != 2 ? " and" : "; by its shape, it lies across its course: try",
                     hull_axis_names[file_axes[likely.forward]]);
    }
}

static void list_count(Buffer *text, size_t count, const char *one, const char *many) {
    if (count > 0) {
        buffer_print(text, "; %zu %s", count, count == 1 ? one : many);
    }
}

static void list_repairs(Buffer *text, const MendFindings *found) {
    bool inside_out = found->turned > found->as_saved;
    buffer_print(text, "%s", inside_out ? "; was inside out" : "");
    list_count(text, inside_out ? found->as_saved : found->turned, "miswound triangle turned",
               "miswound triangles turned");
    list_count(text, found->collapsed, "collapsed triangle dropped", "collapsed triangles dropped");
    list_count(text, found->repeated, "repeated triangle dropped", "repeated triangles dropped");
    list_count(text, found->patches, "small hole patched", "small holes patched");
    list_count(text, found->fittings, "open end of a small part closed",
               "open ends of small parts closed");
    list_count(text, found->open_decks, "open deck", "open decks or hatches");
    list_count(text, found->holes, "hole left open", "holes left open");
}

static void list_skin(Buffer *text, const Hull *hull) {
    const MendFindings *found = &hull->surface.findings;
    double least = NOTABLE_AREA * hull->area;
    if (found->shells > 1) {
        buffer_print(text, "; %zu shells", found->shells);
    }
    if (found->inside_area > least) {
        buffer_print(text, "; %.4g m^2 left out as inside (%.3g%% of the mesh)", found->inside_area,
                     100 * found->inside_area / (found->inside_area + hull->area));
    }
    if (found->sheet_area > least) {
        buffer_print(text, "; %.4g m^2 of sheets with no thickness", found->sheet_area);
    }
    if (found->bridged_area > least) {
        buffer_print(text, "; %.3g m^2 of gaps closed (hull.gap is %.3g m)", found->bridged_area,
                     hull->gap);
    }
    if (found->guessed_area > NOTABLE_GUESS * hull->area) {
        buffer_print(text,
                     "; %.3g%% of the skin is patched where it could not be traced: look at "
                     "the plot boat_skin, or try another hull.gap",
                     100 * found->guessed_area / hull->area);
    }
}

void hull_report(const Hull *hull, const HullParameters *p, const RunContext *context) {
    if (p->source != HULL_FROM_FILE) {
        return;
    }
    Buffer text = {0};
    buffer_print(&text, "%s", p->half ? "; mirrored in y = 0" : "");
    list_repairs(&text, &hull->surface.findings);
    list_skin(&text, hull);
    if (hull->size.x > LONGEST_SHIP) {
        buffer_print(&text, "; if it is in millimeters, set hull.scale to 0.001");
    }
    suggest_axes(&text, hull, p);
    run_note(context, "%s: %.5g m long, %.5g m wide, %.5g m high, %zu triangles%s", p->file->path,
             hull->size.x, hull->size.y, hull->size.z, hull->surface.face_count,
             buffer_text(&text));
    buffer_free(&text);
    if (hull->leak.closing_gap > 0) {
        run_note(context,
                 "warning: %s: water runs in through gaps wider than hull.gap (%.3g m), so the "
                 "hull floats on only %.3g m^3; if they are meant to be tight, set hull.gap to %g",
                 p->file->path, hull->gap, hull->leak.skin_volume, hull->leak.closing_gap);
    }
}
