/* The lexical level of the standard, section 6.2. Loops stop at the zero that follows the source,
 * and only then ask whether it is the end. */
#include "compile/classic/lexer.h"

#include "base/radix.h"
#include "base/symbol.h"
#include "compile/classic/literal.h"

void lexer_raise(const Lexer *lexer, size_t offset, ErrorCode code,
                 const Text inserts[FAULT_MAX_INSERTS]) {
    fault_describe(lexer->fault, code, inserts);
    lexer->fault->source_offset = offset;
    fault_unwind(lexer->fault, UNWIND_ERROR);
}

static uint32_t offset_of(const Lexer *lexer, const char *at) {
    return (uint32_t)(at - lexer->source.bytes);
}

/* Between tokens. */

static bool is_blank(char byte) {
    return byte != '\n' && text_is_blank(byte);
}

static const char *skip_comment(const Lexer *lexer, const char *start, uint32_t *line) {
    static const bool matters[256] = {['*'] = true, ['/'] = true, ['\n'] = true, ['\0'] = true};
    const char *at = start + 2;
    for (size_t depth = 1; depth > 0; at++) {
        while (!matters[(unsigned char)*at]) {
            at++;
        }
        if (at[0] == '*' && at[1] == '/') {
            depth--;
            at++;
        } else if (at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        } else if (*at == '\n') {
            ++*line;
        } else if (at == text_end(lexer->source)) {
            LEXER_RAISE(lexer, offset_of(lexer, start), ERROR(6, 1), {0});
        }
    }
    return at;
}

/* Skips the comment at `at`, of either kind, if there is one. */
static const char *skip_any_comment(const Lexer *lexer, const char *at, uint32_t *line) {
    if (at[0] == '/' && at[1] == '*') {
        return skip_comment(lexer, at, line);
    }
    if (at[0] == '-' && at[1] == '-') {
        const char *end = text_end(lexer->source);
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        return line_end != NULL ? line_end : end;
    }
    return at;
}

/* If the comma is the last token on a line that has a successor, skips to that line. */
static const char *skip_continuation(Lexer *lexer, const char *comma) {
    uint32_t line = lexer->next_line;
    const char *at = comma + 1;
    for (const char *before = comma; at != before;) {
        while (is_blank(*at)) {
            at++;
        }
        before = at;
        at = skip_any_comment(lexer, at, &line);
    }
    if (*at != '\n' || at + 1 == text_end(lexer->source)) {
        return comma;
    }
    lexer->next_line = line + 1;
    lexer->next_follows_blank = true;
    return at + 1;
}

/* In 5--3 the hyphens are two operators: they touch an operand on each side. */
static bool joins_operands(const Lexer *lexer, const char *hyphens) {
    const Token *token = &lexer->token;
    char after = hyphens[2];
    return hyphens == text_end(token->text) &&
           (token_is_operand(token) || token->kind == TOKEN_CLOSE) &&
           (symbol_has_byte(after) || after == '(' || after == '\'' || after == '"');
}

NOINLINE static const char *skip_between_slowly(Lexer *lexer, const char *at) {
    for (const char *before = NULL; at != before;) {
        for (; is_blank(*at); at++) {
            lexer->next_follows_blank = true;
        }
        before = at;
        if (*at == ',') {
            at = skip_continuation(lexer, at);
        } else if (*at != '-' || !joins_operands(lexer, at)) {
            at = skip_any_comment(lexer, at, &lexer->next_line);
        }
    }
    return at;
}

/* Moves `next` to the first token from `at`. */
ALWAYS_INLINE void skip_between(Lexer *lexer, const char *at) {
    static const bool may_be_skipped[256] = {
        ['\t'] = true, ['\v'] = true, ['\f'] = true, ['\r'] = true,
        [','] = true,  ['-'] = true,  ['/'] = true,
    };
    lexer->next_follows_blank = *at == ' ';
    while (*at == ' ') {
        at++;
    }
    lexer->next = may_be_skipped[(unsigned char)*at] ? skip_between_slowly(lexer, at) : at;
}

