// A point's key is a hash of what its values depend on: the experiment, the parameters in force,
// the contents of their files and of a fit's table, the seed and the replicate. Whoever compares
// keys must also compare the build and the search. The point's place in a sweep, and the config's
// title, plots and tolerances, are no part of it.
#pragma once

#include "config/config.h"

typedef struct {
    uint64_t words[2];
} PointKey;

// Working room for the keys of one config, on one thread. Set `config`, and leave the rest zero.
typedef struct {
    const Config *config;
    Selections needs[MAX_PARAMETERS]; // for each parameter to be in force
    bool knows_needs;
    Buffer bytes;
} KeyMaker;

// `parameters` have not been planned.
bool point_key(KeyMaker *maker, const void *parameters, uint32_t replicate, PointKey *key,
               Error *error);
void key_maker_free(KeyMaker *maker);

// A point's state while it runs depends on the build and on the outputs wanted, too.
PointKey point_key_in_run(PointKey key, const char *build, const bool wanted[MAX_OUTPUTS]);

// The first parameter in which two points differ, or NULL.
const Parameter *point_first_difference(KeyMaker *maker, const void *one, const void *other);

static inline bool point_keys_equal(PointKey a, PointKey b) {
    return a.words[0] == b.words[0] && a.words[1] == b.words[1];
}
