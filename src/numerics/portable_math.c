// These are not inline, since sleef.h brings in all the compiler's intrinsics. Reading those takes
// longer than compiling most files.
#include "numerics/portable_math.h"

#include <sleef.h>

#define PORTABLE_UNARY(name)                                                                       \
    double portable_##name(double x) {                                                             \
        return Sleef_cinz_##name##d1_u10purec(x);                                                  \
    }

PORTABLE_UNARY(sin)
PORTABLE_UNARY(cos)
PORTABLE_UNARY(tan)
PORTABLE_UNARY(asin)
PORTABLE_UNARY(acos)
PORTABLE_UNARY(atan)
PORTABLE_UNARY(exp)
PORTABLE_UNARY(expm1)
PORTABLE_UNARY(log)
PORTABLE_UNARY(log1p)
PORTABLE_UNARY(log10)
PORTABLE_UNARY(cbrt)
PORTABLE_UNARY(tanh)

double portable_pow(double base, double exponent) {
    return Sleef_cinz_powd1_u10purec(base, exponent);
}

double portable_atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u10purec(y, x);
}
