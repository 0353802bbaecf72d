/* Translating expression trees, and the stores that they end in. */
#include "admit/translator.h"

#include "value/concat.h"

Operand expression_scratch(Translator *translator, const Node *node) {
    uint32_t temporary = translator->scratch;
    int32_t offset = translator_temporary(translator, temporary);
    expression_into(translator, node, offset);
    translator->scratch = temporary + 1;
    return emitter_register(offset);
}

Operand expression_operand(Translator *translator, const Node *node) {
    if (node->constant != VALUE_VOID) {
        return emitter_constant(node->constant);
    }
    if (node->is_settled) {
        return emitter_register(translator_temporary(translator, node->instruction->a));
    }
    if (node->instruction->opcode == OP_VARIABLE) {
        return emitter_register(translator_variable(translator, node->instruction->b));
    }
    return expression_scratch(translator, node);
}

/* A variable must be copied if something that can change it runs before its value is used. */
static Operand operand_before(Translator *translator, const Node *node, bool effects) {
    return effects && tree_is(node, OP_VARIABLE) ? expression_scratch(translator, node)
                                                 : expression_operand(translator, node);
}

static void push_operand(Translator *translator, const Node *node, bool before_effects) {
    Operand operand = operand_before(translator, node, before_effects);
    VECTOR_PUSH(&translator->runtime->heap, &translator->operands, operand);
}

size_t expression_push_operands(Translator *translator, const Node *first) {
    size_t effects = 0;
    for (const Node *node = first; node != NULL; node = node->sibling) {
        effects += node->traits & NODE_HAS_EFFECTS;
    }
    size_t index = translator->operands.count;
    for (const Node *node = first; node != NULL; node = node->sibling) {
        effects -= node->traits & NODE_HAS_EFFECTS;
        push_operand(translator, node, effects > 0);
    }
    return index;
}

int32_t expression_list_operands(Translator *translator, size_t first) {
    size_t count = translator->operands.count - first;
    for (size_t index = first; index < translator->operands.count; index++) {
        emitter_add_item(&translator->emitter,
                         translator_use(translator, translator->operands.items[index]));
    }
    translator->operands.count = first;
    return (int32_t)count;
}

void expression_move(Translator *translator, const Node *at, int32_t destination, Operand source) {
    if (emitter_is_register(source) || value_is_counted(source.constant)) {
        EMIT(translator, at, .action = DO_MOVE, .a = destination,
             .b = translator_use(translator, source));
    } else {
        EMIT(translator, at, .action = DO_LOAD, .a = destination, .value = source.constant);
    }
}

/* Operators */

static Form encode_pair(Translator *translator, Operand left, Operand right, bool has_forms,
                        Op *op) {
    Form form = FORM_ANY;
    if (has_forms && emitter_is_register(left)) {
        form = emitter_is_register(right)
                   ? FORM_RR
                   : (code_is_immediate(right.constant) ? FORM_RI : FORM_ANY);
    } else if (has_forms && emitter_is_register(right) && code_is_immediate(left.constant)) {
        form = FORM_IR;
    }
    op->b = form == FORM_IR ? (int32_t)left.constant : translator_use(translator, left);
    op->c = form == FORM_RI ? (int32_t)right.constant : translator_use(translator, right);
    return form;
}

Form expression_pair(Translator *translator, const Node *node, bool has_forms, Op *op) {
    const Node *second = node->child->sibling;
    Operand left = operand_before(translator, node->child, second->traits & NODE_HAS_EFFECTS);
    Operand right = expression_operand(translator, second);
    return encode_pair(translator, left, right, has_forms, op);
}

static void binary(Translator *translator, const Node *node, Action action, int32_t destination) {
    bool divides = action == DO_QUOTIENT || action == DO_REMAINDER;
    Value right = node->child->sibling->constant;
    bool has_forms =
        action <= DO_REMAINDER && !(divides && value_integer(right) < 2 && value_is_integer(right));
    Op op = {.a = destination, .d = node->instruction->mode};
    Form form = expression_pair(translator, node, has_forms, &op);
    op.action = action + form;
    if (divides && form == FORM_RI && right > 1) {
        op.reciprocal = UINT64_MAX / right + 1;
    }
    emitter_emit(&translator->emitter, translator_position(translator, node->instruction), op);
}

static void step(Translator *translator, const Node *node, int32_t destination) {
    Op op = {.a = destination};
    Operand control = expression_operand(translator, node->child);
    Operand amount = loop_step(translator, node->instruction->c);
    op.action = DO_ADD + encode_pair(translator, control, amount, true, &op);
    emitter_emit(&translator->emitter, translator_position(translator, node->instruction), op);
}

unsigned expression_push_chain(Translator *translator, const Node *node, bool only_blanks) {
    const Node *parts[CONCAT_MOST];
    size_t first = CONCAT_MOST;
    unsigned blanks = 0;
    size_t effects = 0;
    for (; first > 1 && tree_is(node, OP_CONCATENATE) && (node->instruction->mode || !only_blanks);
         node = node->child) {
        parts[--first] = node->child->sibling;
        effects += node->child->sibling->traits & NODE_HAS_EFFECTS;
        blanks = (blanks | node->instruction->mode) << 1;
    }
    push_operand(translator, node, effects > 0);
    for (size_t index = first; index < CONCAT_MOST; index++) {
        effects -= parts[index]->traits & NODE_HAS_EFFECTS;
        push_operand(translator, parts[index], effects > 0);
    }
    return blanks;
}

