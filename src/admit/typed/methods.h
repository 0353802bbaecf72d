/* Method tables. A class has a row for every method of every interface that it implements, with the
 * defaults already filled in, so a call looks only at its receiver's rows and allocates nothing. */
#pragma once

#include "admit/typed/linkage.h"

/* Gives each of the outlines' classes its rows, in one pass. Refuses a class that lacks a method,
 * or has it with another signature. */
MethodTable methods_build(Runtime *home, Outline *const *outlines, size_t count);

/* Completes the rows, once their targets have been translated. */
void methods_bind(const MethodTable *table);

/* The row for a call of `declaration` on an object of `class`, or null. `ordinal` is the
 * declaration's, and leads straight to the row if the interface is the class's first. */
ALWAYS_INLINE const Method *methods_find(const Class *class, const Routine *declaration,
                                         uint32_t ordinal) {
    if (LIKELY(ordinal < class->method_count) &&
        LIKELY(class->methods[ordinal].declaration == declaration)) {
        return &class->methods[ordinal];
    }
    for (uint32_t row = ordinal + 1; row < class->method_count; row++) {
        if (class->methods[row].declaration == declaration) {
            return &class->methods[row];
        }
    }
    return NULL;
}

/* Whether `class` is `wanted`, or implements it. */
static inline bool methods_conforms(const Class *class, const Class *wanted) {
    for (size_t index = 0; index < class->interfaces.count; index++) {
        if (class->interfaces.items[index] == wanted) {
            return true;
        }
    }
    return class == wanted;
}
