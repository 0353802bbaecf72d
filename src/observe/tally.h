/* The profiler's state. Each instruction has a Tally at a fixed distance, so counting needs no
 * search. Only jumps are counted as they happen; how often each instruction ran follows from those.
 */
#pragma once

#include "observe/profile.h"
#include "vm/late.h"

typedef struct {
    uint64_t arrivals;   /* Other than from the instruction before. */
    uint64_t departures; /* Times that it did not go on to the next instruction. */
    uint64_t calls;      /* Among the arrivals. */
    uint64_t nanoseconds;
} Tally;

_Static_assert(sizeof(Tally) == sizeof(Op), "tallies are as far apart as instructions");

/* The tallies of one Code. It copies what it needs, since late code may be freed first. */
typedef struct {
    size_t count;
    size_t file;
    bool is_interpreted;
    uint32_t *positions;
    uint16_t *actions;
    Tally tallies[];
} Sheet;

enum {
    TALLY_RECENT = 16,
};

/* Typed modules call each other often, so finding the sheet of one must cost little. */
typedef struct {
    const Code *code;
    Sheet *sheet;
} RecentSheet;

typedef struct {
    uintptr_t start; /* Of the current code. */
    size_t size;
    uintptr_t distance; /* From an instruction to its tally. */
    const Op *arrived;  /* Where the latest jump went. */
    const Op *leaving;  /* It is running, and may fail after it has left its frame. */
    Sheet *sheet;
    uint64_t other_departures; /* Neither branches nor returns. */

    Profile profile;
    int64_t sampled_at;
    RecentSheet recent[TALLY_RECENT];
    size_t recent_count; /* Of all that there have been. */
    Table sheets;        /* From an image's address, or late code's serial number. */
    Table procedures;    /* From an image, or an instruction in it, to an index in the profile. */
    Table calls;         /* From a parent and a procedure to an index in the profile. */
} Tallies;

void tally_start(Tallies *tallies);

/* Makes the code of `op`, which the running frame is at, the current one. */
void tally_move_to(Tallies *tallies, Instance *instance, const Op *op);

/* Gives the time since the last sample to `last`, in the current code, and to the stack at `pc`. */
void tally_sample(Tallies *tallies, Instance *instance, const Op *last, const Op *pc);

/* Completes the profile. */
void tally_finish(Tallies *tallies, Instance *instance);

ALWAYS_INLINE bool tally_is_current(const Tallies *tallies, const Op *op) {
    return (uintptr_t)op - tallies->start < tallies->size;
}

/* Of an instruction in the current code. */
ALWAYS_INLINE Tally *tally_of(const Tallies *tallies, const Op *op) {
    return (Tally *)((uintptr_t)op + tallies->distance);
}
