/* The direct-threaded engine: each instruction holds its handler's address, and each handler ends
 * in its own indirect jump. The addresses must stay valid, so `run` is neither inlined nor cloned:
 * both compilers refuse to for a function with a static table of its labels. */

/* GCC would otherwise merge the handlers' indirect jumps, and hoist work across all of them. */
#ifndef __clang__
#pragma GCC optimize("no-gcse", "no-crossjumping")
#endif

#include "vm/handlers/all.h"

#define Y(first, second) X(first##_THEN_##second)

// NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity)
NOINLINE static const void *const *run(Instance *instance) {
    static const void *const handlers[ACTION_COUNT] = {
#define X(name, ...) [DO_##name] = &&name,
        ACTIONS(X) PAIRS(Y)
#undef X
    };
    if (instance == NULL) {
        return handlers;
    }
    Machine machine;
    goto reload;

#define X(name, ...)                   \
    name:                              \
    switch (handle_##name(&machine)) { \
    case FLOW_NEXT:                    \
        goto *(++machine.pc)->handler; \
    case FLOW_JUMP:                    \
        goto *machine.pc->handler;     \
    case FLOW_ATTEND:                  \
        goto attend;                   \
    default:                           \
        goto reload;                   \
    }
    ACTIONS(X)
    PAIRS(Y)
#undef X

attend:
    synchronise(&machine);
reload:
    if (!handlers_resume(instance)) {
        return NULL;
    }
    machine = machine_load(instance);
    goto *machine.pc->handler;
}

const Engine engine_threaded = {"threaded", run};
