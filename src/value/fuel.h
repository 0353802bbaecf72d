/* Fuel: a deterministic measure of work. docs/fuel.md defines the units.
 *
 * Instructions are charged by the jumps of a metered image: see vm/meter.h. Here is the charge for
 * work whose size only shows at run time. It may depend on nothing but the values that the program
 * can see, and never on a hash seed, spare capacity, a cache or how the code was translated. */
#pragma once

#include "base/attributes.h"

typedef struct Runtime Runtime;

typedef enum {
    FUEL_SIZED,       /* Built-in work: bytes scanned or made, digits computed, source compiled. */
    FUEL_MAINTENANCE, /* Elements that are copied on write, filled in as an array grows, or dropped.
                       */
    FUEL_KIND_COUNT
} FuelKind;

typedef struct {
    int64_t balance; /* What was granted, less what has been charged. */
    uint64_t blocks;
    bool is_metered;
    uint64_t granted;
    uint64_t units[FUEL_KIND_COUNT];
    uint64_t abandoned; /* Instructions that began and did not end. */
    uint64_t requests;  /* Of the host. One that is asked again after waiting counts once. */
    uint64_t responses;
    uint64_t shortfall; /* What the work that was last refused would have cost, or zero. */
} Fuel;

enum {
    FUEL_BYTES_PER_UNIT = 64,
    /* The balance may fall this far below zero, so that work usually stops between statements. */
    FUEL_CREDIT = 1 << 16,
};

/* Charges for work that is about to be done. If that is more than the credit allows, it charges
 * nothing and unwinds as pending, and the instruction is run again once there is more fuel. So it
 * must come before any effect, and an instruction may have only one. */
void fuel_charge(Runtime *runtime, FuelKind kind, uint64_t units);

/* Charges for work that has been done or cannot be put off. It never unwinds. */
void fuel_owe(Fuel *fuel, FuelKind kind, uint64_t units);
