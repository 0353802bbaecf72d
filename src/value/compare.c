/* Comparing values. A string is read as a number only if the other operand could be one. */
#include "value/compare.h"

#include "base/scan.h"
#include "value/charges.h"
#include "value/pieces.h"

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

/* Charges for the bytes that it takes to decide, after `passed`. A test for equality with a short
 * string is then free unless the other has an outer space, so the translator may replace it. */
static NOINLINE int order_charged(Runtime *runtime, Text a, Text b, size_t passed, bool equality) {
    size_t common = scan_common_prefix(a.bytes, b.bytes, size_min(a.length, b.length));
    a = pieces_after(a, common);
    b = pieces_after(b, common);
    Text *rest = a.length > 0 ? &a : &b;
    bool is_padded = a.length + b.length == rest->length && rest->length > 0;
    if (is_padded && equality && text_end(*rest)[-1] != ' ') {
        charges_owe(runtime, passed + common, RATE_SCAN);
        return 1;
    }
    size_t length = rest->length;
    *rest = is_padded ? scan_strip_start(*rest, ' ') : *rest;
    charges_owe(runtime, passed + common + length - rest->length, RATE_SCAN);
    return order_padded(a, b);
}

int compare_padded_texts(Runtime *runtime, Text a, Text b) {
    return charges_apply(runtime, a.length + b.length, RATE_SCAN)
               ? order_charged(runtime, a, b, 0, false)
               : order_padded(a, b);
}

static NOINLINE int compare_padded(Runtime *runtime, Value left, Value right, bool equality) {
    Text a = TEXT(runtime, left);
    Text b = TEXT(runtime, right);
    size_t total = a.length + b.length;
    a = scan_strip_start(a, ' ');
    b = scan_strip_start(b, ' ');
    return charges_apply(runtime, total, RATE_SCAN)
               ? order_charged(runtime, a, b, total - a.length - b.length, equality)
               : order_padded(a, b);
}

ALWAYS_INLINE int compare_strings(Runtime *runtime, Value left, Value right, bool equality) {
    if (value_is_short(left) && value_is_short(right)) {
        return ORDER(padded_short(left), padded_short(right));
    }
    return compare_padded(runtime, left, right, equality);
}

/* Values */

/* If only equality matters, any order but zero will do for values that differ. */
static NOINLINE int compare_generally(Runtime *runtime, Value left, Value right, bool equality) {
    Value left_number = number_of(runtime, left);
    if (left_number == VALUE_NONE) {
        return equality && number_is_inline(right)
                   ? 1
                   : compare_strings(runtime, left, right, equality);
    }
    Value right_number = number_of(runtime, right);
    if (right_number == VALUE_NONE) {
        return equality ? 1 : compare_strings(runtime, left, right, equality);
    }
    if (UNLIKELY(runtime->traps_lost_digits)) {
        number_check_lost_digits(runtime, left, left_number);
        number_check_lost_digits(runtime, right, right_number);
    }
    return compare_numbers(runtime, left_number, right_number, comparison_digits(runtime));
}

/* If the first starts with a letter, as names and keys do, nothing need be read as a number. */
ALWAYS_INLINE bool are_names(Value left, Value right) {
    return string_is_heap(left) && string_is_heap(right) &&
           (unsigned char)string_of(left)->bytes[0] > '9' && string_of(right)->bytes[0] != ' ';
}

static NOINLINE int compare_names(Runtime *runtime, Value left, Value right, bool equality) {
    Text a = {string_of(left)->bytes, string_of(left)->length};
    Text b = {string_of(right)->bytes, string_of(right)->length};
    return charges_apply(runtime, a.length + b.length, RATE_SCAN)
               ? compare_generally(runtime, left, right, equality)
               : order_padded(a, b);
}

ALWAYS_INLINE int compare(Runtime *runtime, Value left, Value right, bool equality) {
    if (number_is_inline(left) && number_is_inline(right) && !runtime->traps_lost_digits) {
        return compare_inline(runtime, left, right, comparison_digits(runtime));
    }
    if (are_names(left, right)) {
        return compare_names(runtime, left, right, equality);
    }
    if (number_is_ready(left) && number_is_ready(right) && !runtime->traps_lost_digits) {
        return compare_numbers(runtime, left, right, comparison_digits(runtime));
    }
    if (number_is_ruled_out(right) || number_is_ruled_out(left)) {
        return equality && (number_is_ready(left) || number_is_ready(right))
                   ? 1
                   : compare_strings(runtime, left, right, equality);
    }
    return compare_generally(runtime, left, right, equality);
}

int compare_normal(Runtime *runtime, Value left, Value right) {
    return compare(runtime, left, right, false);
}

bool compare_normal_equal(Runtime *runtime, Value left, Value right) {
    return compare(runtime, left, right, true) == 0;
}

ALWAYS_INLINE int order_strictly(Runtime *runtime, Text a, Text b) {
    size_t common = size_min(a.length, b.length);
    charges_owe(runtime, common, RATE_SCAN);
    if (common > LANES) {
        int order = text_compare(a, b);
        return ORDER(order, 0);
    }
    Lanes unequal = (Lanes)(lanes_load_few(a.bytes, common) != lanes_load_few(b.bytes, common));
    size_t at = lanes_lowest(lanes_mask(unequal) | 1U << common);
    return at < common ? ORDER((unsigned char)a.bytes[at], (unsigned char)b.bytes[at])
                       : ORDER(a.length, b.length);
}

int compare_strict(Runtime *runtime, Value left, Value right) {
    if (value_is_short(left) && value_is_short(right)) {
        /* The length comes last, where it tells a prefix from a string that goes on with zeros. */
        return ORDER(__builtin_bswap64(left), __builtin_bswap64(right));
    }
    TextBuffer buffers[2];
    return order_strictly(runtime, string_text(runtime, left, &buffers[0]),
                          string_text(runtime, right, &buffers[1]));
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

static COLD bool charge_for_equality(Runtime *runtime, Value left, Value right) {
    size_t length = string_length(runtime, left);
    charges_owe(runtime, length == string_length(runtime, right) ? length : 0, RATE_SCAN);
    return compare_strict_equal(runtime, left, right);
}

bool compare_object_operands(Runtime *runtime, Value left, Value right) {
    if (charges_apply_to(runtime, left)) {
        return charge_for_equality(runtime, left, right);
    }
    return left == right || compare_objects_equal(runtime, left, right);
}
