// While pictures are drawn, Ctrl-C and its like are held back, so that the private folder is
// removed before the program ends.
#pragma once

#include "base/error.h"

#include <signal.h>

// Call it before any thread starts. Returns the mask to give back to interrupt_release.
sigset_t interrupt_hold(void);
void interrupt_release(const sigset_t *earlier);

// The number of a signal that is waiting, or 0.
int interrupt_waiting(void);

// Fails if one is.
bool interrupt_check(Error *error);
