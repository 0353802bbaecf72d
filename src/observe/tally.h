/* The profiler's state. Each instruction has a Tally at a fixed distance, so counting needs no
 * search.
 *
 * Time is sampled without signals: another thread empties the range of the current code, which
 * sends the next instruction down the slow path, and that reads the clock. */
#pragma once

#include "observe/profile.h"
#include "vm/late.h"

typedef struct {
    uint64_t count;
    uint64_t departures; /* Times that it did not go on to the next instruction. */
    uint64_t calls;      /* That arrived here. */
    uint64_t nanoseconds;
} Tally;

_Static_assert(sizeof(Tally) == sizeof(Op), "tallies are as far apart as instructions");

/* The tallies of one Code. It copies what it needs, since late code may be freed first. */
typedef struct {
    size_t count;
    size_t file;
    Measure *host_line; /* For INTERPRET, the line that its time goes to; otherwise null. */
    uint32_t *positions;
    uint8_t *actions;
    Tally tallies[];
} Sheet;

typedef struct {
    uintptr_t start; /* Of the current code. */
    _Atomic size_t size;
    uintptr_t distance; /* From an instruction to its tally. */
    Tally *current;
    Sheet *sheet;
    uint64_t other_departures; /* Neither branches nor returns. */

    Profile profile;
    atomic_bool is_due; /* A sample is. */
    int64_t sampled_at;
    Table sheets;     /* From an image's address, or late code's serial number. */
    Table procedures; /* From a segment's address to an index in the profile. */
    Table calls;      /* From a parent and a procedure to an index in the profile. */
} Tallies;

void tally_start(Tallies *tallies);

/* Takes a sample if one is due, and makes the code of `op` the current one. */
void tally_move_to(Tallies *tallies, Instance *instance, const Op *op);

/* Completes the profile. */
void tally_finish(Tallies *tallies, Instance *instance);

ALWAYS_INLINE Tally *tally_of(Tallies *tallies, Instance *instance, const Op *op) {
    if (UNLIKELY((uintptr_t)op - tallies->start >=
                 atomic_load_explicit(&tallies->size, memory_order_relaxed))) {
        tally_move_to(tallies, instance, op);
    }
    return (Tally *)((uintptr_t)op + tallies->distance);
}
