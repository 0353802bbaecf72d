/* The bodies of the primitives.
 *
 * Each argument is one word. An int or a boolean is itself, a float is its bits, and any other
 * type is a borrowed Value. A lent argument is the address of its word, which the body may write;
 * it must not move the stack. The result is handed over, and is ignored if it is void. A body
 * raises signals, or Classic errors that stand for them, and may be run again if the host made it
 * wait. */
#pragma once

#include "base/signals.h"
#include "module/primitives.h"
#include "value/aggregate.h"
#include "value/string.h"

#define PRIMITIVE(space, name) \
    Value primitive_##space##_##name(Runtime *runtime, const Value *arguments)

#define X(space, name, result, parameters, defaults, tariff) \
    PrimitiveBody primitive_##space##_##name;
PRIMITIVES(X)
#undef X

/* For Target.primitives. */
PrimitiveBody *primitive_body(Primitive primitive, bool is_metered);

static inline Value *primitive_lent(Value argument) {
    return VALUE_POINTER(argument);
}
