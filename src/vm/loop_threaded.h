/* The direct-threaded loop: each instruction holds its handler's address, and each handler ends in
 * its own indirect jump. The addresses must stay valid, so `run` is neither inlined nor cloned:
 * both compilers refuse to for a function with a static table of its labels.
 *
 * A file makes an engine of it with ENGINE(name). */
#pragma once

#include "vm/hooked.h"

NOINLINE static const void *const *run(Instance *instance) {
    static const void *const handlers[ACTION_COUNT] = {
#define STEP(name, execution) [DO_##name] = &&name,
        EACH_STEP
#undef STEP
    };
    if (instance == NULL) {
        return handlers;
    }
    Machine machine;
    goto reload;

#define STEP(name, execution)              \
    name:                                  \
    switch (execution) {                   \
    case FLOW_NEXT:                        \
        goto *(++machine.pc)->handler;     \
    case FLOW_RESTART:                     \
    case FLOW_JUMP:                        \
        goto *machine.pc->handler;         \
    case FLOW_ATTEND:                      \
        goto attend;                       \
    case FLOW_UNCOVER:                     \
        goto *handlers[instance->covered]; \
    default:                               \
        goto reload;                       \
    }
    EACH_STEP
#undef STEP

attend:
    synchronise(&machine);
reload:
    if (!RESUME(instance)) {
        return NULL;
    }
    machine = machine_load(instance);
    goto *machine.pc->handler;
}
