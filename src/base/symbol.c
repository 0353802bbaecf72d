/* Recognising symbols. */
#include "base/symbol.h"

#include "base/scan.h"

/* Whether `text` is the digits of a number, with at most one period, and then an E. */
static bool awaits_exponent(Text text) {
    size_t digits = 0;
    size_t periods = 0;
    for (size_t index = 0; index + 1 < text.length; index++) {
        digits += text_is_digit(text.bytes[index]);
        periods += text.bytes[index] == '.';
    }
    return digits > 0 && periods <= 1 && digits + periods + 1 == text.length &&
           text_upper(text.bytes[text.length - 1]) == 'E';
}

/* The opposite of symbol_has_byte(). */
static inline Lanes not_in_symbol(Lanes bytes, const void *unused) {
    return ~(lanes_within(bytes, '?', 'Z') | lanes_within(bytes, 'a', 'z') |
             lanes_within(bytes, '0', '9') | lanes_within(bytes, '#', '$') | (Lanes)(bytes == '.') |
             (Lanes)(bytes == '_') | (Lanes)(bytes == '!'));
}

size_t symbol_length(Text text) {
    size_t length =
        (size_t)(lanes_first(text.bytes, text_end(text), not_in_symbol, NULL) - text.bytes);
    if (length == text.length || (text.bytes[length] != '+' && text.bytes[length] != '-') ||
        !awaits_exponent((Text){text.bytes, length})) {
        return length;
    }
    size_t end = length + 1;
    while (end < text.length && text_is_digit(text.bytes[end])) {
        end++;
    }
    bool is_exponent =
        end > length + 1 && (end == text.length || !symbol_has_byte(text.bytes[end]));
    return is_exponent ? end : length;
}

SymbolKind symbol_kind(Text text) {
    if (text.length == 0 || symbol_length(text) != text.length) {
        return SYMBOL_INVALID;
    }
    if (text_is_digit(text.bytes[0]) || text.bytes[0] == '.') {
        return SYMBOL_CONSTANT;
    }
    const char *period = scan_find_byte(text, '.');
    if (period == NULL) {
        return SYMBOL_SIMPLE;
    }
    return period + 1 == text_end(text) ? SYMBOL_STEM : SYMBOL_COMPOUND;
}
