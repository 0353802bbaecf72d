/* Charging for work by its size. */
#include "value/runtime.h"

void fuel_owe(Fuel *fuel, FuelKind kind, uint64_t units) {
    if (fuel->is_metered) {
        fuel->balance -= (int64_t)units;
        fuel->units[kind] += units;
    }
}

void fuel_charge(Runtime *runtime, FuelKind kind, uint64_t units) {
    Fuel *fuel = &runtime->fuel;
    if (fuel->is_metered && units > 0 &&
        (units > INT64_MAX / 2 || fuel->balance - (int64_t)units < -FUEL_CREDIT)) {
        fuel->shortfall = units;
        fault_unwind(&runtime->fault, UNWIND_PENDING);
    }
    fuel_owe(fuel, kind, units);
}
