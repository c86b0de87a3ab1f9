// The balls of one game in the extended XYZ format, which OVITO and ASE read. A frame is a count,
// a line that gives the table and names the columns, and a line for each disc.
#include "report/export.h"
#include "result/read/finished.h"
#include "result/read/setting.h"

#include <math.h>
#include <string.h>

// The names are those that OVITO and ASE give a meaning to.
typedef struct {
    const char *name;
    const char *series, *final; // its dataset in a frame of the game, and in the last state
    const char *of_obstacles;   // the dataset for them, or NULL
    const char *obstacle_text;  // what is written for them if there is no such dataset
    bool is_vector, times_mass;
} XyzProperty;

static const XyzProperty properties[] = {
    {"pos", "position", "final_position", "obstacle_position", .is_vector = true},
    {"radius", "ball_radius", "ball_radius", .of_obstacles = "obstacle_radius"},
    {"masses", "ball_mass", "ball_mass", .obstacle_text = "inf"},
    {"velo", "velocity", "final_velocity", .obstacle_text = "0 0 0", .is_vector = true},
    {"momenta", "velocity", "final_velocity", .obstacle_text = "0 0 0", .is_vector = true,
     .times_mass = true},
    {"displacement", "displacement", NULL, .obstacle_text = "0 0 0", .is_vector = true},
    {"hexatic_order", NULL, "ball_hexatic_order", .obstacle_text = "0"},
    {"hexatic_angle", NULL, "ball_hexatic_angle", .obstacle_text = "0"},
};
enum { XYZ_POSITION = 0, XYZ_RADIUS = 1, XYZ_MASS = 2, XYZ_PROPERTIES = COUNT_OF(properties) };

// The balls, or the obstacles.
typedef struct {
    const ResultAxis *axis; // NULL if there are none
    AxisList order;
    Column columns[XYZ_PROPERTIES];
} XyzDiscs;

typedef struct {
    ExportJob *job;
    const Result *result;
    const ResultAxis *sample; // NULL if the one frame is the last state
    const ResultAxis *component;
    XyzDiscs balls, obstacles;
    Position at;
    Buffer text;
    Error *error;
} XyzWriter;

