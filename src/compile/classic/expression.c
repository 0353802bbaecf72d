/* Expressions, by precedence climbing. Every infix operator groups from the left, so a long chain
 * is a loop; only parentheses and prefix operators recurse without bound. */
#include "compile/classic/parser.h"

static void infix_expression(Parser *parser, Stops stops, Precedence floor);

static bool is_stop(const Token *token, Stops stops) {
    switch (stops == STOP_NOWHERE ? '\0' : token->initial) {
    case 'B':
        return (stops & STOP_TO_BY_FOR) && token_spells(token, "BY");
    case 'F':
        return (stops & STOP_TO_BY_FOR) && token_spells(token, "FOR");
    case 'T':
        return ((stops & STOP_THEN) && token_spells(token, "THEN")) ||
               ((stops & STOP_TO_BY_FOR) && token_spells(token, "TO"));
    case 'U':
        return (stops & STOP_WHILE_UNTIL) && token_spells(token, "UNTIL");
    case 'W':
        return ((stops & STOP_WHILE_UNTIL) && token_spells(token, "WHILE")) ||
               ((stops & STOP_WITH) && token_spells(token, "WITH"));
    default:
        return false;
    }
}

static void close_parenthesis(Parser *parser, uint32_t opening) {
    if (!parser_accept(parser, TOKEN_CLOSE)) {
        expression_check_end(parser);
        parser_raise_at(parser, opening, ERROR(36, 0));
    }
}

void expression_parenthesised(Parser *parser) {
    uint32_t opening = parser_token(parser)->offset;
    parser_advance(parser);
    infix_expression(parser, STOP_NOWHERE, PRECEDENCE_NONE);
    close_parenthesis(parser, opening);
}

uint32_t expression_list(Parser *parser) {
    Builder *builder = &parser->builder;
    size_t mark = builder_open_list(builder);
    uint32_t first = parser->temporaries;
    size_t omitted = 0;
    do {
        if (parser_token(parser)->kind <= TOKEN_CLOSE) {
            omitted++;
            continue;
        }
        for (; omitted > 0; omitted--) {
            builder_add_item(builder, OPERAND_ABSENT);
        }
        builder_add_item(builder, parser->temporaries);
        infix_expression(parser, STOP_NOWHERE, PRECEDENCE_NONE);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser->temporaries = first;
    return builder_close_list(builder, mark);
}

static void function(Parser *parser) {
    uint32_t offset = parser_token(parser)->offset;
    bool quoted = parser_at(parser, TOKEN_STRING);
    uint32_t name = parser_taken_constant(parser, ERROR(35, 1));
    uint32_t opening = parser_token(parser)->offset;
    parser_advance(parser);
    uint32_t arguments = expression_list(parser);
    close_parenthesis(parser, opening);
    EMIT(parser, OP_CALL, quoted, offset, .a = parser_push(parser), .b = name, .c = arguments);
}

static void constant(Parser *parser) {
    uint32_t offset = parser_token(parser)->offset;
    if (parser_at(parser, TOKEN_CONSTANT) && parser_token(parser)->text.bytes[0] == '.') {
        for (ReservedSymbol symbol = 0; symbol < RESERVED_COUNT; symbol++) {
            if (text_is_word(parser_token(parser)->text, opcodes_reserved_names[symbol])) {
                parser_advance(parser);
                EMIT(parser, OP_RESERVED, symbol, offset, .a = parser_push(parser));
                return;
            }
        }
    }
    uint32_t string = parser_taken_constant(parser, ERROR(35, 1));
    EMIT(parser, OP_CONSTANT, TRACED, offset, .a = parser_push(parser), .b = string);
}

static void term(Parser *parser, Stops stops) {
    const Token *token = parser_token(parser);
    if (token->kind == TOKEN_OPEN) {
        expression_parenthesised(parser);
    } else if (is_stop(token, stops)) {
        parser_reject(parser, ERROR(35, 1));
    } else if (*parser->lexer.next == '(' && !parser->lexer.next_follows_blank) {
        function(parser);
    } else if (token_is_variable(token)) {
        variable_load(parser, variable_symbol(parser, ERROR(35, 1)), TRACED);
    } else {
        constant(parser);
    }
}

/* The token's meaning as a prefix operator, or OPCODE_COUNT. */
static Opcode prefix_opcode(const Token *token) {
    switch (token->kind == TOKEN_OPERATOR ? token->operation.opcode : OPCODE_COUNT) {
    case OP_ADD:
        return OP_PLUS;
    case OP_SUBTRACT:
        return OP_MINUS;
    case OP_NOT:
        return OP_NOT;
    default:
        return OPCODE_COUNT;
    }
}

static void prefix_expression(Parser *parser, Stops stops) {
    Opcode opcode = prefix_opcode(parser_token(parser));
    if (opcode == OPCODE_COUNT) {
        term(parser, stops);
        return;
    }
    uint32_t offset = parser_token(parser)->offset;
    parser_advance(parser);
    infix_expression(parser, stops, PRECEDENCE_POWER);
    parser_emit_unary(parser, opcode, 0, offset);
}

/* Takes the operators that bind more tightly than `floor`. */
static void infix_expression(Parser *parser, Stops stops, Precedence floor) {
    const Token *token = parser_token(parser);
    parser_enter(parser);
    prefix_expression(parser, stops);
    while (token->kind >= TOKEN_OPERATOR) {
        /* Where a term follows a term, a concatenation is implied. */
        bool implied = token->kind != TOKEN_OPERATOR || token->operation.opcode == OP_NOT;
        Operator operation =
            implied ? (Operator){OP_CONCATENATE, token->follows_blank, PRECEDENCE_CONCATENATION}
                    : token->operation;
        if (operation.precedence <= floor || is_stop(token, stops)) {
            break;
        }
        uint32_t offset = token->offset;
        if (!implied) {
            parser_advance(parser);
        }
        infix_expression(parser, stops, operation.precedence);
        parser_emit_binary(parser, operation, offset);
    }
    parser_leave(parser);
}

void expression_check_end(const Parser *parser) {
    if (parser_at(parser, TOKEN_COMMA)) {
        parser_raise_at(parser, parser_token(parser)->offset, ERROR(37, 1));
    }
    if (parser_at(parser, TOKEN_CLOSE)) {
        parser_raise_at(parser, parser_token(parser)->offset, ERROR(37, 2));
    }
}

void expression(Parser *parser, Stops stops) {
    infix_expression(parser, stops, PRECEDENCE_NONE);
    expression_check_end(parser);
}

void expression_or_empty(Parser *parser, Tracing tracing) {
    if (!parser_at_clause_end(parser)) {
        expression(parser, STOP_NOWHERE);
        return;
    }
    uint32_t empty = builder_intern(&parser->builder, text_of(""));
    EMIT(parser, OP_CONSTANT, tracing, parser->lexer.previous_end, .a = parser_push(parser),
         .b = empty);
}

bool expression_after_value(Parser *parser, Stops stops) {
    if (!parser_accept_keyword(parser, "VALUE") && !parser_at(parser, TOKEN_OPEN) &&
        prefix_opcode(parser_token(parser)) == OPCODE_COUNT) {
        return false;
    }
    expression(parser, stops);
    return true;
}
