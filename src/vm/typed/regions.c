/* Writing a snapshot back to the ring. */
#include "vm/typed/regions.h"

#include "vm/typed/float_stack.h"
#include "vm/typed/stack.h"

/* Null if it cannot be in a region. */
static const Routine *running_routine(const Instance *instance) {
    const TypedState *typed = &instance->typed;
    return typed->float_stack != NULL && typed->registers != NULL && instance->pc != NULL
               ? stack_routine(instance)
               : NULL;
}

static const Snapshot *find(const Instance *instance, const Routine *routine, bool is_arrival) {
    const Outline *outline = routine->outline;
    return snapshots_find(is_arrival ? &outline->arrivals : &outline->snapshots,
                          (size_t)(instance->pc - outline->image->code.ops));
}

static void write_back(Instance *instance, const Routine *routine, const Snapshot *snapshot) {
    FloatStack *stack = instance->typed.float_stack;
    Value *registers = instance->typed.registers;
    for (uint32_t level = 0; level < snapshot->map.depth; level++) {
        Operand value = snapshot->map.levels[level];
        Value word =
            emitter_is_register(value) ? *frames_register(registers, value.offset) : value.constant;
        float_stack_push(stack, aggregate_float(word));
    }
    stack->conditions =
        (uint32_t)*frames_register(registers, routine->named_start + SNAPSHOTS_CONDITIONS);
    instance->pc = routine->outline->image->code.ops + snapshot->twin;
}

void regions_leave_at_fault(Instance *instance) {
    const Routine *routine = running_routine(instance);
    const Snapshot *snapshot = routine != NULL ? find(instance, routine, false) : NULL;
    if (snapshot != NULL) {
        write_back(instance, routine, snapshot);
    }
}

bool regions_leave_at_label(Instance *instance) {
    const Routine *routine = running_routine(instance);
    if (routine == NULL || find(instance, routine, false) == NULL) {
        return true;
    }
    const Snapshot *arrival = find(instance, routine, true);
    if (arrival != NULL) {
        write_back(instance, routine, arrival);
    }
    return arrival != NULL;
}
