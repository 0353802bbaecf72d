/* Finding a built-in function by name. */
#include "module/signatures.h"

#include <stdlib.h>

enum {
#define X(name, body, required, most, effect) FIRM_##name,
    FIRM_BUILTINS(X)
#undef X
    FIRM_COUNT
};

const Signature signatures[BUILTIN_COUNT] = {
#define X(name, body, required, most, effect) {#name, required, most, EFFECT_##effect},
    BUILTINS(X)
#undef X
};

#define X(name, body, required, most, effect)                              \
    _Static_assert((most) <= BUILTIN_PADDED || (most) == (int)BUILTIN_ANY, \
                   #name " has more arguments than are padded");
BUILTINS(X)
#undef X

static int compare_name(const void *name, const void *signature) {
    return text_compare(*(const Text *)name, text_of(((const Signature *)signature)->name));
}

static const Signature *search(Text name, size_t first, size_t end) {
    return bsearch(&name, signatures + first, end - first, sizeof(Signature), compare_name);
}

Builtin signatures_find(Text name) {
    const Signature *found = search(name, 0, FIRM_COUNT);
    found = found != NULL ? found : search(name, FIRM_COUNT, BUILTIN_COUNT);
    return found != NULL ? (Builtin)(found - signatures) : BUILTIN_COUNT;
}

bool signatures_yields(Builtin builtin) {
    return (int)builtin >= FIRM_COUNT && builtin < BUILTIN_COUNT;
}
