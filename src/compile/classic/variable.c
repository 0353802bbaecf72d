/* Variable symbols: splitting them into stem and tail, and loading, storing and dropping them. */
#include "compile/classic/parser.h"

static const struct {
    uint8_t load, store, drop;
} accesses[] = {
    [TOKEN_SIMPLE] = {OP_VARIABLE, OP_ASSIGN, OP_DROP},
    [TOKEN_STEM] = {OP_STEM, OP_ASSIGN_STEM, OP_DROP_STEM},
    [TOKEN_COMPOUND] = {OP_ELEMENT, OP_ASSIGN_ELEMENT, OP_DROP_ELEMENT},
};

static const char *find_period(const char *at, const char *end) {
    while (at < end && *at != '.') {
        at++;
    }
    return at;
}

/* The list of the parts from the stem's period to `end`. */
static uint32_t tail(Builder *builder, const char *period, const char *end) {
    size_t mark = builder_open_list(builder);
    while (period < end) {
        const char *start = period + 1;
        period = find_period(start, end);
        uint32_t part = builder_intern_upper(builder, text_between(start, period));
        bool is_constant = start == period || text_is_digit(*start);
        builder_add_item(builder, is_constant ? part : part | OPERAND_MARK);
    }
    return builder_close_list(builder, mark);
}

static Variable split(Parser *parser) {
    const Token *token = parser_token(parser);
    Variable variable = {.kind = token->kind, .offset = token->offset};
    Text name = token->text;
    if (token->kind == TOKEN_COMPOUND) {
        const char *period = find_period(name.bytes, text_end(name));
        variable.tail = tail(&parser->builder, period, text_end(name));
        name = text_between(name.bytes, period + 1);
    }
    variable.name = builder_intern_upper(&parser->builder, name);
    return variable;
}

Variable variable_symbol(Parser *parser, ErrorCode code) {
    if (!token_is_variable(parser_token(parser))) {
        parser_reject(parser, code);
    }
    Variable variable = split(parser);
    parser_advance(parser);
    return variable;
}

void variable_close_reference(Parser *parser) {
    if (!parser_accept(parser, TOKEN_CLOSE)) {
        parser_reject(parser, ERROR(46, 1));
    }
}

void variable_reference(Parser *parser, ErrorCode code) {
    parser_advance(parser);
    variable_load(parser, variable_symbol(parser, code), TRACED);
    variable_close_reference(parser);
}

Variable variable_assigned(Parser *parser) {
    if (parser_at(parser, TOKEN_CONSTANT)) {
        if (lexer_at_number(&parser->lexer)) {
            parser_reject(parser, ERROR(31, 1));
        }
        parser_reject(parser, ERROR(31, parser_token(parser)->text.bytes[0] == '.' ? 3 : 2));
    }
    return split(parser);
}

void variable_load(Parser *parser, Variable variable, Tracing tracing) {
    EMIT(parser, accesses[variable.kind].load, tracing, variable.offset, .a = parser_push(parser),
         .b = variable.name, .c = variable.tail);
}

void variable_store(Parser *parser, Variable variable, Tracing tracing) {
    EMIT(parser, accesses[variable.kind].store, tracing, variable.offset, .a = parser_pop(parser),
         .b = variable.name, .c = variable.tail);
}

void variable_drop(Parser *parser, Variable variable) {
    EMIT(parser, accesses[variable.kind].drop, 0, variable.offset, .b = variable.name,
         .c = variable.tail);
}