/* Extends the current token to `end`. */
ALWAYS_INLINE void take(Lexer *lexer, TokenKind kind, const char *end) {
    lexer->token.kind = (uint8_t)kind;
    lexer->token.text.length = (size_t)(end - lexer->token.text.bytes);
    skip_between(lexer, end);
}

/* Operators. Blanks and comments may come between their characters. */

static void take_operator_bytes(Lexer *lexer, size_t length) {
    take(lexer, TOKEN_OPERATOR, lexer->next + length);
}

static bool accept(Lexer *lexer, char byte) {
    if (*lexer->next != byte) {
        return false;
    }
    take_operator_bytes(lexer, 1);
    return true;
}

/* The RELATION_ bits of the comparison at `next`, or zero. */
static unsigned relation(Lexer *lexer) {
    char first = *lexer->next;
    if (accept(lexer, '=')) {
        if (accept(lexer, '=')) {
            return RELATION_EQUAL | RELATION_STRICT;
        }
        if (accept(lexer, '<')) {
            return RELATION_EQUAL | RELATION_LESS;
        }
        return accept(lexer, '>') ? RELATION_EQUAL | RELATION_GREATER : RELATION_EQUAL;
    }
    if (!accept(lexer, '<') && !accept(lexer, '>')) {
        return 0;
    }
    if (accept(lexer, first == '<' ? '>' : '<')) {
        return RELATION_LESS | RELATION_GREATER;
    }
    unsigned bits = first == '<' ? RELATION_LESS : RELATION_GREATER;
    bits |= accept(lexer, first) ? RELATION_STRICT : 0;
    return accept(lexer, '=') ? bits | RELATION_EQUAL : bits;
}

static Operator comparison(unsigned bits) {
    return (Operator){OP_COMPARE, (uint8_t)bits, PRECEDENCE_COMPARISON};
}

/* What follows a not sign. */
static Operator negation(Lexer *lexer) {
    unsigned bits = relation(lexer);
    return bits != 0 ? comparison(bits ^ (RELATION_LESS | RELATION_EQUAL | RELATION_GREATER))
                     : (Operator){OP_NOT, 0, PRECEDENCE_NONE};
}

static noreturn void reject_character(const Lexer *lexer, const char *at) {
    size_t length = 1;
    while (length < 4 && (unsigned char)at[0] >= 0xC0 && (at[length] & 0xC0) == 0x80) {
        length++; /* Show a whole UTF-8 character. */
    }
    char digits[8];
    radix_encode_hex((Text){at, length}, digits);
    LEXER_RAISE(lexer, offset_of(lexer, at), ERROR(13, 1), {at, length}, {digits, 2 * length});
}

static Operator scan_operator(Lexer *lexer) {
    const char *at = lexer->next;
    if (*at == '=' || *at == '<' || *at == '>') {
        return comparison(relation(lexer));
    }
    if (at[0] == '\xC2' && at[1] == '\xAC') { /* The not sign in UTF-8. */
        take_operator_bytes(lexer, 2);
        return negation(lexer);
    }
    take_operator_bytes(lexer, 1);
    switch (*at) {
    case '+':
        return (Operator){OP_ADD, 0, PRECEDENCE_ADDITION};
    case '-':
        return (Operator){OP_SUBTRACT, 0, PRECEDENCE_ADDITION};
    case '%':
        return (Operator){OP_QUOTIENT, 0, PRECEDENCE_MULTIPLICATION};
    case '*':
        return accept(lexer, '*') ? (Operator){OP_POWER, 0, PRECEDENCE_POWER}
                                  : (Operator){OP_MULTIPLY, 0, PRECEDENCE_MULTIPLICATION};
    case '/':
        if (*lexer->next == '=') {
            return negation(lexer);
        }
        return (Operator){accept(lexer, '/') ? OP_REMAINDER : OP_DIVIDE, 0,
                          PRECEDENCE_MULTIPLICATION};
    case '|':
        return accept(lexer, '|') ? (Operator){OP_CONCATENATE, 0, PRECEDENCE_CONCATENATION}
                                  : (Operator){OP_OR, 0, PRECEDENCE_OR};
    case '&':
        return accept(lexer, '&') ? (Operator){OP_XOR, 0, PRECEDENCE_OR}
                                  : (Operator){OP_AND, 0, PRECEDENCE_AND};
    case '\\':
    case '^':
    case '~':
    case '\xAC': /* The not sign in Latin-1. */
    case '\xAA': /* The same in the code pages of DOS and OS/2. */
        return negation(lexer);
    default:
        reject_character(lexer, at);
    }
}

