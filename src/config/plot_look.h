// How a picture is to look on a page. A config's entry and the flags of `plot` both set it.
#pragma once

#include "config/json.h"

enum { PLOT_MIN_SIDE = 100, PLOT_MAX_SIDE = 8000 };             // pixels
enum { PLOT_MIN_MILLIMETERS = 30, PLOT_MAX_MILLIMETERS = 600 }; // 7,087 pixels at 300 to the inch
enum { PLOT_MIN_FONT_SIZE = 4, PLOT_MAX_FONT_SIZE = 48 };       // points

// What is not given is NULL or 0.
typedef struct {
    double width, height;
    bool in_millimeters; // else in pixels, and then both sides are given
    double font_size;
    const char *legend; // one of plot_legends
    const char *fit;    // one of plot_fits
} PlotLook;

// Both end with NULL.
extern const char *const plot_legends[];
extern const char *const plot_fits[];

// Reads `size`, `font_size`, `legend` or `fit`, as the value's key says. A message has no place,
// and starts with what the value must be.
bool plot_look_read(const Json *value, PlotLook *look, Error *error);

// Replaces each setting of `look` that `given` has.
void plot_look_override(const PlotLook *given, PlotLook *look);
