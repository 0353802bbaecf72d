/* Telling what a clause is, and compiling labels, assignments, commands and the short keyword
 * instructions. */
#include "compile/classic/parser.h"

/* Calls and signals. */

/* Takes ON or OFF and what follows, if one is there. */
static bool trap_specification(Parser *parser, uint32_t offset, TrapAction action) {
    bool on = parser_accept_keyword(parser, "ON");
    if (!on && !parser_accept_keyword(parser, "OFF")) {
        return false;
    }
    bool is_call = action == TRAP_CALL;
    Keywords names = {opcodes_condition_names,
                      is_call ? CONDITION_CALLABLE_COUNT : CONDITION_COUNT};
    size_t condition = parser_expect_keyword(parser, names, ERROR(25, (is_call ? 1 : 3) + !on));
    uint32_t label = on && parser_accept_keyword(parser, "NAME")
                         ? parser_taken_constant(parser, ERROR(19, 3))
                         : builder_intern(&parser->builder, text_of(names.words[condition]));
    EMIT(parser, OP_TRAP, on ? action : TRAP_OFF, offset, .a = (uint32_t)condition, .b = label);
    return true;
}

static void call(Parser *parser, uint32_t offset) {
    if (trap_specification(parser, offset, TRAP_CALL)) {
        return;
    }
    uint32_t name_offset = parser_token(parser)->offset;
    if (parser_at(parser, TOKEN_OPEN)) {
        expression_parenthesised(parser);
        uint32_t arguments = expression_list(parser);
        EMIT(parser, OP_CALL_VALUE, 0, name_offset, .b = parser_pop(parser), .c = arguments);
    } else {
        bool quoted = parser_at(parser, TOKEN_STRING);
        uint32_t name = parser_taken_constant(parser, ERROR(19, 2));
        uint32_t arguments = expression_list(parser);
        EMIT(parser, OP_CALL, quoted, name_offset, .a = OPERAND_ABSENT, .b = name, .c = arguments);
    }
    expression_check_end(parser);
}

static void signal_instruction(Parser *parser, uint32_t offset) {
    if (trap_specification(parser, offset, TRAP_SIGNAL)) {
        return;
    }
    uint32_t name_offset = parser_token(parser)->offset;
    if (expression_after_value(parser, STOP_NOWHERE)) {
        parser_emit_use(parser, OP_SIGNAL_VALUE, 0, name_offset);
    } else {
        uint32_t name = parser_taken_constant(parser, ERROR(19, 4));
        EMIT(parser, OP_SIGNAL, 0, name_offset, .a = name);
    }
}

/* Lists of variables. */

static uint32_t exposed_name(Parser *parser) {
    bool is_reference = parser_accept(parser, TOKEN_OPEN);
    if (!token_is_variable(parser_token(parser))) {
        parser_reject(parser, ERROR(20, 1));
    }
    uint32_t name = parser_taken_constant(parser, ERROR(20, 1));
    if (!is_reference) {
        return name;
    }
    variable_close_reference(parser);
    return name | OPERAND_MARK;
}

static void procedure(Parser *parser, uint32_t offset) {
    size_t mark = builder_open_list(&parser->builder);
    if (parser_accept_keyword(parser, "EXPOSE")) {
        do {
            builder_add_item(&parser->builder, exposed_name(parser));
        } while (!parser_at_clause_end(parser));
    } else if (!parser_at_clause_end(parser)) {
        parser_reject(parser, ERROR(25, 17));
    }
    uint32_t exposed = builder_close_list(&parser->builder, mark);
    EMIT(parser, OP_PROCEDURE, 0, offset, .a = exposed);
}

static void drop(Parser *parser, uint32_t offset) {
    do {
        if (parser_at(parser, TOKEN_OPEN)) {
            uint32_t opening = parser_token(parser)->offset;
            variable_reference(parser, ERROR(20, 1));
            parser_emit_use(parser, OP_DROP_LIST, 0, opening);
        } else {
            variable_drop(parser, variable_symbol(parser, ERROR(20, 1)));
        }
    } while (!parser_at_clause_end(parser));
}

static void upper(Parser *parser, uint32_t offset) {
    do {
        if (parser_at(parser, TOKEN_STEM)) {
            parser_reject(parser, ERROR(20, 2)); /* Storing to it would reset every element. */
        }
        Variable variable = variable_symbol(parser, ERROR(20, 1));
        variable_load(parser, variable, UNTRACED);
        parser_emit_unary(parser, OP_UPPER, 0, variable.offset);
        variable_store(parser, variable, UNTRACED);
    } while (!parser_at_clause_end(parser));
}

/* Instructions that take one value. */

static void use_optional_value(Parser *parser, Opcode opcode, unsigned mode, uint32_t offset) {
    if (parser_at_clause_end(parser)) {
        EMIT(parser, opcode, mode, offset, .a = OPERAND_ABSENT);
    } else {
        expression(parser, STOP_NOWHERE);
        parser_emit_use(parser, opcode, mode, offset);
    }
}

