#include "base/number.h"

#include "base/arena.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

NumberText number_text(double value) {
    NumberText number;
    if (isnan(value)) {
        return (NumberText){"nan"};
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value) {
            break;
        }
    }
    return number;
}

NumberText number_as_bytes(double bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++) { // 999.5 would print as 1e+03
        bytes /= 1000;
    }
    NumberText number;
    snprintf(number.text, sizeof number.text, "%.3g %s", bytes, units[unit]);
    return number;
}

bool number_parse(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && text[strspn(text, "0123456789+-.eE")] == '\0' &&
           isfinite(*value);
}
