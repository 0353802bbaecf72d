/* What the parts of the Classic compiler share. It is a recursive-descent parser that emits as it
 * reads, with functions named after the rules in section 6.3.2 of the standard.
 *
 * A rule starts at its first token and stops at the first that is not its own. Temporaries are a
 * stack: an expression pushes one, and the instruction that uses it pops it. */
#pragma once

#include "base/nesting.h"
#include "compile/classic/classic.h"
#include "compile/classic/lexer.h"

/* A variable symbol, split into the operands that name it. */
typedef struct {
    uint32_t kind; /* A TokenKind. */
    uint32_t offset;
    uint32_t name; /* For a compound symbol, of its stem. */
    uint32_t tail;
} Variable;

typedef struct Loop Loop;

typedef struct {
    Lexer lexer;
    Builder builder;
    SourceKind kind;
    uint32_t clause;      /* The position of the latest CLAUSE. */
    uint32_t temporaries; /* Those that are live. */
    uint32_t loop_slots;  /* Those that hold state. */
    uint32_t nesting;     /* Of instructions and expressions together, which bounds the C stack. */
    Loop *loop;           /* The innermost repetitive DO. */
    VECTOR(Variable) targets; /* In a template, those that wait for their pattern. */
} Parser;

/* The mode of a load or store. */
typedef enum {
    TRACED,
    UNTRACED,
} Tracing;

/* The keywords that end an expression, unless they are in parentheses. */
typedef enum {
    STOP_NOWHERE = 0,
    STOP_THEN = 1,
    STOP_WITH = 2,
    STOP_WHILE_UNTIL = 4,
    STOP_TO_BY_FOR = 8,
} Stops;

/* Alternative keywords. A null is a keyword that is not allowed here. */
typedef struct {
    const char *const *words;
    size_t count;
} Keywords;

#define KEYWORDS(array) ((Keywords){(array), COUNT_OF(array)})

/* Tokens. */

static inline const Token *parser_token(const Parser *parser) {
    return &parser->lexer.token;
}

static inline void parser_advance(Parser *parser) {
    lexer_advance(&parser->lexer);
}

static inline bool parser_at(const Parser *parser, TokenKind kind) {
    return parser_token(parser)->kind == kind;
}

static inline bool parser_at_clause_end(const Parser *parser) {
    return token_ends_clause(parser_token(parser));
}

static inline bool parser_at_keyword(const Parser *parser, const char *keyword) {
    return token_spells(parser_token(parser), keyword);
}

static inline bool parser_accept(Parser *parser, TokenKind kind) {
    if (!parser_at(parser, kind)) {
        return false;
    }
    parser_advance(parser);
    return true;
}

static inline bool parser_accept_keyword(Parser *parser, const char *keyword) {
    return parser_at_keyword(parser, keyword) && parser_accept(parser, TOKEN_SIMPLE);
}

/* The index of the current token among the keywords, or their count. */
size_t parser_find_keyword(const Parser *parser, Keywords keywords);

/* Takes one of the keywords and returns its index. The error lists them, and then the token. */
size_t parser_expect_keyword(Parser *parser, Keywords keywords, ErrorCode code);

/* Takes a string or a symbol as it stands, and returns the index of its value. */
uint32_t parser_taken_constant(Parser *parser, ErrorCode code);

/* Errors. */

/* Raises an error whose last insert is the current token: its only one, or one after a line. */
COLD noreturn void parser_reject(const Parser *parser, ErrorCode code);
COLD noreturn void parser_reject_for_line(const Parser *parser, ErrorCode code, uint32_t line);

/* Raises an error that has no inserts. */
COLD noreturn void parser_raise_at(const Parser *parser, uint32_t offset, ErrorCode code);

COLD void parser_check_nesting(const Parser *parser);

static inline void parser_enter(Parser *parser) {
    if (++parser->nesting > NESTING_UNCHECKED) {
        parser_check_nesting(parser);
    }
}

static inline void parser_leave(Parser *parser) {
    parser->nesting--;
}

/* Emitting. */

/* An instruction: opcode, mode and offset, and then its operands by name. */
#define INSTRUCTION(name, its_mode, its_offset, ...) \
    ((Instruction){.opcode = (uint8_t)(name),        \
                   .mode = (uint8_t)(its_mode),      \
                   .offset = (its_offset),           \
                   __VA_ARGS__})

#define EMIT(parser, ...) builder_emit(&(parser)->builder, INSTRUCTION(__VA_ARGS__))
#define EMIT_JUMP(parser, jumps, ...) \
    builder_emit_jump(&(parser)->builder, (jumps), INSTRUCTION(__VA_ARGS__))

