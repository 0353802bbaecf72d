/* The functions that treat a string as bits: conversions between bytes, hexadecimal and binary, and
 * the bitwise operations. */
#include "base/radix.h"
#include "base/scan.h"
#include "builtins/argument.h"
#include "value/pieces.h"

/* How many digits there are in `text`, the first argument, which must be valid. */
static size_t checked_digits(Runtime *runtime, Text text, Radix radix) {
    RadixCheck check = radix_check(text, radix);
    if (check.verdict != RADIX_VALID) {
        FAULT_RAISE(&runtime->fault, radix == RADIX_HEX ? ERROR(40, 25) : ERROR(40, 24), text);
    }
    return check.digits;
}

Value builtin_c2x(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    StringDraft draft;
    radix_encode_hex(text, string_begin(runtime, &draft, 2 * text.length));
    return string_finish(runtime, &draft);
}

Value builtin_x2c(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    size_t digits = checked_digits(runtime, text, RADIX_HEX);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, radix_byte_count(digits, RADIX_HEX));
    radix_decode(text, RADIX_HEX, digits, to);
    return string_finish(runtime, &draft);
}

Value builtin_x2b(Runtime *runtime, const Value *arguments, size_t count) {
    static const char nibbles[] =
        "0000000100100011010001010110011110001001101010111100110111101111";
    Text text = TEXT(runtime, arguments[0]);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, 4 * checked_digits(runtime, text, RADIX_HEX));
    for (const char *at = text.bytes; at < text_end(text); at++) {
        if (!text_is_blank(*at)) {
            to = text_copy(to, (Text){&nibbles[4 * radix_digit_value(*at)], 4});
        }
    }
    return string_finish(runtime, &draft);
}

/* The hexadecimal digit for up to four binary digits. */
static char nibble_digit(const char *digits, size_t count) {
    uint32_t bits = (uint32_t)lanes_load_word(digits, count) & 0x01010101;
    return radix_digit(bits * 0x80402010 >> (32 - count));
}

Value builtin_b2x(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    size_t digits = checked_digits(runtime, text, RADIX_BINARY);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, (digits + 3) / 4);
    const char *at = text.bytes;
    if (digits % 4 != 0) {
        *to++ = nibble_digit(at, digits % 4);
        at += digits % 4;
    }
    for (; at < text_end(text); at += 4) {
        at = scan_past_blanks(at, text_end(text));
        *to++ = nibble_digit(at, 4);
    }
    return string_finish(runtime, &draft);
}

typedef enum {
    BITS_AND,
    BITS_OR,
    BITS_XOR,
} BitOperation;

ALWAYS_INLINE Lanes operate(BitOperation operation, Lanes a, Lanes b) {
    return operation == BITS_AND ? a & b : operation == BITS_OR ? a | b : a ^ b;
}

/* The default, which leaves the rest of the longer string as it is. */
static char neutral_pad(BitOperation operation) {
    return operation == BITS_AND ? (char)UINT8_MAX : 0;
}

/* Combines `text` with as many bytes of `other`, or if that is empty with `pad`. */
ALWAYS_INLINE void combine(char *to, BitOperation operation, Text text, Text other, char pad) {
    size_t done = 0;
    for (; text.length - done >= LANES; done += LANES) {
        Lanes operand = other.length > 0 ? lanes_load(other.bytes + done) : lanes_of(pad);
        lanes_store(to + done, operate(operation, lanes_load(text.bytes + done), operand));
    }
    size_t rest = text.length - done;
    if (rest > 0) {
        Lanes operand = other.length > 0 ? lanes_load_few(other.bytes + done, rest) : lanes_of(pad);
        Lanes last = operate(operation, lanes_load_few(text.bytes + done, rest), operand);
        text_copy(to + done, (Text){(const char *)&last, rest});
    }
}

NOINLINE static Value combine_texts(Runtime *runtime, const Value *arguments,
                                    BitOperation operation, char pad) {
    Text left = TEXT(runtime, arguments[0]);
    Text right = TEXT(runtime, argument_given(arguments, 1) ? arguments[1] : VALUE_EMPTY);
    Text longer = left.length > right.length ? left : right;
    Text shorter = left.length > right.length ? right : left;
    StringDraft draft;
    char *to = string_begin(runtime, &draft, longer.length);
    combine(to, operation, shorter, longer, pad);
    Text rest = pieces_after(longer, shorter.length);
    if (pad == neutral_pad(operation)) {
        text_copy(to + shorter.length, rest);
    } else {
        combine(to + shorter.length, operation, rest, text_of(""), pad);
    }
    return string_finish(runtime, &draft);
}

static Lanes padded(Packed packed, char pad) {
    return lanes_of_word(packed.bytes | LANES_EACH(pad) << packed.length * 8);
}

ALWAYS_INLINE Value bitwise(Runtime *runtime, const Value *arguments, BitOperation operation) {
    char pad = argument_pad(runtime, arguments, 2, neutral_pad(operation));
    Packed left;
    Packed right;
    if (!pieces_pack(arguments[0], &left) || !pieces_pack(arguments[1], &right)) {
        return combine_texts(runtime, arguments, operation, pad);
    }
    size_t length = size_max(left.length, right.length);
    LanesAsWords result = (LanesAsWords)operate(operation, padded(left, pad), padded(right, pad));
    return string_from_packed(pieces_first_bytes(le64toh(result[0]), length), length);
}

Value builtin_bitand(Runtime *runtime, const Value *arguments, size_t count) {
    return bitwise(runtime, arguments, BITS_AND);
}

Value builtin_bitor(Runtime *runtime, const Value *arguments, size_t count) {
    return bitwise(runtime, arguments, BITS_OR);
}

Value builtin_bitxor(Runtime *runtime, const Value *arguments, size_t count) {
    return bitwise(runtime, arguments, BITS_XOR);
}
