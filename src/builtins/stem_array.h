/* A stem used as an array: the tail 0 holds the length, and the elements are numbered from one.
 *
 * A function is given its name in any case, with or without the last period. The name may have a
 * tail, as "table.3." has, which is taken as it is spelt. */
#pragma once

#include "value/stem.h"

enum {
    STEM_ARRAY_NAME_LIMIT = 250,
};

/* What the functions that change an array give. */
#define STEM_ARRAY_SUCCEEDED value_from_integer(0)
#define STEM_ARRAY_FAILED value_from_integer(-1)

typedef struct {
    Runtime *runtime;
    Stem *stem;         /* Borrowed, as from variables_stem(). */
    size_t stem_length; /* Of the name, up to and with its first period. */
    size_t name_length;
    char name[STEM_ARRAY_NAME_LIMIT + sizeof(TextBuffer)]; /* With room for an index. */
} StemArray;

/* Raises error 40 if `name` is no stem's. The function must have EFFECT_VARIABLES. */
void stem_array_open(Runtime *runtime, Value name, StemArray *array);

/* The same for a name that must have no tail. */
void stem_array_open_whole(Runtime *runtime, Value name, StemArray *array);

/* False, and zero, if the tail 0 holds no length. */
bool stem_array_length(StemArray *array, size_t *length);
void stem_array_set_length(StemArray *array, size_t length);

/* stem_array_open() and then stem_array_length(). */
bool stem_array_open_measured(Runtime *runtime, Value name, StemArray *array, size_t *length);

/* An array's length is whatever its element 0 says, so the fuel for so many elements is checked
 * before anything changes. */
void stem_array_require(Runtime *runtime, size_t count);

/* An element that has no value gives its name, as it would in an expression. */
Value stem_array_get(StemArray *array, size_t index);

/* Takes over `value`. */
void stem_array_set(StemArray *array, size_t index, Value value);

/* Room for `count` values, which may be none. The second hands them over to the array, from `first`
 * on, and frees that room. */
Value *stem_array_allocate(Runtime *runtime, size_t count);
void stem_array_store(StemArray *array, size_t first, Value *values, size_t count);

/* Replaces `removed` elements, from `index` on, by `added` that the caller is to set. The rest move
 * up or down, and the array's `length` is brought up to date. */
void stem_array_splice(StemArray *array, size_t length, size_t index, size_t removed, size_t added);