/* Symbols. */

static void scan_variable(Lexer *lexer, const char *start) {
    const char *at = start + 1;
    size_t periods = 0;
    for (; symbol_has_byte(*at); at++) {
        periods += *at == '.';
    }
    TokenKind kind = TOKEN_SIMPLE;
    if (periods == 0) {
        lexer->token.initial = text_upper(*start);
    } else {
        kind = periods == 1 && at[-1] == '.' ? TOKEN_STEM : TOKEN_COMPOUND;
    }
    take(lexer, kind, at);
}

static const char *skip_digits(const char *at) {
    while (text_is_digit(*at)) {
        at++;
    }
    return at;
}

static void scan_constant(Lexer *lexer, const char *start) {
    const char *end = skip_digits(start);
    if (symbol_has_byte(*end)) {
        end = start + symbol_length(text_between(start, text_end(lexer->source)));
    }
    take(lexer, TOKEN_CONSTANT, end);
}

bool lexer_at_number(const Lexer *lexer) {
    Text text = lexer->token.text;
    if (lexer->token.kind != TOKEN_CONSTANT ||
        (text.bytes[0] == '.' && !text_is_digit(text.bytes[1]))) {
        return false;
    }
    const char *at = skip_digits(text.bytes);
    if (*at == '.') {
        at = skip_digits(at + 1);
    }
    if (text_upper(*at) == 'E') {
        const char *exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
        at = text_is_digit(*exponent) ? skip_digits(exponent) : at;
    }
    return at == text_end(text);
}

uint32_t lexer_intern(const Lexer *lexer, Builder *builder) {
    Text text = lexer->token.text;
    if (lexer->token.kind != TOKEN_STRING) {
        return builder_intern_upper(builder, text);
    }
    char *draft = builder_draft(builder, text.length);
    return builder_intern_draft(builder, text_between(draft, literal_decode(text, draft)));
}

/* Tokens. */

void lexer_advance(Lexer *lexer) {
    static const uint8_t specials[256] = {
        ['\n'] = TOKEN_SEMICOLON, [';'] = TOKEN_SEMICOLON, [','] = TOKEN_COMMA,
        [':'] = TOKEN_COLON,      ['('] = TOKEN_OPEN,      [')'] = TOKEN_CLOSE,
    };
    Token *token = &lexer->token;
    const char *start = lexer->next;
    lexer->previous_end = token->offset + (uint32_t)token->text.length;
    token->text.bytes = start;
    token->offset = offset_of(lexer, start);
    token->line = lexer->next_line;
    token->follows_blank = lexer->next_follows_blank;
    token->initial = '\0';

    char first = *start;
    TokenKind special = specials[(unsigned char)first];
    if (special != 0) {
        lexer->next_line += first == '\n';
        take(lexer, special, start + 1);
    } else if (text_is_digit(first) || first == '.') {
        scan_constant(lexer, start);
    } else if (symbol_has_byte(first)) {
        scan_variable(lexer, start);
    } else if (first == '\'' || first == '"') {
        take(lexer, TOKEN_STRING, literal_scan(lexer, start));
    } else if (start == text_end(lexer->source)) {
        take(lexer, TOKEN_END_OF_SOURCE, start);
    } else {
        token->operation = scan_operator(lexer);
    }
}

void lexer_advance_past(Lexer *lexer, size_t length) {
    take_operator_bytes(lexer, length);
    lexer_advance(lexer);
}

void lexer_init(Lexer *lexer, Fault *fault, Text source, size_t start) {
    *lexer = (Lexer){
        .token.text = {source.bytes, 0},
        .next = source.bytes,
        .next_line = 1,
        .source = source,
        .fault = fault,
    };
    lexer_advance_past(lexer, start);
}
