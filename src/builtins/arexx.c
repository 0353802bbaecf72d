/* The string, bit and number functions that Regina took from the Amiga's ARexx. Bits are numbered
 * from zero, the lowest of the last byte. */
#include "base/radix.h"
#include "builtins/extras.h"
#include "value/pieces.h"

#include <stdlib.h>

Value builtin_b2c(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    RadixCheck check = radix_check(text, RADIX_BINARY);
    if (check.verdict != RADIX_VALID) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 24), text);
    }
    StringDraft draft;
    char *to = string_begin(runtime, &draft, radix_byte_count(check.digits, RADIX_BINARY));
    radix_decode(text, RADIX_BINARY, check.digits, to);
    return string_finish(runtime, &draft);
}

Value builtin_c2b(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, pieces_length(runtime, 0, text.length, 8));
    for (size_t index = 0; index < text.length; index++) {
        /* The copies are nine bits apart, so each byte of the product starts with another bit. */
        uint64_t copies = (unsigned char)text.bytes[index] * UINT64_C(0x8040201008040201);
        text_put_word(to + index * 8, (copies >> 7 & LANES_EACH(1)) | LANES_EACH('0'));
    }
    return string_finish(runtime, &draft);
}

/* Single bits */

typedef struct {
    size_t offset;
    char mask;
} Bit;

static Bit bit_argument(Runtime *runtime, const Value *arguments, size_t length) {
    size_t number = argument_count(runtime, arguments, 1, 0);
    if (number / 8 >= length) {
        extras_refuse(runtime, "argument 2 must number a bit of argument 1", arguments[1]);
    }
    return (Bit){length - 1 - number / 8, (char)(1 << number % 8)};
}

static Value change_bit(Runtime *runtime, const Value *arguments, bool clears, bool then_flips) {
    Text text = TEXT(runtime, arguments[0]);
    Bit bit = bit_argument(runtime, arguments, text.length);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, text.length);
    text_copy(to, text);
    char kept = text.bytes[bit.offset] & ~(clears ? bit.mask : 0);
    to[bit.offset] = kept ^ (then_flips ? bit.mask : 0);
    return string_finish(runtime, &draft);
}

Value builtin_bitchg(Runtime *runtime, const Value *arguments, size_t count) {
    return change_bit(runtime, arguments, false, true);
}

Value builtin_bitclr(Runtime *runtime, const Value *arguments, size_t count) {
    return change_bit(runtime, arguments, true, false);
}

Value builtin_bitset(Runtime *runtime, const Value *arguments, size_t count) {
    return change_bit(runtime, arguments, true, true);
}

Value builtin_bittst(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    Bit bit = bit_argument(runtime, arguments, text.length);
    return value_from_integer((text.bytes[bit.offset] & bit.mask) != 0);
}

static char byte_from_end(Text text, size_t index, char pad) {
    return index < text.length ? text.bytes[text.length - 1 - index] : pad;
}

Value builtin_bitcomp(Runtime *runtime, const Value *arguments, size_t count) {
    char pad = argument_pad(runtime, arguments, 2, '\0');
    Text left = TEXT(runtime, arguments[0]);
    Text right = TEXT(runtime, arguments[1]);
    size_t index = 0;
    while (size_min(left.length, right.length) - index >= LANES &&
           memcmp(text_end(left) - index - LANES, text_end(right) - index - LANES, LANES) == 0) {
        index += LANES;
    }
    for (; index < size_max(left.length, right.length); index++) {
        unsigned char differing =
            byte_from_end(left, index, pad) ^ byte_from_end(right, index, pad);
        if (differing != 0) {
            return value_from_integer((int64_t)index * 8 + __builtin_ctz(differing));
        }
    }
    return value_from_integer(-1);
}

/* Strings */

Value builtin_compress(Runtime *runtime, const Value *arguments, size_t count) {
    TextBuffer buffer;
    Text unwanted =
        argument_given(arguments, 1) ? string_text(runtime, arguments[1], &buffer) : text_of(" ");
    bool is_unwanted[UINT8_MAX + 1] = {false};
    for (size_t index = 0; index < unwanted.length; index++) {
        is_unwanted[(unsigned char)unwanted.bytes[index]] = true;
    }
    Text text = TEXT(runtime, arguments[0]);
    Bytes *kept = &runtime->scratch;
    kept->count = 0;
    VECTOR_RESERVE(&runtime->heap, kept, text.length + 1);
    char *to = kept->items;
    for (size_t index = 0; index < text.length; index++) {
        char byte = text.bytes[index];
        *to = byte;
        to += !is_unwanted[(unsigned char)byte];
    }
    kept->count = (size_t)(to - kept->items);
    return string_from_text(runtime, vector_text(kept));
}

Value builtin_hash(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    Lanes sums = lanes_load_few(text.bytes, text.length % LANES);
    for (size_t offset = text.length % LANES; offset < text.length; offset += LANES) {
        sums += lanes_load(text.bytes + offset);
    }
    uint8_t sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += sums[lane];
    }
    return value_from_integer(sum);
}

Value builtin_trim(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    return pieces_part(runtime, arguments[0], text, scan_strip_end(text, ' '));
}

/* The digits come from RANDOM's generator, so a seed given to either holds for both. */
Value builtin_randu(Runtime *runtime, const Value *arguments, size_t count) {
    Value range[] = {value_from_integer(0), value_from_integer(9), VALUE_NONE};
    if (argument_given(arguments, 0)) {
        range[2] = value_from_integer(llabs(argument_whole(runtime, arguments, 0, 0)));
    }
    size_t digits = (size_t)runtime->numeric.digits;
    StringDraft draft;
    char *to = text_copy(string_begin(runtime, &draft, digits + 2), text_of("0."));
    for (size_t index = 0; index < digits; index++, range[2] = VALUE_NONE) {
        to[index] = (char)('0' + value_integer(builtin_random(runtime, range, COUNT_OF(range))));
    }
    return string_finish(runtime, &draft);
}
