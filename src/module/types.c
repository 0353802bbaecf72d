/* Reading the spelling of a type. */
#include "module/types.h"

/* Reads a number of 32 bits and the byte that ends it. */
static bool read_bound(Text *rest, char closer, int64_t *bound) {
    const char *at = rest->bytes;
    bool is_negative = at < text_end(*rest) && *at == '-';
    const char *digits = at += is_negative;
    for (*bound = 0; at < text_end(*rest) && text_is_digit(*at) && *bound <= INT32_MAX; at++) {
        *bound = *bound * 10 + (*at - '0');
    }
    if (at == digits || *bound > INT32_MAX || at == text_end(*rest) || *at != closer) {
        return false;
    }
    *bound = is_negative ? -*bound : *bound;
    *rest = text_between(at + 1, text_end(*rest));
    return true;
}

static bool read_bounds(TypeHead *head) {
    Text *rest = &head->inner;
    if (!read_bound(rest, ':', &head->low)) {
        return false;
    }
    if (rest->length >= 2 && text_is((Text){rest->bytes, 2}, "*]")) {
        head->high = TYPES_UNBOUNDED;
        *rest = text_between(rest->bytes + 2, text_end(*rest));
        return true;
    }
    return read_bound(rest, ']', &head->high) && head->high >= head->low;
}

bool types_read(Text spelling, TypeHead *head) {
    static const char names[TYPE_ARRAY][10] = {
        [TYPE_INT] = "int",       [TYPE_FLOAT] = "float",         [TYPE_BOOLEAN] = "boolean",
        [TYPE_STRING] = "string", [TYPE_DECIMAL] = "decimal",     [TYPE_BINARY] = "binary",
        [TYPE_OBJECT] = "object", [TYPE_PROCEDURE] = "procedure",
    };
    if (spelling.length < 2) {
        return false;
    }
    *head = (TypeHead){TYPE_OBJECT, text_between(spelling.bytes + 1, text_end(spelling))};
    if (spelling.bytes[0] == '[') {
        head->kind = TYPE_ARRAY;
        return read_bounds(head);
    }
    if (spelling.bytes[0] != '.') {
        head->kind = spelling.bytes[0] == '&' ? TYPE_REFERENCE : TYPE_SHARED;
        return spelling.bytes[0] == '&' || spelling.bytes[0] == '^';
    }
    for (TypeKind kind = TYPE_INT; kind < TYPE_ARRAY; kind++) {
        if (text_is(head->inner, names[kind])) {
            head->kind = kind;
            head->inner.length = 0;
            break;
        }
    }
    return true;
}