static inline uint32_t parser_push(Parser *parser) {
    Module *module = parser->builder.module;
    if (parser->temporaries == module->temporary_count) {
        module->temporary_count++;
    }
    return parser->temporaries++;
}

static inline uint32_t parser_pop(Parser *parser) {
    return --parser->temporaries;
}

/* The latest CLAUSE, until the next instruction is emitted. */
static inline Instruction *parser_clause(const Parser *parser) {
    return builder_instruction(&parser->builder, parser->clause);
}

/* Emits the CLAUSE for one that starts at the current token. */
void parser_begin_clause(Parser *parser, ClauseKind kind);

/* Notes that the clause ended with the previous token. */
static inline void parser_end_clause(Parser *parser) {
    parser_clause(parser)->b = parser->lexer.previous_end;
}

/* The same, where a semicolon must follow. */
static inline void parser_expect_clause_end(Parser *parser) {
    if (!parser_at_clause_end(parser)) {
        parser_reject(parser, ERROR(21, 1));
    }
    parser_end_clause(parser);
}

/* Emits an instruction that pops its first operand. */
void parser_emit_use(Parser *parser, Opcode opcode, unsigned mode, uint32_t offset);

/* Emits an instruction that replaces the top temporary. */
void parser_emit_unary(Parser *parser, Opcode opcode, unsigned mode, uint32_t offset);

/* Emits an operator on the top two temporaries. */
void parser_emit_binary(Parser *parser, Operator operation, uint32_t offset);

/* Pushes a string that TRACE does not show. */
void parser_push_text(Parser *parser, Text text, uint32_t offset);

/* Takes a string or a symbol as it stands, and pushes it likewise. */
void parser_push_taken_constant(Parser *parser, ErrorCode code);

/* variable.c */

/* Takes a variable symbol, or raises `code`. */
Variable variable_symbol(Parser *parser, ErrorCode code);

/* Takes a variable symbol in parentheses, and pushes its value. */
void variable_reference(Parser *parser, ErrorCode code);

/* Takes the parenthesis that closes such a reference. */
void variable_close_reference(Parser *parser);

/* Splits the symbol to the left of an assignment's operator, and stays on it. */
Variable variable_assigned(Parser *parser);

void variable_load(Parser *parser, Variable variable, Tracing tracing);
void variable_store(Parser *parser, Variable variable, Tracing tracing);
void variable_drop(Parser *parser, Variable variable);

/* expression.c */

/* Pushes the value of an expression. */
void expression(Parser *parser, Stops stops);

/* Pushes the value of the rest of the clause, which is "" if there is none. */
void expression_or_empty(Parser *parser, Tracing tracing);

/* Pushes the value of an expression in parentheses. */
void expression_parenthesised(Parser *parser);

/* Pushes the value of an expression after VALUE, or after an implied VALUE, if there is one. */
bool expression_after_value(Parser *parser, Stops stops);

/* Evaluates arguments, pops them again for the call that must follow, and returns their list. */
uint32_t expression_list(Parser *parser);

/* Raises the error for a comma or a closing parenthesis where an expression has ended. */
void expression_check_end(const Parser *parser);

/* instruction.c */

/* Whether the clause that starts here is the instruction `keyword`, not a label or assignment. */
bool instruction_is_keyword(const Lexer *lexer);

static inline bool instruction_starts_with(const Lexer *lexer, const char *keyword) {
    return token_spells(&lexer->token, keyword) && instruction_is_keyword(lexer);
}

static inline bool instruction_is_label(const Lexer *lexer) {
    return *lexer->next == ':' && token_is_operand(&lexer->token);
}

/* Takes semicolons and labels. */
void instruction_null_clauses(Parser *parser);

void instruction(Parser *parser);

/* Takes instructions and null clauses up to an END or the end of the source. */
void instruction_list(Parser *parser);

/* The rest are keyword instructions. Each starts after its keyword, with its CLAUSE emitted, and
 * is given the keyword's offset. */

/* control.c */

void control_if(Parser *parser, uint32_t offset);
void control_select(Parser *parser, uint32_t offset);

/* loop.c */

void loop_do(Parser *parser, uint32_t offset);
void loop_iterate(Parser *parser, uint32_t offset);
void loop_leave(Parser *parser, uint32_t offset);

/* template.c */

void template_arg(Parser *parser, uint32_t offset);
void template_parse(Parser *parser, uint32_t offset);
void template_pull(Parser *parser, uint32_t offset);

/* address.c */

void address_instruction(Parser *parser, uint32_t offset);
