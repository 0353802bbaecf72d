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
    const uint8_t *end = lengths + (name.length <= UINT8_MAX ? PRIMITIVE_COUNT : 0);
    for (const uint8_t *at = lengths; (at = memchr(at, (int)name.length, (size_t)(end - at)));
         at++) {
        const char *tried = primitives[at - lengths].name;
        if (tried[*at - 1] == text_end(name)[-1] && memcmp(tried, name.bytes, *at) == 0) {
            return (Primitive)(at - lengths);
        }
    }
    return PRIMITIVE_COUNT;
}
