// How thick the disk is, and how hot at each radius.
#pragma once

#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"

// A very thin disk is drawn as a sheet: single precision could not place samples within it.
static inline double disk_drawn_thickness(const DiskParameters *disk) {
    const double least = 1e-5;
    return disk->thickness < least ? 0 : disk->thickness;
}

typedef struct {
    bool power_law; // the article's
    double spin;
    double edge;     // Page and Thorne's flux is 0 up to here; the power law's is 1 here
    double roots[3]; // of x³ − 3x + 2a, with x = √r
    double peak_flux;
} DiskProfile;

DiskProfile disk_profile(const Scene *scene);

// The flux from one face in the gas's own frame, over its peak. Temperature is its fourth root.
double disk_flux(const DiskProfile *profile, double radius);
