// The files that a result is made from: where they are, and that no output replaces them.
#pragma once

#include "result/read/reader.h"

enum { INPUT_FOLDER_GUESSES = 4 };

// A result stores its config's folder as it was typed, and not the folder that it was typed in. The
// guesses for that are the current folder, the result's, and the two above the result's.
bool guess_input_folders(const char *result_path, const char *stored_folder, Arena *arena,
                         const char *folders[INPUT_FOLDER_GUESSES], Error *error);

// Fails if the file at `output` is a config. `option` is the flag that named it, for the message.
bool output_spares_configs(const char *output, const char *option, Error *error);

// Fails if the file at `output` is this result or one of its input files.
bool output_spares_sources(const char *output, const char *option, const Result *result,
                           Error *error);
