#include "engine/search/search.h"

#include "engine/search/fit_report.h"
#include "engine/search/methods.h"

#include <string.h>

// How far `solve` may miss its targets, as a share of their scales. A miss between the two is kept
// as not converged: an output that moves in small jumps may come no nearer.
#define SOLVED_MISS 1e-6
#define NEARLY_SOLVED_MISS 1e-3

typedef struct {
    Problem *problem;
    SearchPlace places[MAX_STARTS];
    bool converged[MAX_STARTS];
} Starts;

static void improve_start(void *context, size_t index) {
    Starts *starts = context;
    SearchAim aim = starts->problem->search->aim;
    if (aim == AIM_MINIMIZE || aim == AIM_MAXIMIZE) {
        starts->converged[index] = minimize_from(starts->problem, &starts->places[index]);
    } else {
        least_squares_from(starts->problem, &starts->places[index]);
    }
}

static bool is_solved(const Problem *problem, const SearchPlace *place) {
    return problem->search->aim == AIM_SOLVE && sqrt(place->cost) <= SOLVED_MISS;
}

static bool find_from_spread(Problem *problem, SearchPlace *best, bool *converged, Error *error) {
    const Search *search = problem->search;
    Starts starts = {problem};
    size_t count = 0;
    bool is_flat = false;
    if (!spread_find_starts(problem, starts.places, &count, &is_flat, error)) {
        return false;
    }
    if (search->aim != AIM_SOLVE) {
        workers_run(problem->context->workers, count, improve_start, &starts);
    }
    *best = (SearchPlace){.cost = INFINITY};
    for (size_t i = 0; i < count && !is_solved(problem, best); i++) {
        if (search->aim == AIM_SOLVE) { // one at a time, since any solution will do
            improve_start(&starts, i);
        }
        if (starts.places[i].cost < best->cost) {
            *best = starts.places[i];
            *converged = starts.converged[i];
        }
    }
    if (is_flat && search->aim != AIM_FIT) {
        run_note(problem->context, "%s is the same at every place that the search tried first",
                 search->trial->outputs[search->first_quantity].name);
        *converged = false;
    }
    return true;
}

static bool fail_as_unsolved(Problem *problem, const SearchPlace *nearest, Error *error) {
    const Search *search = problem->search;
    double values[MAX_QUANTITIES];
    if (!problem_values(problem, nearest->shares, values, error)) {
        return false;
    }
    Buffer text = {0};
    for (size_t i = 0; i < search->quantity_count; i++) {
        buffer_print(&text, "%s%s = %.7g, not %.7g", i > 0 ? " and " : "",
                     search->trial->outputs[search->first_quantity + i].name, values[i],
                     search->targets[i]);
    }
    for (size_t i = 0; i < search->varied_count; i++) {
        buffer_print(&text, "%s%s = %.7g", i > 0 ? ", " : ", at ", search->varied[i].key->key,
                     varied_value(&search->varied[i], nearest->shares[i]));
    }
    (void)FAIL_POINT(error, "the search found no solution within its bounds; the nearest is %s",
                     buffer_text(&text));
    buffer_free(&text);
    return false;
}

static bool solve(Problem *problem, SearchPlace *best, bool *converged, Error *error) {
    SearchPlace bracketed = {.cost = INFINITY};
    if (problem->search->varied_count == 1) {
        root_between_bounds(problem, &bracketed);
    }
    double scale = problem->scales[0];
    *best = bracketed;
    if (!is_solved(problem, best) && !find_from_spread(problem, best, converged, error)) {
        return false;
    }
    // The spread may have changed the scale, and the two costs must be measured against one.
    bracketed.cost *= (scale / problem->scales[0]) * (scale / problem->scales[0]);
    *best = bracketed.cost < best->cost ? bracketed : *best;
    *converged = is_solved(problem, best);
    return sqrt(best->cost) <= NEARLY_SOLVED_MISS || fail_as_unsolved(problem, best, error);
}

static bool copy_outputs(const Trial *trial, Point *point) {
    const OutputSet *outputs = trial->outputs;
    const size_t *lengths = trial->view.lengths;
    for (size_t i = 0; i < outputs->count; i++) {
        const OutputSlot *slot = &outputs->slots[i];
        for (const size_t *axis = slot->axes; axis < slot->axes + slot->rank; axis++) {
            const Axis *declared = &outputs->experiment->axes[*axis];
            if (lengths[*axis] > point->lengths[*axis] ||
                (lengths[*axis] < point->lengths[*axis] && !declared->is_log)) {
                return FAIL_POINT(point->error,
                                  "the search changes the length of the axis %s, so %s cannot be "
                                  "kept; list \"outputs\" without it",
                                  declared->name, slot->output->name);
            }
            point->lengths[*axis] = lengths[*axis];
        }
        memcpy(point->outputs[slot->index], trial_values(trial, i),
               output_element_count(slot, lengths) * slot->element_size);
    }
    return true;
}

// The place that was found runs once more, for all the outputs and with its notes.
static bool run_found(const Problem *problem, const SearchPlace *place) {
    const Search *search = problem->search;
    Point *point = problem->point;
    bool selected[MAX_OUTPUTS] = {0};
    memcpy(selected, problem->context->wanted, search->first_quantity * sizeof *selected);
    OutputSet outputs;
    output_set_init(&outputs, search->trial, selected);
    Trial trial = {place->shares, &outputs, .gives_notes = true};
    bool ok = problem_run(problem, &trial, point->error) && copy_outputs(&trial, point);
    buffer_free(&trial.batch);
    return ok;
}

static void report_place(const Problem *problem, const SearchPlace *place, bool converged) {
    const Search *search = problem->search;
    Point *point = problem->point;
    bool on_bound = false;
    for (size_t i = 0; i < search->varied_count; i++) {
        const Varied *varied = &search->varied[i];
        point_set_real(point, varied->value_output, 0, varied_value(varied, place->shares[i]));
        if (place->shares[i] <= 0 || place->shares[i] >= 1) {
            on_bound = true;
            run_note(problem->context,
                     "a search ended on the %s bound of %s; widen it if better values may lie "
                     "beyond (search_on_bound says where)",
                     place->shares[i] <= 0 ? "lower" : "upper", varied->key->key);
        }
    }
    if (!converged) {
        run_note(problem->context, "a search did not converge, and gives the best place that it "
                                   "found (search_converged says where)");
    }
    point_set_integer(point, search->outputs.evaluations, 0, (int64_t)problem->evaluations);
    point_set_small(point, search->outputs.converged, 0, converged);
    point_set_small(point, search->outputs.on_bound, 0, on_bound);
}

bool search_run(const Search *search, Point *point, const RunContext *context) {
    Problem problem;
    problem_start(&problem, search, point, context);
    SearchPlace best;
    bool converged = false;
    bool found = (search->aim == AIM_SOLVE ? solve : find_from_spread)(&problem, &best, &converged,
                                                                       point->error) &&
                 (search->aim != AIM_FIT || fit_report(&problem, &best, &converged, point->error));
    if (problem_is_stopped(&problem)) {
        *point->error = problem.fault;
        return false;
    }
    if (!found || !run_found(&problem, &best)) {
        return false;
    }
    report_place(&problem, &best, converged);
    return true;
}
