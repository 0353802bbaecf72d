/* Rebuilding expression trees from canonical code, and deciding which nodes can wait. */
#include "admit/translator.h"

#include "value/charges.h"
#include "value/concat.h"

enum {
    LONGEST_FOLDED = 256,
    DEEPEST = 64, /* Translating a tree recurses. */
    INHERITED = NODE_HAS_EFFECTS | NODE_MAY_FAIL | NODE_USES_HOST,
};

/* How many nodes there can be before no temporary is live: none is at the next clause. */
static size_t most_nodes(const Translator *translator, const Instruction *instruction) {
    size_t count = 1;
    do {
        const char *kinds = opcodes[instruction->opcode].operands;
        for (size_t index = 1; index < 3; index++) {
            if (kinds[index] == OPERAND_ARGUMENTS) {
                count += module_list(translator->module, instruction->operands[index]).count;
            }
        }
        count++;
    } while (instruction->opcode != OP_END && (++instruction)->opcode != OP_CLAUSE);
    return count;
}

static Node *add_node(Translator *translator, const Instruction *instruction, Value constant) {
    Node *node = &translator->nodes.items[translator->nodes.count++];
    *node = (Node){.instruction = instruction, .constant = constant, .builtin = BUILTIN_COUNT};
    return node;
}

void tree_settle(Translator *translator, Node *node) {
    if (node->is_settled || node->instruction == NULL) {
        return;
    }
    uint32_t temporary = node->instruction->a;
    uint32_t scratch = translator->scratch;
    expression_into(translator, node, translator_temporary(translator, temporary));
    translator->scratch = temporary < scratch ? scratch : temporary + 1;
    node->is_settled = true;
    node->constant = VALUE_VOID;
    node->traits &= NODE_IS_LOGICAL;
    node->depth = 0;
}

void tree_settle_waiting(Translator *translator) {
    for (size_t index = 0; index < translator->waiting.count; index++) {
        tree_settle(translator, translator->waiting.items[index]);
    }
    translator->waiting.count = 0;
}

static bool waits(const Node *node) {
    return !node->is_settled && node->constant == VALUE_VOID;
}

/* The children can wait for their parent only if they are the latest to wait, and in order. */
static void stop_waiting(Translator *translator, const Node *parent) {
    size_t count = 0;
    for (const Node *child = parent->child; child != NULL; child = child->sibling) {
        count += waits(child);
    }
    size_t first = translator->waiting.count - count;
    size_t index = first;
    for (const Node *child = parent->child; child != NULL; child = child->sibling) {
        if (waits(child) && translator->waiting.items[index++] != child) {
            tree_settle_waiting(translator);
            return;
        }
    }
    translator->waiting.count = first;
}

static Node **adopt(Translator *translator, Node **link, uint32_t temporary) {
    if (temporary == OPERAND_ABSENT) {
        *link = add_node(translator, NULL, VALUE_NONE);
    } else {
        *link = translator->temporaries[temporary];
        translator->temporaries[temporary] = NULL;
        translator->live_count--;
    }
    return &(*link)->sibling;
}

static void adopt_operands(Translator *translator, Node *node) {
    const char *kinds = opcodes[node->instruction->opcode].operands;
    Node **link = &node->child;
    for (size_t index = 0; index < 3; index++) {
        uint32_t operand = node->instruction->operands[index];
        if (text_upper(kinds[index]) == OPERAND_TEMPORARY) {
            link = adopt(translator, link, operand);
        } else if (kinds[index] == OPERAND_ARGUMENTS) {
            OperandList list = module_list(translator->module, operand);
            for (uint32_t item = 0; item < list.count; item++) {
                link = adopt(translator, link, list.items[item]);
            }
        }
    }
}

static bool are_logical(const Node *first) {
    return first == NULL || ((first->traits & NODE_IS_LOGICAL) && are_logical(first->sibling));
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): the verifier has seen to the operands.

/* Only a single digit is the same at every setting of DIGITS. */
static bool is_one_digit(const Node *node) {
    return node->constant + 9 <= 18;
}

