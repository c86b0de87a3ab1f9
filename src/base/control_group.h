// The limits that a container or a Slurm job sets through Linux control groups, version 1 or 2.
#pragma once

// `root` is the folder that holds proc/ and sys/, and is "" except in tests. Each is infinite if
// there is no limit.
double control_group_bytes(const char *root);
double control_group_cpus(const char *root); // may be a fraction
