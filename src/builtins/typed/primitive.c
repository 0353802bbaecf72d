/* Finding a primitive's body. A table of addresses would have to be relocated at every start. */
#include "builtins/typed/primitive.h"

#include "builtins/requests.h"

static PrimitiveBody *plain_body(Primitive primitive) {
    switch (primitive) {
#define X(space, name, result, parameters, defaults, tariff) \
    case PRIMITIVE_##space##_##name:                         \
        return primitive_##space##_##name;
        PRIMITIVES(X)
#undef X
    default:
        return NULL;
    }
}

PrimitiveBody *primitive_body(Primitive primitive, bool is_metered) {
    return is_metered ? requests_primitive(primitive) : plain_body(primitive);
}
