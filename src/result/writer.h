// Builds a result from a checkpoint that has every batch. docs/results.md describes the file.
#pragma once

#include "result/checkpoint.h"
#include "result/provenance.h"

bool result_write(const char *path, const Provenance *provenance, const Checkpoint *checkpoint,
                  Workers *workers, Error *error);
