/* Splits Classic Rexx source into tokens, one at a time.
 *
 * After each token the lexer skips blanks, comments and continuations, so the byte at `next` is a
 * look-ahead that costs nothing. A Lexer owns no memory: a copy of it is a saved place. Rexx has no
 * reserved words, so it is the parser that asks whether a symbol is a keyword. */
#pragma once

#include "module/builder.h"

enum {
    LEXER_PADDING = 4, /* The zero bytes that must follow the source. */
};

/* The predicates below depend on this order. */
typedef enum {
    TOKEN_END_OF_SOURCE,
    TOKEN_SEMICOLON, /* Or the end of a line. */
    TOKEN_COMMA,
    TOKEN_CLOSE,
    TOKEN_COLON,
    TOKEN_OPERATOR,
    TOKEN_OPEN,
    TOKEN_STRING,
    TOKEN_CONSTANT, /* A symbol that starts with a digit or a period. */
    TOKEN_SIMPLE,
    TOKEN_STEM,
    TOKEN_COMPOUND,
} TokenKind;

typedef enum {
    PRECEDENCE_NONE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_CONCATENATION,
    PRECEDENCE_ADDITION,
    PRECEDENCE_MULTIPLICATION,
    PRECEDENCE_POWER,
} Precedence;

typedef struct {
    uint8_t opcode;
    uint8_t mode;
    uint8_t precedence; /* As an infix operator. */
} Operator;

typedef struct {
    Text text;
    uint32_t offset;
    uint32_t line;
    uint8_t kind;
    char initial; /* A simple symbol's first letter in upper case, and otherwise zero. */
    bool follows_blank;
    Operator operation; /* Of a TOKEN_OPERATOR. */
} Token;

typedef struct {
    Token token;
    const char *next;
    uint32_t next_line;
    bool next_follows_blank;
    uint32_t previous_end; /* The offset just past the token before this one. */
    Text source;
    Fault *fault;
} Lexer;

/* Reads the first token at or after `start`. */
void lexer_init(Lexer *lexer, Fault *fault, Text source, size_t start);

void lexer_advance(Lexer *lexer);

/* Advances, leaving out the `length` bytes at `next`. */
void lexer_advance_past(Lexer *lexer, size_t length);

/* The value of the current token: a string's contents, or a symbol in upper case. */
uint32_t lexer_intern(const Lexer *lexer, Builder *builder);

/* Whether the current token is a constant symbol that spells a number. */
bool lexer_at_number(const Lexer *lexer);

/* Raises an error at an offset in the source, with a Text for each insert. */
#define LEXER_RAISE(lexer, offset, code, ...) \
    lexer_raise((lexer), (offset), (code), (const Text[FAULT_MAX_INSERTS]){__VA_ARGS__})

COLD noreturn void lexer_raise(const Lexer *lexer, size_t offset, ErrorCode code,
                               const Text inserts[FAULT_MAX_INSERTS]);

static inline bool token_ends_clause(const Token *token) {
    return token->kind <= TOKEN_SEMICOLON;
}

/* A string or a symbol. */
static inline bool token_is_operand(const Token *token) {
    return token->kind >= TOKEN_STRING;
}

static inline bool token_is_symbol(const Token *token) {
    return token->kind >= TOKEN_CONSTANT;
}

static inline bool token_is_variable(const Token *token) {
    return token->kind >= TOKEN_SIMPLE;
}

static inline bool token_is_operator(const Token *token, Opcode opcode) {
    return token->kind == TOKEN_OPERATOR && token->operation.opcode == opcode;
}

/* Whether the token is the upper-case `keyword`, in any letter case. */
static inline bool token_spells(const Token *token, const char *keyword) {
    return token->initial == keyword[0] && text_is_word(token->text, keyword);
}
