// Writes the estimates at the probes, with their flags, and notes what the user should doubt.
#pragma once

#include "experiments/shell/method.h"

void shell_report(const ShellJob *job);
