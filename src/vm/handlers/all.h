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
    if (instance->pc != NULL &&
        atomic_load_explicit(&instance->runtime.attention, memory_order_relaxed)) {
        conditions_attend(instance, false);
    }
    return instance->pc != NULL;
}
