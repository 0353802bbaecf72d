/* Milepost the meter, and the slow ways of charging it. */
#include "vm/meter.h"

#include "vm/typed/stack.h"
#include "vm/walk.h"

static const Milepost *milepost_at(const Walk *walk) {
    const Code *code = late_code(walk_place(walk));
    return &code->mileposts[walk->pc - code->ops];
}

/* Every slow return comes here, so the likeliest code is tried before a search. */
static const Milepost *current_milepost(const Instance *instance) {
    const Frame *frame = instance->frame;
    const Code *code = frame->flags & FRAME_LATE ? &frame->late->code : &instance->program->code;
    if (code_contains(code, instance->pc)) {
        return &code->mileposts[instance->pc - code->ops];
    }
    Walk walk = walk_start(instance);
    return milepost_at(&walk);
}

typedef struct {
    int64_t instructions;
    int64_t blocks;
} Uncharged;

/* A program that has ended has been charged for everything. */
static Uncharged uncharged(const Instance *instance) {
    Uncharged sum = {0};
    Walk walk = walk_start(instance);
    for (bool has_frame = instance->pc != NULL && instance->runtime.fuel.is_metered; has_frame;
         has_frame = walk_outward(&walk)) {
        Mileage mileage = milepost_at(&walk)->mileage;
        sum.instructions += mileage.instructions;
        sum.blocks += mileage.blocks;
    }
    return sum;
}

Counters meter_read(const Instance *instance) {
    const Fuel *fuel = &instance->runtime.fuel;
    Uncharged rest = uncharged(instance);
    uint64_t begun = fuel->granted - (uint64_t)fuel->balance - fuel->units[FUEL_SIZED] -
                     fuel->units[FUEL_MAINTENANCE] + (uint64_t)rest.instructions;
    return (Counters){
        .fixed_units = begun,
        .sized_units = fuel->units[FUEL_SIZED],
        .maintenance_units = fuel->units[FUEL_MAINTENANCE],
        .blocks = fuel->blocks + (uint64_t)rest.blocks,
        .begun = begun,
        .retired = begun - fuel->abandoned,
        .requests = fuel->requests,
        .responses = fuel->responses,
    };
}

void meter_restore(Instance *instance, Counters counters) {
    Fuel *fuel = &instance->runtime.fuel;
    Uncharged rest = uncharged(instance);
    fuel->units[FUEL_SIZED] = counters.sized_units;
    fuel->units[FUEL_MAINTENANCE] = counters.maintenance_units;
    fuel->blocks = counters.blocks - (uint64_t)rest.blocks;
    fuel->abandoned = counters.begun - counters.retired;
    fuel->requests = counters.requests;
    fuel->responses = counters.responses;
    fuel->granted = (uint64_t)fuel->balance + counters.sized_units + counters.maintenance_units +
                    counters.begun - (uint64_t)rest.instructions;
}

int64_t meter_remaining(const Instance *instance) {
    return instance->runtime.fuel.balance - uncharged(instance).instructions;
}

void meter_refuel(Instance *instance, int64_t amount) {
    Fuel *fuel = &instance->runtime.fuel;
    int64_t room = METER_UNLIMITED - fuel->balance;
    amount = amount > room ? room : (amount < -METER_UNLIMITED ? -METER_UNLIMITED : amount);
    fuel->balance += amount;
    fuel->granted += (uint64_t)amount;
}

void meter_start(Instance *instance) {
    instance->runtime.fuel.is_metered = true;
    instance->runtime.attention |= ATTENTION_METER;
    meter_refuel(instance, METER_UNLIMITED);
}

void meter_attend(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    bool was_waiting = instance->was_waiting;
    instance->was_waiting = false;
    if (instance->typed.registers != NULL) {
        stack_settle(instance);
    }
    if (current_milepost(instance)->start == CODE_NO_START || was_waiting) {
        return;
    }
    bool was_flagged =
        atomic_fetch_and(&runtime->attention, ~(unsigned)ATTENTION_SUSPEND) & ATTENTION_SUSPEND;
    if (runtime->fuel.balance < 0 || instance->wants_suspension ||
        (was_flagged && meter_remaining(instance) < 0)) {
        instance->is_at_safepoint = true;
        fault_unwind(&runtime->fault, UNWIND_PENDING);
    }
}

void meter_audit(Instance *instance) {
    if (instance->runtime.fuel.is_metered) {
        atomic_fetch_or(&instance->runtime.attention, ATTENTION_SUSPEND);
    }
}

static void charge(Instance *instance, Mileage mileage, int64_t sign) {
    instance->runtime.fuel.balance -= sign * mileage.instructions;
    instance->runtime.fuel.blocks += (uint64_t)(sign * mileage.blocks);
}

void meter_fail(Instance *instance) {
    if (instance->runtime.fuel.is_metered) {
        instance->runtime.fuel.abandoned += current_milepost(instance)->length;
    }
}

void meter_end(Instance *instance) {
    Uncharged rest = uncharged(instance);
    instance->runtime.fuel.balance -= rest.instructions;
    instance->runtime.fuel.blocks += (uint64_t)rest.blocks;
    meter_fail(instance);
}

void meter_depart(Instance *instance) {
    if (instance->runtime.fuel.is_metered) {
        charge(instance, current_milepost(instance)->mileage, 1);
    }
}

void meter_arrive(Instance *instance) {
    if (instance->runtime.fuel.is_metered) {
        charge(instance, current_milepost(instance)->mileage, -1);
    }
}
