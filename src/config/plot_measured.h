// The measured points that a plot lays over its curves. A set of them is written out, as lists
// under "x", "y" and perhaps "standard_error", or those keys name the columns of a CSV "file". The
// stored config keeps a file's lists under "points", so that the result plots without the file.
#pragma once

#include "config/plots.h"
#include "config/value.h"

enum { MAX_MEASURED_FILE_POINTS = 200000 }; // in all of a config's plots

// `measured` is one set, a list of sets, or NULL.
bool measured_check(const Json *measured, Error *error);

// The object that holds a set's lists; NULL if its file has not been read.
const Json *measured_points(const Json *set);

// Reads the files of `plots`, and replaces `*root` by a config that holds their points.
bool measured_read_files(const ConfigReader *reader, const PlotList *plots, const Json **root);

// Whether a config's plots take points from a file of this name.
bool measured_names_file(const Json *root, const char *name, size_t length);
