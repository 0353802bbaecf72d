/* Binaries as memory: fields that are read where they lie, and changes made in place.
 * A source may be the very binary that is being changed. */
#include "builtins/typed/binaries.h"

#include "base/scan.h"
#include "value/charges.h"
#include "value/unicode.h"

#include <inttypes.h>

Text binaries_span(Runtime *runtime, Value binary, int64_t offset, int64_t length) {
    Text whole = aggregate_text(binary);
    if (UNLIKELY((uint64_t)offset > whole.length || (uint64_t)length > whole.length - offset)) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "offset %" PRId64 " and length %" PRId64
                      " are not within a binary of %zu bytes",
                      offset, length, whole.length);
    }
    return (Text){whole.bytes + offset, length};
}

char binaries_byte(Runtime *runtime, int64_t byte) {
    if (UNLIKELY(byte < 0 || byte > UINT8_MAX)) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "a byte must be from 0 to 255, not %" PRId64, byte);
    }
    return (char)byte;
}

static size_t checked_length(Runtime *runtime, int64_t length) {
    if (length < 0) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "a length cannot be negative, as %" PRId64 " is", length);
    }
    return length;
}

static Value order_of(Runtime *runtime, Text left, Text right) {
    charges_owe(runtime, size_min(left.length, right.length), RATE_SCAN);
    int order = text_compare(left, right);
    return value_from_integer((order > 0) - (order < 0));
}

/* Reading */

static Text rest_from(Runtime *runtime, Value binary, int64_t offset) {
    return text_between(binaries_span(runtime, binary, offset, 0).bytes,
                        text_end(aggregate_text(binary)));
}

static Text terminated_text(Runtime *runtime, Value binary, int64_t offset) {
    Text rest = rest_from(runtime, binary, offset);
    const char *end = scan_find_byte(rest, 0);
    charges_owe(runtime, end != NULL ? (size_t)(end - rest.bytes) : rest.length, RATE_SCAN);
    if (end == NULL) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "no zero byte ends the text at offset %" PRId64, offset);
    }
    Text text = text_between(rest.bytes, end);
    unicode_check(runtime, text);
    return text;
}

PRIMITIVE(vm, binary_bytes_at) {
    Text span = binaries_span(runtime, arguments[0], arguments[1], arguments[2]);
    charges_make(runtime, span.length);
    return aggregate_make_binary(runtime, span);
}

PRIMITIVE(vm, binary_characters_at) {
    Text rest = rest_from(runtime, arguments[0], arguments[1]);
    size_t wanted = checked_length(runtime, arguments[2]);
    Text text = {rest.bytes, 0};
    /* Each length is taken from the first byte alone, since what follows the field is not text. */
    for (; wanted > 0 && text.length < rest.length; wanted--) {
        unsigned char first = rest.bytes[text.length];
        text.length += 1 + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    }
    text.length = size_min(text.length, rest.length);
    charges_owe(runtime, text.length, RATE_SCAN);
    unicode_check(runtime, text);
    if (wanted > 0) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "a binary has fewer than %" PRIu64 " characters from offset %" PRIu64,
                      arguments[2], arguments[1]);
    }
    return string_from_text(runtime, text);
}

PRIMITIVE(vm, binary_text_at) {
    return string_from_text(runtime, terminated_text(runtime, arguments[0], arguments[1]));
}

PRIMITIVE(vm, binary_compare) {
    return order_of(runtime, aggregate_text(arguments[0]), aggregate_text(arguments[1]));
}

PRIMITIVE(vm, binary_compare_at) {
    Text needle = aggregate_text(arguments[2]);
    return order_of(runtime, binaries_span(runtime, arguments[0], arguments[1], needle.length),
                    needle);
}

PRIMITIVE(vm, binary_compare_text_at) {
    Text field = terminated_text(runtime, arguments[0], arguments[1]);
    return order_of(runtime, field, TEXT(runtime, arguments[2]));
}

/* Writing */

