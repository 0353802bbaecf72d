/* The portable loop: one switch. A file makes an engine of it with ENGINE(name). */
#pragma once

#include "vm/hooked.h"

static const void *const *run(Instance *instance) {
    while (instance != NULL && RESUME(instance)) {
        Machine machine = machine_load(instance);
        uintptr_t action = machine.pc->action;
    dispatch:
        switch (action) {
#define STEP(name, execution)                \
    case DO_##name:                          \
        switch (execution) {                 \
        case FLOW_NEXT:                      \
            action = (++machine.pc)->action; \
            goto dispatch;                   \
        case FLOW_RESTART:                   \
        case FLOW_JUMP:                      \
            action = machine.pc->action;     \
            goto dispatch;                   \
        case FLOW_ATTEND:                    \
            synchronise(&machine);           \
            continue;                        \
        case FLOW_UNCOVER:                   \
            action = instance->covered;      \
            goto dispatch;                   \
        default:                             \
            continue;                        \
        }
            EACH_STEP
#undef STEP
        default:
            __builtin_unreachable();
        }
    }
    return NULL;
}
