/* IF and SELECT. */
#include "compile/classic/parser.h"

/* Takes a keyword that is a clause by itself, and the null clauses after it. */
static void keyword_clause(Parser *parser) {
    parser_begin_clause(parser, CLAUSE_PASSING);
    parser_advance(parser);
    instruction_null_clauses(parser);
}

/* Takes THEN or ELSE, and checks that an instruction follows. */
static void branch_keyword(Parser *parser, ErrorCode at_end_of_source, ErrorCode at_end) {
    uint32_t offset = parser_token(parser)->offset;
    keyword_clause(parser);
    if (parser_at(parser, TOKEN_END_OF_SOURCE)) {
        parser_raise_at(parser, offset, at_end_of_source);
    }
    if (instruction_starts_with(&parser->lexer, "END")) {
        parser_raise_at(parser, parser_token(parser)->offset, at_end);
    }
}

/* What follows IF or WHEN, through the instruction after THEN. Returns the jump taken on 0. */
static Jumps test_and_then(Parser *parser, TestKind test, uint32_t offset) {
    uint32_t line = parser_clause(parser)->a;
    Jumps on_false = NO_JUMPS;
    expression(parser, STOP_THEN);
    parser_end_clause(parser);
    EMIT_JUMP(parser, &on_false, OP_BRANCH, test, offset, .a = parser_pop(parser));
    if (!parser_at_keyword(parser, "THEN")) {
        instruction_null_clauses(parser);
        if (!instruction_starts_with(&parser->lexer, "THEN")) {
            parser_reject_for_line(parser, ERROR(18, test == TEST_IF ? 1 : 2), line);
        }
    }
    branch_keyword(parser, ERROR(14, 3), ERROR(10, 5));
    instruction(parser);
    return on_false;
}

NOINLINE static bool else_follows_labels(Lexer ahead) {
    for (;; lexer_advance(&ahead)) {
        if (instruction_is_label(&ahead)) {
            lexer_advance(&ahead);
        } else if (ahead.token.kind != TOKEN_SEMICOLON) {
            return instruction_starts_with(&ahead, "ELSE");
        }
    }
}

/* Labels are inside the IF only if an ELSE comes after them, so they are not taken yet. */
static bool else_follows(Parser *parser) {
    while (parser_at(parser, TOKEN_SEMICOLON)) {
        parser_advance(parser);
    }
    return instruction_is_label(&parser->lexer) ? else_follows_labels(parser->lexer)
                                                : instruction_starts_with(&parser->lexer, "ELSE");
}

/* Takes the keyword of an IF or WHEN clause, and returns its offset. */
static uint32_t test_keyword(Parser *parser) {
    uint32_t offset = parser_token(parser)->offset;
    parser_begin_clause(parser, CLAUSE_PAUSING);
    parser_advance(parser);
    return offset;
}

/* A chain of ELSE IF is a loop, so that its length is not limited. */
void control_if(Parser *parser, uint32_t offset) {
    Jumps to_end = NO_JUMPS;
    for (;; offset = test_keyword(parser)) {
        Jumps on_false = test_and_then(parser, TEST_IF, offset);
        if (!else_follows(parser)) {
            builder_land(&parser->builder, on_false);
            break;
        }
        EMIT_JUMP(parser, &to_end, OP_JUMP, 0, offset);
        builder_land(&parser->builder, on_false);
        instruction_null_clauses(parser);
        branch_keyword(parser, ERROR(14, 4), ERROR(10, 6));
        if (!instruction_starts_with(&parser->lexer, "IF")) {
            instruction(parser);
            break;
        }
    }
    builder_land(&parser->builder, to_end);
}

/* The error is the END's, so it needs a clause that is not the last WHEN's. */
static void missing_otherwise(Parser *parser, uint32_t line) {
    uint32_t insert = builder_intern(&parser->builder, TEXT_OF_INTEGER(line));
    parser_begin_clause(parser, CLAUSE_PASSING);
    EMIT(parser, OP_RAISE, 0, parser_token(parser)->offset, .a = ERROR(7, 3), .b = insert);
}

void control_select(Parser *parser, uint32_t offset) {
    const Lexer *lexer = &parser->lexer;
    uint32_t line = parser_clause(parser)->a;
    parser_expect_clause_end(parser);
    instruction_null_clauses(parser);
    if (!instruction_starts_with(lexer, "WHEN")) {
        parser_reject_for_line(parser, ERROR(7, 1), line);
    }

    Jumps to_end = NO_JUMPS;
    do {
        uint32_t when = test_keyword(parser);
        Jumps on_false = test_and_then(parser, TEST_WHEN, when);
        EMIT_JUMP(parser, &to_end, OP_JUMP, 0, when);
        builder_land(&parser->builder, on_false);
        instruction_null_clauses(parser);
    } while (instruction_starts_with(lexer, "WHEN"));

    if (instruction_starts_with(lexer, "OTHERWISE")) {
        keyword_clause(parser);
        instruction_list(parser);
    } else if (instruction_starts_with(lexer, "END")) {
        missing_otherwise(parser, line);
    } else if (!parser_at(parser, TOKEN_END_OF_SOURCE)) {
        parser_reject_for_line(parser, ERROR(7, 2), line);
    }
    if (parser_at(parser, TOKEN_END_OF_SOURCE)) {
        parser_raise_at(parser, offset, ERROR(14, 2));
    }

    builder_land(&parser->builder, to_end);
    parser_begin_clause(parser, CLAUSE_PASSING);
    parser_advance(parser);
    if (token_is_variable(parser_token(parser))) {
        parser_reject_for_line(parser, ERROR(10, 4), line);
    }
    parser_expect_clause_end(parser);
}