/* Joins a whole chain at once, and onto the destination if that is where the chain starts. */
static void concatenate(Translator *translator, const Node *node, int32_t destination) {
    size_t start = translator->operands.count;
    unsigned blanks = expression_push_chain(translator, node, false);
    const Operand *operands = &translator->operands.items[start];
    bool appends = operands[0].offset == destination &&
                   !value_is_integer(layout_name(translator->layout, destination));
    if (translator->operands.count == start + 2) {
        translator->operands.count = start;
        EMIT(translator, node, .action = appends ? DO_APPEND : DO_CONCAT, .a = destination,
             .b = translator_use(translator, operands[0]),
             .c = translator_use(translator, operands[1]), .d = node->instruction->mode);
        return;
    }
    int32_t list = emitter_open_list(&translator->emitter);
    int32_t count = expression_list_operands(translator, start);
    EMIT(translator, node, .action = appends ? DO_APPEND_MANY : DO_CONCAT_MANY, .a = destination,
         .b = (int32_t)blanks, .c = count, .d = list);
}

/* Stems */

static int32_t use_tail_part(Translator *translator, uint32_t item) {
    return item & OPERAND_MARK ? translator_variable(translator, item & ~OPERAND_MARK)
                               : translator_use_value(translator, translator->strings[item]);
}

void expression_element(Translator *translator, const Node *node, Action action, Operand a) {
    OperandList tail = module_list(translator->module, node->instruction->c);
    Op op = {.a = translator_use(translator, a),
             .b = translator_variable(translator, node->instruction->b)};
    if (tail.count <= 2 && action != DO_TRACE_NAME) {
        op.action = action + tail.count - 1;
        op.c = use_tail_part(translator, tail.items[0]);
        op.d = tail.count == 2 ? use_tail_part(translator, tail.items[1]) : 0;
    } else {
        op.action = action != DO_TRACE_NAME ? action + 2 : action;
        op.c = (int32_t)tail.count;
        op.d = emitter_open_list(&translator->emitter);
        for (uint32_t index = 0; index < tail.count; index++) {
            emitter_add_item(&translator->emitter, use_tail_part(translator, tail.items[index]));
        }
    }
    emitter_emit(&translator->emitter, translator_position(translator, node->instruction), op);
}

void expression_store(Translator *translator, const Node *store, Operand value) {
    const Instruction *instruction = store->instruction;
    if (instruction->opcode == OP_ASSIGN) {
        expression_move(translator, store, translator_variable(translator, instruction->b), value);
    } else if (instruction->opcode == OP_ASSIGN_ELEMENT) {
        expression_element(translator, store, DO_SET, value);
    } else {
        EMIT(translator, store, .action = DO_SET_STEM, .a = translator_use(translator, value),
             .b = translator_variable(translator, instruction->b));
    }
}

/* The actions that need only their operands and their mode. */
static const uint8_t plain_actions[OPCODE_COUNT] = {
    [OP_RESERVED] = DO_RESERVED,
    [OP_ADD] = DO_ADD,
    [OP_SUBTRACT] = DO_SUBTRACT,
    [OP_MULTIPLY] = DO_MULTIPLY,
    [OP_DIVIDE] = DO_DIVIDE,
    [OP_QUOTIENT] = DO_QUOTIENT,
    [OP_REMAINDER] = DO_REMAINDER,
    [OP_POWER] = DO_POWER,
    [OP_PLUS] = DO_PLUS,
    [OP_MINUS] = DO_MINUS,
    [OP_NOT] = DO_NOT,
    [OP_AND] = DO_AND,
    [OP_OR] = DO_OR,
    [OP_XOR] = DO_XOR,
    [OP_COMPARE] = DO_COMPARE,
    [OP_UPPER] = DO_UPPER,
    [OP_LOWER] = DO_LOWER,
    [OP_LOOP_VALUE] = DO_LOOP_VALUE,
    [OP_PULL] = DO_PULL,
    [OP_LINEIN] = DO_LINEIN,
    [OP_SOURCE] = DO_SOURCE,
    [OP_VERSION] = DO_VERSION,
    [OP_PARSE_WORD] = DO_PARSE_WORD,
    [OP_PARSE_REST] = DO_PARSE_REST,
};

static void plain(Translator *translator, const Node *node, int32_t destination) {
    Action action = plain_actions[node->instruction->opcode];
    if (node->child != NULL && node->child->sibling != NULL) {
        binary(translator, node, action, destination);
        return;
    }
    int32_t operand = node->child != NULL
                          ? translator_use(translator, expression_operand(translator, node->child))
                          : 0;
    EMIT(translator, node, .action = action, .a = destination, .b = operand,
         .d = node->instruction->mode);
    translator->must_poll |= node->traits & NODE_USES_HOST;
}

void expression_into(Translator *translator, const Node *node, int32_t destination) {
    const Instruction *instruction = node->instruction;
    uint32_t scratch = translator->scratch;
    if (node->is_settled || node->constant != VALUE_VOID || instruction->opcode == OP_VARIABLE) {
        expression_move(translator, node, destination, expression_operand(translator, node));
        return;
    }
    switch (instruction->opcode) {
    case OP_STEM:
        EMIT(translator, node, .action = DO_GET_STEM, .a = destination,
             .b = translator_variable(translator, instruction->b));
        break;
    case OP_ELEMENT:
        expression_element(translator, node, DO_GET, emitter_register(destination));
        break;
    case OP_CONCATENATE:
        concatenate(translator, node, destination);
        break;
    case OP_LOOP_STEP:
        step(translator, node, destination);
        break;
    case OP_LOOP_TAIL:
        loop_tail(translator, node, destination);
        break;
    case OP_CALL:
        call_into(translator, node, destination);
        break;
    case OP_ARGUMENT:
        EMIT(translator, node, .action = DO_ARGUMENT, .a = destination,
             .b = (int32_t)instruction->b);
        break;
    default:
        plain(translator, node, destination);
        break;
    }
    translator->scratch = scratch;
}
