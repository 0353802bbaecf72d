/* The whole of the relay library: see bridge.h. */
#include "saa/bridge.h"

__attribute__((visibility("default"))) const Bridge *regulus_bridge;

#define X(Result, name, parameters, arguments) \
    Result name parameters {                   \
        return regulus_bridge->name arguments; \
    }
BRIDGE_FUNCTIONS(X)
#undef X
