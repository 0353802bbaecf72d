/* Charging for work by its size. */
#include "value/runtime.h"

static bool is_affordable(const Fuel *fuel, uint64_t units) {
    return units <= FUEL_DEAREST && fuel->balance - (int64_t)units >= -FUEL_CREDIT;
}

static uint64_t outlay(const Fuel *fuel) {
    return fuel->attempt != FUEL_NO_ATTEMPT ? fuel->units[FUEL_SIZED] - fuel->before_attempt : 0;
}

/* What an attempt has used is asked for twice over, so that it is made only a few times however
 * slowly the fuel comes. */
void fuel_require(Runtime *runtime, uint64_t units) {
    Fuel *fuel = &runtime->fuel;
    if (fuel->is_metered && units > 0 && !is_affordable(fuel, units)) {
        fuel->shortfall = size_min(units, FUEL_DEAREST) + 2 * outlay(fuel);
        fault_unwind(&runtime->fault, UNWIND_PENDING);
    }
}

void fuel_charge(Runtime *runtime, FuelKind kind, uint64_t units) {
    fuel_require(runtime, units);
    fuel_owe(&runtime->fuel, kind, units);
}

void fuel_spend(Runtime *runtime, FuelKind kind, uint64_t units) {
    if (runtime->fuel.attempt != FUEL_COMMITTED) {
        fuel_require(runtime, units);
    }
    fuel_owe(&runtime->fuel, kind, size_min(units, FUEL_DEAREST));
}

void fuel_recover(Fuel *fuel, bool will_repeat) {
    if (will_repeat && fuel->attempt != FUEL_NO_ATTEMPT) {
        fuel_forgive(fuel, fuel->before_attempt);
    }
    fuel->attempt = FUEL_NO_ATTEMPT;
}

bool fuel_is_short(const Fuel *fuel) {
    return fuel->shortfall != 0 && !is_affordable(fuel, fuel->shortfall);
}
