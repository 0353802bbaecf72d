/* Stems. An element lives in one of three places, which depends only on the text of its tail:
 *
 *   - a whole number below `length` is in the array;
 *   - two or three whole numbers joined by periods lead through `grids`, which are stems of stems,
 *     so `a.i.j` is two array accesses and still the same element as `k = i'.'j; a.k`;
 *   - anything else is in the table.
 *
 * There, VALUE_NONE means that the stem's default applies, and VALUE_VOID that it does not. */
#pragma once

#include "value/string.h"
#include "value/table.h"

enum {
    STEM_MOST_DIMENSIONS = 3,
};

typedef struct Stem {
    Object object;
    Value *array;
    size_t length;
    Value fallback; /* The default, or VALUE_NONE. */
    Table table;
    Value grids[STEM_MOST_DIMENSIONS - 1]; /* For two dimensions and for three, or VALUE_NONE. */
    bool is_sparse;                        /* The array was too empty to grow, when last counted. */
} Stem;

static inline Stem *stem_of_value(Value value) {
    return (Stem *)value_object(value);
}

/* The stem in `*place`, made if that holds a marker. */
Stem *stem_ensure(Runtime *runtime, Value *place);

void stem_destroy(Runtime *runtime, Stem *stem);

/* Removes every element, and takes over the new default. */
void stem_reset(Runtime *runtime, Stem *stem, Value fallback);

/* Whether a tail certainly does not lead through a grid. */
ALWAYS_INLINE bool stem_is_single_key(Value tail) {
    if (value_is_short(tail)) {
        return !string_may_start_number((char)tail);
    }
    return value_is_integer(tail) ||
           (string_is_heap(tail) && !string_may_start_number(string_of(tail)->bytes[0]));
}

ALWAYS_INLINE Value *stem_find_key(Runtime *runtime, const Stem *stem, Value key) {
    return key < stem->length ? &stem->array[key] : table_find(runtime, &stem->table, key);
}

ALWAYS_INLINE Value stem_element_at(const Stem *stem, const Value *place) {
    if (place == NULL || *place == VALUE_NONE) {
        return stem->fallback;
    }
    return *place != VALUE_VOID ? *place : VALUE_NONE;
}

/* For a tail that may spell a way through a grid. */
Value stem_get_spelt(Runtime *runtime, const Stem *stem, Value tail);

/* Borrowed: the element, or the stem's default, or VALUE_NONE. */
Value stem_get_parts(Runtime *runtime, const Stem *stem, const Value *parts, size_t count);

ALWAYS_INLINE Value stem_get(Runtime *runtime, const Stem *stem, Value tail) {
    bool has_grids = stem->grids[0] != stem->grids[1];
    return LIKELY(!has_grids) || stem_is_single_key(tail)
               ? stem_element_at(stem, stem_find_key(runtime, stem, tail))
               : stem_get_spelt(runtime, stem, tail);
}

/* Take over `value`. VALUE_NONE drops the element. */
void stem_set(Runtime *runtime, Stem *stem, Value tail, Value value);
void stem_set_parts(Runtime *runtime, Stem *stem, const Value *parts, size_t count, Value value);

/* `prefix` and then the parts joined by periods, in the runtime's scratch space. */
Text stem_join(Runtime *runtime, Text prefix, const Value *parts, size_t count);

/* The place in the array of the stem that `value` may be, or null. */
ALWAYS_INLINE Value *stem_array_place(Value value, Value index) {
    if (LIKELY(value_is_counted(value) && index < stem_of_value(value)->length)) {
        Value *place = &stem_of_value(value)->array[index];
        if (place == NULL) {
            __builtin_unreachable();
        }
        return place;
    }
    return NULL;
}
