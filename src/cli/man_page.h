#pragma once

#include "base/buffer.h"

// gedanken(1), from the tables of the commands and the experiments.
void man_page_write(Buffer *out);
