/* Checking and decoding string literals. */
#include "compile/classic/literal.h"

#include "base/radix.h"
#include "base/symbol.h"

static Radix radix_of(char suffix) {
    return text_upper(suffix) == 'B' ? RADIX_BINARY : RADIX_HEX;
}

static void check_digits(const Lexer *lexer, Text digits, Radix radix) {
    RadixCheck check = radix_check(digits, radix);
    size_t offset = (size_t)(digits.bytes - lexer->source.bytes) + check.offset;
    if (check.verdict == RADIX_MISPLACED_BLANK) {
        LEXER_RAISE(lexer, offset, ERROR(15, radix == RADIX_HEX ? 1 : 2),
                    TEXT_OF_INTEGER((int64_t)check.offset + 1));
    }
    if (check.verdict == RADIX_BAD_CHARACTER) {
        LEXER_RAISE(lexer, offset, ERROR(15, radix == RADIX_HEX ? 3 : 4),
                    {digits.bytes + check.offset, 1});
    }
}

const char *literal_scan(const Lexer *lexer, const char *start) {
    const char *end = text_end(lexer->source);
    char quote = *start;
    const char *at = start;
    do {
        for (at++; *at != quote; at++) {
            if (*at == '\n' || at == end) {
                LEXER_RAISE(lexer, (size_t)(start - lexer->source.bytes),
                            ERROR(6, quote == '"' ? 3 : 2), {0});
            }
        }
        at++;
    } while (*at == quote);

    char suffix = text_upper(at[0]);
    if ((suffix != 'X' && suffix != 'B') || symbol_has_byte(at[1])) {
        return at;
    }
    check_digits(lexer, text_between(start + 1, at - 1), radix_of(suffix));
    return at + 1;
}

static char *decode_digits(Text digits, Radix radix, char *to) {
    size_t count = radix_check(digits, radix).digits;
    radix_decode(digits, radix, count, to);
    return to + radix_byte_count(count, radix);
}

char *literal_decode(Text literal, char *to) {
    char quote = literal.bytes[0];
    const char *last = text_end(literal) - 1;
    if (*last != quote) {
        return decode_digits(text_between(literal.bytes + 1, last - 1), radix_of(*last), to);
    }
    for (const char *at = literal.bytes + 1; at < last; at++) {
        *to++ = *at;
        if (*at == quote) {
            at++;
        }
    }
    return to;
}
