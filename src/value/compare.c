/* Comparing values. A string is read as a number only if the other operand could be one. */
#include "value/compare.h"

#include "base/scan.h"
#include "value/number.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Numbers */

static NOINLINE int compare_long(Runtime *runtime, Value left, Value right, int32_t digits) {
    if (number_is_long(left) && !number_is_long(right)) {
        /* Most often this is a term against a bound of another size altogether. */
        const Decimal *decimal = &number_object(left)->decimal;
        Small bound = number_small(right);
        int64_t lead = decimal->top - small_top(bound);
        if (bound.magnitude == 0 || lead > 1) {
            return decimal_sign(decimal);
        }
    }
    NumberView views[2];
    return decimal_compare(runtime, number_view(left, &views[0]), number_view(right, &views[1]),
                           digits);
}

static NOINLINE int compare_by_difference(Runtime *runtime, Value left, Value right,
                                          int32_t digits) {
    Small subtrahend = small_truncate(number_small(right), digits + 1);
    subtrahend.negative = !subtrahend.negative;
    Small difference;
    return small_add(small_truncate(number_small(left), digits + 1), subtrahend, digits,
                     &difference)
               ? small_sign(difference)
               : compare_long(runtime, left, right, digits);
}

ALWAYS_INLINE int compare_inline(Runtime *runtime, Value left, Value right, int32_t digits) {
    int order =
        small_order_roughly(number_inline_coefficient(left), number_inline_coefficient(right),
                            number_inline_exponent(left) - number_inline_exponent(right), digits);
    return order != 0 || left == right ? order
                                       : compare_by_difference(runtime, left, right, digits);
}

int compare_numbers(Runtime *runtime, Value left, Value right, int32_t digits) {
    if (number_is_long(left) || number_is_long(right)) {
        return compare_long(runtime, left, right, digits);
    }
    Small a = number_small(left);
    Small b = number_small(right);
    int order = small_order_roughly(small_coefficient(a), small_coefficient(b),
                                    a.exponent - b.exponent, digits);
    return order != 0 ? order : compare_by_difference(runtime, left, right, digits);
}

static int32_t comparison_digits(const Runtime *runtime) {
    return runtime->numeric.digits - runtime->numeric.fuzz;
}

/* Strings */

/* A short string's bytes without leading spaces and padded with spaces, the first highest. */
ALWAYS_INLINE uint64_t padded_short(Value value) {
    const uint64_t spaces = LANES_EACH(' ');
    uint64_t marks = (value ^ spaces) & ((UINT64_C(1) << 8 * value_short_length(value)) - 1);
    marks >>= __builtin_ctzll(marks | UINT64_C(1) << 63) & 56;
    return __builtin_bswap64(marks ^ spaces);
}

static int order_against_spaces(const char *at, const char *end) {
    Text rest = scan_strip_start(text_between(at, end), ' ');
    return rest.length == 0 ? 0 : ORDER((unsigned char)rest.bytes[0], ' ');
}

ALWAYS_INLINE int order_padded(Text a, Text b) {
    size_t common = size_min(a.length, b.length);
    if (common > 0 && a.bytes[0] != b.bytes[0]) {
        return ORDER((unsigned char)a.bytes[0], (unsigned char)b.bytes[0]);
    }
    int order = common > 1 ? memcmp(a.bytes, b.bytes, common) : 0;
    if (order != 0) {
        return ORDER(order, 0);
    }
    return a.length > common ? order_against_spaces(a.bytes + common, text_end(a))
                             : -order_against_spaces(b.bytes + common, text_end(b));
}

int compare_padded_texts(Text a, Text b) {
    return order_padded(a, b);
}

static NOINLINE int compare_padded(Runtime *runtime, Value left, Value right) {
    return order_padded(scan_strip_start(TEXT(runtime, left), ' '),
                        scan_strip_start(TEXT(runtime, right), ' '));
}

ALWAYS_INLINE int compare_strings(Runtime *runtime, Value left, Value right) {
    if (value_is_short(left) && value_is_short(right)) {
        return ORDER(padded_short(left), padded_short(right));
    }
    return compare_padded(runtime, left, right);
}

/* Values */

/* If only equality matters, any order but zero will do for values that differ. */
static NOINLINE int compare_generally(Runtime *runtime, Value left, Value right, bool equality) {
    Value left_number = number_of(runtime, left);
    if (left_number == VALUE_NONE) {
        return equality && number_is_inline(right) ? 1 : compare_strings(runtime, left, right);
    }
    Value right_number = number_of(runtime, right);
    if (right_number == VALUE_NONE) {
        return equality ? 1 : compare_strings(runtime, left, right);
    }
    if (UNLIKELY(runtime->traps_lost_digits)) {
        number_check_lost_digits(runtime, left, left_number);
        number_check_lost_digits(runtime, right, right_number);
    }
    return compare_numbers(runtime, left_number, right_number, comparison_digits(runtime));
}

ALWAYS_INLINE int compare(Runtime *runtime, Value left, Value right, bool equality) {
    if (number_is_inline(left) && number_is_inline(right) && !runtime->traps_lost_digits) {
        return compare_inline(runtime, left, right, comparison_digits(runtime));
    }
    if (number_is_ready(left) && number_is_ready(right) && !runtime->traps_lost_digits) {
        return compare_numbers(runtime, left, right, comparison_digits(runtime));
    }
    if (number_is_ruled_out(right) || number_is_ruled_out(left)) {
        return equality && (number_is_ready(left) || number_is_ready(right))
                   ? 1
                   : compare_strings(runtime, left, right);
    }
    return compare_generally(runtime, left, right, equality);
}

int compare_normal(Runtime *runtime, Value left, Value right) {
    return compare(runtime, left, right, false);
}

bool compare_normal_equal(Runtime *runtime, Value left, Value right) {
    return compare(runtime, left, right, true) == 0;
}

int compare_strict(Runtime *runtime, Value left, Value right) {
    if (value_is_short(left) && value_is_short(right)) {
        /* The length comes last, where it tells a prefix from a string that goes on with zeros. */
        return ORDER(__builtin_bswap64(left), __builtin_bswap64(right));
    }
    int order = text_compare(TEXT(runtime, left), TEXT(runtime, right));
    return ORDER(order, 0);
}

bool compare_objects_equal(Runtime *runtime, Value left, Value right) {
    if (number_is_heap(left) && number_is_heap(right)) {
        NumberView views[2];
        const Decimal *a = number_view(left, &views[0]);
        const Decimal *b = number_view(right, &views[1]);
        return a->exponent == b->exponent && decimal_compare(runtime, a, b, INT64_MAX) == 0;
    }
    if (string_is_heap(left) != string_is_heap(right) &&
        string_length(runtime, left) != string_length(runtime, right)) {
        return false;
    }
    return text_equal(TEXT(runtime, left), TEXT(runtime, right));
}
