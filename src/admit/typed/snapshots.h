/* Where the values of the float stack are, at each point of a renamed region.
 *
 * A region has ten named words in its routine's frame: eight values, the conditions and TOP. While
 * it runs, the ring holds only what lies under the deepest value that the region touches. A
 * snapshot says how to put the rest back, and where the same point is in the ring's code. */
#pragma once

#include "admit/emitter.h"

#include <stdlib.h>

enum {
    /* Offsets from the first named word. Both hold their bits as the status word does. */
    SNAPSHOTS_CONDITIONS = FLOAT_STACK_SLOTS * sizeof(Value),
    SNAPSHOTS_TOP = SNAPSHOTS_CONDITIONS + sizeof(Value), /* As it is with no value over it. */
    SNAPSHOTS_NAMED_SIZE = SNAPSHOTS_TOP + sizeof(Value),
};

/* The logical-to-physical map, from the deepest value up. Each is in a named word, in a register
 * that has not changed since it was pushed, or a constant. */
typedef struct {
    uint32_t depth;
    Operand levels[FLOAT_STACK_SLOTS];
} StackMap;

typedef struct {
    uint32_t first, end; /* The executable instructions that it holds for. */
    uint32_t position;   /* The canonical instruction that comes next, */
    uint32_t twin;       /* and the first of the ring's instructions for that. */
    StackMap map;
} Snapshot;

/* In order of their instructions. */
typedef VECTOR(Snapshot) Snapshots;

static inline int snapshots_compare(const void *key, const void *item) {
    size_t index = *(const size_t *)key;
    const Snapshot *snapshot = item;
    return (index >= snapshot->end) - (index < snapshot->first);
}

/* The one that holds for the instruction with this index, or null. */
static inline const Snapshot *snapshots_find(const Snapshots *snapshots, size_t index) {
    return snapshots->count > 0 ? bsearch(&index, snapshots->items, snapshots->count,
                                          sizeof(Snapshot), snapshots_compare)
                                : NULL;
}
