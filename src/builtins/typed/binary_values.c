/* Binaries as values: the functions that leave their arguments alone and count from 1. */
#include "base/radix.h"
#include "base/scan.h"
#include "builtins/typed/binaries.h"
#include "value/charges.h"
#include "value/pieces.h"

#include <ctype.h>

/* The offset of a position, or of the nearer end if it is outside. */
static size_t clamped_offset(Value binary, int64_t position) {
    return position < 1 ? 0 : size_min(position - 1, aggregate_count(binary));
}

/* A copy of `binary` with `added` in place of the `removed` bytes at `offset`. */
static Value spliced(Runtime *runtime, Value binary, size_t offset, size_t removed, Text added) {
    Text whole = aggregate_text(binary);
    charges_make(runtime, whole.length - removed + added.length);
    Value result =
        aggregate_make_array(runtime, SHAPE_BYTES, whole.length - removed + added.length);
    char *to = text_copy(aggregate_bytes(aggregate_array(result)), (Text){whole.bytes, offset});
    text_copy(text_copy(to, added), pieces_after(whole, offset + removed));
    return result;
}

static Value overlaid(Runtime *runtime, Value binary, uint64_t position, Text bytes) {
    binaries_span(runtime, binary, position - 1, bytes.length);
    return spliced(runtime, binary, position - 1, bytes.length, bytes);
}

PRIMITIVE(vm, binary_join) {
    return spliced(runtime, arguments[0], aggregate_count(arguments[0]), 0,
                   aggregate_text(arguments[1]));
}

PRIMITIVE(rxfnsb, binconcat) {
    return primitive_vm_binary_join(runtime, arguments);
}

PRIMITIVE(rxfnsb, binlength) {
    return aggregate_count(arguments[0]);
}

PRIMITIVE(rxfnsb, binbyte) {
    Text bytes = aggregate_text(arguments[0]);
    size_t offset = arguments[1] - 1;
    return value_from_integer(offset < bytes.length ? (unsigned char)bytes.bytes[offset] : -1);
}

PRIMITIVE(rxfnsb, binsetbyte) {
    char byte = binaries_byte(runtime, arguments[2]);
    return overlaid(runtime, arguments[0], arguments[1], (Text){&byte, 1});
}

PRIMITIVE(rxfnsb, binoverlay) {
    return overlaid(runtime, arguments[1], arguments[2], aggregate_text(arguments[0]));
}

/* A negative count, read without its sign, reaches the end. */
PRIMITIVE(rxfnsb, binsubstr) {
    Text rest =
        pieces_after(aggregate_text(arguments[0]), clamped_offset(arguments[0], arguments[1]));
    rest.length = size_min(rest.length, arguments[2]);
    charges_make(runtime, rest.length);
    return aggregate_make_binary(runtime, rest);
}

PRIMITIVE(rxfnsb, bininsert) {
    return spliced(runtime, arguments[1], clamped_offset(arguments[1], arguments[2]), 0,
                   aggregate_text(arguments[0]));
}

PRIMITIVE(rxfnsb, bindelstr) {
    size_t offset = clamped_offset(arguments[0], arguments[1]);
    size_t rest = aggregate_count(arguments[0]) - offset;
    size_t removed = value_integer(arguments[2]) > 0 ? size_min(arguments[2], rest) : rest;
    return spliced(runtime, arguments[0], offset, removed, text_of(""));
}

PRIMITIVE(rxfnsb, binpos) {
    Text whole = aggregate_text(arguments[1]);
    const char *found =
        charges_find(runtime, pieces_after(whole, clamped_offset(arguments[1], arguments[2])),
                     aggregate_text(arguments[0]));
    return found != NULL ? found - whole.bytes + 1 : 0;
}

PRIMITIVE(rxfnsb, bincompare) {
    Text left = aggregate_text(arguments[0]);
    Text right = aggregate_text(arguments[1]);
    size_t common =
        scan_common_prefix(left.bytes, right.bytes, size_min(left.length, right.length));
    charges_owe(runtime, common, RATE_SCAN);
    return common == left.length && common == right.length ? 0 : common + 1;
}

PRIMITIVE(rxfnsb, bin2x) {
    Text bytes = aggregate_text(arguments[0]);
    StringDraft draft;
    radix_encode_hex(bytes, string_begin(runtime, &draft, bytes.length * 2));
    return string_finish(runtime, &draft);
}

/* Spaces may stand anywhere. Anything else that is not a digit makes the result empty. */
PRIMITIVE(rxfnsb, x2bin) {
    Text hex = scan_strip_end(TEXT(runtime, arguments[0]), ' ');
    size_t digits = 0;
    for (size_t at = 0; at < hex.length; at++) {
        if (hex.bytes[at] != ' ' && !isxdigit((unsigned char)hex.bytes[at])) {
            return 0;
        }
        digits += hex.bytes[at] != ' ';
    }
    Value result = aggregate_make_array(runtime, SHAPE_BYTES, radix_byte_count(digits, RADIX_HEX));
    radix_decode(hex, RADIX_HEX, digits, aggregate_bytes(aggregate_array(result)));
    return result;
}
