/* A plan chooses what to compile from a survey's hot spots: the outermost that would gain, and the
 * routines that those call. It is all that the native module needs to know, and lasts until that
 * has finished. */
#pragma once

#include "vm/tier/helpers.h"
#include "vm/tier/job.h"
#include "vm/tier/region.h"

typedef struct {
    Region *region;
    Unit *unit;
    bool is_entered; /* From the interpreter, and not only by native calls. */
} Task;

typedef struct Plan {
    Job job;
    VECTOR(Task) tasks; /* One for each of the job's functions. */
    Tuning tuning;
    Helpers helpers;
    Tier *tier;
    Heap heap;
    Fault fault;
} Plan;

/* `failing` is null, or a unit to compile again. Null if there is nothing to do, or no memory. */
Plan *plan_make(const Instance *instance, const Survey *survey, Units *units, const Tuning *tuning,
                Unit *failing);

void plan_destroy(Plan *plan);
