#include "report/export.h"
#include "cli/commands.h"
#include "cli/places.h"

enum { AT, MEAN, WIDE, SENSITIVITY, FORMAT, PARTIAL, OUTPUT };

static const Option options[] = {
    [AT] = {"--at", NULL, "KEY=VALUE", "keep only the rows where KEY has this value", true},
    [MEAN] = {"--mean", NULL, "AXIS", "average along this axis, with a standard error", true},
    [WIDE] = {"--wide", NULL, NULL, "give each component a column, such as position_x", false},
    [SENSITIVITY] = {"--sensitivity", NULL, NULL,
                     "print Sobol's indices; needs draws of the design saltelli", false},
    [FORMAT] = {"--format", NULL, "FORMAT",
                "csv, tsv, png, fits, gltf, glb or xyz [FILE's suffix, or csv]", false},
    [PARTIAL] = PARTIAL_OPTION,
    [OUTPUT] = {"--output", "-o", "FILE", "write here, not to standard output", false},
};

static bool check_table_options(const Arguments *arguments, const ExportFormat *format,
                                Error *error) {
    static const size_t for_tables[] = {MEAN, WIDE, SENSITIVITY};
    for (size_t i = 0; i < COUNT_OF(for_tables); i++) {
        size_t option = for_tables[i];
        if (arguments->options[option].count == 0) {
            continue;
        }
        if (!format->is_table) {
            return FAIL_INPUT(error, "%s is for tables, not for %s; use --format csv or tsv",
                              options[option].name, format->name);
        }
        if (option != SENSITIVITY && option_value(arguments, SENSITIVITY)) {
            return FAIL_INPUT(error, "give %s or --sensitivity, not both", options[option].name);
        }
    }
    return true;
}

static bool export_as_asked(const Result *result, const Arguments *arguments, Arena *arena,
                            Error *error) {
    const char *format = option_value(arguments, FORMAT);
    WarningList notes = {.arena = arena};
    ExportRequest request = {
        .path = option_value(arguments, OUTPUT),
        .names = arguments->operands.values + 1,
        .name_count = arguments->operands.count - 1,
        .place_count = arguments->options[AT].count,
        .mean_axes = arguments->options[MEAN].values,
        .mean_axis_count = arguments->options[MEAN].count,
        .wide = option_value(arguments, WIDE) != NULL,
        .sensitivity = option_value(arguments, SENSITIVITY) != NULL,
        .notes = &notes,
    };
    request.format = export_format_choose(format, request.path, error);
    request.places = request.format ? places_parse(&arguments->options[AT], arena, error) : NULL;
    if (!request.places || !check_table_options(arguments, request.format, error) ||
        !export_result(result, &request, error)) {
        return false;
    }
    for (const Warning *note = notes.first; note; note = note->next) {
        report("%s", note->text);
    }
    const char *foreign = format ? NULL : export_foreign_suffix(request.path);
    if (foreign) {
        report("warning: %s: export cannot write %s files, so this one holds CSV; end its name in "
               ".csv",
               request.path, foreign);
    }
    if (result->partial) {
        report("%s: partial: %s have finished, and the others are left out", result->path,
               result->partial);
    }
    return true;
}

static int run_export(const Arguments *arguments) {
    Arena arena = {0};
    Error error = {0};
    Result *result = open_result(arguments, PARTIAL, &error);
    bool ok = result && export_as_asked(result, arguments, &arena, &error);
    result_close(result);
    arena_free(&arena);
    return ok ? 0 : report_error(&error);
}

const Command export_command = {
    .name = "export",
    .operands = "RESULT [DATASET...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "write a result's data as a table, an image or a 3D scene",
    .description =
        "If no dataset is named, the table has a row for each point, and a column for each\n"
        "swept key and scalar output. If you name a series or an array, the table has a row\n"
        "for each of its elements, and a column for each of its axes.\n\n"
        "Numbers have enough digits to read back exactly. Text that a spreadsheet would take\n"
        "for a formula gets an apostrophe in front. If no value matches --at exactly, those\n"
        "within one part in 1e9 do. -o never replaces a config or an input file.",
    .example = "gedanken export results/jump.h5 -o jump.csv\n"
               "gedanken export results/jump.h5 height --at radius=10\n"
               "gedanken export results/gas.h5 pressure --mean replicate\n"
               "gedanken export results/black_hole.h5 image -o wallpaper.png",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run_export,
};
