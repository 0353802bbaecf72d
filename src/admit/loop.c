/* Translating DO loops. A canonical loop jumps back to its tests. Here the tests are repeated at
 * the bottom, joined with the step, so that going round takes one branch. */
#include "admit/translator.h"

enum {
    LONGEST_REPEATED_TEST = 24,
};

Operand loop_step(Translator *translator, uint32_t slot) {
    return translator_has_part(translator, slot, SLOT_STEP)
               ? emitter_register(translator_slot(translator, slot, SLOT_STEP))
               : emitter_constant(value_from_integer(1));
}

static void begin(Translator *translator, const Node *node) {
    uint32_t slot = node->instruction->a;
    translator->slot_parts[slot] = 0;
    SlotPart part = 0;
    for (const Node *number = node->child; number != NULL; number = number->sibling, part++) {
        if (number->constant != VALUE_NONE) {
            expression_into(translator, number, translator_slot(translator, slot, part));
            translator->slot_parts[slot] |= 1U << part;
        }
    }
}

void loop_tail(Translator *translator, const Node *node, int32_t destination) {
    uint32_t slot = node->instruction->c;
    EMIT(translator, node, .action = DO_LOOP_TAIL, .a = destination,
         .b = translator_slot(translator, slot, SLOT_TAILS),
         .c = translator_slot(translator, slot, SLOT_COUNT));
}

void loop_statement(Translator *translator, const Node *node) {
    const Instruction *instruction = node->instruction;
    uint32_t slot = instruction->a;
    if (instruction->opcode == OP_LOOP_BEGIN) {
        begin(translator, node);
    } else if (instruction->opcode == OP_LOOP_OVER) {
        translator->slot_parts[slot] = 1U << SLOT_COUNT | 1U << SLOT_TAILS;
        EMIT(translator, node, .action = DO_LOOP_OVER,
             .a = translator_slot(translator, slot, SLOT_TAILS),
             .b = translator_variable(translator, instruction->b),
             .c = translator_slot(translator, slot, SLOT_COUNT));
    } else if (instruction->opcode == OP_LOOP_COUNT) {
        EMIT_JUMP(translator, node, .action = DO_LOOP_COUNT,
                  .c = translator_slot(translator, slot, SLOT_COUNT),
                  .label = translator_label(translator, instruction->c));
    } else {
        Operand control = expression_operand(translator, node->child);
        EMIT_JUMP(translator, node, .action = DO_LOOP_TEST,
                  .b = translator_use(translator, control),
                  .c = translator_slot(translator, slot, SLOT_LIMIT),
                  .d = translator_use(translator, loop_step(translator, slot)),
                  .label = translator_label(translator, instruction->c));
    }
}

/* Goes on at `exit`, which is usually where the code goes on anyway. */
static void leave(Translator *translator, const Node *node, uint32_t exit) {
    if (exit != translator->position + 1) {
        EMIT_JUMP(translator, node, .action = DO_JUMP, .label = translator_label(translator, exit));
    }
}

/* The BRANCH that ends a short test at `test` which has no effects, or null. */
static const Instruction *repeatable_test(Translator *translator, const Instruction *test) {
    for (const Instruction *at = test; at < test + LONGEST_REPEATED_TEST; at++) {
        if (!tree_has_result(at)) {
            return at->opcode == OP_BRANCH ? at : NULL;
        }
        Node probe = {.instruction = at, .builtin = BUILTIN_COUNT};
        if (at->opcode == OP_CALL) {
            call_resolve(translator, &probe);
        }
        if ((probe.traits & NODE_HAS_EFFECTS) || at->opcode > OP_CALL) {
            break;
        }
    }
    return NULL;
}

static void repeat_test(Translator *translator, const Instruction *test,
                        const Instruction *branch) {
    emitter_count(&translator->emitter, test, branch + 1);
    for (; test < branch; test++) {
        tree_define(translator, tree_read(translator, test));
    }
    const Node *node = tree_read(translator, branch);
    uint32_t body = translator_position(translator, branch) + 1;
    branch_on(translator, node, branch->mode != TEST_UNTIL, translator_label(translator, body));
    leave(translator, node, branch->c);
}

void loop_jump(Translator *translator, const Node *node) {
    uint32_t target = node->instruction->c;
    const Instruction *test = translator_at(translator, target);
    bool goes_back = target < translator->position && !translator->traced;
    const Instruction *branch = goes_back ? repeatable_test(translator, test) : NULL;
    if (branch != NULL) {
        repeat_test(translator, test, branch);
    } else if (goes_back && test->opcode == OP_LOOP_COUNT) {
        emitter_count(&translator->emitter, test, test + 1);
        EMIT_JUMP(translator, node, .action = DO_NEXT_REPEAT,
                  .c = translator_slot(translator, test->a, SLOT_COUNT),
                  .label = translator_label(translator, target + 1));
        leave(translator, node, test->c);
    } else if (translator->image->target.keeps_clauses) {
        EMIT_JUMP(translator, node, .action = DO_JUMP,
                  .label = translator_label(translator, target));
    } else {
        leave(translator, node, target);
    }
}

bool loop_next(Translator *translator, const Node *store) {
    const Node *step = store->child;
    const Instruction *jump = store->instruction + 1;
    if (!tree_is(step, OP_LOOP_STEP) || !tree_is_variable(step->child, store->instruction->b) ||
        jump->opcode != OP_JUMP || jump->c > translator->position ||
        (*translator_mark(translator, translator->position + 1) & MARK_TARGET)) {
        return false;
    }
    uint32_t slot = step->instruction->c;
    const Instruction *test = translator_at(translator, jump->c);
    bool has_limit = test->opcode == OP_VARIABLE && test->b == store->instruction->b &&
                     test[1].opcode == OP_LOOP_TEST;
    test += has_limit;
    if ((!has_limit && test->opcode != OP_LOOP_COUNT) || test->a != slot) {
        return false;
    }
    bool has_step = translator_has_part(translator, slot, SLOT_STEP);
    Milepost of_step = translator->emitter.milepost;
    emitter_count(&translator->emitter, jump, jump + 1);
    emitter_count(&translator->emitter, translator_at(translator, jump->c), test + 1);
    EMIT_JUMP(translator, step, .action = (has_limit ? DO_NEXT_TO : DO_NEXT_FOR) + has_step,
              .b = translator_variable(translator, store->instruction->b),
              .c = translator_slot(translator, slot, has_limit ? SLOT_LIMIT : SLOT_COUNT),
              .d = has_step ? translator_slot(translator, slot, SLOT_STEP) : 0,
              .label = translator_label(translator, translator_position(translator, test) + 1));
    emitter_fails_at(&translator->emitter, of_step);
    translator->counted = ++translator->position + 1;
    leave(translator, step, test->c);
    return true;
}
