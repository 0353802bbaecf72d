/* What wants attention, in the order that it gets it. */
#include "vm/attend.h"

#include "vm/conditions.h"
#include "vm/depth.h"
#include "vm/meter.h"
#include "vm/tier/tier.h"
#include "vm/typed/regions.h"

void attend_duties(Instance *instance) {
    unsigned attention = attend_flags(instance);
    if (instance->pc == NULL || attention == 0) {
        return;
    }
    bool may_unwind = instance->runtime.fuel.balance < 0 ||
                      (attention & (ATTENTION_INTERRUPT | ATTENTION_CONDITION | ATTENTION_SUSPEND));
    if (may_unwind && !regions_leave_at_label(instance)) {
        return;
    }
    if (attention & ATTENTION_DEPTH) {
        depth_attend(instance);
    }
    /* A trap's handler is a call too. */
    if ((attention & (ATTENTION_INTERRUPT | ATTENTION_CONDITION)) &&
        conditions_attend(instance, false) && (attention & ATTENTION_DEPTH)) {
        depth_attend(instance);
    }
    if (instance->runtime.fuel.balance < 0 || (attention & ATTENTION_SUSPEND)) {
        meter_attend(instance);
    }
}

void attend_all(Instance *instance) {
    attend_duties(instance);
    if (instance->pc != NULL && (attend_flags(instance) & ATTENTION_HEAT)) {
        atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_HEAT);
        if (instance->options.takes_tick == NULL || instance->options.takes_tick(instance)) {
            tier_attend(instance);
        }
    }
}
