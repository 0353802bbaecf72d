/* Translating the instructions that have no result. */
#include "admit/translator.h"

static bool never_goes_on(Opcode opcode) {
    return opcode == OP_JUMP || opcode == OP_RETURN || opcode == OP_EXIT || opcode == OP_SIGNAL ||
           opcode == OP_SIGNAL_VALUE || opcode == OP_RAISE || opcode == OP_END;
}

static bool may_leave_clause(Opcode opcode) {
    return never_goes_on(opcode) || opcodes[opcode].operands[2] == OPERAND_JUMP;
}

static void begin_clause(Translator *translator, const Node *node) {
    translator->clause = node->instruction;
    translator->has_reset_clock = false;
    if (translator->traced) {
        translator->must_pause = node->instruction->mode != CLAUSE_PASSING;
        EMIT(translator, node, .action = DO_TRACE_CLAUSE);
    }
}

static void drop(Translator *translator, const Node *node) {
    const Instruction *instruction = node->instruction;
    if (instruction->opcode == OP_DROP_ELEMENT) {
        expression_element(translator, node, DO_SET, emitter_constant(VALUE_NONE));
    } else {
        EMIT(translator, node, .action = DO_LOAD,
             .a = translator_variable(translator, instruction->b), .value = VALUE_NONE);
    }
}

static Value optional_string(const Translator *translator, uint32_t string) {
    return string != OPERAND_ABSENT ? translator->strings[string] : VALUE_NONE;
}

/* The actions that take one operand, which may be omitted, and their mode. */
static const uint8_t plain_actions[OPCODE_COUNT] = {
    [OP_DROP_LIST] = DO_DROP_LIST,
    [OP_RETURN] = DO_RETURN,
    [OP_EXIT] = DO_EXIT,
    [OP_INTERPRET] = DO_INTERPRET,
    [OP_PARSE_FIND] = DO_PARSE_FIND,
    [OP_PARSE_MOVE] = DO_PARSE_MOVE,
    [OP_SAY] = DO_SAY,
    [OP_PUSH] = DO_PUSH,
    [OP_QUEUE] = DO_QUEUE,
    [OP_NUMERIC] = DO_NUMERIC,
    [OP_TRACE] = DO_TRACE,
    [OP_OPTIONS] = DO_OPTIONS,
    [OP_REDIRECT] = DO_REDIRECT,
    [OP_ADDRESS] = DO_ADDRESS,
    [OP_COMMAND] = DO_COMMAND,
};

static void plain(Translator *translator, const Node *node) {
    const Instruction *instruction = node->instruction;
    Operand operand = expression_operand(translator, node->child);
    if (instruction->opcode == OP_RETURN) {
        emitter_charge(&translator->emitter, translator_position(translator, instruction));
    }
    Op op = {.action = plain_actions[instruction->opcode],
             .b = translator_use(translator, operand),
             .d = instruction->mode};
    if (instruction->opcode == OP_RETURN && operand.constant == VALUE_NONE) {
        op.action = DO_RETURN_NOTHING;
    } else if (instruction->opcode == OP_REDIRECT) {
        op.a = (int32_t)instruction->a;
    } else if (instruction->opcode == OP_COMMAND) {
        op.c = translator_use_value(translator, optional_string(translator, instruction->b));
        translator->must_poll = true;
    }
    emitter_emit(&translator->emitter, translator_position(translator, instruction), op);
}

static void dispatch(Translator *translator, const Node *node) {
    const Instruction *instruction = node->instruction;
    switch (instruction->opcode) {
    case OP_CLAUSE:
        begin_clause(translator, node);
        break;
    case OP_LABEL:
        break;
    case OP_PARSE_REST:
        if (translator->emitter.is_metered && !translator->traced) {
            EMIT(translator, node, .action = DO_PARSE_SKIP_REST);
        }
        break;
    case OP_ASSIGN:
        if (!loop_next(translator, node)) {
            expression_into(translator, node->child,
                            translator_variable(translator, instruction->b));
        }
        break;
    case OP_ASSIGN_STEM:
    case OP_ASSIGN_ELEMENT:
        expression_store(translator, node, expression_operand(translator, node->child));
        break;
    case OP_DROP:
    case OP_DROP_STEM:
    case OP_DROP_ELEMENT:
        drop(translator, node);
        break;
    case OP_JUMP:
        loop_jump(translator, node);
        break;
    case OP_BRANCH:
        branch_statement(translator, node);
        break;
    case OP_LOOP_BEGIN:
    case OP_LOOP_OVER:
    case OP_LOOP_TEST:
    case OP_LOOP_COUNT:
        loop_statement(translator, node);
        break;
    case OP_CALL:
    case OP_CALL_VALUE:
        call_statement(translator, node);
        break;
    case OP_PROCEDURE:
        call_procedure(translator, node);
        break;
    case OP_SIGNAL:
    case OP_SIGNAL_VALUE:
        call_signal(translator, node);
        break;
    case OP_TRAP:
        EMIT(translator, node, .action = DO_TRAP, .a = (int32_t)instruction->a,
             .b = translator_use_value(translator, translator->strings[instruction->b]),
             .d = instruction->mode);
        break;
    case OP_RAISE:
        translate_raise(translator, instruction, instruction->a,
                        optional_string(translator, instruction->b));
        break;
    case OP_END:
        EMIT(translator, node, .action = translator->segment != NULL ? DO_EXIT : DO_END_INTERPRET,
             .b = translator_use_value(translator, VALUE_NONE));
        break;
    case OP_PARSE_BEGIN:
        template_begin(translator, node);
        break;
    case OP_PARSE_TO_END:
        EMIT(translator, node, .action = DO_PARSE_TO_END);
        break;
    case OP_PARSE_WORD:
        if (!translator->traced) {
            EMIT(translator, node, .action = DO_PARSE_SKIP);
        }
        break;
    default:
        plain(translator, node);
        break;
    }
}

void statement_translate(Translator *translator, Node *node) {
    Opcode opcode = node->instruction->opcode;
    tree_settle_waiting(translator);
    tree_settle_around(translator, node);
    if (translator->traced) {
        tracing_statement(translator, node);
    }
    if (may_leave_clause(opcode)) {
        /* What the clause's input or output raised is delivered before control moves on. */
        if ((node->traits & NODE_USES_HOST) && (translator->abilities & MAY_TRAP_BY_CALL)) {
            tree_settle(translator, node->child);
        }
        translate_poll(translator);
    }
    uint32_t scratch = translator->scratch;
    dispatch(translator, node);
    translator->scratch = scratch;
    translator->falls_through &= !never_goes_on(opcode);
}
