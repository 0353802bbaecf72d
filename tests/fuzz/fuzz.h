/* What the targets share. Each is a libFuzzer program; docs/fuzzing.md says how to run them. */
#pragma once

#include "base/text.h"

/* libFuzzer calls these, and supplies the last. */
int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(char *bytes, size_t length, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const char *bytes, size_t length, const char *other,
                                 size_t other_length, char *to, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(char *bytes, size_t length, size_t room);

/* Each of these takes an input as far as it will go, with no grants, and ends the process if that
 * shows a fault. The ending of `name` tells the kind of program, and other kinds are passed over.
 */
void trial_program(const char *name, Text contents);
void trial_frozen(Text contents);

/* Mutates a module file or a frozen instance, whose sections' lengths take `width` bytes, and makes
 * its lengths and checksums right again. Returns its new length. */
size_t envelope_mutate(char *bytes, size_t length, size_t room, unsigned seed, size_t width);

/* A random number below `limit`, which is not zero. */
static inline size_t fuzz_below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(*state >> 33) % limit;
}
