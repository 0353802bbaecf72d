/* Finding a built-in function by name. */
#include "module/signatures.h"

#include <stdlib.h>

const Signature signatures[BUILTIN_COUNT] = {
#define X(name, body, required, most, effect) {#name, required, most, EFFECT_##effect},
    BUILTINS(X)
#undef X
};

static int compare_name(const void *name, const void *signature) {
    return text_compare(*(const Text *)name, text_of(((const Signature *)signature)->name));
}

Builtin signatures_find(Text name) {
    const Signature *found =
        bsearch(&name, signatures, BUILTIN_COUNT, sizeof(Signature), compare_name);
    return found != NULL ? (Builtin)(found - signatures) : BUILTIN_COUNT;
}
