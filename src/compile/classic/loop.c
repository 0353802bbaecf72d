/* DO, ITERATE and LEAVE. A repetitive DO is laid out in the order in which TRACE shows it:
 *
 *              DO clause: the numbers, LOOP_BEGIN, the control variable's first value
 *     test:    the limit, the count, WHILE
 *              the body
 *     iterate: END clause
 *              DO clause again: UNTIL, the step, a jump to the test
 *     exit:
 */
#include "compile/classic/parser.h"

struct Loop {
    Loop *outer;
    uint32_t offset;
    uint32_t clause; /* The position of the DO clause. */
    uint32_t slot;   /* Or OPERAND_ABSENT. */
    uint32_t test;
    uint32_t symbol; /* The control variable's whole name, or OPERAND_ABSENT. */
    Variable control;
    bool is_over;
    bool has_until;
    Lexer until; /* At the start of its expression. */
    Jumps to_iterate;
    Jumps to_exit;
};

enum {
    NUMBER_LIMIT,
    NUMBER_STEP,
    NUMBER_COUNT,
    NUMBERS,
};

static const char *const number_keywords[NUMBERS] = {"TO", "BY", "FOR"};
static const char *const conditional_keywords[] = {"WHILE", "UNTIL"};

static bool at_conditional(const Parser *parser) {
    return parser_find_keyword(parser, KEYWORDS(conditional_keywords)) <
           COUNT_OF(conditional_keywords);
}

/* Pushes one of the DO clause's numbers, and returns its temporary. */
static uint32_t number(Parser *parser, LoopPart part) {
    uint32_t offset = parser_token(parser)->offset;
    expression(parser, STOP_TO_BY_FOR | STOP_WHILE_UNTIL);
    parser_emit_unary(parser, OP_LOOP_VALUE, part, offset);
    return parser->temporaries - 1;
}

static void take_slot(Parser *parser, Loop *loop) {
    Builder *builder = &parser->builder;
    loop->slot = parser->loop_slots++;
    parser_clause(parser)->c = parser->loop_slots;
    if (parser->loop_slots > builder->module->loop_count) {
        builder->module->loop_count = parser->loop_slots;
    }
}

/* Gives the loop a slot, and pops the numbers into it. */
static void fill_slot(Parser *parser, Loop *loop, const uint32_t numbers[NUMBERS]) {
    Builder *builder = &parser->builder;
    take_slot(parser, loop);
    size_t mark = builder_open_list(builder);
    for (size_t index = 0; index < NUMBERS; index++) {
        builder_add_item(builder, numbers[index]);
        parser->temporaries -= numbers[index] != OPERAND_ABSENT;
    }
    uint32_t list = builder_close_list(builder, mark);
    EMIT(parser, OP_LOOP_BEGIN, 0, loop->offset, .a = loop->slot, .b = list);
}

static void controlled_numbers(Parser *parser, Loop *loop, uint32_t numbers[NUMBERS]) {
    static const LoopPart parts[NUMBERS] = {LOOP_TO, LOOP_BY, LOOP_FOR};
    loop->control = variable_assigned(parser);
    loop->symbol = lexer_intern(&parser->lexer, &parser->builder);
    lexer_advance_past(&parser->lexer, 1);
    number(parser, LOOP_START);
    for (;;) {
        size_t index = parser_find_keyword(parser, KEYWORDS(number_keywords));
        if (index == NUMBERS || numbers[index] != OPERAND_ABSENT) {
            return;
        }
        parser_advance(parser);
        numbers[index] = number(parser, parts[index]);
    }
}

/* Whether the clause goes on as in `DO tail OVER stem.`. */
static bool at_over(Lexer ahead) {
    if (!token_is_variable(&ahead.token) || text_upper(*ahead.next) != 'O') {
        return false;
    }
    lexer_advance(&ahead);
    if (!token_spells(&ahead.token, "OVER")) {
        return false;
    }
    lexer_advance(&ahead);
    return ahead.token.kind == TOKEN_STEM;
}

