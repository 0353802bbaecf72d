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
} Liveness;

/* In a very long routine, nothing is found to be dead. */
Liveness liveness_find(Heap *heap, const Routine *routine, bool may_skip);

/* `op` is in the routine. */
static inline Words liveness_dead_at(const Liveness *liveness, const Op *op) {
    const Routine *routine = liveness->routine;
    const Code *code = &routine->outline->image->code;
    uint32_t position = code_position(code, op);
    if (liveness->before == NULL || position < routine->body) {
        return 0;
    }
    uint32_t first = routine->outline->recoveries[position].first;
    return code_position(code, op - 1) < first
               ? liveness->before[first - routine->body] | liveness->scratch
               : liveness->within[first - routine->body];
}
