/* The portable engine: a loop around one switch. */
#include "vm/handlers/all.h"

ALWAYS_INLINE Flow step(Machine *machine) {
    switch (machine->pc->action) {
#define X(name, ...) \
    case DO_##name:  \
        return handle_##name(machine);
        ACTIONS(X)
#define Y(first, second) X(first##_THEN_##second)
        PAIRS(Y)
#undef Y
#undef X
    default:
        __builtin_unreachable();
    }
}

static const void *const *run(Instance *instance) {
    while (instance != NULL && handlers_resume(instance)) {
        Machine machine = machine_load(instance);
        Flow flow = FLOW_JUMP;
        while (flow == FLOW_NEXT || flow == FLOW_JUMP) {
            machine.pc += flow == FLOW_NEXT;
            flow = step(&machine);
        }
        if (flow == FLOW_ATTEND) {
            synchronise(&machine);
        }
    }
    return NULL;
}

const Engine engine_switch = {"switch", run};
