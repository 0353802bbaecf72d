/* The rates at which work on values is charged. docs/fuel.md gives them in full.
 *
 * Short values are free, so that the paths that most programs take have at most one test to make.
 * A size is always one that the program could work out: a length, a count or a distance. */
#pragma once

#include "base/scan.h"
#include "value/number.h"

/* How many bytes a unit pays for, as a power of two. */
typedef enum {
    RATE_STEP = 2, /* Work that may make a value or call a function for every few bytes. */
    RATE_SCAN = 6, /* Reading or writing each byte. */
    /* Work that sharing or a cursor nearly always saves: copying what is appended to or sliced, and
     * finding a word or a code point. It cannot be free, since a program can defeat those. */
    RATE_GLANCE = 12,
} Rate;

enum {
    CHARGES_SHORTEST = 256,        /* Fewer bytes or digits than this are free at any rate. */
    CHARGES_FEWEST_PRODUCTS = 256, /* Likewise of limbs. */
    CHARGES_FREE_DIGITS = 80,      /* Up to this precision, no arithmetic can be refused. */
    CHARGES_PER_ELEMENT = 4,       /* That is looked up, compared or made, one at a time. */
    CHARGES_PER_SOURCE_BYTE = 8,
};

static inline uint64_t charges_units(size_t bytes, Rate rate) {
    return bytes < CHARGES_SHORTEST ? 0 : bytes >> rate;
}

/* Whether an operation on so many bytes has anything to pay. */
ALWAYS_INLINE bool charges_apply(const Runtime *runtime, size_t bytes, Rate rate) {
    return UNLIKELY(bytes >= size_max(CHARGES_SHORTEST, (size_t)1 << rate)) &&
           runtime->fuel.is_metered;
}

/* For work that is in proportion to what already exists. */
ALWAYS_INLINE void charges_owe(Runtime *runtime, size_t bytes, Rate rate) {
    if (charges_apply(runtime, bytes, rate)) {
        fuel_owe(&runtime->fuel, FUEL_SIZED, bytes >> rate);
    }
}

/* fuel_spend() in a metered instance, without the call while there is plenty. */
ALWAYS_INLINE void charges_spend(Runtime *runtime, uint64_t units) {
    if (LIKELY((int64_t)units <= runtime->fuel.balance)) {
        fuel_owe(&runtime->fuel, FUEL_SIZED, units);
    } else {
        fuel_spend(runtime, FUEL_SIZED, units);
    }
}

/* Before making a result that may be far longer than its operands. */
ALWAYS_INLINE void charges_make(Runtime *runtime, size_t bytes) {
    if (charges_apply(runtime, bytes, RATE_SCAN)) {
        charges_spend(runtime, bytes >> RATE_SCAN);
    }
}

/* string_begin(), for such a result. */
ALWAYS_INLINE char *charges_begin_string(Runtime *runtime, StringDraft *draft, size_t length) {
    charges_make(runtime, length);
    return string_begin(runtime, draft, length);
}

/* scan_find() and scan_find_last(), charged as far as they get. */
ALWAYS_INLINE const char *charges_find(Runtime *runtime, Text haystack, Text needle) {
    const char *found = scan_find(haystack, needle);
    if (charges_apply(runtime, haystack.length, RATE_SCAN)) {
        size_t passed =
            found != NULL ? (size_t)(found - haystack.bytes) + needle.length : haystack.length;
        charges_owe(runtime, passed, RATE_SCAN);
    }
    return found;
}

ALWAYS_INLINE const char *charges_find_last(Runtime *runtime, Text haystack, Text needle) {
    const char *found = scan_find_last(haystack, needle);
    charges_owe(runtime, found != NULL ? (size_t)(text_end(haystack) - found) : haystack.length,
                RATE_SCAN);
    return found;
}

/* False only for a string, a number or a marker that is free. It makes no call. */
ALWAYS_INLINE bool charges_may_be_long(Value value) {
    if (LIKELY(!value_is_object(value))) {
        return false;
    }
    const Decimal *decimal = &number_object(value)->decimal;
    return LIKELY(value_object(value)->kind == OBJECT_STRING)
               ? string_of(value)->length >= CHARGES_SHORTEST
               : decimal->count != 0 &&
                     decimal_length(decimal) >= CHARGES_SHORTEST - VALUE_INLINE_LIMIT;
}

ALWAYS_INLINE bool charges_apply_to(const Runtime *runtime, Value value) {
    return UNLIKELY(runtime->fuel.is_metered) && UNLIKELY(charges_may_be_long(value));
}

/* The length of a value, or zero if it is free. */
size_t charges_length(Runtime *runtime, Value value);

COLD void charges_owe_long(Runtime *runtime, Value value, Rate rate);

ALWAYS_INLINE void charges_owe_value(Runtime *runtime, Value value, Rate rate) {
    if (charges_apply_to(runtime, value)) {
        charges_owe_long(runtime, value, rate);
    }
}

/* For one of many values that an instruction goes through. */
static inline void charges_owe_element(Runtime *runtime, Value value) {
    fuel_owe(&runtime->fuel, FUEL_SIZED, CHARGES_PER_ELEMENT);
    charges_owe_value(runtime, value, RATE_SCAN);
}

/* The product, or more than can ever be afforded. */
uint64_t charges_times(uint64_t left, uint64_t right);

/* The units for sorting, and for multiplying so many limbs. */
uint64_t charges_sorting(size_t count);
uint64_t charges_product(size_t left, size_t right);

/* The units for compiling. */
static inline uint64_t charges_source(size_t bytes) {
    return (uint64_t)bytes * CHARGES_PER_SOURCE_BYTE;
}