/* Late code has nowhere to keep new constants. A long chain is folded only until it has grown. */
static bool fold_concatenation(Translator *translator, Node *node) {
    Runtime *runtime = translator->runtime;
    Value left = node->child->constant;
    Value right = node->child->sibling->constant;
    if (translator->growing == NULL || left == VALUE_VOID || right == VALUE_VOID ||
        string_length(runtime, left) > LONGEST_FOLDED ||
        (translator->emitter.is_metered && charges_may_be_long(right))) {
        return false;
    }
    node->constant =
        string_make_immortal(runtime, concat_two(runtime, left, right, node->instruction->mode));
    node->depth = 0;
    return true;
}

static void classify(Translator *translator, Node *node) {
    const Instruction *instruction = node->instruction;
    unsigned reading = translator->abilities & MAY_TRAP_READS ? NODE_MAY_FAIL : 0;
    unsigned traits = NODE_MAY_FAIL;
    switch (instruction->opcode) {
    case OP_CONSTANT:
        node->constant = translator->strings[instruction->b];
        traits = 0;
        break;
    case OP_MINUS:
        if (is_one_digit(node->child)) {
            node->constant = 0 - node->child->constant;
            traits = 0;
        }
        break;
    case OP_LOOP_VALUE:
        if (is_one_digit(node->child) &&
            (instruction->mode < LOOP_FOR || node->child->constant <= 9)) {
            node->constant = node->child->constant;
            traits = 0;
        }
        break;
    case OP_CONCATENATE:
        traits = fold_concatenation(translator, node) ? 0 : NODE_MAY_FAIL;
        break;
    case OP_VARIABLE:
    case OP_STEM:
    case OP_ELEMENT:
        traits = reading;
        break;
    case OP_COMPARE:
        traits = reading | NODE_IS_LOGICAL;
        break;
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        traits = NODE_IS_LOGICAL | (are_logical(node->child) ? 0 : NODE_MAY_FAIL);
        break;
    case OP_PULL:
    case OP_LINEIN:
        traits = INHERITED;
        break;
    case OP_CALL:
    case OP_CALL_VALUE:
        call_resolve(translator, node);
        break;
    default:
        break;
    }
    node->traits |= traits;
}

// NOLINTEND(clang-analyzer-core.NullDereference)

Node *tree_read(Translator *translator, const Instruction *instruction) {
    if (translator->live_count == 0) {
        translator->nodes.count = 0;
        translator->scratch = 0;
    }
    if (instruction->opcode == OP_CLAUSE || translator->nodes.capacity == 0) {
        VECTOR_RESERVE(&translator->runtime->heap, &translator->nodes,
                       most_nodes(translator, instruction));
    }
    Node *node = add_node(translator, instruction, VALUE_VOID);
    adopt_operands(translator, node);
    stop_waiting(translator, node);
    for (const Node *child = node->child; child != NULL; child = child->sibling) {
        node->traits |= child->traits & INHERITED;
        node->depth = (uint8_t)size_max(node->depth, child->depth + 1U);
    }
    classify(translator, node);
    return node;
}

static void settle_everything(Translator *translator) {
    tree_settle_waiting(translator);
    for (uint32_t index = 0; index < translator->module->temporary_count; index++) {
        if (translator->temporaries[index] != NULL) {
            tree_settle(translator, translator->temporaries[index]);
        }
    }
}

void tree_settle_around(Translator *translator, const Node *node) {
    Opcode opcode = node->instruction->opcode;
    if (translator->emitter.is_metered &&
        (opcode == OP_INTERPRET || opcode == OP_CALL_VALUE ||
         (opcode == OP_CALL &&
          (node->builtin == BUILTIN_COUNT || (node->traits & NODE_HAS_EFFECTS))))) {
        settle_everything(translator);
    }
}

void tree_define(Translator *translator, Node *node) {
    tree_settle_around(translator, node);
    if (translator->traced) {
        tracing_value(translator, node);
    } else if (node->builtin != BUILTIN_COUNT && signatures[node->builtin].effect == EFFECT_TRACE) {
        settle_everything(translator);
        tree_settle(translator, node);
    } else if (node->constant == VALUE_VOID) {
        VECTOR_PUSH(&translator->runtime->heap, &translator->waiting, node);
        if (node->depth >= DEEPEST) {
            tree_settle_waiting(translator);
        }
    }
    translator->temporaries[node->instruction->a] = node;
    translator->live_count++;
}
