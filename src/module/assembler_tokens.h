/* The tokens of one line of assembly. Each function passes over the blanks after what it takes, and
 * an error names what was expected and what was found. */
#pragma once

#include "module/bundle.h"

typedef struct {
    Heap *heap;
    const char *origin; /* Of the whole text, from which errors count. */
    const char *at;
    const char *end;       /* Of the line, before its line end. */
    const char *taken_end; /* Of the latest token. */
    Bytes string;
} Tokens;

#define TOKENS_REFUSE(tokens, at, ...) \
    bundle_refuse((tokens)->heap->fault, (size_t)((at) - (tokens)->origin), __VA_ARGS__)

noreturn void tokens_reject(const Tokens *tokens, const char *expectation);

void tokens_start(Tokens *tokens, Text line);

static inline bool tokens_at(const Tokens *tokens, char byte) {
    return tokens->at < tokens->end && *tokens->at == byte;
}

/* Whether only a comment is left, if anything. */
static inline bool tokens_at_end(const Tokens *tokens) {
    return tokens->at == tokens->end || tokens_at(tokens, ';');
}

static inline bool tokens_at_number(const Tokens *tokens) {
    return tokens->at < tokens->end && text_is_digit(*tokens->at);
}

bool tokens_accept(Tokens *tokens, char byte);
void tokens_expect(Tokens *tokens, char byte, const char *expectation);

/* The Rexx symbol that comes next, which may be empty. */
Text tokens_peek_symbol(const Tokens *tokens);
Text tokens_symbol(Tokens *tokens, const char *expectation);

/* A number straight after `prefix`, which is in upper case and matches either. */
uint32_t tokens_number(Tokens *tokens, const char *prefix, const char *expectation);

/* Whether a constant that needs no quotes comes next: see notation_numeral_length(). */
bool tokens_at_numeral(const Tokens *tokens);

/* The value of a string in quotes, valid until the next is taken. */
Text tokens_string(Tokens *tokens, const char *expectation);

/* A constant of typed code: a string, or a numeral as it is spelt. */
Text tokens_literal(Tokens *tokens, const char *expectation);
