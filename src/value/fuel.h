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
    FUEL_MAINTENANCE, /* Elements that are copied on write, filled in or moved. */
    FUEL_KIND_COUNT
} FuelKind;

/* An instruction that is charged in several steps makes an attempt. If it unwinds as pending, all
 * its sized units are given back, so running it again does not pay twice. */
typedef enum {
    FUEL_NO_ATTEMPT,
    FUEL_REPEATABLE, /* It has no effect until it ends, so any of its steps can be refused. */
    FUEL_COMMITTED,  /* It may have had one. */
} FuelAttempt;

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
    FuelAttempt attempt;
    uint64_t before_attempt; /* The sized units when it began. */
} Fuel;

enum {
    /* The balance may fall this far below zero, so that work usually stops between statements. */
    FUEL_CREDIT = 1 << 16,
};

/* Dearer work is always refused. No machine has the memory for it. */
#define FUEL_DEAREST (UINT64_C(1) << 56)

/* If so many units are more than the credit allows, it unwinds as pending, and the instruction is
 * run again once there is more fuel. So it must come before any effect, and outside an attempt
 * before any other charge. It charges nothing. */
void fuel_require(Runtime *runtime, uint64_t units);

/* Charges for work that has been done or cannot be put off. It never unwinds. */
static inline void fuel_owe(Fuel *fuel, FuelKind kind, uint64_t units) {
    if (fuel->is_metered) {
        fuel->balance -= (int64_t)units;
        fuel->units[kind] += units;
    }
}

/* False once the credit is used up, after which fuel_require() refuses anything. */
static inline bool fuel_lasts(const Fuel *fuel) {
    return fuel->balance >= -FUEL_CREDIT;
}

/* Both, for work that is about to be done. */
void fuel_charge(Runtime *runtime, FuelKind kind, uint64_t units);

/* The same for code that does not know its caller: a committed attempt only owes. */
void fuel_spend(Runtime *runtime, FuelKind kind, uint64_t units);

/* An attempt within another is part of that one. Returns what fuel_end() needs. */
static inline FuelAttempt fuel_begin(Fuel *fuel, FuelAttempt attempt) {
    FuelAttempt outer = fuel->attempt;
    if (outer == FUEL_NO_ATTEMPT) {
        fuel->before_attempt = fuel->units[FUEL_SIZED];
    }
    fuel->attempt = attempt > outer ? attempt : outer;
    return outer;
}

static inline void fuel_end(Fuel *fuel, FuelAttempt outer) {
    fuel->attempt = outer;
}

/* Ends any attempt, after unwinding. */
void fuel_recover(Fuel *fuel, bool will_repeat);

/* Gives back the sized units beyond `total`: those of work that only fills a cache. */
static inline void fuel_forgive(Fuel *fuel, uint64_t total) {
    fuel->balance += (int64_t)(fuel->units[FUEL_SIZED] - total);
    fuel->units[FUEL_SIZED] = total;
}

/* Whether the work that was last refused would be refused again. */
bool fuel_is_short(const Fuel *fuel);