static bool is_named(const ExportRequest *request, const char *name) {
    for (size_t i = 0; name && i < request->name_count; i++) {
        if (strcmp(request->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_request(XyzWriter *writer) {
    const Result *result = writer->result;
    const Selection *selection = &writer->job->selection;
    const ExportRequest *request = writer->job->request;
    if (!writer->balls.axis || !writer->component || writer->component->length != 2) {
        return FAIL_INPUT(writer->error,
                          "%s: an XYZ file holds the balls of a billiards game, and this result "
                          "has neither position nor final_position of balls",
                          result->path);
    }
    if (request->name_count >
        (size_t)(is_named(request, "position") || is_named(request, "final_position"))) {
        return FAIL_INPUT(writer->error, "an XYZ file has all that is known of each ball; name "
                                         "only position, or final_position, or nothing");
    }
    Choice finished;
    return export_check_one_point(selection, "a game", writer->error) &&
           selection_finished(selection, &(AxisList){0}, &writer->job->arena, &finished,
                              writer->error) &&
           result_check_point(result, &writer->at, writer->error);
}

// --at may pick frames and discs. On any other axis it would be ignored.
static bool check_places(const XyzWriter *writer) {
    const Result *result = writer->result;
    for (size_t i = result->sweep_rank; i < result->axis_count; i++) {
        const ResultAxis *axis = &result->axes[i];
        if (selection_length(&writer->job->selection, axis) != axis->length &&
            axis != writer->sample && axis != writer->balls.axis &&
            axis != writer->obstacles.axis) {
            return FAIL_INPUT(writer->error,
                              "%s: --at cannot pick along %s for this XYZ file; leave it out, or "
                              "to pick a time, run the game with position among its outputs",
                              result->path, axis->name);
        }
    }
    return true;
}

static void open_column(const XyzWriter *writer, XyzDiscs *discs, size_t index, const char *name) {
    const Dataset *dataset = name ? result_dataset(writer->result, name) : NULL;
    discs->columns[index] = (Column){.dataset = dataset, .order = &discs->order};
}

static bool open_columns(XyzWriter *writer) {
    const ExportRequest *request = writer->job->request;
    bool as_series = is_named(request, "position") ||
                     (request->name_count == 0 && result_dataset(writer->result, "position"));
    writer->sample = as_series ? result_axis(writer->result, "sample") : NULL;
    for (size_t i = 0; i < XYZ_PROPERTIES; i++) {
        const XyzProperty *property = &properties[i];
        bool lacks_mass = property->times_mass && !writer->balls.columns[XYZ_MASS].dataset;
        open_column(writer, &writer->balls, i,
                    lacks_mass ? NULL : (as_series ? property->series : property->final));
        open_column(writer, &writer->obstacles, i, property->of_obstacles);
    }
    if (!writer->obstacles.columns[XYZ_POSITION].dataset ||
        !writer->obstacles.columns[XYZ_RADIUS].dataset) {
        writer->obstacles.axis = NULL;
    }
    XyzDiscs *kinds[] = {&writer->balls, &writer->obstacles};
    for (size_t i = 0; i < COUNT_OF(kinds) && kinds[i]->axis; i++) {
        axis_list_add(&kinds[i]->order, kinds[i]->axis);
        axis_list_add(&kinds[i]->order, writer->component);
    }
    return writer->balls.columns[XYZ_POSITION].dataset ||
           result_lacks(writer->result, as_series ? "position" : "final_position", writer->error);
}

static bool read_number(XyzWriter *writer, Column *column, size_t component, double *number) {
    Cell cell;
    writer->at.along[writer->component->id] = component;
    if (!column_get(column, &writer->at, &cell, writer->error)) {
        return false;
    }
    *number = cell.real;
    return true;
}

// NaN if the result lacks the dataset.
static bool read_single(XyzWriter *writer, const char *name, size_t component, double *number) {
    AxisList no_axes = {0};
    Column column = {.dataset = result_dataset(writer->result, name), .order = &no_axes};
    *number = NAN;
    bool ok = !column.dataset || read_number(writer, &column, component, number);
    column_close(&column);
    return ok;
}

static bool append_property(XyzWriter *writer, XyzDiscs *discs, size_t index) {
    const XyzProperty *property = &properties[index];
    if (!discs->columns[index].dataset) {
        buffer_print(&writer->text, " %s", property->obstacle_text);
        return true;
    }
    double factor = 1;
    bool ok = !property->times_mass || read_number(writer, &discs->columns[XYZ_MASS], 0, &factor);
    for (size_t component = 0; ok && component < (property->is_vector ? 2 : 1); component++) {
        double number = 0;
        ok = read_number(writer, &discs->columns[index], component, &number);
        buffer_print(&writer->text, " %s", number_text(factor * number).text);
    }
    buffer_print(&writer->text, "%s", property->is_vector ? " 0" : "");
    return ok;
}

// X is the element that stands for none. A sweep pads its smaller games with discs that are NaN.
static bool append_discs(XyzWriter *writer, XyzDiscs *discs, size_t *count) {
    const Selection *selection = &writer->job->selection;
    bool ok = true;
    for (size_t step = 0; ok && discs->axis && step < selection_length(selection, discs->axis);
         step++) {
        writer->at.along[discs->axis->id] = selection_index(selection, discs->axis, step);
        double x = NAN;
        ok = read_number(writer, &discs->columns[XYZ_POSITION], 0, &x);
        if (isnan(x)) {
            continue;
        }
        buffer_print(&writer->text, "X");
        for (size_t i = 0; ok && i < XYZ_PROPERTIES; i++) {
            ok = !writer->balls.columns[i].dataset || append_property(writer, discs, i);
        }
        buffer_print(&writer->text, "%s\n",
                     !writer->obstacles.axis ? "" : (discs == &writer->obstacles ? " 1" : " 0"));
        ++*count;
    }
    return ok;
}

// Viewers need a cell with three sides, so the table is given a depth of this share of its width.
static const double XYZ_DEPTH_SHARE = 0.01;

static bool append_heading(XyzWriter *writer, Buffer *line) {
    Cell boundary;
    double width = NAN;
    double height = NAN;
    double time = NAN;
    if (!result_setting(writer->result, "table.boundary", &writer->at, &writer->job->arena,
                        &boundary, writer->error) ||
        !read_single(writer, "table_size", 0, &width) ||
        !read_single(writer, "table_size", 1, &height) ||
        (writer->sample && !read_single(writer, "time", 0, &time))) {
        return false;
    }
    bool periodic = boundary.text && strcmp(boundary.text, "periodic") == 0;
    if (!isnan(width)) {
        buffer_print(line, "Lattice=\"%s 0 0 0 %s 0 0 0 %s\" ", number_text(width).text,
                     number_text(height).text, number_text(XYZ_DEPTH_SHARE * width).text);
    } else if (periodic) {
        return result_lacks(writer->result, "table_size", writer->error);
    }
    buffer_print(line, "Properties=species:S:1");
    for (size_t i = 0; i < XYZ_PROPERTIES; i++) {
        if (writer->balls.columns[i].dataset) {
            buffer_print(line, ":%s:R:%d", properties[i].name, properties[i].is_vector ? 3 : 1);
        }
    }
    buffer_print(line, "%s pbc=\"%s F\"", writer->obstacles.axis ? ":obstacle:I:1" : "",
                 periodic ? "T T" : "F F");
    buffer_print(line, "%s%s\n",
                 isnan(time) ? "" : " Time=", isnan(time) ? "" : number_text(time).text);
    return true;
}

// A frame past the end of a padded game has no balls, and is left out.
static bool write_frame(XyzWriter *writer) {
    size_t count = 0;
    if (!append_discs(writer, &writer->balls, &count)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    Buffer heading = {0};
    bool ok = append_discs(writer, &writer->obstacles, &count);
    buffer_print(&heading, "%zu\n", count);
    OutputFile *file = &writer->job->file;
    ok = ok && append_heading(writer, &heading) && export_flush(file, &heading, writer->error) &&
         export_flush(file, &writer->text, writer->error);
    buffer_free(&heading);
    return ok;
}

static bool write_xyz(ExportJob *job, Error *error) {
    const Selection *selection = &job->selection;
    const Result *result = selection->result;
    XyzWriter writer = {job,
                        result,
                        .component = result_axis(result, "component"),
                        .balls.axis = result_axis(result, "ball"),
                        .obstacles.axis = result_axis(result, "obstacle"),
                        .at = selection_start(selection),
                        .error = error};
    bool ok = check_request(&writer) && open_columns(&writer) && check_places(&writer);
    size_t frames = writer.sample ? selection_length(selection, writer.sample) : 1;
    for (size_t frame = 0; ok && frame < frames; frame++) {
        if (writer.sample) {
            writer.at.along[writer.sample->id] = selection_index(selection, writer.sample, frame);
        }
        ok = write_frame(&writer);
    }
    for (size_t i = 0; i < XYZ_PROPERTIES; i++) {
        column_close(&writer.balls.columns[i]);
        column_close(&writer.obstacles.columns[i]);
    }
    buffer_free(&writer.text);
    return ok;
}

const ExportFormat xyz_export = {.name = "xyz", .suffix = ".xyz", .write = write_xyz};
