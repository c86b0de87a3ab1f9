#include "config/plots.h"

#include "base/number.h"
#include "base/suggestion.h"
#include "config/element_keys.h"
#include "config/plot_measured.h"
#include "config/plot_scripts.h"

#include <string.h>

static const char *const format_names[] = {
    [FORMAT_AUTO] = "",   [FORMAT_PNG] = "png", [FORMAT_SVG] = "svg",
    [FORMAT_PDF] = "pdf", [FORMAT_GIF] = "gif", [FORMAT_MP4] = "mp4",
};

PictureFormat picture_format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(format_names); i++) {
        if (strcmp(name, format_names[i]) == 0) {
            return (PictureFormat)i;
        }
    }
    return FORMAT_AUTO;
}

const char *picture_format_name(PictureFormat format) {
    return format_names[format];
}

bool plot_log_is_valid(const char *letters) {
    return letters[strspn(letters, "xyz")] == '\0';
}

bool plot_frame_rate_is_valid(double frame_rate) {
    return frame_rate >= PLOT_MIN_FRAME_RATE && frame_rate <= PLOT_MAX_FRAME_RATE;
}

typedef struct {
    const Experiment *experiment;
    Arena *arena;
    Error *error;
} PlotReader;

static bool expected(const Json *value, const char *key, const char *what, Error *error) {
    return FAIL_AT(error, value->place, "plots: %s must be %s, not %s", key, what,
                   json_summary(value).text);
}

static bool is_number_list(const Json *value) {
    bool numbers = value && value->type == JSON_LIST;
    for (size_t i = 0; numbers && i < value->count; i++) {
        numbers = value->items[i].type == JSON_NUMBER;
    }
    return numbers;
}

static bool read_text(const Json *object, const char *key, const char **text, Error *error) {
    const Json *value = json_get(object, key);
    *text = value ? value->string : NULL;
    return !value || value->type == JSON_STRING || expected(value, key, "text", error);
}

static bool check_script(const PlotReader *reader, const Json *name) {
    if (strcmp(name->string, IMAGE_PLOT) == 0) {
        return true;
    }
    // A copy of the program without its scripts can still run a config.
    Error cause = {0};
    return plot_script_find(name->string, reader->arena, &cause) || cause.kind != ERROR_INPUT ||
           FAIL_AT(reader->error, name->place, "plots: %s", cause.message);
}

const char *plot_quantity_at(const Experiment *experiment, size_t index) {
    static const char *const reserved[] = {"case", "draw", "replicate", "status"};
    if (index < experiment->output_count) {
        return experiment->outputs[index].name;
    }
    index -= experiment->output_count;
    if (index < experiment->parameter_count) {
        return experiment->parameters[index].key;
    }
    index -= experiment->parameter_count;
    if (index < experiment->axis_count) {
        return experiment->axes[index].name;
    }
    index -= experiment->axis_count;
    return index < COUNT_OF(reserved) ? reserved[index] : NULL;
}

static bool check_name(const PlotReader *reader, const char *name, Place place) {
    const Experiment *experiment = reader->experiment;
    size_t element = 0;
    if (!experiment || element_key_list(experiment, name, &element)) {
        return true;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; plot_quantity_at(experiment, i); i++) {
        if (strcmp(plot_quantity_at(experiment, i), name) == 0) {
            return true;
        }
        suggestion_consider(&suggestion, plot_quantity_at(experiment, i));
    }
    return FAIL_AT(reader->error, place,
                   "plots: %s has no output, axis or parameter '%.100s'%s; `gedanken describe %s` "
                   "lists them",
                   experiment->name, name, suggestion_hint(&suggestion, "'").text,
                   experiment->name);
}

static bool read_names(const PlotReader *reader, const Json *value, size_t max_count,
                       const char **names, size_t *count) {
    Json list = json_as_list(value);
    if (list.count > max_count) {
        return FAIL_AT(reader->error, value->place, "plots: %s takes at most %zu names", value->key,
                       max_count);
    }
    for (*count = 0; *count < list.count; ++*count) {
        const Json *name = &list.items[*count];
        if (name->type != JSON_STRING) {
            return expected(name, value->key, "a name or a list of names", reader->error);
        }
        if (!check_name(reader, name->string, name->place)) {
            return false;
        }
        names[*count] = name->string;
    }
    return true;
}

static bool is_plain_value(const Json *value, Error *error) {
    return value->type == JSON_NUMBER || value->type == JSON_STRING ||
           value->type == JSON_BOOLEAN ||
           expected(value, value->key ? value->key : "a place", "a number, text or boolean", error);
}

static const char *plain_text(const PlotReader *reader, const Json *value) {
    if (!is_plain_value(value, reader->error)) {
        return NULL;
    }
    if (value->type == JSON_NUMBER) {
        return arena_format(reader->arena, reader->error, "%s", number_text(value->number).text);
    }
    if (value->type == JSON_BOOLEAN) {
        return value->boolean ? "true" : "false";
    }
    return value->string;
}

