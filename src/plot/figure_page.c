// The variables that come from a figure's entry, and not from its data.
#include "plot/figure_export.h"

#include "base/file.h"
#include "base/suggestion.h"
#include "config/plot_measured.h"
#include "plot/assignment.h"
#include "plot/workshop.h"

#include <math.h>
#include <string.h>

enum { TITLE_PIXELS = 44 }; // the height of the title above a set of panels
enum { MAX_PANEL_COLUMNS = 3 };
enum { SCREEN_FONT_SIZE = 11, PAPER_FONT_SIZE = 8 }; // points

// A picture for paper is laid out in the pixels of SVG, 96 to the inch; style.gp scales the others.
#define PIXELS_PER_MILLIMETER (96 / 25.4)
// Text does not shrink with the picture, so a narrow picture needs more height than its script's
// shape gives. It gets at least this many millimeters, or this share of its width if that is less.
#define ROOMY_HEIGHT 70.0
#define ROOMY_SHAPE 0.8

// gnuplot would let a long title run off the picture, so it is broken into even lines.
static void define_title(const char *title, size_t letters_in_line, Buffer *out) {
    size_t letters = 0;
    for (const char *c = title; *c; c++) {
        letters += (*c & 0xc0) != 0x80;
    }
    size_t lines = letters / (letters_in_line ? letters_in_line : 1) + 1;
    Buffer wrapped = {0};
    for (size_t in_line = 0; *title; title++) {
        bool breaks = *title == '\n' || (*title == ' ' && lines > 1 && in_line >= letters / lines);
        buffer_append(&wrapped, breaks ? "\n" : title, 1);
        in_line = breaks ? 0 : in_line + ((*title & 0xc0) != 0x80);
    }
    assign_text(out, "figure_title", "", buffer_text(&wrapped));
    buffer_free(&wrapped);
}

static void define_size(const Figure *figure, Buffer *out) {
    const Script *script = figure->script;
    const PlotLook *look = &figure->entry->look;
    size_t count = figure_total_blocks(figure);
    size_t columns = script->panel_columns ? script->panel_columns : MAX_PANEL_COLUMNS;
    columns = count < columns ? count : columns;
    size_t rows = (count + columns - 1) / columns;
    columns = script->panel_columns ? columns : (count + rows - 1) / rows;
    double width = (double)(script->panels ? columns * script->width : script->width);
    double height =
        (double)(script->panels ? rows * script->height + TITLE_PIXELS : script->height);
    if (look->width > 0) {
        double scale = look->in_millimeters ? PIXELS_PER_MILLIMETER : 1;
        double natural =
            fmax(look->width * height / width, fmin(ROOMY_HEIGHT, ROOMY_SHAPE * look->width));
        height = scale * (look->height > 0 ? look->height : fmin(natural, PLOT_MAX_MILLIMETERS));
        width = scale * look->width;
    }
    double usual_font = look->in_millimeters ? PAPER_FONT_SIZE : SCREEN_FONT_SIZE;
    double font_size = look->font_size > 0 ? look->font_size : usual_font;
    buffer_print(out, "figure_width = %.9g\nfigure_height = %.9g\n", width, height);
    buffer_print(out, "has_size = %d\nis_for_paper = %d\n", look->width > 0, look->in_millimeters);
    assign_real(out, "font_size", "", font_size);
    assign_text(out, "legend_place", "", look->legend);
    // A letter of the title is about as many pixels wide as the font has points.
    define_title(figure->entry->title ? figure->entry->title : "", (size_t)(width / font_size),
                 out);
    buffer_print(out, "panel_rows = %zu\npanel_columns = %zu\n", rows, columns);
}

static void define_view(const PlotEntry *entry, Buffer *out) {
    for (const char *letter = "xyz"; *letter; letter++) {
        buffer_print(out, "log_%c = %d\n", *letter, entry->log && strchr(entry->log, *letter));
    }
    const Json *ranges[] = {entry->x_range, entry->y_range};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const char *name = i == 0 ? "x_range" : "y_range";
        buffer_print(out, "has_%s = %d\n", name, ranges[i] != NULL);
        assign_real(out, name, "_low", ranges[i] ? ranges[i]->items[0].number : NAN);
        assign_real(out, name, "_high", ranges[i] ? ranges[i]->items[1].number : NAN);
    }
}

static bool check_option(const Script *script, const Json *given, Error *error) {
    Suggestion suggestion = {.typed = given->key};
    for (size_t i = 0; i < script->option_count; i++) {
        const ScriptOption *option = &script->options[i];
        suggestion_consider(&suggestion, option->name);
        if (strcmp(option->name, given->key) == 0) {
            return (given->type == JSON_STRING) == (option->default_json->type == JSON_STRING) ||
                   FAIL_AT(error, given->place, "plots: the option %s takes a value like %s",
                           option->name, json_summary(option->default_json).text);
        }
    }
    return FAIL_AT(error, given->key_place, "plots: %s has no option '%.100s'%s",
                   path_file_name(script->path), given->key,
                   suggestion_hint(&suggestion, "'").text);
}

static bool define_options(const Figure *figure, Buffer *out, Error *error) {
    const Script *script = figure->script;
    const Json *given = figure->entry->options;
    for (size_t i = 0; given && i < given->count; i++) {
        if (!check_option(script, &given->items[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < script->option_count; i++) {
        const Json *value = json_get(given, script->options[i].name);
        value = value ? value : script->options[i].default_json;
        if (value->type == JSON_BOOLEAN) {
            buffer_print(out, "%s = %d\n", script->options[i].name, value->boolean);
        } else {
            Cell cell;
            cell_from_json(value, &cell);
            assign_cell(out, script->options[i].name, "", &cell);
        }
    }
    return true;
}

static bool export_measured(const Json *measured, const char *folder, Buffer *out, Error *error) {
    Json sets = json_as_list(measured);
    size_t room = sets.count ? sets.count : 1;
    buffer_print(out, "measured(set_) = sprintf(\"measured_%%d.tsv\", set_)\n");
    buffer_print(out, "measured_count = %zu\narray measured_label[%zu]\narray measured_rows[%zu]\n",
                 sets.count, room, room);
    Buffer table = {0};
    bool has_errors = false;
    bool ok = true;
    for (size_t k = 0; ok && k < sets.count; k++) {
        const Json *label = json_get(&sets.items[k], "label");
        const Json *points = measured_points(&sets.items[k]);
        const Json *x = json_get(points, "x");
        const Json *y = json_get(points, "y");
        const Json *errors = json_get(points, "standard_error");
        has_errors |= errors != NULL;
        assign_element(out, "measured_label", k,
                       &(Cell){.text = label ? label->string : "measured"});
        buffer_print(out, "measured_rows[%zu] = %zu\n", k + 1, x ? x->count : 0);
        buffer_print(&table, "x\ty\terror\n");
        for (size_t i = 0; x && i < x->count; i++) {
            buffer_print(&table, "%.17g\t%.17g\t%.17g\n", x->items[i].number, y->items[i].number,
                         errors ? errors->items[i].number : 0);
        }
        ok = workshop_write(folder, &table, error, "measured_%zu.tsv", k + 1);
    }
    buffer_print(out, "measured_has_errors = %d\n", has_errors);
    buffer_free(&table);
    return ok;
}

bool figure_export_page(const Figure *figure, const char *folder, Buffer *out, Error *error) {
    define_size(figure, out);
    define_view(figure->entry, out);
    return define_options(figure, out, error) &&
           export_measured(figure->entry->measured, folder, out, error);
}
