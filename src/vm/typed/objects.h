/* What the machine does with classes, apart from calling their methods. */
#pragma once

#include "admit/typed/methods.h"
#include "vm/instance.h"

/* Null for an object that has none. */
static inline const Class *objects_class(Value object) {
    return object != 0 ? outline_heading(aggregate_record(object))->class : NULL;
}

/* OP_PROVIDERS. Borrowed. */
Value objects_providers(Instance *instance, const Class *interface);

/* Raises the signal for an object that does not implement the interface. */
noreturn void objects_reject_call(Instance *instance, Value object, const Class *wanted);

/* Says why the closure cannot be called with this signature. It is null for an unset value. */
noreturn void objects_reject_closure(Instance *instance, const Routine *closure,
                                     const Routine *signature);
