// Other programs, timed, for benchmarks.
#pragma once

#include <stdbool.h>

typedef struct {
    double wall_seconds, cpu_seconds, peak_bytes;
} ChildCost;

// Runs a program from PATH without a shell. False if it is missing or fails. `arguments` ends with
// NULL.
bool child_run(const char *const *arguments, ChildCost *cost);

// A folder of this process's own, and the paths of two files in it.
typedef struct {
    char folder[256], input[320], output[320];
} ChildFiles;

// Writes `text` to the input file.
bool child_files_create(ChildFiles *files, const char *input_name, const char *text,
                        const char *output_name);
void child_files_remove(const ChildFiles *files);
