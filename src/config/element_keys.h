// Keys such as `inertia[0]`, each of which stands as a real parameter of its own.
#pragma once

#include "config/json.h"
#include "experiments/experiment.h"

enum { MAX_ELEMENT_KEYS = 64 };

// Those that one config has named. Each is made once, so parameters compare by their address.
typedef struct {
    const Parameter *items[MAX_ELEMENT_KEYS];
    size_t count;
} ElementKeys;

// The list that a key of the form LIST[INDEX] is in; NULL for any other key.
const Parameter *element_key_list(const Experiment *experiment, const char *key, size_t *index);

// The parameter that stands for this element. NULL on failure.
const Parameter *element_key_add(ElementKeys *keys, const Parameter *list, size_t index,
                                 Place place, Arena *arena, Error *error);

// Fails if `parameter` is an element that its list in `parameters` does not have.
bool element_key_check(const Parameter *parameter, const void *parameters, Place place,
                       Error *error);
