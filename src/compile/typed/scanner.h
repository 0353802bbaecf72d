/* Level B's tokens. The scanner allocates nothing and raises nothing, so it can also be asked what
 * kind of file a source is. */
#pragma once

#include "compile/typed/compiler.h"

typedef enum {
    TOKEN_END_OF_SOURCE,
    TOKEN_END_OF_CLAUSE,
    TOKEN_BAD, /* The scanner has the reason, and goes no further. */
    TOKEN_NAME,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_DECIMAL,
    TOKEN_STRING,    /* With its quotes, and perhaps an X or B after them. */
    TOKEN_INTRINSIC, /* <at..u32> and its kin. */
    TOKEN_PERIOD,    /* In `a.b` and `.int` it is a token of its own. */
    TOKEN_QUALIFIER, /* .. or :: */
    TOKEN_ELLIPSIS,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_QUESTION,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_NOT,
    TOKEN_BIT_NOT,
    TOKEN_POWER,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_PERCENT, /* The parser makes it one of the next two. */
    TOKEN_QUOTIENT,
    TOKEN_REMAINDER,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_BIT_AND,
    TOKEN_HAS,
    TOKEN_CLEAR,
    TOKEN_BIT_XOR,
    TOKEN_BIT_OR,
    TOKEN_JOIN,
    TOKEN_EQUALS,
    TOKEN_COMPARE, /* Any other comparison. */
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_XOR,
    TOKEN_KIND_COUNT
} TokenKind;

typedef struct {
    uint8_t kind;
    uint8_t relation; /* Of a comparison. */
    bool follows_blank;
    uint32_t offset, end, line;
    Name *name; /* The parser fills it in. */
} Token;

/* What OPTIONS can say. */
enum {
    OPTION_HASH_COMMENTS = 1,
    OPTION_SLASH_COMMENTS = 2,
    OPTION_DASH_COMMENTS = 4,
    OPTION_CLASSIC_NUMBERS = 8,
    OPTION_DECIMAL_FLOATS = 16,
    OPTION_LEVEL_B = 32,
    OPTION_LEVEL_C = 64,
    OPTION_OTHER_LEVEL = 128,
    OPTION_PRESENT = 256,
};

typedef struct {
    Text source;
    size_t at;
    uint32_t line;
    unsigned options;
    Token previous;
    bool is_in_tail; /* After the period of `a.1.2`, whose digits are no fraction. */
    Token unknown;   /* The first word of OPTIONS that means nothing, if its end is not zero. */
    const char *problem;
} Scanner;

/* Starts after any byte-order mark, and reads the OPTIONS clause if that is the first. */
void scanner_start(Scanner *scanner, Text source);

Token scanner_next(Scanner *scanner);

/* Whether `word`, which a zero follows, is in a list such as " to by ". That may be null. */
bool scanner_is_listed(const char *words, Text word);

static inline Text scanner_text(Text source, const Token *token) {
    return (Text){source.bytes + token->offset, token->end - token->offset};
}
