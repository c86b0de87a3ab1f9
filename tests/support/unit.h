// cmocka, with the headers that it needs before it, and a check for doubles.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual);                                                            \
        double expected_value = (expected);                                                        \
        if (!(fabs(actual_value - expected_value) <= (tolerance))) {                               \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_value, expected_value);             \
        }                                                                                          \
    } while (0)