static void use_value_or_empty(Parser *parser, Opcode opcode, uint32_t offset) {
    expression_or_empty(parser, UNTRACED);
    parser_emit_use(parser, opcode, 0, offset);
}

static void exit_instruction(Parser *parser, uint32_t offset) {
    use_optional_value(parser, OP_EXIT, 0, offset);
}

static void return_instruction(Parser *parser, uint32_t offset) {
    use_optional_value(parser, OP_RETURN, 0, offset);
}

static void say(Parser *parser, uint32_t offset) {
    use_value_or_empty(parser, OP_SAY, offset);
}

static void push(Parser *parser, uint32_t offset) {
    use_value_or_empty(parser, OP_PUSH, offset);
}

static void queue(Parser *parser, uint32_t offset) {
    use_value_or_empty(parser, OP_QUEUE, offset);
}

static void options(Parser *parser, uint32_t offset) {
    use_value_or_empty(parser, OP_OPTIONS, offset);
}

static void interpret(Parser *parser, uint32_t offset) {
    expression(parser, STOP_NOWHERE);
    parser_emit_use(parser, OP_INTERPRET, 0, offset);
}

static void numeric(Parser *parser, uint32_t offset) {
    static const char *const parts[NUMERIC_PART_COUNT] = {"DIGITS", "FUZZ", "FORM"};
    static const char *const forms[] = {"ENGINEERING", "SCIENTIFIC"};
    NumericPart part = (NumericPart)parser_expect_keyword(parser, KEYWORDS(parts), ERROR(25, 15));
    if (part != NUMERIC_FORM || parser_at_clause_end(parser)) {
        use_optional_value(parser, OP_NUMERIC, part, offset);
        return;
    }
    if (!expression_after_value(parser, STOP_NOWHERE)) {
        size_t form = parser_expect_keyword(parser, KEYWORDS(forms), ERROR(25, 11));
        parser_push_text(parser, text_of(forms[form]), offset);
    }
    parser_emit_use(parser, OP_NUMERIC, part, offset);
}

static void trace(Parser *parser, uint32_t offset) {
    if (parser_at_clause_end(parser)) {
        EMIT(parser, OP_TRACE, 0, offset, .a = OPERAND_ABSENT);
        return;
    }
    if (!expression_after_value(parser, STOP_NOWHERE)) {
        parser_push_taken_constant(parser, ERROR(19, 6));
    }
    parser_emit_use(parser, OP_TRACE, 0, offset);
}

static void nop(Parser *parser, uint32_t offset) {
}

/* Clauses. */

typedef struct {
    char keyword[10];
    uint8_t clause_kind;
    bool is_group; /* It goes on past its first clause, and ends that itself. */
    ErrorCode misplaced;
    void (*compile)(Parser *parser, uint32_t offset);
} KeywordInstruction;

/* The commonest come first. */
static const KeywordInstruction keyword_instructions[] = {
    {"IF", CLAUSE_PAUSING, .compile = control_if, .is_group = true},
    {"DO", CLAUSE_PAUSING, .compile = loop_do, .is_group = true},
    {"SAY", CLAUSE_PAUSING, .compile = say},
    {"CALL", CLAUSE_PASSING, .compile = call},
    {"RETURN", CLAUSE_PASSING, .compile = return_instruction},
    {"PARSE", CLAUSE_PAUSING, .compile = template_parse},
    {"EXIT", CLAUSE_PASSING, .compile = exit_instruction},
    {"PROCEDURE", CLAUSE_PAUSING, .compile = procedure},
    {"ITERATE", CLAUSE_PASSING, .compile = loop_iterate},
    {"LEAVE", CLAUSE_PASSING, .compile = loop_leave},
    {"SELECT", CLAUSE_PAUSING, .compile = control_select, .is_group = true},
    {"ARG", CLAUSE_PAUSING, .compile = template_arg},
    {"NUMERIC", CLAUSE_PAUSING, .compile = numeric},
    {"SIGNAL", CLAUSE_PASSING, .compile = signal_instruction},
    {"ADDRESS", CLAUSE_PAUSING, .compile = address_instruction},
    {"NOP", CLAUSE_PAUSING, .compile = nop},
    {"QUEUE", CLAUSE_PAUSING, .compile = queue},
    {"DROP", CLAUSE_PAUSING, .compile = drop},
    {"UPPER", CLAUSE_PAUSING, .compile = upper},
    {"PULL", CLAUSE_PAUSING, .compile = template_pull},
    {"PUSH", CLAUSE_PAUSING, .compile = push},
    {"INTERPRET", CLAUSE_PAUSING, .compile = interpret},
    {"TRACE", CLAUSE_PAUSING, .compile = trace},
    {"OPTIONS", CLAUSE_PAUSING, .compile = options},
    {"THEN", .misplaced = ERROR(8, 1)},
    {"ELSE", .misplaced = ERROR(8, 2)},
    {"WHEN", .misplaced = ERROR(9, 1)},
    {"OTHERWISE", .misplaced = ERROR(9, 2)},
};

