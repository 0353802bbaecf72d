/* Finding a built-in function by name. */
#include "module/signatures.h"

const Signature signatures[BUILTIN_COUNT] = {
#define X(name, body, required, most, effect, tariff) {#name, required, most, EFFECT_##effect},
    BUILTINS(X)
#undef X
};

#define X(name, body, required, most, effect, tariff)                      \
    _Static_assert((most) <= BUILTIN_PADDED || (most) == (int)BUILTIN_ANY, \
                   #name " has more arguments than are padded");
BUILTINS(X)
#undef X

static uint64_t head_of(const Signature *signature) {
    uint64_t head = 0;
    memcpy(&head, signature->name, sizeof head);
    return be64toh(head);
}

/* Names are compared a word at a time. */
static Builtin search(const Signature *wanted, size_t first, size_t end) {
    while (first < end) {
        size_t middle = (first + end) / 2;
        const Signature *tried = &signatures[middle];
        int order = head_of(wanted) != head_of(tried)
                        ? (head_of(wanted) < head_of(tried) ? -1 : 1)
                        : memcmp(wanted->name, tried->name, sizeof wanted->name);
        if (order == 0) {
            return (Builtin)middle;
        }
        first = order > 0 ? middle + 1 : first;
        end = order < 0 ? middle : end;
    }
    return BUILTIN_COUNT;
}

static inline Builtin find(Text name, bool may_be_firm) {
    Signature wanted = {0};
    if (name.length == 0 || name.length >= sizeof wanted.name || text_end(name)[-1] == '\0') {
        return BUILTIN_COUNT;
    }
    memcpy(wanted.name, name.bytes, name.length);
    Builtin firm = may_be_firm ? search(&wanted, 0, FIRM_COUNT) : BUILTIN_COUNT;
    return firm != BUILTIN_COUNT ? firm : search(&wanted, FIRM_COUNT, BUILTIN_COUNT);
}

Builtin signatures_find(Text name) {
    return find(name, true);
}

Builtin signatures_find_yielding(Text name) {
    return find(name, false);
}
