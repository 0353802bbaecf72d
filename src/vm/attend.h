/* Seeing to whatever wants attention, which is done after a jump, a call or a slow path. */
#pragma once

#include "vm/instance.h"

static inline unsigned attend_flags(const Instance *instance) {
    return atomic_load_explicit(&instance->runtime.attention, memory_order_relaxed);
}

/* Whether there is more to see to than the depth of a call. */
static inline bool attend_is_due(const Instance *instance) {
    return (attend_flags(instance) & ATTENTION_URGENT) || instance->runtime.fuel.balance < 0;
}

/* Quotas, conditions and suspension. It may push a frame or unwind. */
void attend_duties(Instance *instance);

/* Those, and then a tick. */
void attend_all(Instance *instance);

/* What an engine does for FLOW_RELOAD, and for FLOW_ATTEND once the instance has its `pc`. Returns
 * false when the program has ended. */
static inline bool attend_resume(Instance *instance) {
    if (UNLIKELY(attend_flags(instance) != 0)) {
        attend_all(instance);
    }
    return instance->pc != NULL;
}