static bool read_places(const PlotReader *reader, const Json *at, PlotEntry *entry) {
    if (at->type != JSON_OBJECT) {
        return expected(at, "at", "an object such as {\"radius\": 10}", reader->error);
    }
    size_t count = 0;
    for (size_t i = 0; i < at->count; i++) {
        count += json_as_list(&at->items[i]).count;
    }
    AxisValue *places = ARENA_NEW(reader->arena, AxisValue, count, reader->error);
    entry->at = places;
    for (size_t i = 0; places && i < at->count; i++) {
        const Json *item = &at->items[i];
        if (!check_name(reader, item->key, item->key_place)) {
            return false;
        }
        Json values = json_as_list(item);
        for (size_t j = 0; j < values.count; j++) {
            const char *text = plain_text(reader, &values.items[j]);
            if (!text) {
                return false;
            }
            places[entry->at_count++] = (AxisValue){item->key, text};
        }
    }
    return places != NULL;
}

static bool read_range(const Json *object, const char *key, const Json **range, Error *error) {
    const Json *value = *range = json_get(object, key);
    return !value ||
           (is_number_list(value) && value->count == 2 &&
            value->items[0].number != value->items[1].number) ||
           expected(value, key, "two different numbers, [low, high]", error);
}

static bool read_page_look(const Json *object, PlotLook *look, Error *error) {
    static const char *const keys[] = {"size", "font_size", "legend", "fit"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Json *value = json_get(object, keys[i]);
        Error cause;
        if (value && !plot_look_read(value, look, &cause)) {
            return expected(value, value->key, cause.message, error);
        }
    }
    return true;
}

static bool check_options(const Json *options, Error *error) {
    bool ok = options->type == JSON_OBJECT || expected(options, "options", "an object", error);
    for (size_t i = 0; ok && i < options->count; i++) {
        ok = is_plain_value(&options->items[i], error);
    }
    return ok;
}

static bool read_wording(const Json *object, PlotEntry *entry, Error *error) {
    return read_text(object, "script", &entry->script, error) &&
           read_text(object, "name", &entry->name, error) &&
           read_text(object, "title", &entry->title, error) &&
           read_text(object, "caption", &entry->caption, error) &&
           read_text(object, "x_label", &entry->x_label, error) &&
           read_text(object, "y_label", &entry->y_label, error) &&
           (!entry->name || plot_name_is_valid(entry->name) ||
            expected(json_get(object, "name"), "name", "letters, digits, _ and -", error));
}

static bool read_axes_and_format(const Json *object, PlotEntry *entry, Error *error) {
    const char *format = NULL;
    if (!read_text(object, "format", &format, error) ||
        !read_text(object, "log", &entry->log, error)) {
        return false;
    }
    entry->format = format ? picture_format_named(format) : FORMAT_AUTO;
    if (format && entry->format == FORMAT_AUTO) {
        return expected(json_get(object, "format"), "format", "png, svg, pdf, gif or mp4", error);
    }
    if (entry->log && !plot_log_is_valid(entry->log)) {
        return expected(json_get(object, "log"), "log", "letters among x, y and z", error);
    }
    const Json *rate = json_get(object, "frame_rate");
    if (rate && (rate->type != JSON_NUMBER || !plot_frame_rate_is_valid(rate->number))) {
        return expected(rate, "frame_rate", "a number " PLOT_FRAME_RATES, error);
    }
    entry->frame_rate = rate ? rate->number : 0;
    return read_page_look(object, &entry->look, error) &&
           read_range(object, "x_range", &entry->x_range, error) &&
           read_range(object, "y_range", &entry->y_range, error);
}

static bool read_entry(const PlotReader *reader, const Json *object, PlotEntry *entry) {
    static const char *const keys[] = {
        "script", "name",       "title",   "caption",   "y",       "x",        "at",
        "log",    "x_label",    "y_label", "x_range",   "y_range", "measured", "size",
        "format", "frame_rate", "options", "font_size", "legend",  "fit",      NULL};
    Error *error = reader->error;
    if (object->type == JSON_STRING) {
        entry->script = object->string;
        return check_script(reader, object);
    }
    if (object->type != JSON_OBJECT) {
        return expected(object, "an entry", "a script's name or an object", error);
    }
    const Json *at = json_get(object, "at");
    entry->measured = json_get(object, "measured");
    entry->options = json_get(object, "options");
    return json_check_keys(object, keys, error) && read_wording(object, entry, error) &&
           read_axes_and_format(object, entry, error) &&
           read_names(reader, json_get(object, "y"), PLOT_MAX_Y, entry->y, &entry->y_count) &&
           read_names(reader, json_get(object, "x"), PLOT_MAX_X, entry->x, &entry->x_count) &&
           (!at || read_places(reader, at, entry)) && measured_check(entry->measured, error) &&
           (!entry->options || check_options(entry->options, error)) &&
           (entry->script ? check_script(reader, json_get(object, "script"))
                          : entry->y_count > 0 ||
                                FAIL_AT(error, object->place, "plots: give a script, or y"));
}

bool plots_parse(const Json *plots, const Experiment *experiment, Arena *arena, PlotList *list,
                 Error *error) {
    *list = (PlotList){0};
    if (!plots) {
        return true;
    }
    if (plots->type != JSON_LIST || plots->count > MAX_PLOTS) {
        return FAIL_AT(error, plots->place, "plots must be a list of up to %d names or objects",
                       MAX_PLOTS);
    }
    PlotReader reader = {experiment, arena, error};
    list->entries = ARENA_NEW(arena, PlotEntry, plots->count, error);
    for (; list->entries && list->count < plots->count; list->count++) {
        if (!read_entry(&reader, &plots->items[list->count], &list->entries[list->count])) {
            return false;
        }
    }
    return list->entries != NULL;
}
