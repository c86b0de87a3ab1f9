// Starts gnuplot or ffmpeg, without a shell.
#pragma once

#include <sys/types.h>

enum { CHILD_NO_INPUT = -1 };

// A message quotes at most this much of what a child printed.
enum { CHILD_QUOTED_BYTES = 600 };

// `arguments` ends with NULL, and its first is found on the PATH. The child runs in `folder` unless
// that is NULL, reads from `input`, and prints to `log`. Returns 0, or the errno of the failure.
int child_start(char *const *arguments, const char *folder, int input, int log, pid_t *child);

// Returns its status as waitpid gives it, which is 0 for success.
int child_wait(pid_t child);
