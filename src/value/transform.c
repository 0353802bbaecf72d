/* The sum of each column of the product is found modulo three primes, whose product exceeds it, and
 * is put together by the Chinese remainder theorem.
 *
 * The forward transform leaves its points in bit-reversed order. It is undone by its transpose,
 * which takes them in that order and the same roots, and gives the columns backwards. */
#include "value/transform.h"

enum {
    PRIMES = 3,
    SHORT_BLOCK = 1024, /* One that is no longer is finished without recursion or polling. */
};

/* Each is a multiple of 2^32, plus one, and `base` is not a square modulo it. */
static const struct {
    uint64_t prime;
    uint64_t base;
} moduli[PRIMES] = {{0x3FFFFFEE00000001, 3}, {0x3FFFFFB400000001, 17}, {0x3FFFFFA000000001, 3}};

/* Arithmetic modulo a prime, in Montgomery's way. A factor is a number times 2^64. */

typedef struct {
    uint64_t prime;
    uint64_t inverse; /* Of the prime, modulo 2^64. */
} Field;

static Field field_of(size_t index) {
    return (Field){moduli[index].prime, 2 - moduli[index].prime};
}

/* Whichever of `difference` and `difference` + the prime is not negative. */
ALWAYS_INLINE uint64_t lift(Field field, uint64_t difference) {
    return difference + (field.prime & (0 - (difference >> 63)));
}

/* `number` may be any word. */
ALWAYS_INLINE uint64_t times(Field field, uint64_t number, uint64_t factor) {
    Wide product = (Wide)number * factor;
    uint64_t multiple = (uint64_t)product * field.inverse;
    return lift(field, (uint64_t)(product >> 64) - (uint64_t)((Wide)multiple * field.prime >> 64));
}

static uint64_t factor_of(Field field, uint64_t number) {
    return (uint64_t)(((Wide)number << 64) % field.prime);
}

static uint64_t power_of(Field field, uint64_t factor, uint64_t exponent) {
    uint64_t power = factor_of(field, 1);
    for (; exponent > 0; exponent /= 2, factor = times(field, factor, factor)) {
        power = exponent % 2 != 0 ? times(field, power, factor) : power;
    }
    return power;
}

static uint64_t reciprocal_of(Field field, uint64_t number) {
    return power_of(field, factor_of(field, number), field.prime - 2);
}

/* Transforms */

typedef struct {
    Runtime *runtime;
    Base base;
    uint64_t *product;
    Natural left;
    Natural right;
    size_t length; /* Of a transform: a power of two. */
    Field field;
    uint64_t *roots; /* A factor for each block. The halves of block n are 2n and 2n + 1. */
} Job;

static void find_roots(const Job *job, uint64_t base) {
    Field field = job->field;
    job->roots[0] = factor_of(field, 1);
    for (size_t known = 1; known < job->length / 2; known *= 2) {
        uint64_t step = power_of(field, factor_of(field, base), (field.prime - 1) / (4 * known));
        for (size_t i = 0; i < known; i++) {
            job->roots[known + i] = times(field, job->roots[i], step);
        }
    }
}

ALWAYS_INLINE void split(Field field, uint64_t *points, size_t half, uint64_t root) {
    for (size_t i = 0; i < half; i++) {
        uint64_t low = points[i];
        uint64_t high = times(field, points[half + i], root);
        points[i] = lift(field, low + high - field.prime);
        points[half + i] = lift(field, low - high);
    }
}

ALWAYS_INLINE void join(Field field, uint64_t *points, size_t half, uint64_t root) {
    for (size_t i = 0; i < half; i++) {
        uint64_t low = points[i];
        uint64_t high = points[half + i];
        points[i] = lift(field, low + high - field.prime);
        points[half + i] = times(field, low - high + field.prime, root);
    }
}

static void forward(const Job *job, uint64_t *points, size_t length, size_t block) {
    Field field = job->field;
    if (length > SHORT_BLOCK) {
        runtime_poll(job->runtime);
        split(field, points, length / 2, job->roots[block]);
        forward(job, points, length / 2, 2 * block);
        forward(job, points + length / 2, length / 2, 2 * block + 1);
        return;
    }
    for (size_t parts = 1, half = length / 2; half > 0; parts *= 2, half /= 2) {
        for (size_t part = 0; part < parts; part++) {
            split(field, points + 2 * half * part, half, job->roots[block * parts + part]);
        }
    }
}

