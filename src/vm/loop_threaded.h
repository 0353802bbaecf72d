/* The direct-threaded loop: each instruction holds its handler's address, and each handler ends in
 * its own indirect jump. The addresses must stay valid, so `run` is neither inlined nor cloned:
 * both compilers refuse to for a function with a static table of its labels.
 *
 * A file makes an engine of it with ENGINE(name). */
#pragma once

#include "vm/hooked.h"

/* The native tier may replace a handler meanwhile, with one store of an aligned word, and either is
 * right. An atomic load would say so, but compilers do not optimise across one. */
#ifdef REGULUS_SANITIZE_THREADS
#define HANDLER_OF(op) __atomic_load_n(&(op)->handler, __ATOMIC_ACQUIRE)
#else
#define HANDLER_OF(op) (op)->handler
#endif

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
        goto *HANDLER_OF(++machine.pc);    \
    case FLOW_RESTART:                     \
    case FLOW_JUMP:                        \
        goto *HANDLER_OF(machine.pc);      \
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
    goto *HANDLER_OF(machine.pc);
}
