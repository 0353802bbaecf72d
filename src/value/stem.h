/* Stems. An element lives in one of three places, which depends only on the text of its tail:
 *
 *   - a whole number below `length` is in the array;
 *   - a tail of two or three parts, with a whole number among them, leads through stems of stems.
 * The numbers come last, so `a.i.j` is two array accesses and `row.i.name` an array for each field.
 *     Either is still the same element as `k = i'.'j; a.k`;
 *   - anything else is in the table.
 *
 * There, VALUE_NONE means that the stem's default applies, and VALUE_VOID that it does not. */
#pragma once

#include "value/charges.h"
#include "value/table.h"

enum {
    STEM_MOST_PARTS = 3,
};

/* A shape has a bit for each part of a tail that is a whole number, and one above those. */
enum {
    STEM_GRID_SHAPE = 7,
    STEM_SHAPE_COUNT = 2 << STEM_MOST_PARTS,
};

typedef struct Stem {
    Object object;
    Value *array;
    size_t length;
    Value fallback; /* The default, or VALUE_NONE. */
    Table table;
    Value grid;       /* For tails of two whole numbers, or VALUE_NONE. */
    Value shapes;     /* For the others that lead through stems, by shape; or VALUE_NONE. */
    uint32_t updates; /* Of elements in the table that a short array could hold. */
    bool is_sparse;   /* The array was too empty to grow, when last counted. */
} Stem;

static inline Stem *stem_of_value(Value value) {
    return (Stem *)value_object(value);
}

/* The stem in `*place`, made if that holds a marker. */
Stem *stem_ensure(Runtime *runtime, Value *place);

void stem_destroy(Runtime *runtime, Stem *stem);

/* Removes every element, and takes over the new default. */
void stem_reset(Runtime *runtime, Stem *stem, Value fallback);

/* Gives back the room of elements that have been dropped, if that is nearly all of it. Returns
 * whether none is left. It takes time in proportion to the room. */
bool stem_shrink(Runtime *runtime, Stem *stem);

ALWAYS_INLINE Value *stem_find_key(Runtime *runtime, const Stem *stem, Value key) {
    return key < stem->length ? &stem->array[key] : table_find(runtime, &stem->table, key);
}

ALWAYS_INLINE Value stem_element_at(const Stem *stem, const Value *place) {
    if (place == NULL || *place == VALUE_NONE) {
        return stem->fallback;
    }
    return *place != VALUE_VOID ? *place : VALUE_NONE;
}

/* For a tail that is not a key of the stem itself. */
Value stem_get_spelt(Runtime *runtime, const Stem *stem, Value tail);

/* Borrowed: the element, or the stem's default, or VALUE_NONE. */
Value stem_get_parts(Runtime *runtime, const Stem *stem, const Value *parts, size_t count);

/* `place` is what stem_find_key() gives for the tail. */
ALWAYS_INLINE Value stem_get_found(Runtime *runtime, const Stem *stem, Value tail,
                                   const Value *place) {
    bool has_nested = stem->grid != stem->shapes;
    return place == NULL && has_nested && !value_is_integer(tail)
               ? stem_get_spelt(runtime, stem, tail)
               : stem_element_at(stem, place);
}

ALWAYS_INLINE Value stem_get(Runtime *runtime, const Stem *stem, Value tail) {
    return stem_get_found(runtime, stem, tail, stem_find_key(runtime, stem, tail));
}

/* Take over `value`. VALUE_NONE drops the element. */
void stem_set(Runtime *runtime, Stem *stem, Value tail, Value value);
void stem_set_parts(Runtime *runtime, Stem *stem, const Value *parts, size_t count, Value value);

/* Quicker forms of stem_get() and stem_set() for a tail that is not an index of the array. `value`
 * is not VALUE_NONE. These two charge for a long tail. */
Value stem_get_hashed(Runtime *runtime, const Stem *stem, Value tail);
void stem_set_hashed(Runtime *runtime, Stem *stem, Value tail, Value value);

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

/* The same, but in its table too. */
ALWAYS_INLINE Value *stem_find_whole(const Runtime *runtime, Value value, Value whole) {
    Value *place = stem_array_place(value, whole);
    return place == NULL && value_is_counted(value) && stem_of_value(value)->table.size > 0
               ? table_find_inline(runtime, &stem_of_value(value)->table, whole)
               : place;
}

/* The place for a tail of two whole numbers, wherever it is kept, or null. */
ALWAYS_INLINE Value *stem_grid_place(const Runtime *runtime, const Stem *stem, Value first,
                                     Value second) {
    const Value *row = stem_find_whole(runtime, stem->grid, first);
    return row != NULL ? stem_find_whole(runtime, *row, second) : NULL;
}

/* The place in an array for a tail of a whole number and a name, in either order. A name that is
 * found has no period, since no other is ever added. One that must be charged for is not looked up.
 */
ALWAYS_INLINE Value *stem_field_place(Runtime *runtime, Value value, Value first, Value second) {
    if (!value_is_counted(value)) {
        return NULL;
    }
    bool starts_with_number = value_is_integer(first);
    Value shape = 4U | starts_with_number | (unsigned)value_is_integer(second) << 1;
    const Value *fields = stem_array_place(stem_of_value(value)->shapes, shape);
    if (fields == NULL || !value_is_counted(*fields)) {
        return NULL;
    }
    Value name = starts_with_number ? second : first;
    if (value_is_object(name) && charges_apply_to(runtime, name)) {
        return NULL;
    }
    const Value *column = table_find(runtime, &stem_of_value(*fields)->table, name);
    return column != NULL ? stem_array_place(*column, starts_with_number ? first : second) : NULL;
}
