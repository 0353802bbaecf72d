/* A unit is a loop or a routine that has native code, or is about to. Units last as long as their
 * table. One thread at a time adds and covers, while any may look up. */
#pragma once

#include "vm/tier/survey.h"

/* A routine returns its result, and has released its own registers. If the instance has an `exit`,
 * nothing has returned. A loop only ever exits. Only its own code can say that it `has_footing`:
 * see native/footing.h. */
typedef Value NativeCode(Instance *instance, Value *registers, bool has_footing);

typedef struct Unit {
    NativeCode *_Atomic code; /* Native callers read it at each call, so it can be replaced. */
    atomic_uint failures;
    int64_t counted_since; /* In nanoseconds. */
    bool is_suspect;       /* They come often enough to be looked into. */
    bool is_cramped;       /* So it is to ask for room at each call, and not at its entry. */
    atomic_uint versions;
    atomic_bool makes_calls;
    atomic_bool
        may_skip; /* Code that does not allow for a handler is not entered once one is linked. */
    HotSpot spot;
    const Routine *routine; /* Null in Classic code. */
} Unit;

/* An instruction where a loop or a routine starts, or both do. */
typedef struct Entrance {
    const Op *op;
    Action action;
    Unit *_Atomic loop;
    Unit *_Atomic routine;
} Entrance;

enum {
    UNITS_SLOT_BITS = 12,
};

typedef struct {
    Entrance *_Atomic slots[1 << UNITS_SLOT_BITS];
    size_t count;
} Units;

/* The slot that has the entrance at `op`, or the vacant one where it belongs. */
static inline Entrance *_Atomic *units_slot(Units *units, const Op *op) {
    for (size_t index = (uintptr_t)op * 0x9E3779B97F4A7C15 >> (64 - UNITS_SLOT_BITS);; index++) {
        Entrance *_Atomic *slot = &units->slots[index % COUNT_OF(units->slots)];
        const Entrance *entrance = *slot;
        if (entrance == NULL || entrance->op == op) {
            return slot;
        }
    }
}

/* Finds or makes it. Null if there is no room. */
Unit *units_ensure(Units *units, HotSpot spot, const Routine *routine);

/* Has the interpreter enter it from now on, or no longer. */
void units_cover(const Unit *unit, bool is_covered);

/* Leaves every unit without code. */
void units_forget(Units *units);

void units_destroy(Units *units);
