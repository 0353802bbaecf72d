/* Going through an instruction's operands. */
#include "admit/typed/reads.h"

static void visit_use(uint32_t use, ReadVisitor *visit, void *context) {
    if (use != OPERAND_ABSENT && USE_KIND(use) != USE_CONSTANT) {
        visit(context, USE_INDEX(use));
    }
}

void reads_visit(const Module *module, const Instruction *instruction, ReadVisitor *visit,
                 void *context) {
    for (size_t index = 0; index < COUNT_OF(instruction->operands); index++) {
        char kind = text_upper(opcodes[instruction->opcode].operands[index]);
        uint32_t operand = instruction->operands[index];
        if (kind == OPERAND_USE) {
            visit_use(operand, visit, context);
        } else if (kind == OPERAND_USES || kind == OPERAND_PLACE) {
            OperandList list = module_list(module, operand);
            for (uint32_t item = 0; item < list.count; item++) {
                visit_use(list.items[item], visit, context);
            }
        }
    }
}
