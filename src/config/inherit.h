// A table that is read from an earlier result may inherit one choice from it. For example, balls
// keep the `table.boundary` of the game that they come from.
#pragma once

#include "config/config.h"

// Sets each such choice that the config does not give. It is then stored like any other, so the
// stored config and the plots need not look into the earlier result.
bool inherit_from_results(const ConfigReader *reader, Config *config);
