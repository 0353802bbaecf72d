/* Classic source. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    trial_program("fuzz.rexx", (Text){bytes, length});
    return 0;
}
