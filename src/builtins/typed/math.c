/* rxmath's functions of floats, and its statistics. What needs more than a few instructions comes
 * from the C library. */
#include "builtins/typed/primitive.h"
#include "host/library.h"
#include "value/floating.h"

#include <math.h>

#define LIBRARY_UNARY(name)                                                        \
    PRIMITIVE(rxmath, name) {                                                      \
        static LibrarySlot slot;                                                   \
        return call_unary(library_math(&runtime->fault, &slot, #name), arguments); \
    }

#define LIBRARY_BINARY(name)                                                        \
    PRIMITIVE(rxmath, name) {                                                       \
        static LibrarySlot slot;                                                    \
        return call_binary(library_math(&runtime->fault, &slot, #name), arguments); \
    }

static Value call_unary(LibraryFunction function, const Value *arguments) {
    return aggregate_word(((double (*)(double))function)(aggregate_float(arguments[0])));
}

static Value call_binary(LibraryFunction function, const Value *arguments) {
    return aggregate_word(((double (*)(double, double))function)(aggregate_float(arguments[0]),
                                                                 aggregate_float(arguments[1])));
}

LIBRARY_UNARY(acos)
LIBRARY_UNARY(acosh)
LIBRARY_UNARY(asin)
LIBRARY_UNARY(asinh)
LIBRARY_UNARY(atan)
LIBRARY_UNARY(atanh)
LIBRARY_UNARY(cbrt)
LIBRARY_UNARY(cos)
LIBRARY_UNARY(cosh)
LIBRARY_UNARY(erf)
LIBRARY_UNARY(erfc)
LIBRARY_UNARY(exp)
LIBRARY_UNARY(exp2)
LIBRARY_UNARY(log)
LIBRARY_UNARY(log10)
LIBRARY_UNARY(log2)
LIBRARY_UNARY(sin)
LIBRARY_UNARY(sinh)
LIBRARY_UNARY(tan)
LIBRARY_UNARY(tanh)
LIBRARY_UNARY(tgamma)
LIBRARY_BINARY(fmod)
LIBRARY_BINARY(hypot)
LIBRARY_BINARY(pow)

/* The plain function would write the sign to a global. */
PRIMITIVE(rxmath, lgamma) {
    static LibrarySlot slot;
    LibraryFunction function = library_math(&runtime->fault, &slot, "lgamma_r");
    return aggregate_word(
        ((double (*)(double, int *))function)(aggregate_float(arguments[0]), &(int){0}));
}

PRIMITIVE(rxmath, pow10) {
    return primitive_rxmath_pow(runtime, (Value[]){aggregate_word(10), arguments[0]});
}

PRIMITIVE(rxmath, sqrt) {
    return aggregate_word(__builtin_sqrt(aggregate_float(arguments[0])));
}

PRIMITIVE(rxmath, fabs) {
    return aggregate_word(__builtin_fabs(aggregate_float(arguments[0])));
}

PRIMITIVE(rxmath, trunc) {
    return aggregate_word(floating_truncate(aggregate_float(arguments[0])));
}

PRIMITIVE(rxmath, floor) {
    double number = aggregate_float(arguments[0]);
    double whole = floating_truncate(number);
    return aggregate_word(whole > number ? whole - 1 : whole);
}

PRIMITIVE(rxmath, ceil) {
    double number = aggregate_float(arguments[0]);
    double whole = floating_truncate(number);
    return aggregate_word(whole < number ? whole + 1 : whole);
}

PRIMITIVE(rxmath, round) {
    double number = aggregate_float(arguments[0]);
    double whole = floating_truncate(number);
    return aggregate_word(
        __builtin_fabs(number - whole) >= 0.5 ? whole + __builtin_copysign(1, number) : whole);
}

PRIMITIVE(rxmath, pi) {
    return aggregate_word(M_PI);
}

PRIMITIVE(rxmath, euler) {
    return aggregate_word(M_E);
}

/* Statistics, of a sample. Two arrays are paired as far as both go. */

static double element(Value array, size_t index) {
    return aggregate_float(aggregate_array(array)->items[index]);
}

static double mean(Value array, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += element(array, index);
    }
    return sum / (double)count;
}

static double covariance(Value first, Value second, size_t count) {
    double first_mean = mean(first, count);
    double second_mean = mean(second, count);
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += (element(first, index) - first_mean) * (element(second, index) - second_mean);
    }
    return sum / ((double)count - 1);
}

static double deviation(Value array, size_t count) {
    return __builtin_sqrt(covariance(array, array, count));
}

static size_t pair_count(const Value *arguments) {
    return size_min(aggregate_count(arguments[0]), aggregate_count(arguments[1]));
}

PRIMITIVE(rxmath, mean) {
    return aggregate_word(mean(arguments[0], aggregate_count(arguments[0])));
}

PRIMITIVE(rxmath, stddev) {
    return aggregate_word(deviation(arguments[0], aggregate_count(arguments[0])));
}

PRIMITIVE(rxmath, covar) {
    return aggregate_word(covariance(arguments[0], arguments[1], pair_count(arguments)));
}

PRIMITIVE(rxmath, correl) {
    size_t count = pair_count(arguments);
    return aggregate_word(covariance(arguments[0], arguments[1], count) /
                          (deviation(arguments[0], count) * deviation(arguments[1], count)));
}

PRIMITIVE(rxmath, regression) {
    size_t count = pair_count(arguments);
    double slope = covariance(arguments[0], arguments[1], count) /
                   covariance(arguments[0], arguments[0], count);
    double intercept = mean(arguments[1], count) - slope * mean(arguments[0], count);
    *primitive_lent(arguments[2]) = aggregate_word(slope);
    *primitive_lent(arguments[3]) = aggregate_word(intercept);
    return aggregate_word(slope);
}

PRIMITIVE(rxmath, inlinec) {
    signals_raise(&runtime->fault, SIGNAL_NOT_IMPLEMENTED,
                  "inlinec would compile and run C, which Regulus does not do");
}
