/* Finding a built-in function's body. */
#include "builtins/builtins.h"

#include "builtins/requests.h"

BuiltinBody *builtins_bodies(Builtin builtin, bool is_metered) {
    static BuiltinBody *const bodies[BUILTIN_COUNT] = {
#define X(name, body, required, most, effect, tariff) builtin_##body,
        BUILTINS(X)
#undef X
    };
    return is_metered ? requests_builtin(builtin) : bodies[builtin];
}
