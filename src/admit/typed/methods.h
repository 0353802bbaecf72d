/* Method tables. A class has a row for every method of every interface that it implements, with the
 * defaults already filled in, so a call looks only at its receiver's rows and allocates nothing. */
#pragma once

#include "admit/typed/linkage.h"

/* Gives each of the outlines' classes its rows, in one pass. Refuses a class that lacks a method,
 * or has it with another signature. */
MethodTable methods_build(Runtime *home, Outline *const *outlines, size_t count);

/* Completes the rows, once their targets have been translated. */
void methods_bind(const MethodTable *table);

/* The row for a call of `declaration`, which has this ordinal, or null if the class does not
 * implement its interface. The rows of a class's first interface are indexed at once. */
ALWAYS_INLINE const Method *methods_find(const Heading *heading, const Routine *declaration,
                                         size_t ordinal) {
    const Class *interface = declaration->owner;
    if (LIKELY(heading->first_interface == interface)) {
        return (const Method *)(heading + 1) + ordinal;
    }
    const Class *class = heading->class;
    for (size_t index = 0; index < class->interfaces.count; index++) {
        if (class->interfaces.items[index] == interface) {
            return class->methods + ordinal;
        }
        ordinal += class->interfaces.items[index]->routines.count;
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
