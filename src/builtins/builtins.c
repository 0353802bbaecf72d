/* The table of bodies that the machine is handed. */
#include "builtins/builtins.h"

BuiltinBody *const builtins_bodies[BUILTIN_COUNT] = {
#define X(name, body, required, most, effect) builtin_##body,
    BUILTINS(X)
#undef X
};
