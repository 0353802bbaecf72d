/* The parser: headings.c has files, classes and routines, clauses.c statements, and terms.c
 * expressions. No word is reserved: a keyword is one only where it can be. */
#pragma once

#include "compile/typed/model.h"
#include "compile/typed/scanner.h"

typedef struct {
    Compiler *compiler;
    Unit *unit;
    const Token *token; /* The next. They are in an array, which ends with the source. */
    const char *problem;
    Class *class;
    Routine *routine;
    unsigned scopes;    /* How many are open within the routine. */
    const char *stops;  /* Words that end the expression being read, as in " to by ", or null. */
    bool has_arguments; /* The routine has had its ARG. */
} Grammar;

/* Fills in a unit that has its source. */
void headings_read(Unit *unit);

/* Notes that the routine assigns a name, for the sake of globals. `value` may be null. */
void headings_note_assignment(Grammar *grammar, Name *name, Node *value);

/* These statements only declare something, and start after their keyword. */
Node *headings_import(Grammar *grammar);
Node *headings_arguments(Grammar *grammar);
Node *headings_numeric(Grammar *grammar);
Node *headings_constant(Grammar *grammar);

/* Whether a routine or class starts here. */
bool headings_is_at_heading(const Grammar *grammar);

/* Statements up to a heading, or to END, WHEN, OTHERWISE or ON SIGNAL, added to `list`. */
void clauses_read(Grammar *grammar, Node *list);

/* The rest of a DO expression. */
Node *clauses_block(Grammar *grammar);

/* Marks the names that start statements. */
void clauses_init(Compiler *compiler);

Node *terms_expression(Grammar *grammar);

/* An expression that any of some words ends, unless it is in brackets: " with ". */
Node *terms_expression_until(Grammar *grammar, const char *stops);

/* A term with its indices and method calls, but no operator: what can be assigned. */
Node *terms_term(Grammar *grammar);

/* The expression that starts with a term that has been read. */
Node *terms_continue(Grammar *grammar, Node *term);

/* Adds arguments to `call`, up to the token `closer`, which is left. */
void terms_arguments(Grammar *grammar, Node *call, TokenKind closer);

bool terms_is_at_type(const Grammar *grammar);
Node *terms_type(Grammar *grammar);

/* The constant for the next token, which is a number or a string. */
Node *terms_literal(Grammar *grammar);

/* Tokens */

static inline bool grammar_at(const Grammar *grammar, TokenKind kind) {
    return grammar->token->kind == kind;
}

static inline bool grammar_at_end(const Grammar *grammar) {
    return grammar->token->kind <= TOKEN_END_OF_CLAUSE;
}

static inline bool grammar_accept(Grammar *grammar, TokenKind kind) {
    bool is_there = grammar_at(grammar, kind);
    grammar->token += is_there;
    return is_there;
}

/* `word` is in lower case. */
static inline bool grammar_is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_NAME && text_is(token->name->text, word);
}

static inline bool grammar_accept_word(Grammar *grammar, const char *word) {
    bool is_there = grammar_is_word(grammar->token, word);
    grammar->token += is_there;
    return is_there;
}

/* Whether a token is of this kind, with no blank before it. */
static inline bool grammar_abuts(const Token *token, TokenKind kind) {
    return token->kind == kind && !token->follows_blank;
}

/* Refuses the next token: "expected WHAT, found ...". */
noreturn void grammar_expected(const Grammar *grammar, const char *what);

void grammar_expect(Grammar *grammar, TokenKind kind, const char *what);
Name *grammar_expect_name(Grammar *grammar, const char *what);
void grammar_expect_end(Grammar *grammar);
void grammar_skip_ends(Grammar *grammar);

/* A node at the next token. */
Node *grammar_node(const Grammar *grammar, NodeKind kind);

/* Makes `statement` a clause, from the token `first` to the last that was read. */
Node *grammar_clause(const Grammar *grammar, Node *statement, const Token *first);

typedef VECTOR(Token) Tokens;

/* Starts on the source of a unit, after its OPTIONS. The caller frees `tokens`. */
void grammar_start(Grammar *grammar, Unit *unit, Tokens *tokens);
