#include "report/boat_scene.h"

#include "engine/engine.h"
#include "engine/evaluate.h"
#include "experiments/registry.h"
#include "geometry/surface.h"
#include "report/export.h"
#include "result/read/column.h"
#include "study/study.h"
#include "study/sweep_points.h"

#include <string.h>

#define ADD_THE_MESH "run it again with mesh_position and mesh_role in \"outputs\""

enum { TRIANGLE_NUMBERS = 9 }; // x, y and z of three corners

// Bounds the memory that a damaged file can ask for. It leaves room for lids and split triangles.
#define MAX_SCENE_NUMBERS ((size_t)4 * MESH_MAX_TRIANGLES * TRIANGLE_NUMBERS)

// One point's values of an output, as rows of `per_row` numbers. There must be `*rows` of them; if
// that is 0, it is set to how many there are.
static float *read_rows(const Selection *selection, const char *name, size_t per_row, size_t *rows,
                        Arena *arena, Error *error) {
    const Result *result = selection->result;
    const Dataset *dataset = result_dataset(result, name);
    if (!dataset) {
        result_lacks(result, name, error);
        return NULL;
    }
    Position position = selection_start(selection);
    Box box = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        box.start[d] = dataset->axes[d]->swept ? position.along[dataset->axes[d]->id] : 0;
        box.count[d] = dataset->axes[d]->swept ? 1 : dataset->shape[d];
    }
    size_t count = box_element_count(&box, dataset->rank);
    *rows = *rows > 0 ? *rows : count / per_row;
    if (count != *rows * per_row || count > MAX_SCENE_NUMBERS) {
        (void)FAIL_INPUT(error, "%s: %s has the wrong shape; run it again", result->path, name);
        return NULL;
    }
    float *values = ARENA_NEW(arena, float, count, error);
    return values && dataset_read(dataset, &box, READ_FLOAT, values, error) ? values : NULL;
}

// Lids are no part of the boat. Nor is the padding of a sweep, which has no role.
static bool sort_by_role(BoatScene *scene, const float *corners, const int8_t *roles, size_t count,
                         Arena *arena, Error *error) {
    scene->corners = ARENA_NEW(arena, float, TRIANGLE_NUMBERS *count, error);
    float *next = scene->corners;
    for (int pass = 0; next && pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            if (roles[i] == (pass == 0 ? MESH_SKIN : MESH_INSIDE)) {
                next = mempcpy(next, &corners[TRIANGLE_NUMBERS * i],
                               TRIANGLE_NUMBERS * sizeof *corners);
                ++*(pass == 0 ? &scene->skin_count : &scene->inside_count);
            }
        }
    }
    return next != NULL;
}

static bool read_stored_mesh(const Selection *selection, Arena *arena, BoatScene *scene,
                             Error *error) {
    size_t count = 0;
    const float *corners =
        read_rows(selection, "mesh_position", TRIANGLE_NUMBERS, &count, arena, error);
    const float *stored =
        corners ? read_rows(selection, "mesh_role", 1, &count, arena, error) : NULL;
    int8_t *roles = stored ? ARENA_NEW(arena, int8_t, count, error) : NULL;
    for (size_t i = 0; roles && i < count; i++) {
        roles[i] = (int8_t)(fabsf(stored[i]) <= MESH_INSIDE ? stored[i] : -1);
    }
    return roles && sort_by_role(scene, corners, roles, count, arena, error);
}

// Runs one point of a config for its mesh alone, which takes no motion.
static bool compute_mesh(const Config *config, uint64_t point, Arena *arena, BoatScene *scene,
                         Error *error) {
    const Experiment *boat = config->experiment;
    bool selected[MAX_OUTPUTS] = {0};
    selected[experiment_output(boat, "mesh_position") - boat->outputs] = true;
    selected[experiment_output(boat, "mesh_role") - boat->outputs] = true;
    OutputSet outputs;
    output_set_init(&outputs, boat, selected);
    RunContext context = {0};
    if (!engine_start(&context, 1, error)) {
        return false;
    }
    context.wanted = outputs.wanted;
    PointMemory memory = {0};
    Points points;
    Buffer values = {0};
    size_t culprit = 0;
    BatchView view;
    bool good = sweep_points_apart(config, point, 1, &memory, &points, error) &&
                evaluate(&context, &points, &outputs, NULL, &values, &culprit, error);
    if (good) {
        batch_view(&outputs, values.data, 1, &view);
        const OutputSlot *corners = output_set_find(&outputs, "mesh_position");
        const OutputSlot *roles = output_set_find(&outputs, "mesh_role");
        good = view.status[0] == POINT_GOOD
                   ? sort_by_role(scene,
                                  (float *)(values.data + view.sections[corners - outputs.slots]),
                                  (int8_t *)values.data + view.sections[roles - outputs.slots],
                                  output_element_count(roles, view.lengths), arena, error)
                   : FAIL_INPUT(error, "%s: %s", config->name,
                                values.data + view.sections[outputs.count]);
    }
    buffer_free(&values);
    point_memory_free(&memory);
    engine_stop(&context);
    return good;
}

