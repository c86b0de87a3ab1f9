#pragma once

// The layout of result files that this build writes, and the newest that it reads.
enum { RESULT_FORMAT_VERSION = 1 };

const char *version_number(void);
const char *version_commit(void);
