// Designs of draws. The config lays out Saltelli's, and the sensitivity indices read it back.
#pragma once

#define DEFAULT_DESIGN "latin_hypercube"
#define SALTELLI_DESIGN "saltelli"

// Saltelli's draws come in groups. Each has two independent points, A and B, and then for each key,
// in the order of the ranges, the point A with that one key taken from B.
enum { SALTELLI_A, SALTELLI_B, SALTELLI_FIRST_MIXED };
enum { SALTELLI_MAX_KEYS = 20, SALTELLI_MIN_GROUPS = 2 };