static bool check_repeatable(const Study *study, Error *error) {
    if (json_get(study->config.json, "search")) {
        return FAIL_INPUT(error, "%s: a search's hull must be stored; " ADD_THE_MESH, study->path);
    }
    for (const Input *input = study->config.inputs.first; input; input = input->next) {
        if (provenance_input_has_changed(study->earlier_inputs, &input->file)) {
            return FAIL_INPUT(error, "%s: %s has changed since it was made; " ADD_THE_MESH,
                              study->path, input->file.path);
        }
    }
    return true;
}

// The number of the selected point in the config's sweep.
static uint64_t number_in_sweep(const Selection *selection, const Sweep *sweep) {
    const Result *result = selection->result;
    Position position = selection_start(selection);
    uint64_t number = 0;
    for (size_t i = 0; i < sweep->axis_count && i < result->sweep_rank; i++) {
        size_t index = position.along[result->axes[i].id];
        number = number * sweep->axes[i].length + index % sweep->axes[i].length;
    }
    return number;
}

static bool rebuild_mesh(const Selection *selection, Arena *arena, BoatScene *scene, Error *error) {
    Study study = {0};
    bool good = study_load(selection->result->path, &(StudyOptions){0}, &study, error) &&
                check_repeatable(&study, error) &&
                compute_mesh(&study.config, number_in_sweep(selection, &study.config.sweep), arena,
                             scene, error);
    study_free(&study);
    return good;
}

// A sweep pads its shorter series with NaN.
static bool read_motion(const Selection *selection, Arena *arena, BoatScene *scene, Error *error) {
    size_t count = 0;
    scene->times = read_rows(selection, "time", 1, &count, arena, error);
    scene->positions =
        scene->times ? read_rows(selection, "position", 3, &count, arena, error) : NULL;
    scene->orientations =
        scene->positions ? read_rows(selection, "orientation", 4, &count, arena, error) : NULL;
    while (scene->orientations && scene->sample_count < count &&
           !isnan(scene->times[scene->sample_count])) {
        scene->sample_count++;
    }
    return scene->orientations != NULL;
}

static bool check_point(const Selection *selection, Arena *arena, Error *error) {
    const Result *result = selection->result;
    const char *experiment = result_attribute(result, "experiment");
    const Json *stored = json_get(result->config, "experiment");
    if (strcmp(experiment, "boat") != 0 || !stored || stored->type != JSON_STRING ||
        strcmp(stored->string, "boat") != 0) {
        return FAIL_INPUT(error,
                          "%s: glTF holds a boat and its motion, and this is a result of %.40s",
                          result->path, experiment);
    }
    if (!export_check_one_point(selection, "a boat", error)) {
        return false;
    }
    size_t rows = 1;
    const float *status = read_rows(selection, "status", 1, &rows, arena, error);
    return status && (*status == 0 || FAIL_INPUT(error,
                                                 "%s: this point has failed or is not "
                                                 "finished; see 'gedanken show'",
                                                 result->path));
}

bool boat_scene_read(const Selection *selection, Arena *arena, BoatScene *scene, Error *error) {
    const Result *result = selection->result;
    *scene = (BoatScene){0};
    bool is_stored = result_dataset(result, "mesh_position") && result_dataset(result, "mesh_role");
    return check_point(selection, arena, error) &&
           (!result_dataset(result, "time") || read_motion(selection, arena, scene, error)) &&
           (is_stored ? read_stored_mesh : rebuild_mesh)(selection, arena, scene, error) &&
           (scene->skin_count > 0 || FAIL_INPUT(error, "%s: its mesh is empty", result->path));
}
