#include "config/inherit.h"

#include "experiments/registry.h"

#include <string.h>

// What the points of a sweep would inherit.
typedef struct {
    const char *choice; // of the first point that has one
    bool differs;       // some point has another, or none
} Inheritance;

static void add_point(Inheritance *found, const Parameter *table, const void *member) {
    const char *choice = input_inherited(value_file(table, member));
    found->differs |= !choice || (found->choice && strcmp(found->choice, choice) != 0);
    found->choice = found->choice ? found->choice : choice;
}

static Inheritance inheritance_of(const Config *config, const Parameter *table) {
    Inheritance found = {0};
    const Sweep *sweep = &config->sweep;
    const SweepAxis *axis = NULL;
    const SweepColumn *column = sweep_column_of(sweep, table, &axis);
    const void *unswept = (const char *)config->parameters + table->offset;
    for (size_t i = 0; i < (column ? axis->length : 1); i++) {
        bool is_swept = column && (!column->given || column->given[i]);
        add_point(&found, table, is_swept ? column->values + i * column->value_size : unswept);
    }
    for (axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->column_count; i++) {
            const Parameter *swept = axis->columns[i].source.parameter;
            found.differs |=
                swept != table && parameter_displaces(config->experiment, swept, table);
        }
    }
    return found;
}

static bool is_given_everywhere(const Config *config, const Parameter *parameter) {
    const SweepAxis *axis = NULL;
    const SweepColumn *column = sweep_column_of(&config->sweep, parameter, &axis);
    bool swept = column != NULL;
    for (size_t i = 0; column && column->given && i < axis->length; i++) {
        swept &= column->given[i];
    }
    return swept || assignments_rival(config->experiment, &config->given, parameter);
}

static bool inherit(const ConfigReader *reader, Config *config, const Parameter *table) {
    const Parameter *heir = experiment_parameter(config->experiment, table->table->inherited_key);
    Inheritance found = inheritance_of(config, table);
    if (!found.choice || is_given_everywhere(config, heir)) {
        return true;
    }
    Place place = config_place_of(config, table->key);
    if (found.differs) {
        return FAIL_AT(reader->error, place,
                       "the points do not all go on from results with the same %s; give it, for "
                       "the sweep or in each case",
                       heir->key);
    }
    Json choice = {.type = JSON_STRING, .string = found.choice, .place = place};
    return value_read(reader, heir, &choice, (char *)config->parameters + heir->offset);
}

bool inherit_from_results(const ConfigReader *reader, Config *config) {
    const Experiment *experiment = config->experiment;
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        const Parameter *parameter = &experiment->parameters[i];
        if (parameter->table && parameter->table->inherited_key &&
            !inherit(reader, config, parameter)) {
            return false;
        }
    }
    return true;
}