static void over(Parser *parser, Loop *loop) {
    loop->symbol = lexer_intern(&parser->lexer, &parser->builder);
    loop->control = variable_symbol(parser, ERROR(20, 1));
    loop->is_over = true;
    parser_advance(parser);
    Variable stem = variable_symbol(parser, ERROR(20, 1));
    take_slot(parser, loop);
    EMIT(parser, OP_LOOP_OVER, 0, stem.offset, .a = loop->slot, .b = stem.name);
    loop->test = builder_position(&parser->builder);
    EMIT_JUMP(parser, &loop->to_exit, OP_LOOP_COUNT, 0, loop->offset, .a = loop->slot);
    EMIT(parser, OP_LOOP_TAIL, 0, loop->control.offset, .a = parser_push(parser), .c = loop->slot);
    variable_store(parser, loop->control, TRACED);
}

/* Compiles the numbers and their tests, if the loop has any. */
static void repetitor(Parser *parser, Loop *loop) {
    uint32_t numbers[NUMBERS] = {OPERAND_ABSENT, OPERAND_ABSENT, OPERAND_ABSENT};
    const char *next = parser->lexer.next;
    if (token_is_symbol(parser_token(parser)) && next[0] == '=' && next[1] != '=') {
        controlled_numbers(parser, loop, numbers);
        fill_slot(parser, loop, numbers);
        variable_store(parser, loop->control, TRACED);
    } else if (parser_accept_keyword(parser, "FOREVER")) {
        if (!parser_at_clause_end(parser) && !at_conditional(parser)) {
            parser_expect_keyword(parser, KEYWORDS(conditional_keywords), ERROR(25, 16));
        }
    } else if (!at_conditional(parser)) {
        numbers[NUMBER_COUNT] = number(parser, LOOP_REPEAT);
        fill_slot(parser, loop, numbers);
    }

    loop->test = builder_position(&parser->builder);
    if (numbers[NUMBER_LIMIT] != OPERAND_ABSENT) {
        variable_load(parser, loop->control, UNTRACED);
        EMIT_JUMP(parser, &loop->to_exit, OP_LOOP_TEST, 0, loop->control.offset, .a = loop->slot,
                  .b = parser_pop(parser));
    }
    if (numbers[NUMBER_COUNT] != OPERAND_ABSENT) {
        EMIT_JUMP(parser, &loop->to_exit, OP_LOOP_COUNT, 0, loop->offset, .a = loop->slot);
    }
}

static void exit_test(Parser *parser, Loop *loop, TestKind test) {
    uint32_t offset = parser_token(parser)->offset;
    expression(parser, STOP_WHILE_UNTIL);
    EMIT_JUMP(parser, &loop->to_exit, OP_BRANCH, test, offset, .a = parser_pop(parser));
}

/* The code for UNTIL belongs after the body. Here it is compiled only for its errors. */
static void defer_until(Parser *parser, Loop *loop) {
    Module *module = parser->builder.module;
    size_t code_count = module->code.count;
    size_t list_count = module->lists.count;
    loop->has_until = true;
    loop->until = parser->lexer;
    expression(parser, STOP_WHILE_UNTIL);
    parser_pop(parser);
    module->code.count = code_count;
    module->lists.count = list_count;
}

static void do_specification(Parser *parser, Loop *loop) {
    if (at_over(parser->lexer)) {
        over(parser, loop);
    } else {
        repetitor(parser, loop);
    }
    if (parser_accept_keyword(parser, "WHILE")) {
        exit_test(parser, loop, TEST_WHILE);
    } else if (parser_accept_keyword(parser, "UNTIL")) {
        defer_until(parser, loop);
    }
    /* Any other symbol would have been part of an expression. */
    if (parser_at(parser, TOKEN_SIMPLE)) {
        parser_reject(parser, ERROR(27, 1));
    }
    parser_expect_clause_end(parser);
}

