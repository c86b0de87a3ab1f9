// Compares a result or a table with its golden file. docs/compare.md says what counts.
#pragma once

#include "result/read/reader.h"

enum { MAX_IGNORED_NAMES = 64 }; // the bits of `ignored_found`

// NaN where it is not set.
typedef struct {
    double rtol, atol;
} Tolerance;

typedef struct {
    Tolerance tolerance; // overrides the golden's, and the one that each output declares
    const char *ignored[MAX_IGNORED_NAMES];
    size_t ignored_count;
    bool common;  // only the points that both hold count
    double sigma; // how many standard errors an estimate may be off; 0 to take it as exact
    bool wants_sketches;
} CompareRules;

// A zeroed Comparison is ready for use. Both texts hold a line for each finding.
typedef struct {
    Buffer differences;     // empty for a match
    Buffer notes;           // what does not count, but should be known
    Buffer sketches;        // of the outputs that differ; see sketch.h
    uint64_t ignored_found; // a bit for each ignored name that the files have
} Comparison;

// One side of a comparison.
typedef struct {
    const char *path;
    const Result *result; // NULL if the file is a table
} ComparedFile;

// Fails if a file cannot be read, or if the two cannot be laid side by side.
bool compare_files(ComparedFile golden, ComparedFile actual, const CompareRules *rules,
                   Comparison *comparison, Error *error);
void comparison_free(Comparison *comparison);

// Whether --ignore with this name could apply to a result of some experiment.
bool is_ignorable_name(const char *name);
