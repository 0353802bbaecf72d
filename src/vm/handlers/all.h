/* Every handler, for an engine to dispatch among. */
#pragma once

#include "vm/handlers/branches.h"
#include "vm/handlers/control.h"
#include "vm/handlers/data.h"
#include "vm/handlers/operators.h"
#include "vm/handlers/services.h"
#include "vm/handlers/typed_calls.h"
#include "vm/handlers/typed_operators.h"
#include "vm/handlers/typed_places.h"

/* What an engine does for FLOW_RELOAD, and for FLOW_ATTEND once the instance has its `pc`. Returns
 * false when the program has ended. */
static inline bool handlers_resume(Instance *instance) {
    unsigned attention = atomic_load_explicit(&instance->runtime.attention, memory_order_relaxed);
    if (instance->pc != NULL && UNLIKELY(attention != 0)) {
        if (attention & (ATTENTION_INTERRUPT | ATTENTION_CONDITION)) {
            conditions_attend(instance, false);
        }
        if (instance->runtime.fuel.balance < 0 || (attention & ATTENTION_SUSPEND)) {
            meter_attend(instance);
        }
    }
    return instance->pc != NULL;
}
