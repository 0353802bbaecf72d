/* Module files. */
#include "fuzz.h"

#include "module/format.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    trial_program("fuzz.rgb", (Text){bytes, length});
    return 0;
}

size_t LLVMFuzzerCustomMutator(char *bytes, size_t length, size_t room, unsigned seed) {
    return envelope_mutate(bytes, length, room, seed, FORMAT_SECTION_LENGTH_SIZE);
}
