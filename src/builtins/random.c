/* RANDOM. Each instance has its own SplitMix64 generator, so a seed gives the same sequence on
 * every machine. */
#include "builtins/argument.h"
#include "vm/instance.h"

enum {
    DEFAULT_MAXIMUM = 999,
    WIDEST_RANGE = 100000,
};

static uint32_t next_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

/* Lemire's method: scale by multiplying, and reject the few products that would bias the result. */
static uint32_t next_below(Random *random, uint32_t limit) {
    uint64_t product = 0;
    do {
        product = (uint64_t)next_bits(random) * limit;
    } while (UNLIKELY((uint32_t)product < limit) && (uint32_t)product < -limit % limit);
    return (uint32_t)(product >> 32);
}

COLD static noreturn void reject_range(Runtime *runtime, size_t count, size_t least, size_t most) {
    if (count == 1) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 31), TEXT_OF_INTEGER((int64_t)most));
    }
    FAULT_RAISE(&runtime->fault, least > most ? ERROR(40, 33) : ERROR(40, 32),
                TEXT_OF_INTEGER((int64_t)least), TEXT_OF_INTEGER((int64_t)most));
}

Value builtin_random(Runtime *runtime, const Value *arguments, size_t count) {
    size_t least = count == 1 ? 0 : argument_count(runtime, arguments, 0, 0);
    size_t most = argument_count(runtime, arguments, count == 1 ? 0 : 1, DEFAULT_MAXIMUM);
    size_t seed = argument_count(runtime, arguments, 2, 0);
    if (most - least > WIDEST_RANGE) {
        reject_range(runtime, count, least, most);
    }
    Random *random = &instance_of(runtime)->random;
    if (argument_given(arguments, 2)) {
        *random = (Random){seed, true};
    } else if (!random->seeded) {
        *random = (Random){host_entropy(), true};
    }
    return value_from_integer((int64_t)(least + next_below(random, (uint32_t)(most - least + 1))));
}
