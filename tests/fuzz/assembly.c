/* Assembly, Classic or typed. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    trial_program("fuzz.rga", (Text){bytes, length});
    return 0;
}
