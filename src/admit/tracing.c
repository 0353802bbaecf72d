/* What traced code shows of each instruction. The TRACE setting picks among these as it runs. */
#include "admit/translator.h"

static void show(Translator *translator, const Node *node, TraceTag tag, Operand operand) {
    EMIT(translator, node, .action = DO_TRACE_VALUE, .b = translator_use(translator, operand),
         .d = (int32_t)tag);
}

static void show_result(Translator *translator, const Node *node, TraceTag tag) {
    if (node->instruction != NULL) {
        show(translator, node, tag, expression_operand(translator, node));
    }
}

/* Zero if the instruction's result is not shown. */
static TraceTag tag_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_CONSTANT:
        return instruction->mode == 0 ? TAG_LITERAL : 0;
    case OP_VARIABLE:
    case OP_STEM:
    case OP_ELEMENT:
        return instruction->mode == 0 ? TAG_VARIABLE : 0;
    case OP_RESERVED:
        return TAG_VARIABLE;
    case OP_PLUS:
    case OP_MINUS:
    case OP_NOT:
        return TAG_PREFIX;
    case OP_CALL:
        return TAG_FUNCTION;
    default:
        return instruction->opcode >= OP_ADD && instruction->opcode <= OP_COMPARE ? TAG_OPERATION
                                                                                  : 0;
    }
}

void tracing_value(Translator *translator, Node *node) {
    const Instruction *instruction = node->instruction;
    if (instruction->opcode == OP_ELEMENT && instruction->mode == 0) {
        expression_element(translator, node, DO_TRACE_NAME, emitter_register(0));
    } else if (instruction->opcode == OP_LOOP_VALUE) {
        show_result(translator, node->child, TAG_RESULT);
    } else if (instruction->opcode == OP_LOOP_STEP) {
        show(translator, node, TAG_STEP, loop_step(translator, instruction->c));
    }
    tree_settle(translator, node);
    if (tag_of(instruction) != 0) {
        show_result(translator, node, tag_of(instruction));
    }
}

void tracing_statement(Translator *translator, const Node *node) {
    const Instruction *instruction = node->instruction;
    switch (instruction->opcode) {
    case OP_ASSIGN_ELEMENT:
    case OP_ASSIGN:
    case OP_ASSIGN_STEM:
        if (instruction->mode == 0) {
            show_result(translator, node->child, TAG_ASSIGNED);
        }
        break;
    case OP_PARSE_WORD:
    case OP_PARSE_REST:
        show(translator, node, TAG_PLACEHOLDER, expression_scratch(translator, node));
        break;
    case OP_PARSE_BEGIN:
    case OP_PARSE_FIND:
    case OP_PARSE_MOVE:
    case OP_LOOP_BEGIN:
    case OP_LOOP_TEST:
    case OP_COMMAND:
        break;
    default:
        for (const Node *child = node->child; child != NULL; child = child->sibling) {
            bool is_shown = child->instruction != NULL && tag_of(child->instruction) != 0;
            if (is_shown &&
                !(instruction->opcode == OP_TRACE && child->instruction->opcode == OP_CONSTANT)) {
                show_result(translator, child, TAG_RESULT);
            }
        }
        break;
    }
}