static char *writable_span(Runtime *runtime, Value *binary, int64_t offset, int64_t length) {
    binaries_span(runtime, *binary, offset, length);
    charges_owe(runtime, (size_t)length, RATE_SCAN);
    Array *array = aggregate_array(*binary);
    if (array == NULL || aggregate_is_shared(&array->object)) {
        array = aggregate_resize(runtime, binary, SHAPE_BYTES, aggregate_count(*binary));
    }
    return aggregate_bytes(array) + offset;
}

static size_t fill(Runtime *runtime, Value *binary, int64_t offset, int64_t length, int64_t byte) {
    char filler = binaries_byte(runtime, byte);
    memset(writable_span(runtime, binary, offset, length), filler, length);
    return aggregate_count(*binary);
}

static size_t copy(Runtime *runtime, Value *binary, int64_t offset, Value source,
                   int64_t source_offset, int64_t length) {
    /* Unsharing the target cannot free the source, which then has another holder. */
    Text span = binaries_span(runtime, source, source_offset, length);
    memmove(writable_span(runtime, binary, offset, length), span.bytes, span.length);
    return aggregate_count(*binary);
}

PRIMITIVE(vm, binary_put_text_at) {
    Text text = TEXT(runtime, arguments[2]);
    char *field =
        writable_span(runtime, primitive_lent(arguments[0]), arguments[1], text.length + 1);
    *text_copy(field, text) = 0;
    return 0;
}

PRIMITIVE(rxfnsb, binresize) {
    size_t length = checked_length(runtime, arguments[1]);
    return aggregate_resize(runtime, primitive_lent(arguments[0]), SHAPE_BYTES, length)->count;
}

PRIMITIVE(rxfnsb, binclear) {
    value_store(runtime, primitive_lent(arguments[0]), 0);
    return 0;
}

PRIMITIVE(rxfnsb, binfill) {
    Value *binary = primitive_lent(arguments[0]);
    return fill(runtime, binary, 0, aggregate_count(*binary), arguments[1]);
}

PRIMITIVE(rxfnsb, binfillat) {
    return fill(runtime, primitive_lent(arguments[0]), arguments[1], arguments[2], arguments[3]);
}

PRIMITIVE(rxfnsb, bincopy) {
    return copy(runtime, primitive_lent(arguments[0]), arguments[1], arguments[2], arguments[3],
                arguments[4]);
}

PRIMITIVE(rxfnsb, binmemmove) {
    Value *binary = primitive_lent(arguments[0]);
    return copy(runtime, binary, arguments[1], *binary, arguments[2], arguments[3]);
}

PRIMITIVE(rxfnsb, binupdate) {
    return copy(runtime, primitive_lent(arguments[0]), arguments[1], arguments[2], 0,
                aggregate_count(arguments[2]));
}

PRIMITIVE(rxfnsb, binappend) {
    Value *binary = primitive_lent(arguments[0]);
    size_t length = aggregate_count(*binary);
    Text added = aggregate_text(arguments[1]);
    bool is_itself = arguments[1] == *binary;
    char *bytes =
        aggregate_bytes(aggregate_splice(runtime, binary, SHAPE_BYTES, length, 0, added.length));
    /* Growing may have moved it. */
    text_copy(bytes + length, (Text){is_itself ? bytes : added.bytes, added.length});
    return length + added.length;
}

PRIMITIVE(rxfnsb, binmakegap) {
    Value *binary = primitive_lent(arguments[0]);
    binaries_span(runtime, *binary, arguments[1], 0);
    size_t length = checked_length(runtime, arguments[2]);
    return aggregate_splice(runtime, binary, SHAPE_BYTES, arguments[1], 0, length)->count;
}

PRIMITIVE(rxfnsb, bindrop) {
    Value *binary = primitive_lent(arguments[0]);
    binaries_span(runtime, *binary, arguments[1], arguments[2]);
    return aggregate_splice(runtime, binary, SHAPE_BYTES, arguments[1], arguments[2], 0)->count;
}
