/* The handlers as functions. */
#include "vm/tier/steps.h"

#include "vm/handlers/all.h"

ALWAYS_INLINE Stride stride_after(const Machine *machine, Flow flow) {
    switch (flow) {
    case FLOW_NEXT:
        return (Stride)(machine->pc + 1);
    case FLOW_JUMP:
        return (Stride)machine->pc;
    case FLOW_RESTART:
        return (Stride)machine->pc + STRIDE_AGAIN;
    case FLOW_ATTEND:
        return (Stride)machine->pc + STRIDE_ATTEND;
    default:
        return (Stride)machine->instance->pc + STRIDE_RELOADED;
    }
}

#define X(name, has)                                              \
    static Stride step_##name(Instance *instance, const Op *op) { \
        Machine machine = machine_load(instance);                 \
        machine.pc = op;                                          \
        return stride_after(&machine, handle_##name(&machine));   \
    }
ACTIONS(X)
#undef X

/* A switch, since a table of addresses would have to be relocated at every start. */
Stepper *steps_stepper(Action action) {
    switch (action) {
#define X(name, has) \
    case DO_##name:  \
        return step_##name;
        ACTIONS(X)
#undef X
    default:
        __builtin_unreachable();
    }
}

Stride steps_complete(Instance *instance, const Op *op, const uint16_t *action) {
    for (const Op *pc = op;;) {
        Stride stride = steps_stepper(action[pc - op])(instance, pc);
        bool leads_back = pc != op && stride == (Stride)(pc + 1);
        if (!leads_back && steps_kind(stride) != STRIDE_AGAIN) {
            return stride;
        }
        pc = steps_next(stride);
    }
}

static bool is_among(Action action, Action first, Action last) {
    return action >= first && action <= last;
}

Writes steps_writes(Action action) {
    if (is_among(action, DO_MOVE, DO_RESERVED) || is_among(action, DO_GET_STEM, DO_GET_MANY) ||
        is_among(action, DO_ADD, DO_APPEND_MANY) ||
        is_among(action, DO_BUILTIN_ONE, DO_BUILTIN_MANY) || is_among(action, DO_LENGTH, DO_MAX)) {
        return WRITES_A;
    }
    if (is_among(action, DO_JUMP, DO_SWITCH_EXACT) ||
        is_among(action, DO_PARSE_BEGIN, DO_PARSE_SKIP_REST)) {
        return WRITES_NONE;
    }
    switch (action) {
    case DO_LOOP_VALUE:
    case DO_LOOP_TAIL:
    case DO_ARGUMENT:
    case DO_SET_SIGL:
    case DO_PARSE_WORD:
    case DO_PARSE_REST:
    case DO_COLUMNS:
    case DO_LAST_BYTES:
        return WRITES_A;
    case DO_SET_STEM:
    case DO_SET:
    case DO_SET_TWO:
    case DO_SET_MANY:
    case DO_NEXT_TO:
    case DO_NEXT_BY_TO:
        return WRITES_B;
    case DO_LOOP_TEST:
    case DO_KEEP_RESULT:
    case DO_SAY:
    case DO_PUSH:
    case DO_QUEUE:
    case DO_RESET_CLOCK:
        return WRITES_NONE;
    default:
        return WRITES_ANY;
    }
}
