/* Metering: charging for instructions, and suspending when the fuel is gone.
 *
 * Running straight ahead costs nothing at the time, since where it has got to says how much has
 * been done. A jump that is taken is charged the difference between the Mileage at its two ends,
 * and leaving a frame the Mileage made in it. So the exact count is what has been charged, plus
 * the Mileage of every active frame; and whatever the translator fuses, skips or repeats, it is
 * the count of the canonical code.
 *
 * A metered instance always wants attention, so plain code tests nothing that it did not already.
 * A jump that finds it so adds its `charge.blocks` to the Fuel's `blocks`, and takes its
 * `charge.instructions` from the `balance`. If that is then negative, the engine is resumed at the
 * target. A typed call does the same with the charge of the Op before the entry. A Classic call
 * only tests the balance, and DO_CHARGE only changes the two counters.
 */
#pragma once

#include "vm/instance.h"

/* A metered instance starts with this much, which never runs out. */
#define METER_UNLIMITED (INT64_MAX / 4)

typedef struct {
    uint64_t fixed_units; /* One for each instruction begun. */
    uint64_t sized_units;
    uint64_t maintenance_units;
    uint64_t blocks;
    uint64_t begun;
    uint64_t retired;
    uint64_t requests;
    uint64_t responses;
} Counters;

extern const Engine engine_metered;

/* Any engine can run metered code. This is the one to admit it for, in place of `engine`. */
static inline const Engine *meter_engine(const Engine *engine) {
    return engine == &engine_threaded ? &engine_metered : engine;
}

/* These two take time in proportion to the depth of calls. */
Counters meter_read(const Instance *instance);
/* For an instance whose frames have just been rebuilt. */
void meter_restore(Instance *instance, Counters counters);

/* What is left. It can be below zero, since work stops only at safepoints. */
int64_t meter_remaining(const Instance *instance);

/* Adds to that, up to METER_UNLIMITED, or with a negative amount takes away. */
void meter_refuel(Instance *instance, int64_t amount);

/* For the machine itself */

void meter_start(Instance *instance);

/* Suspends the instance if it is at a safepoint, and is out of fuel or has been asked to. */
void meter_attend(Instance *instance);

/* Has it attended to if deep recursion has used up the fuel without a jump. */
void meter_audit(Instance *instance);

/* Come before a frame's `pc` is given up by a slow path, and after it has been moved to the same
 * place in other code. */
void meter_depart(Instance *instance);
void meter_arrive(Instance *instance);

/* The statement at `pc` will not be finished. After meter_end(), nor will any other. */
void meter_fail(Instance *instance);
void meter_end(Instance *instance);
