/* PARSE, ARG and PULL. A pattern selects the piece that its targets share, so in the code it comes
 * before the targets that it follows in the source. */
#include "compile/classic/parser.h"

typedef enum {
    FROM_ARG,
    FROM_LINEIN,
    FROM_PULL,
    FROM_SOURCE,
    FROM_VALUE,
    FROM_VAR,
    FROM_VERSION,
    FROM_COUNT
} Origin;

typedef struct {
    Origin origin;
    Opcode conversion; /* OP_UPPER, OP_LOWER or OPCODE_COUNT. */
    bool caseless;
    uint32_t offset;
} Parsing;

static bool at_template_end(const Parser *parser) {
    return parser_at_clause_end(parser) || parser_at(parser, TOKEN_COMMA);
}

/* Takes the targets up to the next pattern. A placeholder's kind is TOKEN_CONSTANT. */
static void collect_targets(Parser *parser) {
    const Token *token = parser_token(parser);
    parser->targets.count = 0;
    for (;;) {
        Variable target = {.kind = TOKEN_CONSTANT, .offset = token->offset};
        if (token_is_variable(token)) {
            target = variable_symbol(parser, ERROR(38, 1));
        } else if (text_is(token->text, ".")) {
            parser_advance(parser);
        } else {
            return;
        }
        VECTOR_PUSH(parser->builder.heap, &parser->targets, target);
    }
}

static void assign_targets(Parser *parser) {
    for (size_t index = 0; index < parser->targets.count; index++) {
        Variable target = parser->targets.items[index];
        Opcode opcode = index + 1 < parser->targets.count ? OP_PARSE_WORD : OP_PARSE_REST;
        if (target.kind == TOKEN_CONSTANT) {
            EMIT(parser, opcode, 0, target.offset, .a = OPERAND_ABSENT);
        } else {
            EMIT(parser, opcode, 0, target.offset, .a = parser_push(parser));
            variable_store(parser, target, TRACED);
        }
    }
}

static void position(Parser *parser, MoveKind kind, ErrorCode code) {
    uint32_t offset = parser_token(parser)->offset;
    if (parser_at(parser, TOKEN_OPEN)) {
        variable_reference(parser, ERROR(19, 7));
    } else if (lexer_at_number(&parser->lexer)) {
        parser_push_taken_constant(parser, code);
    } else {
        parser_reject(parser, code);
    }
    parser_emit_use(parser, OP_PARSE_MOVE, kind, offset);
}

static void trigger(Parser *parser, const Parsing *parsing) {
    const Token *token = parser_token(parser);
    uint32_t offset = token->offset;
    if (token->kind == TOKEN_STRING) {
        parser_push_taken_constant(parser, ERROR(38, 1));
        parser_emit_use(parser, OP_PARSE_FIND, parsing->caseless, offset);
    } else if (token->kind == TOKEN_OPEN) {
        variable_reference(parser, ERROR(19, 7));
        parser_emit_use(parser, OP_PARSE_FIND, parsing->caseless, offset);
    } else if (token_is_operator(token, OP_ADD) || token_is_operator(token, OP_SUBTRACT)) {
        MoveKind kind = token_is_operator(token, OP_ADD) ? MOVE_FORWARD : MOVE_BACKWARD;
        parser_advance(parser);
        position(parser, kind, ERROR(38, 2));
    } else if (text_is(token->text, "=")) {
        parser_advance(parser);
        position(parser, MOVE_ABSOLUTE, ERROR(38, 2));
    } else {
        position(parser, MOVE_ABSOLUTE, ERROR(38, 1));
    }
}

/* Pops the subject, and takes it apart. */
static void template(Parser *parser, const Parsing *parsing) {
    uint32_t offset = parser_token(parser)->offset;
    collect_targets(parser);
    if (at_template_end(parser) && parser->targets.count == 1 &&
        parser->targets.items[0].kind != TOKEN_CONSTANT) {
        variable_store(parser, parser->targets.items[0], TRACED);
        return;
    }
    parser_emit_use(parser, OP_PARSE_BEGIN, 0, offset);
    bool has_pattern = !at_template_end(parser);
    while (!at_template_end(parser)) {
        trigger(parser, parsing);
        assign_targets(parser);
        collect_targets(parser);
    }
    if (has_pattern && parser->targets.count > 0) {
        EMIT(parser, OP_PARSE_TO_END, 0, parser->targets.items[0].offset);
    }
    assign_targets(parser);
}

static void parse_value(Parser *parser, uint32_t offset) {
    if (parser_at_keyword(parser, "WITH") || parser_at_clause_end(parser)) {
        parser_push_text(parser, text_of(""), offset);
    } else {
        expression(parser, STOP_WITH);
    }
    if (!parser_accept_keyword(parser, "WITH")) {
        parser_reject(parser, ERROR(38, 3));
    }
}

/* Pushes the subject of the template with this index. */
static void subject(Parser *parser, const Parsing *parsing, uint32_t index) {
    static const uint8_t loads[FROM_COUNT] = {
        [FROM_ARG] = OP_ARGUMENT,  [FROM_LINEIN] = OP_LINEIN,   [FROM_PULL] = OP_PULL,
        [FROM_SOURCE] = OP_SOURCE, [FROM_VERSION] = OP_VERSION,
    };
    if (index > 0 && parsing->origin != FROM_ARG) {
        parser_push_text(parser, text_of(""), parsing->offset);
        return;
    }
    if (parsing->origin == FROM_VALUE) {
        parse_value(parser, parsing->offset);
    } else if (parsing->origin == FROM_VAR) {
        variable_load(parser, variable_symbol(parser, ERROR(20, 1)), TRACED);
    } else {
        EMIT(parser, loads[parsing->origin], 0, parsing->offset, .a = parser_push(parser),
             .b = index);
    }
    if (parsing->conversion != OPCODE_COUNT) {
        parser_emit_unary(parser, parsing->conversion, 0, parsing->offset);
    }
}

static void template_list(Parser *parser, const Parsing *parsing) {
    uint32_t index = 0;
    do {
        /* An empty template matters only where getting its subject has an effect. */
        if (!at_template_end(parser) || (index == 0 && parsing->origin != FROM_ARG)) {
            subject(parser, parsing, index);
            template(parser, parsing);
        }
        index++;
    } while (parser_accept(parser, TOKEN_COMMA));
}

void template_arg(Parser *parser, uint32_t offset) {
    template_list(parser, &(Parsing){FROM_ARG, OP_UPPER, false, offset});
}

void template_pull(Parser *parser, uint32_t offset) {
    template_list(parser, &(Parsing){FROM_PULL, OP_UPPER, false, offset});
}

void template_parse(Parser *parser, uint32_t offset) {
    static const char *const origins[FROM_COUNT] = {
        "ARG", "LINEIN", "PULL", "SOURCE", "VALUE", "VAR", "VERSION",
    };
    Parsing parsing = {FROM_LINEIN, OPCODE_COUNT, parser_accept_keyword(parser, "CASELESS"),
                       offset};
    if (parser_accept_keyword(parser, "UPPER")) {
        parsing.conversion = OP_UPPER;
    } else if (parser_accept_keyword(parser, "LOWER")) {
        parsing.conversion = OP_LOWER;
    }
    parsing.caseless = parsing.caseless || parser_accept_keyword(parser, "CASELESS");
    if (!parser_accept_keyword(parser, "EXTERNAL")) {
        ErrorCode code = ERROR(25, parsing.conversion == OP_UPPER ? 13 : 12);
        parsing.origin = (Origin)parser_expect_keyword(parser, KEYWORDS(origins), code);
    }
    template_list(parser, &parsing);
}
