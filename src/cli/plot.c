#include "cli/plot.h"

#include "base/number.h"
#include "cli/places.h"
#include "plot/gallery.h"
#include "plot/index_page.h"
#include "plot/interrupt.h"

#include <string.h>

enum {
    Y,
    X,
    AT,
    LOG,
    OVERLAY,
    FIT,
    SIZE,
    FONT_SIZE,
    LEGEND,
    FORMAT,
    FRAME_RATE,
    SCRIPT,
    KEEP,
    INDEX,
    PARTIAL,
    FOLDER,
    QUIET
};

static const Option options[] = {
    [Y] = {"--y", NULL, "DATASET", "draw this, in place of the config's pictures", true},
    [X] = {"--x", NULL, "KEY", "draw against this key or dataset; give two for a map", true},
    [AT] = {"--at", NULL, "KEY=VALUE", "draw only where KEY has this value", true},
    [LOG] = {"--log", NULL, "x|y|xy|z", "use logarithmic axes; z is the color scale of a map",
             false},
    [OVERLAY] = {"--overlay", NULL, NULL, "draw --y of all the results in one picture", false},
    [FIT] = {"--fit", NULL, "power|linear", "fit each curve, and print its exponent or slope",
             false},
    [SIZE] = {"--size", NULL, "WIDTH[,HEIGHT]",
              "a size such as 86mm or 86mm,60mm; or in pixels, 900,560", false},
    [FONT_SIZE] = {"--font-size", NULL, "POINTS",
                   "the size of the text [11, or 8 with a size in mm]", false},
    [LEGEND] = {"--legend", NULL, "PLACE", "a corner such as top_left, or right, below or none",
                false},
    [FORMAT] = {"--format", NULL, "FORMAT", "png, svg, pdf, gif or mp4 [png; gif for an animation]",
                false},
    [FRAME_RATE] = {"--frame-rate", NULL, "N", "frames a second in a film [25]", false},
    [SCRIPT] = {"--script", NULL, "NAME|FILE.gp", "draw with this bundled script, or your own",
                false},
    [KEEP] = {"--keep", NULL, NULL, "leave each picture's data and scripts in a folder", false},
    [INDEX] = {"--index", NULL, NULL, "also write DIR/index.html, a page of the pictures", false},
    [PARTIAL] = PARTIAL_OPTION,
    [FOLDER] = {"--output", "-o", "DIR", "the folder for the pictures [that of their result]",
                false},
    [QUIET] = {"--quiet", "-q", NULL, "print only errors", false},
};

typedef struct {
    PlotRequest request;
    const char *index; // the page's path, or NULL
    bool overlay, quiet;
} Settings;

static void report_picture(const PlotPicture *picture) {
    PathText first = picture_path(picture, 0);
    if (picture->error.kind) {
        report("%s", picture->error.message);
    } else if (picture_is_numbered(picture)) {
        report("wrote %s and %zu more", first.text, picture->frame_count - 1);
    } else {
        report("wrote %s", first.text);
    }
    if (picture->exhibit->partial[0] && !picture->error.kind) {
        report("  partial: %s have finished", picture->exhibit->partial);
    }
    for (const char *note = picture->notes; note && *note; note += strcspn(note, "\n") + 1) {
        report("  %.*s", (int)strcspn(note, "\n"), note);
    }
}

static int report_pictures(const Gallery *gallery, bool quiet) {
    int status = 0;
    const char *last_message = "";
    for (const PlotPicture *picture = gallery->first; picture; picture = picture->next) {
        if (!picture_has_failed(picture)) {
            if (!quiet) {
                report_picture(picture);
            }
        } else if (strcmp(picture->error.message, last_message) != 0) {
            status = worse_status(status, report_error(&picture->error));
            last_message = picture->error.message;
        }
    }
    return status;
}

static int fill_and_draw(Gallery *gallery, const WordList *paths, const Settings *settings) {
    Error error = {0};
    int status = 0;
    if (settings->overlay && !gallery_add_overlay(gallery, paths->values, paths->count, &error)) {
        return report_error(&error);
    }
    for (size_t i = 0; !settings->overlay && i < paths->count && !interrupt_waiting(); i++) {
        size_t earlier = gallery->count;
        if (!gallery_add(gallery, paths->values[i], &error)) {
            status = worse_status(status, report_error(&error));
        } else if (gallery->count == earlier && !settings->quiet) {
            report("%s: nothing to draw; `gedanken show` prints its numbers", paths->values[i]);
        }
    }
    if (!gallery_draw(gallery, &error)) {
        return report_error(&error);
    }
    if (interrupt_waiting()) {
        return SIGNAL_STATUS + interrupt_waiting();
    }
    status = worse_status(status, report_pictures(gallery, settings->quiet));
    if (settings->index && !index_page_write(settings->index, gallery->first, &error)) {
        return report_error(&error);
    }
    if (settings->index && !settings->quiet) {
        report("wrote %s", settings->index);
    }
    return status;
}

static int draw(const WordList *paths, const Settings *settings) {
    Gallery gallery = gallery_open(&settings->request);
    int status = fill_and_draw(&gallery, paths, settings);
    gallery_close(&gallery);
    return status;
}

