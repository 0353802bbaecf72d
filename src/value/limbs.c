/* Long multiplication and division as taught at school. Operands long enough to repay the change
 * of base go to binary.c. */
#include "value/limbs.h"

#include "value/binary.h"

#include <endian.h>

enum {
    COLUMN_MOST = 336, /* A column of this many products, and a carry, fits two words. */
    POLL_INTERVAL = 1024,
};

void limbs_grow(Runtime *runtime, LimbBuffer *buffer, size_t count) {
    if (count > LIMBS_MOST) {
        heap_exhausted(&runtime->heap);
    }
    size_t capacity = count + count / 8 + 16;
    VECTOR_FREE(&runtime->heap, buffer);
    buffer->items = heap_allocate(&runtime->heap, capacity * sizeof(Limb));
    buffer->capacity = capacity;
}

typedef struct {
    void (*work)(void *context, uint64_t *room);
    void *context;
    uint64_t *room;
} Loan;

static void use_room(void *context) {
    const Loan *loan = context;
    loan->work(loan->context, loan->room);
}

void limbs_with_room(Runtime *runtime, size_t count, void (*work)(void *context, uint64_t *room),
                     void *context) {
    Loan loan = {work, context, heap_allocate(&runtime->heap, count * sizeof(uint64_t))};
    Unwind unwind = fault_protect(&runtime->fault, use_room, &loan);
    heap_free(&runtime->heap, loan.room, count * sizeof(uint64_t));
    if (unwind != UNWIND_NONE) {
        fault_unwind(&runtime->fault, unwind);
    }
}

void limbs_spell_one(char *to, Limb limb) {
    const uint64_t group = 100000000;
    uint64_t upper = limb / group;
    unsigned first = (unsigned)(limb / (group * group));
    uint64_t middle = htole64(text_eight_digits(upper - first * group));
    uint64_t last = htole64(text_eight_digits(limb - upper * group));
    to[0] = (char)('0' + first / 10);
    to[1] = (char)('0' + first % 10);
    memcpy(to + 2, &middle, sizeof middle);
    memcpy(to + 10, &last, sizeof last);
}

uint64_t limbs_read_one(const char *digits, size_t count) {
    uint64_t value = 0;
    for (; count >= 8; count -= 8, digits += 8) {
        uint64_t bytes = 0;
        memcpy(&bytes, digits, sizeof bytes);
        value = value * 100000000 + tens_read_eight(le64toh(bytes));
    }
    for (size_t i = 0; i < count; i++) {
        value = value * 10 + (digits[i] & 15);
    }
    return value;
}

/* Returns the limb that is carried out. `product` may be `limbs`. */
static Limb multiply_by_limb(Limb *product, const Limb *limbs, size_t count, Limb factor) {
    Limb pending = 0;
    Limb carry = 0;
    for (size_t i = 0; i < count; i++) {
        Limb low = 0;
        Limb high = limbs_split((Wide)limbs[i] * factor, &low);
        product[i] = limbs_add_one(low, pending, &carry);
        pending = high;
    }
    return pending + carry;
}

void limbs_multiply(Runtime *runtime, Limb *product, const Limb *left, size_t left_count,
                    const Limb *right, size_t right_count) {
    if (left_count < right_count) {
        limbs_multiply(runtime, product, right, right_count, left, left_count);
        return;
    }
    if (right_count == 1) {
        product[left_count] = multiply_by_limb(product, left, left_count, right[0]);
        return;
    }
    if (right_count > COLUMN_MOST) {
        binary_multiply(runtime, product, left, left_count, right, right_count);
        return;
    }
    Wide sum = 0;
    size_t last = left_count + right_count - 1;
    for (size_t column = 0; column < last; column++) {
        size_t end = size_min(column + 1, right_count);
        for (size_t i = column < left_count ? 0 : column - left_count + 1; i < end; i++) {
            sum += (Wide)right[i] * left[column - i];
        }
        sum = limbs_carry(sum, &product[column]);
        if (UNLIKELY(column % POLL_INTERVAL == POLL_INTERVAL - 1)) {
            runtime_poll(runtime);
        }
    }
    product[last] = (Limb)sum;
}

/* Returns the remainder. `quotient` may be `limbs`. */
static Limb divide_by_limb(Limb *quotient, const Limb *limbs, size_t count, Limb divisor) {
    Limb remainder = 0;
    for (size_t i = count; i-- > 0;) {
        quotient[i] = wide_divide((Wide)remainder * LIMB_BASE + limbs[i], divisor, &remainder);
    }
    return remainder;
}

/* Takes `factor` times `limbs` from `from`, and returns what is still owed by the next limb. */
static Limb subtract_multiple(Limb *from, const Limb *limbs, size_t count, Limb factor) {
    Limb owed = 0;
    for (size_t i = 0; i < count; i++) {
        Limb low = 0;
        Limb high = limbs_split((Wide)limbs[i] * factor, &low);
        Limb first = 0;
        Limb second = 0;
        from[i] = limbs_subtract_one(limbs_subtract_one(from[i], low, &first), owed, &second);
        owed = high + first + second;
    }
    return owed;
}

/* One step of Knuth's Algorithm D: divides the count + 1 limbs of `window` by a divisor whose last
 * limb is at least half the base, and leaves the remainder in the first `count`. */
static Limb next_quotient_limb(Limb *window, const Limb *divisor, size_t count) {
    Limb leading = divisor[count - 1];
    Limb rest = 0;
    Limb guess = wide_divide((Wide)window[count] * LIMB_BASE + window[count - 1], leading, &rest);
    while (guess >= LIMB_BASE ||
           (Wide)guess * divisor[count - 2] > (Wide)rest * LIMB_BASE + window[count - 2]) {
        guess--;
        rest += leading;
    }
    if (LIKELY(subtract_multiple(window, divisor, count, guess) <= window[count])) {
        return guess;
    }
    Limb carry = 0;
    for (size_t i = 0; i < count; i++) {
        window[i] = limbs_add_one(window[i], divisor[i], &carry);
    }
    return guess - 1;
}

/* Long division costs the product of the lengths of divisor and quotient. A change of base costs
 * about the longer length to the power of one and a half. The constants are measured. */
static bool binary_is_quicker(size_t shorter, size_t longer) {
    return shorter > 80 && shorter * shorter > 16 * longer;
}

void limbs_divide(Runtime *runtime, const LimbDivision *division) {
    Limb *dividend = division->dividend;
    size_t count = division->divisor_count;
    size_t quotient_count = division->dividend_count - count + 1;
    if (count == 1) {
        dividend[0] =
            divide_by_limb(division->quotient, dividend, quotient_count, division->divisor[0]);
        return;
    }
    if (binary_is_quicker(size_min(count, quotient_count), size_max(count, quotient_count))) {
        binary_divide(runtime, division);
        return;
    }
    Limb factor = LIMB_BASE / (division->divisor[count - 1] + 1);
    multiply_by_limb(division->spare, division->divisor, count, factor);
    dividend[division->dividend_count] =
        multiply_by_limb(dividend, dividend, division->dividend_count, factor);
    for (size_t i = quotient_count; i-- > 0;) {
        division->quotient[i] = next_quotient_limb(dividend + i, division->spare, count);
        runtime_poll(runtime);
    }
    if (division->needs_remainder) {
        divide_by_limb(dividend, dividend, count, factor);
    }
}
