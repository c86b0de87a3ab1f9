// Keys, nested or dotted, resolved to parameters; and the rule that alternatives exclude each
// other.
#pragma once

#include "config/value.h"

enum { MAX_DECLARED_PARAMETERS = 192 }; // by one experiment
enum { MAX_PARAMETERS = MAX_DECLARED_PARAMETERS + MAX_ELEMENT_KEYS };

typedef struct {
    const Parameter *parameter;
    const Json *json;
    Place place; // of the key
} Assignment;

typedef struct {
    Assignment items[MAX_PARAMETERS];
    size_t count;
} Assignments;

// Adds the parameter, or the group of them, that `item` gives under its key. A parameter given
// twice, or beside one of its alternatives, is an error.
bool assignments_add(const ConfigReader *reader, const Json *item, Assignments *list);

// Adds every item of an object but the one under `except`, which may be NULL. `what` names the
// object in messages.
bool assignments_add_all(const ConfigReader *reader, const Json *object, const char *what,
                         const char *except, Assignments *list);

// Whether setting `later` undoes `earlier`: it is the same, an alternative, or its whole list.
bool parameter_displaces(const Experiment *experiment, const Parameter *later,
                         const Parameter *earlier);

// Whether either displaces the other.
bool parameters_clash(const Experiment *experiment, const Parameter *a, const Parameter *b);

// The first assignment in the list that displaces the parameter; NULL if there is none.
const Assignment *assignments_rival(const Experiment *experiment, const Assignments *list,
                                    const Parameter *parameter);

// The first that clashes with it; NULL if there is none.
const Assignment *assignments_clash(const Experiment *experiment, const Assignments *list,
                                    const Parameter *parameter);

// Whether a struct of parameters has chosen this one over its alternatives, or it has none.
bool parameter_in_force(const Experiment *experiment, const Parameter *parameter,
                        const void *parameters);

// The choices among alternatives that giving this parameter makes.
Selections selections_of(const Experiment *experiment, const Parameter *parameter);
