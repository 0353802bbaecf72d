/* Level B source. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    trial_program("fuzz.crexx", (Text){bytes, length});
    return 0;
}
