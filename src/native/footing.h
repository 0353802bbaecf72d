/* A function's footing is what stays true of its aggregates from start to end: that a loan is good,
 * that an object has a class, that an array is there and not shared. If the function changes none
 * of that, it checks all that it needs once, at its entry; and when it calls itself, not even
 * there.
 *
 * The needs are found in one pass, and checked from the next. */
#pragma once

#include "native/values.h"

/* Where a value was loaded from. */
typedef struct {
    enum {
        ORIGIN_UNKNOWN,
        ORIGIN_LOAN, /* The root is the home of a parameter, */
        ORIGIN_REGISTER,
        ORIGIN_GLOBAL, /* or an index. */
    } kind;
    int32_t root;
    int32_t field; /* Zero, or an offset in the object that is there. */
} Origin;

enum {
    NEED_GOOD_LOAN = 1,
    NEED_WRITABLE_LOAN = 2,
    NEED_PRESENT = 4,
    NEED_UNSHARED = 8,
};

Origin footing_origin(const Native *native, Ir word);
Origin footing_origin_of_loan(Native *native, int32_t offset);

/* That of the instruction's field in an object, whose guards have been made. */
Origin footing_origin_of_field(Native *native, Ir object);

void footing_trace(Native *native, Ir word, Origin origin);

/* Whether the entry checks these NEED_ bits, and the class if `heading` is not null. */
bool footing_covers(Native *native, Origin origin, unsigned needs, const Heading *heading);

/* Whether it is the same for a call of the function itself, whose arguments are at `base`. */
bool footing_passes_to(Native *native, int32_t base);

void footing_check(Native *native);