/* Compiles the body and the END clause. */
static void body_and_ending(Parser *parser, Loop *loop) {
    instruction_list(parser);
    if (parser_at(parser, TOKEN_END_OF_SOURCE)) {
        parser_raise_at(parser, loop->offset, ERROR(14, 1));
    }
    builder_land(&parser->builder, loop->to_iterate);
    parser_begin_clause(parser, CLAUSE_PASSING);
    parser_advance(parser);
    if (token_is_variable(parser_token(parser))) {
        if (lexer_intern(&parser->lexer, &parser->builder) != loop->symbol) {
            parser_reject_for_line(parser, ERROR(10, loop->symbol == OPERAND_ABSENT ? 3 : 2),
                                   builder_instruction(&parser->builder, loop->clause)->a);
        }
        parser_advance(parser);
    }
    parser_expect_clause_end(parser);
}

NOINLINE static void repeat(Parser *parser, Loop *loop) {
    Instruction clause = *builder_instruction(&parser->builder, loop->clause);
    clause.mode = CLAUSE_PASSING;
    builder_emit(&parser->builder, clause);
    if (loop->has_until) {
        Lexer after_end = parser->lexer;
        parser->lexer = loop->until;
        exit_test(parser, loop, TEST_UNTIL);
        parser->lexer = after_end;
    }
    if (loop->symbol != OPERAND_ABSENT && !loop->is_over) {
        variable_load(parser, loop->control, UNTRACED);
        uint32_t value = parser->temporaries - 1;
        EMIT(parser, OP_LOOP_STEP, 0, loop->control.offset, .a = value, .b = value,
             .c = loop->slot);
        variable_store(parser, loop->control, TRACED);
    }
    EMIT(parser, OP_JUMP, 0, loop->offset, .c = loop->test);
}

void loop_do(Parser *parser, uint32_t offset) {
    Loop loop;
    loop.outer = parser->loop;
    loop.offset = offset;
    loop.clause = parser->clause;
    loop.slot = loop.symbol = OPERAND_ABSENT;
    loop.is_over = loop.has_until = false;
    loop.to_iterate = loop.to_exit = NO_JUMPS;
    if (parser_at_clause_end(parser)) {
        body_and_ending(parser, &loop);
        return;
    }
    do_specification(parser, &loop);
    parser->loop = &loop;
    body_and_ending(parser, &loop);
    parser->loop = loop.outer;
    repeat(parser, &loop);
    builder_land(&parser->builder, loop.to_exit);
    parser->loop_slots -= loop.slot != OPERAND_ABSENT;
}

/* The loop that a LEAVE or ITERATE means. If there is none, emits the error and returns null. */
static Loop *named_loop(Parser *parser, uint32_t offset, ErrorCode outside, ErrorCode unmatched) {
    Loop *loop = parser->loop;
    uint32_t symbol = OPERAND_ABSENT;
    if (!parser_at_clause_end(parser)) {
        if (!token_is_variable(parser_token(parser))) {
            parser_reject(parser, ERROR(20, 2));
        }
        symbol = parser_taken_constant(parser, ERROR(20, 2));
        while (loop != NULL && loop->symbol != symbol) {
            loop = loop->outer;
        }
    }
    if (parser->loop == NULL) {
        EMIT(parser, OP_RAISE, 0, offset, .a = outside, .b = OPERAND_ABSENT);
    } else if (loop == NULL) {
        EMIT(parser, OP_RAISE, 0, offset, .a = unmatched, .b = symbol);
    }
    return loop;
}

void loop_iterate(Parser *parser, uint32_t offset) {
    Loop *loop = named_loop(parser, offset, ERROR(28, 2), ERROR(28, 4));
    if (loop != NULL) {
        EMIT_JUMP(parser, &loop->to_iterate, OP_JUMP, 0, offset);
    }
}

void loop_leave(Parser *parser, uint32_t offset) {
    Loop *loop = named_loop(parser, offset, ERROR(28, 1), ERROR(28, 3));
    if (loop != NULL) {
        EMIT_JUMP(parser, &loop->to_exit, OP_JUMP, 0, offset);
    }
}
