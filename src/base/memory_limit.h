#pragma once

// The bytes that this process may use: the least of the machine's memory, the process's own limits
// and its control group's (a container, or a Slurm job).
double memory_limit(void);
