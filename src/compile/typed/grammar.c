/* The parser's view of the tokens. */
#include "compile/typed/grammar.h"

#include "base/utf8.h"

enum {
    QUOTED_LIMIT = 60,
};

static void check_encoding(const Unit *unit) {
    Text source = unit->source;
    size_t valid = utf8_valid_length(source);
    if (valid < source.length) {
        compiler_refuse(unit, (uint32_t)valid,
                        "a Level B source must be in UTF-8, but the byte '%02X'x here is not",
                        (unsigned char)source.bytes[valid]);
    }
}

void grammar_start(Grammar *grammar, Unit *unit, Tokens *tokens) {
    Compiler *compiler = unit->compiler;
    check_encoding(unit);
    Scanner scanner;
    scanner_start(&scanner, unit->source);
    if (scanner.unknown.end != 0) {
        *grammar = (Grammar){compiler, unit, &scanner.unknown, scanner.problem};
        grammar_expected(grammar, "an option such as levelb or comments_dash");
    }
    unit->options = scanner.options;
    Token token;
    do {
        token = scanner_next(&scanner);
        if (token.kind == TOKEN_NAME) {
            token.name = compiler_name(compiler, scanner_text(unit->source, &token));
        }
        VECTOR_PUSH(&compiler->heap, tokens, token);
    } while (token.kind != TOKEN_END_OF_SOURCE);
    /* Nothing looks further ahead than this. */
    VECTOR_PUSH(&compiler->heap, tokens, token);
    VECTOR_PUSH(&compiler->heap, tokens, token);
    *grammar = (Grammar){compiler, unit, tokens->items, scanner.problem};
}

noreturn void grammar_expected(const Grammar *grammar, const char *what) {
    const Unit *unit = grammar->unit;
    const Token *token = grammar->token;
    if (token->kind == TOKEN_BAD) {
        compiler_refuse(unit, token->offset, "%s", grammar->problem);
    }
    if (grammar_at_end(grammar)) {
        compiler_refuse(unit, token->offset, "expected %s, found the end of the %s", what,
                        token->kind == TOKEN_END_OF_SOURCE ? "file" : "clause");
    }
    Text text = scanner_text(unit->source, token);
    int length = (int)(utf8_skip(text.bytes, text_end(text), QUOTED_LIMIT) - text.bytes);
    const char *quote = token->kind == TOKEN_STRING ? "" : "\"";
    compiler_refuse(unit, token->offset, "expected %s, found %s%.*s%s", what, quote, length,
                    text.bytes, quote);
}

void grammar_expect(Grammar *grammar, TokenKind kind, const char *what) {
    if (!grammar_accept(grammar, kind)) {
        grammar_expected(grammar, what);
    }
}

Name *grammar_expect_name(Grammar *grammar, const char *what) {
    grammar_expect(grammar, TOKEN_NAME, what);
    return grammar->token[-1].name;
}

void grammar_expect_end(Grammar *grammar) {
    if (!grammar_at_end(grammar)) {
        grammar_expected(grammar, "the end of the clause");
    }
}

void grammar_skip_ends(Grammar *grammar) {
    while (grammar_accept(grammar, TOKEN_END_OF_CLAUSE)) {
    }
}

Node *grammar_node(const Grammar *grammar, NodeKind kind) {
    return syntax_node(grammar->compiler, kind, grammar->token->offset, NULL, NULL);
}

Node *grammar_clause(const Grammar *grammar, Node *statement, const Token *first) {
    statement->offset = first->offset;
    statement->line = first->line;
    statement->end = grammar->token[-1].end;
    return statement;
}
