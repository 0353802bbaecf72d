/* Every handler, for an engine to dispatch among. */
#pragma once

#include "vm/depth.h"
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
        /* A trap's handler is a call too. */
        if (attention & ATTENTION_DEPTH) {
            depth_attend(instance);
        }
        if ((attention & (ATTENTION_INTERRUPT | ATTENTION_CONDITION)) &&
            conditions_attend(instance, false) && (attention & ATTENTION_DEPTH)) {
            depth_attend(instance);
        }
        if (instance->runtime.fuel.balance < 0 || (attention & ATTENTION_SUSPEND)) {
            meter_attend(instance);
        }
    }
    return instance->pc != NULL;
}