static void backward(const Job *job, uint64_t *points, size_t length, size_t block) {
    Field field = job->field;
    if (length > SHORT_BLOCK) {
        backward(job, points, length / 2, 2 * block);
        backward(job, points + length / 2, length / 2, 2 * block + 1);
        runtime_poll(job->runtime);
        join(field, points, length / 2, job->roots[block]);
        return;
    }
    for (size_t parts = length / 2, half = 1; parts > 0; parts /= 2, half *= 2) {
        for (size_t part = 0; part < parts; part++) {
            join(field, points + 2 * half * part, half, job->roots[block * parts + part]);
        }
    }
}

static void take_operand(const Job *job, uint64_t *points, Natural operand) {
    for (size_t i = 0; i < operand.count; i++) {
        points[i] = times(job->field, operand.items[i], job->roots[0]);
    }
    memset(points + operand.count, 0, (job->length - operand.count) * sizeof *points);
    forward(job, points, job->length, 0);
}

static void convolve(const Job *job, uint64_t *points, uint64_t *spare) {
    Field field = job->field;
    bool squares = job->left.items == job->right.items && job->left.count == job->right.count;
    take_operand(job, points, job->left);
    if (!squares) {
        take_operand(job, spare, job->right);
    }
    const uint64_t *other = squares ? points : spare;
    /* Neither point is a factor, and going forward and backward multiplies by the length. */
    uint64_t scale = factor_of(field, reciprocal_of(field, job->length));
    for (size_t i = 0; i < job->length; i++) {
        points[i] = times(field, times(field, points[i], other[i]), scale);
    }
    backward(job, points, job->length, 0);
}

/* Garner's form: a column is first + p0 * (second + p1 * third). */
static void gather(const Job *job, const uint64_t *residues) {
    const Field fields[PRIMES] = {field_of(0), field_of(1), field_of(2)};
    uint64_t first_in_second = reciprocal_of(fields[1], fields[0].prime);
    uint64_t first_in_third = reciprocal_of(fields[2], fields[0].prime);
    uint64_t second_in_third = reciprocal_of(fields[2], fields[1].prime);
    Wide carry = 0;
    for (size_t i = 0; i < job->left.count + job->right.count; i++) {
        const uint64_t *residue = residues + ((job->length - i) & (job->length - 1));
        uint64_t first = residue[0];
        uint64_t second =
            times(fields[1], residue[job->length] + 2 * fields[1].prime - first, first_in_second);
        uint64_t third = times(fields[2], residue[2 * job->length] + 2 * fields[2].prime - first,
                               first_in_third);
        third = times(fields[2], third + 2 * fields[2].prime - second, second_in_third);
        Wide inner = (Wide)third * fields[1].prime + second;
        Wide lower = (Wide)(uint64_t)inner * fields[0].prime + first + carry;
        Wide upper = (inner >> 64) * fields[0].prime + (lower >> 64);
        job->product[i] = (uint64_t)lower;
        carry = job->base == BASE_BINARY
                    ? upper
                    : limbs_carry_column(upper, (uint64_t)lower, &job->product[i]);
    }
}

static void multiply(void *context, uint64_t *room) {
    Job *job = context;
    uint64_t *spare = room + PRIMES * job->length;
    job->roots = spare + job->length;
    for (size_t index = 0; index < PRIMES; index++) {
        job->field = field_of(index);
        find_roots(job, moduli[index].base);
        convolve(job, room + index * job->length, spare);
    }
    gather(job, room);
}

void transform_multiply(Runtime *runtime, Base base, uint64_t *product, Natural left,
                        Natural right) {
    Job job = {runtime, base, product, left, right, 2};
    while (job.length < left.count + right.count) {
        job.length *= 2;
    }
    limbs_with_room(runtime, (PRIMES + 1) * job.length + job.length / 2, multiply, &job);
}
