/* Which raw registers of a typed routine nothing can look at again, so that an exit from native
 * code need not write them. That allows for guards, and for handlers that skip a failed
 * instruction. */
#pragma once

#include "admit/typed/outline.h"

/* A bit for each of a frame's first words. Those beyond are never dead. */
typedef __uint128_t Words;

enum {
    LIVENESS_MOST_WORDS = 8 * sizeof(Words),
};

typedef struct {
    const Routine *routine;
    Words scratch; /* What only lasts for one instruction. */
    Words *before; /* By position in the body: what is dead before its instruction, */
    Words *within; /* and while it and those translated with it run. */
    Words named;   /* The eight values of renamed regions. */
} Liveness;

/* In a very long routine, nothing is found to be dead. */
Liveness liveness_find(Heap *heap, const Routine *routine, bool may_skip);

static inline Words liveness_word_at(size_t offset) {
    return offset / sizeof(Value) < LIVENESS_MOST_WORDS ? (Words)1 << offset / sizeof(Value) : 0;
}

/* A value of the float stack keeps alive the register or the named word that it is in. */
static inline Words liveness_dead_in_region(const Liveness *liveness, const Snapshot *snapshot,
                                            size_t index) {
    const Routine *routine = liveness->routine;
    const Snapshot *arrival = snapshots_find(&routine->outline->arrivals, index);
    snapshot = arrival != NULL ? arrival : snapshot;
    uint32_t place = snapshot->position - routine->body;
    Words dead = index > snapshot->first
                     ? liveness->within[place]
                     : liveness->before[place] | liveness->scratch | liveness->named;
    for (uint32_t level = 0; level < snapshot->map.depth; level++) {
        Operand value = snapshot->map.levels[level];
        dead &= emitter_is_register(value) ? ~liveness_word_at((size_t)value.offset) : dead;
    }
    return dead;
}

/* `op` is in the routine. */
static inline Words liveness_dead_at(const Liveness *liveness, const Op *op) {
    const Routine *routine = liveness->routine;
    const Code *code = &routine->outline->image->code;
    uint32_t position = code_position(code, op);
    if (liveness->before == NULL || position < routine->body) {
        return 0;
    }
    size_t index = (size_t)(op - code->ops);
    const Snapshot *snapshot = snapshots_find(&routine->outline->snapshots, index);
    if (snapshot != NULL) {
        return liveness_dead_in_region(liveness, snapshot, index);
    }
    uint32_t first = routine->outline->recoveries[position].first;
    return code_position(code, op - 1) < first
               ? liveness->before[first - routine->body] | liveness->scratch
               : liveness->within[first - routine->body];
}
