/* Validating and passing over JSON. While validating, null stands for a fault. */
#include "builtins/typed/json_scan.h"

#include "base/scan.h"
#include "base/utf8.h"

enum {
    CODE_ESCAPE_LENGTH = 6, /* \uXXXX */
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_BITS = 10,
};

/* The number in the \uXXXX at `at`, or -1 if there is none. */
static int32_t escaped_code(const char *at, const char *end) {
    if (end - at < CODE_ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u') {
        return -1;
    }
    int32_t code = 0;
    for (int index = 2; index < CODE_ESCAPE_LENGTH; index++) {
        char digit = text_lower(at[index]);
        if (!text_is_digit(digit) && (digit < 'a' || digit > 'f')) {
            return -1;
        }
        code = code * 16 + (text_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return code;
}

/* What a backslash and `letter` stand for, or zero. */
static char escaped_byte(char letter) {
    Text letters = text_of(JSON_ESCAPE_LETTERS);
    const char *found = scan_find_byte(letters, letter);
    return found != NULL ? JSON_ESCAPED_BYTES[found - letters.bytes] : '\0';
}

static NOINLINE const char *check_escape(const char *at, const char *end) {
    if (end - at < 2 || *at != '\\') {
        return NULL;
    }
    if (escaped_byte(at[1]) != '\0') {
        return at + 2;
    }
    return escaped_code(at, end) >= 0 ? at + CODE_ESCAPE_LENGTH : NULL;
}

/* `at` is the opening quote. */
ALWAYS_INLINE const char *check_string(const char *at, const char *end) {
    for (at++; at != NULL; at = check_escape(at, end)) {
        at = lanes_first(at, end, json_scan_special, NULL);
        if (LIKELY(at < end && *at == '"')) {
            return at + 1;
        }
    }
    return NULL;
}

ALWAYS_INLINE const char *check_digits(const char *at, const char *end) {
    const char *start = at;
    while (at < end && text_is_digit(*at)) {
        at++;
    }
    return at != start ? at : NULL;
}

ALWAYS_INLINE const char *check_number(const char *at, const char *end) {
    at += *at == '-';
    at = at < end && *at == '0' ? at + 1 : check_digits(at, end);
    if (at != NULL && at < end && *at == '.') {
        at = check_digits(at + 1, end);
    }
    if (at != NULL && at < end && (*at == 'e' || *at == 'E')) {
        at++;
        at = check_digits(at + (at < end && (*at == '+' || *at == '-')), end);
    }
    return at;
}

ALWAYS_INLINE const char *check_word(const char *at, const char *end, const char *word) {
    size_t length = strlen(word);
    return (size_t)(end - at) >= length && memcmp(at, word, length) == 0 ? at + length : NULL;
}

ALWAYS_INLINE const char *check_scalar(const char *at, const char *end) {
    switch (*at) {
    case '"':
        return check_string(at, end);
    case 't':
        return check_word(at, end, "true");
    case 'f':
        return check_word(at, end, "false");
    case 'n':
        return check_word(at, end, "null");
    default:
        return check_number(at, end);
    }
}

/* Passes a key, its colon and the space after each. */
ALWAYS_INLINE const char *check_key(const char *at, const char *end) {
    if (at == end || *at != '"' || (at = check_string(at, end)) == NULL) {
        return NULL;
    }
    at = json_scan_past_space(at, end);
    return at < end && *at == ':' ? json_scan_past_space(at + 1, end) : NULL;
}

/* Each trip takes a value that is not in brackets, or an opening bracket, and then any closing
 * ones. The stack has the closers that are owed for all but the innermost container. */
static bool check_document(Heap *heap, Bytes *stack, const char *at, const char *end) {
    char closer = '\0';
    for (;;) {
        at = json_scan_past_space(at, end);
        at = closer == '}' ? check_key(at, end) : at;
        if (at == NULL || at == end) {
            return false;
        }
        if (*at == '[' || *at == '{') {
            VECTOR_PUSH(heap, stack, closer);
            closer = *at == '[' ? ']' : '}';
            at = json_scan_past_space(at + 1, end);
            if (at == end || *at != closer) {
                continue;
            }
        } else if ((at = check_scalar(at, end)) == NULL) {
            return false;
        }
        at = json_scan_past_space(at, end);
        while (at < end && *at == closer && closer != '\0') {
            closer = stack->items[--stack->count];
            at = json_scan_past_space(at + 1, end);
        }
        if (closer == '\0' || at == end || *at++ != ',') {
            return closer == '\0' && at == end;
        }
    }
}

bool json_scan_is_valid(Heap *heap, Bytes *stack, Text text) {
    size_t count = stack->count;
    bool is_valid = check_document(heap, stack, text.bytes, text_end(text));
    stack->count = count;
    return is_valid;
}

/* Passing over what is valid */

ALWAYS_INLINE const char *past_string(const char *at, const char *end) {
    for (at++; *(at = lanes_first(at, end, json_scan_special, NULL)) != '"';) {
        at += 2;
    }
    return at + 1;
}

/* A square bracket differs from its curly one only in the bit that is set here. */
static inline Lanes structure(Lanes bytes, const void *unused) {
    Lanes folded = bytes | 0x20;
    return (Lanes)(bytes == '"') | (Lanes)(bytes == '\\') | (Lanes)(folded == '{') |
           (Lanes)(folded == '}');
}

static const char *past_container(const char *block, const char *end) {
    size_t depth = 0;
    bool in_string = false;
    const char *escaped = NULL;
    for (;; block += LANES_BLOCK) {
        for (uint64_t mask = lanes_test_block(block, end, structure, NULL); mask != 0;
             mask &= mask - 1) {
            const char *at = block + lanes_lowest(mask);
            if (*at == '"') {
                in_string ^= at != escaped;
            } else if (in_string) {
                escaped = *at == '\\' && at != escaped ? at + 1 : escaped;
            } else if (*at == '[' || *at == '{') {
                depth++;
            } else if (--depth == 0) {
                return at + 1;
            }
        }
    }
}

Text json_scan_value(const char *at, const char *end) {
    return text_between(at,
                        *at == '[' || *at == '{' ? past_container(at, end) : check_scalar(at, end));
}

bool json_scan_next(JsonMembers *members) {
    const char *end = members->end;
    const char *at = members->at;
    if (members->value != NULL) {
        at = json_scan_past_space(text_end(json_scan_value(members->value, end)), end);
    }
    if (*at != ']' && *at != '}') {
        at = json_scan_past_space(at + 1, end);
    }
    members->at = at;
    if (*at == ']' || *at == '}') {
        return false;
    }
    if (members->has_keys) {
        members->key = text_between(at, past_string(at, end));
        at = json_scan_past_space(json_scan_past_space(text_end(members->key), end) + 1, end);
    }
    members->value = at;
    return true;
}

/* Appends the character of one \uXXXX, or of a pair of them, and gives their end. */
static const char *decode_code(Heap *heap, Bytes *bytes, const char *at, const char *end) {
    int32_t code = escaped_code(at, end);
    at += CODE_ESCAPE_LENGTH;
    uint32_t high = (uint32_t)(code - HIGH_SURROGATES);
    uint32_t low = (uint32_t)(escaped_code(at, end) - LOW_SURROGATES);
    if ((high | low) >> SURROGATE_BITS == 0) {
        code = (int32_t)(0x10000 + (high << SURROGATE_BITS | low));
        at += CODE_ESCAPE_LENGTH;
    }
    VECTOR_RESERVE(heap, bytes, UTF8_LONGEST);
    char *past = utf8_put(bytes->items + bytes->count, utf8_is_scalar(code) ? (uint32_t)code : '?');
    bytes->count = (size_t)(past - bytes->items);
    return at;
}

void json_scan_decode(Heap *heap, Bytes *bytes, Text literal) {
    const char *at = literal.bytes + 1;
    const char *end = text_end(literal) - 1;
    for (;;) {
        const char *escape = lanes_first(at, end, json_scan_special, NULL);
        vector_append_text(heap, bytes, text_between(at, escape));
        if (escape == end) {
            return;
        }
        if (escape[1] == 'u') {
            at = decode_code(heap, bytes, escape, end);
        } else {
            VECTOR_PUSH(heap, bytes, escaped_byte(escape[1]));
            at = escape + 2;
        }
    }
}