static const KeywordInstruction *find_keyword_instruction(const Token *token) {
    for (size_t index = 0; index < COUNT_OF(keyword_instructions); index++) {
        if (token_spells(token, keyword_instructions[index].keyword)) {
            return &keyword_instructions[index];
        }
    }
    return NULL;
}

static void keyword_instruction(Parser *parser, const KeywordInstruction *found) {
    uint32_t offset = parser_token(parser)->offset;
    if (found->compile == NULL) {
        parser_raise_at(parser, offset, found->misplaced);
    }
    parser_begin_clause(parser, found->clause_kind);
    parser_advance(parser);
    if (found->is_group) {
        parser_enter(parser);
        found->compile(parser, offset);
        parser_leave(parser);
    } else {
        found->compile(parser, offset);
        parser_expect_clause_end(parser);
    }
}

typedef struct {
    char spelling[4];
    uint8_t opcode; /* OPCODE_COUNT for a plain assignment. */
} Assigner;

/* The assignment operator after the current token, or null. */
static const Assigner *find_assigner(const Lexer *lexer) {
    static const Assigner assigners[] = {
        {"=", OPCODE_COUNT}, {"+=", OP_ADD},      {"-=", OP_SUBTRACT},   {"*=", OP_MULTIPLY},
        {"/=", OP_DIVIDE},   {"%=", OP_QUOTIENT}, {"//=", OP_REMAINDER}, {"**=", OP_POWER},
        {"&=", OP_AND},      {"|=", OP_OR},       {"&&=", OP_XOR},       {"||=", OP_CONCATENATE},
    };
    const char *next = lexer->next;
    if (!token_is_symbol(&lexer->token) || (next[0] != '=' && next[1] != '=' && next[2] != '=')) {
        return NULL;
    }
    for (size_t index = 0; index < COUNT_OF(assigners); index++) {
        const char *spelling = assigners[index].spelling;
        size_t same = 0;
        while (spelling[same] != '\0' && spelling[same] == next[same]) {
            same++;
        }
        if (spelling[same] == '\0') {
            return &assigners[index];
        }
    }
    return NULL;
}

static void assignment(Parser *parser, const Assigner *assigner) {
    Lexer *lexer = &parser->lexer;
    parser_begin_clause(parser, CLAUSE_PAUSING);
    Variable variable = variable_assigned(parser);
    if (assigner->opcode == OPCODE_COUNT) {
        lexer_advance_past(lexer, 1);
        expression_or_empty(parser, TRACED);
    } else {
        uint32_t offset = (uint32_t)(lexer->next - lexer->source.bytes);
        lexer_advance_past(lexer, strlen(assigner->spelling));
        variable_load(parser, variable, TRACED);
        expression(parser, STOP_NOWHERE);
        parser_emit_binary(parser, (Operator){assigner->opcode}, offset);
    }
    variable_store(parser, variable, TRACED);
    parser_expect_clause_end(parser);
}

static void command(Parser *parser) {
    uint32_t offset = parser_token(parser)->offset;
    parser_begin_clause(parser, CLAUSE_COMMAND);
    expression(parser, STOP_NOWHERE);
    EMIT(parser, OP_COMMAND, 0, offset, .a = parser_pop(parser), .b = OPERAND_ABSENT);
    parser_expect_clause_end(parser);
}

static void label(Parser *parser) {
    Builder *builder = &parser->builder;
    uint32_t offset = parser_token(parser)->offset;
    uint32_t name = lexer_intern(&parser->lexer, builder);
    if (parser->kind == SOURCE_INTERPRET) {
        LEXER_RAISE(&parser->lexer, offset, ERROR(47, 1), module_string(builder->module, name));
    }
    parser_begin_clause(parser, CLAUSE_LABEL);
    EMIT(parser, OP_LABEL, 0, offset, .a = name);
    VECTOR_PUSH(builder->heap, &builder->module->labels,
                (Label){name, parser->clause, .trace_only = parser->nesting > 0});
    lexer_advance_past(&parser->lexer, 1);
    parser_end_clause(parser);
}

bool instruction_is_keyword(const Lexer *lexer) {
    return !instruction_is_label(lexer) && find_assigner(lexer) == NULL;
}

void instruction_null_clauses(Parser *parser) {
    for (;;) {
        if (instruction_is_label(&parser->lexer)) {
            label(parser);
        } else if (!parser_accept(parser, TOKEN_SEMICOLON)) {
            return;
        }
    }
}

void instruction(Parser *parser) {
    const Assigner *assigner = find_assigner(&parser->lexer);
    if (assigner != NULL) {
        assignment(parser, assigner);
        return;
    }
    const KeywordInstruction *found = find_keyword_instruction(parser_token(parser));
    if (found != NULL) {
        keyword_instruction(parser, found);
    } else {
        command(parser);
    }
}

void instruction_list(Parser *parser) {
    instruction_null_clauses(parser);
    while (!parser_at(parser, TOKEN_END_OF_SOURCE) &&
           !instruction_starts_with(&parser->lexer, "END")) {
        instruction(parser);
        instruction_null_clauses(parser);
    }
}