int plot_results(const char *const *paths, size_t count, bool quiet) {
    return draw(&(WordList){(const char **)paths, count}, &(Settings){.quiet = quiet});
}

static bool read_names(const Arguments *arguments, size_t option, size_t max_count,
                       const char **names, size_t *count, Error *error) {
    const WordList *words = &arguments->options[option];
    for (*count = 0; *count < words->count && *count < max_count; ++*count) {
        names[*count] = words->values[*count];
    }
    return words->count <= max_count ||
           FAIL_INPUT(error, "give %s at most %zu times", options[option].name, max_count);
}

static Json number_or_text(const char *word) {
    Json value = {.string = word};
    value.type = number_parse(word, &value.number) ? JSON_NUMBER : JSON_STRING;
    return value;
}

// Reads a flag as the config's key would be read. "900,560" and "900x560" are lists of two.
static bool read_look_flag(const Arguments *arguments, size_t option, const char *key,
                           PlotLook *look, Arena *arena, Error *error) {
    const char *text = option_value(arguments, option);
    if (!text) {
        return true;
    }
    size_t length = strcspn(text, ",x");
    const char *first = arena_copy(arena, text, length, error);
    if (!first) {
        return false;
    }
    Json pair[] = {number_or_text(first), number_or_text(text + length + (text[length] != '\0'))};
    Json value = text[length] ? (Json){.type = JSON_LIST, .items = pair, .count = 2} : pair[0];
    value.key = key;
    Error cause;
    return plot_look_read(&value, look, &cause) ||
           FAIL_INPUT(error, "%s takes %.300s, not '%.100s'", options[option].name, cause.message,
                      text);
}

static bool read_look_flags(const Arguments *arguments, PlotLook *look, Arena *arena,
                            Error *error) {
    return read_look_flag(arguments, FIT, "fit", look, arena, error) &&
           read_look_flag(arguments, SIZE, "size", look, arena, error) &&
           read_look_flag(arguments, FONT_SIZE, "font_size", look, arena, error) &&
           read_look_flag(arguments, LEGEND, "legend", look, arena, error);
}

static bool read_flags(const Arguments *arguments, PlotEntry *flags, Arena *arena, Error *error) {
    const char *format = option_value(arguments, FORMAT);
    const char *rate = option_value(arguments, FRAME_RATE);
    flags->script = option_value(arguments, SCRIPT);
    flags->log = option_value(arguments, LOG);
    flags->format = format ? picture_format_named(format) : FORMAT_AUTO;
    if (format && flags->format == FORMAT_AUTO) {
        return FAIL_INPUT(error, "--format takes png, svg, pdf, gif or mp4, not '%.100s'", format);
    }
    if (flags->log && !plot_log_is_valid(flags->log)) {
        return FAIL_INPUT(error, "--log takes x, y or xy (and z for colors), not '%.100s'",
                          flags->log);
    }
    if (rate &&
        !(number_parse(rate, &flags->frame_rate) && plot_frame_rate_is_valid(flags->frame_rate))) {
        return FAIL_INPUT(error, "--frame-rate takes a number " PLOT_FRAME_RATES ", not '%.100s'",
                          rate);
    }
    flags->at = places_parse(&arguments->options[AT], arena, error);
    flags->at_count = arguments->options[AT].count;
    return flags->at && read_look_flags(arguments, &flags->look, arena, error) &&
           read_names(arguments, Y, PLOT_MAX_Y, flags->y, &flags->y_count, error) &&
           read_names(arguments, X, PLOT_MAX_X, flags->x, &flags->x_count, error);
}

static int run_plot(const Arguments *arguments) {
    Settings settings = {
        .request = {.folder = option_value(arguments, FOLDER),
                    .keep = option_value(arguments, KEEP) != NULL,
                    .partial = option_value(arguments, PARTIAL) != NULL},
        .overlay = option_value(arguments, OVERLAY) != NULL,
        .quiet = option_value(arguments, QUIET) != NULL,
    };
    Arena arena = {0};
    Error error = {0};
    bool ok = read_flags(arguments, &settings.request.flags, &arena, &error);
    if (ok && option_value(arguments, INDEX)) {
        settings.index =
            index_page_place(&settings.request, arguments->operands.values[0], &arena, &error);
        ok = settings.index != NULL;
    }
    int status = ok ? draw(&arguments->operands, &settings) : report_error(&error);
    arena_free(&arena);
    return status;
}

const Command plot_command = {
    .name = "plot",
    .operands = "RESULT...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "draw a result's pictures",
    .description =
        "Draws the pictures that the config lists under \"plots\". If it lists none, draws the\n"
        "experiment's usual pictures, and each scalar output against the swept keys.\n"
        "Pictures are named after the result. A sweep of rendered images gives numbered PNG\n"
        "frames; with --format gif or mp4 it gives a film. MP4 needs ffmpeg.",
    .example = "gedanken plot results/jump.h5\n"
               "gedanken plot results/jump.h5 --y apex_height --x radius --log x --format pdf\n"
               "gedanken plot old.h5 new.h5 --overlay --y apex_height --size 86mm",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run_plot,
};
