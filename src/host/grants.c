/* Refusing what has not been granted. */
#include "host/grants.h"

void grants_require(Runtime *runtime, Grant grant) {
    static const char refusals[][48] = {
        "access to files has not been granted",
        "access to commands has not been granted",
        "access to the environment has not been granted",
        "access to the clock has not been granted",
        "access to native libraries has not been granted",
    };
    if (!grants_have(runtime, grant)) {
        FAULT_RAISE(&runtime->fault, ERROR(48, 1), text_of(refusals[__builtin_ctz(grant)]));
    }
}
