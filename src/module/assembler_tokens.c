/* Taking symbols, numbers and strings from a line of assembly. */
#include "module/assembler_tokens.h"

#include "base/symbol.h"
#include "module/notation.h"

static Text rest(const Tokens *tokens) {
    return text_between(tokens->at, tokens->end);
}

static void advance(Tokens *tokens, size_t length) {
    tokens->at += length;
    tokens->taken_end = tokens->at;
    while (tokens->at < tokens->end && text_is_blank(*tokens->at)) {
        tokens->at++;
    }
}

noreturn void tokens_reject(const Tokens *tokens, const char *expectation) {
    if (tokens_at_end(tokens)) {
        TOKENS_REFUSE(tokens, tokens->taken_end, "expected %s; found the end of the line",
                      expectation);
    }
    unsigned char byte = (unsigned char)*tokens->at;
    if (byte < ' ' || byte > '~') {
        TOKENS_REFUSE(tokens, tokens->at, "expected %s; found the byte 0x%02X", expectation, byte);
    }
    if (byte == '"') {
        TOKENS_REFUSE(tokens, tokens->at, "expected %s; found a string", expectation);
    }
    Text found = {tokens->at, size_max(symbol_length(rest(tokens)), 1)};
    TOKENS_REFUSE(tokens, tokens->at, "expected %s; found \"%.*s\"", expectation,
                  BUNDLE_QUOTED(found));
}

void tokens_start(Tokens *tokens, Text line) {
    tokens->at = line.bytes;
    tokens->end = text_end(line);
    advance(tokens, 0);
}

bool tokens_accept(Tokens *tokens, char byte) {
    if (!tokens_at(tokens, byte)) {
        return false;
    }
    advance(tokens, 1);
    return true;
}

void tokens_expect(Tokens *tokens, char byte, const char *expectation) {
    if (!tokens_accept(tokens, byte)) {
        tokens_reject(tokens, expectation);
    }
}

Text tokens_peek_symbol(const Tokens *tokens) {
    return (Text){tokens->at, symbol_length(rest(tokens))};
}

Text tokens_symbol(Tokens *tokens, const char *expectation) {
    Text symbol = tokens_peek_symbol(tokens);
    if (symbol.length == 0) {
        tokens_reject(tokens, expectation);
    }
    advance(tokens, symbol.length);
    return symbol;
}

uint32_t tokens_number(Tokens *tokens, const char *prefix, const char *expectation) {
    Text text = rest(tokens);
    size_t length = strlen(prefix);
    if (text.length <= length || !text_is_word((Text){text.bytes, length}, prefix) ||
        !text_is_digit(text.bytes[length])) {
        tokens_reject(tokens, expectation);
    }
    uint64_t number = 0;
    for (; length < text.length && text_is_digit(text.bytes[length]); length++) {
        number = number * 10 + (uint64_t)(text.bytes[length] - '0');
        if (number > INT32_MAX) {
            TOKENS_REFUSE(tokens, tokens->at, "the number is too great");
        }
    }
    advance(tokens, length);
    return (uint32_t)number;
}

bool tokens_at_numeral(const Tokens *tokens) {
    return notation_numeral_length(rest(tokens)) > 0;
}

/* Negative if there is no hexadecimal digit at `at`. */
static int digit_at(const Tokens *tokens, const char *at) {
    static const char digits[] = "0123456789ABCDEF";
    const char *digit = at < tokens->end ? memchr(digits, text_upper(*at), 16) : NULL;
    return digit != NULL ? (int)(digit - digits) : -1;
}

/* Returns the length of the escape at `at`, which is not the last byte of the line. */
static size_t unescape(const Tokens *tokens, const char *at, char *byte) {
    static const char escapes[] = "\"\\nrt";
    static const char escaped[] = "\"\\\n\r\t";
    const char *known = memchr(escapes, at[1], sizeof escapes - 1);
    if (known != NULL) {
        *byte = escaped[known - escapes];
        return 2;
    }
    if (at[1] != 'x' || digit_at(tokens, at + 2) < 0 || digit_at(tokens, at + 3) < 0) {
        TOKENS_REFUSE(tokens, at, "an escape is one of \\\" \\\\ \\n \\r \\t and \\xHH");
    }
    *byte = (char)(digit_at(tokens, at + 2) * 16 + digit_at(tokens, at + 3));
    return 4;
}

Text tokens_string(Tokens *tokens, const char *expectation) {
    if (!tokens_at(tokens, '"')) {
        tokens_reject(tokens, expectation);
    }
    tokens->string.count = 0;
    const char *at = tokens->at + 1;
    while (at < tokens->end && *at != '"') {
        char byte = *at;
        at += byte == '\\' && at + 1 < tokens->end ? unescape(tokens, at, &byte) : 1;
        VECTOR_PUSH(tokens->heap, &tokens->string, byte);
    }
    if (at == tokens->end) {
        TOKENS_REFUSE(tokens, tokens->at, "the string has no closing quote");
    }
    advance(tokens, (size_t)(at + 1 - tokens->at));
    return vector_text(&tokens->string);
}

Text tokens_literal(Tokens *tokens, const char *expectation) {
    Text numeral = {tokens->at, notation_numeral_length(rest(tokens))};
    if (numeral.length == 0) {
        return tokens_string(tokens, expectation);
    }
    advance(tokens, numeral.length);
    return numeral;
}
