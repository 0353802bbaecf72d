/* RANDOM. Each instance has its own SplitMix64 generator, so a seed gives the same sequence on
 * every machine. */
#include "builtins/random.h"

#include "builtins/argument.h"
#include "host/state.h"
#include "value/tens.h"
#include "vm/instance.h"

enum {
    DEFAULT_MAXIMUM = 999,
    WIDEST_RANGE = 100000,
};

static uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

void random_seed(Runtime *runtime, uint64_t seed) {
    instance_of(runtime)->random = (Random){seed, true};
}

static uint64_t *generator_of(Runtime *runtime) {
    Random *random = &instance_of(runtime)->random;
    if (!random->seeded) {
        random_seed(runtime, grants_have(runtime, GRANT_CLOCK) ? host_entropy() : 0);
    }
    return &random->state;
}

uint64_t random_fresh(Runtime *runtime) {
    if (!grants_have(runtime, GRANT_CLOCK)) {
        return next_bits(generator_of(runtime));
    }
    uint64_t *state = &instance_of(runtime)->host->extras.fresh_state;
    *state = *state != 0 ? *state : host_entropy();
    return next_bits(state);
}

/* Lemire's method: scale by multiplying, and reject the few products that would bias the result. */
uint64_t random_below(Runtime *runtime, uint64_t limit) {
    uint64_t *state = generator_of(runtime);
    Wide product = 0;
    do {
        product = (Wide)next_bits(state) * limit;
    } while (UNLIKELY((uint64_t)product < limit) && (uint64_t)product < -limit % limit);
    return (uint64_t)(product >> 64);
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
    if (argument_given(arguments, 2)) {
        random_seed(runtime, seed);
    }
    return value_from_integer((int64_t)(least + random_below(runtime, most - least + 1)));
}
