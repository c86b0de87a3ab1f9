#pragma once

#include "cli/command.h"
#include "config/plots.h"

// The words of --at KEY=VALUE, one place for each. Returns NULL on failure.
const AxisValue *places_parse(const WordList *words, Arena *arena, Error *error);
