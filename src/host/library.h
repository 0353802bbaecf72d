/* Parts of the C library that few programs need, and that would slow the start of all of them. Each
 * is loaded when first asked for, and is then kept for the whole process. */
#pragma once

#include "base/fault.h"

#include <stdatomic.h>

typedef void (*LibraryFunction)(void);

/* Where the address of one function is kept. It is only ever set to that, by whichever thread. */
typedef _Atomic(LibraryFunction) LibrarySlot;

LibraryFunction library_load_math(Fault *fault, const char *name);

/* A function of the mathematics library. Raises FAILURE if there is none. */
static inline LibraryFunction library_math(Fault *fault, LibrarySlot *slot, const char *name) {
    LibraryFunction function = atomic_load_explicit(slot, memory_order_acquire);
    if (UNLIKELY(function == NULL)) {
        function = library_load_math(fault, name);
        atomic_store_explicit(slot, function, memory_order_release);
    }
    return function;
}

/* A code point in the other case, if it and that are each other's. Raises FAILURE if the system has
 * no tables, which it can only do the first time. */
uint32_t library_change_case(Fault *fault, uint32_t code, bool upper);
