#include "experiments/experiment.h"

#include <stdarg.h>
#include <stdio.h>

const char *const components_xy[] = {"x", "y", NULL};
const char *const components_xyz[] = {"x", "y", "z", NULL};

void run_note(const RunContext *context, const char *format, ...) {
    if (!context->note) {
        return;
    }
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    context->note(context->listener, text);
}

void point_progress(Point *point, const RunContext *context, double share) {
    if (!context->progress) {
        return;
    }
    double before = 0;
    double after = 0;
    __atomic_load(point->progress, &before, __ATOMIC_RELAXED);
    do {
        after = before + share < 1 ? before + share : 1;
    } while (!__atomic_compare_exchange(point->progress, &before, &after, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
    context->progress(context->listener, after - before);
}
