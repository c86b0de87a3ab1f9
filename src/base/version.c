// The Makefile defines both, for this file alone, so that a new commit rebuilds nothing else.
#include "base/version.h"

const char *version_number(void) {
    return GEDANKEN_VERSION;
}

const char *version_commit(void) {
    return GEDANKEN_COMMIT;
}
