// Decides which pictures a result gets, and fills in what their entries leave open.
#pragma once

#include "result/read/selection.h"

// A picture that is to be drawn.
typedef struct {
    PlotEntry entry;
    bool optional; // nobody asked for it by name, so it is passed over if the result lacks its data
} Pick;

typedef struct {
    Pick *items;
    size_t count;
    size_t first_spare; // from here on, they are drawn only if none before them suits the result
} PickList;

// `flags` holds what the command line gave; it overrides the config's entries.
bool choose_pictures(const Result *result, const PlotEntry *flags, Arena *arena, PickList *picks,
                     Error *error);

// Makes the command line's entry into one for all of these results.
bool choose_overlay(Result *const *results, size_t count, PlotEntry *entry, Arena *arena,
                    Error *error);

// Gives the entry a script, keys to draw against, a name and a title.
bool choose_details(const Result *result, PlotEntry *entry, Arena *arena, Error *error);
