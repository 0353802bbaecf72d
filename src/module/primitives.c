/* The table that primitives.h declares. */
#include "module/primitives.h"

const PrimitiveInfo primitives[PRIMITIVE_COUNT] = {
#define X(space, name, result, parameters, defaults, tariff) \
    {#space ".." #name, result, parameters, defaults},
    PRIMITIVES(X)
#undef X
};

Primitive primitives_find(Text name) {
    static const uint8_t lengths[PRIMITIVE_COUNT] = {
#define X(space, name, result, parameters, defaults, tariff) sizeof(#space ".." #name) - 1,
        PRIMITIVES(X)
#undef X
    };
    Primitive primitive = 0;
    while (primitive < PRIMITIVE_COUNT &&
           (lengths[primitive] != name.length ||
            memcmp(primitives[primitive].name, name.bytes, name.length) != 0)) {
        primitive++;
    }
    return primitive;
}
