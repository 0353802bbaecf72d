/* The structure of typed code. Each function gives the problem that it finds, or null. */
#include "admit/structure.h"

#include "module/lines.h"

/* Of a register's number, a string's index, a numeric context and a count of guards. */
#define NUMBER_LIMIT USE_INDEX(UINT32_MAX)

static const char *unless(bool holds, const char *problem) {
    return holds ? NULL : problem;
}

static const char *string_problem(const Module *module, uint32_t index) {
    return unless(index < module->strings.count, "no such string");
}

static const char *use_problem(const Module *module, uint32_t use) {
    return USE_KIND(use) == USE_CONSTANT ? string_problem(module, USE_INDEX(use))
                                         : unless(USE_KIND(use) < USE_KIND_COUNT, "malformed use");
}

static const char *list_problem(const Module *module, OperandKind kind, uint32_t list) {
    if (list >= module->lists.count || module->lists.items[list] >= module->lists.count - list) {
        return "no such list";
    }
    OperandList uses = module_list(module, list);
    const char *problem = unless(kind != OPERAND_PLACE || uses.count > 0, "empty place");
    for (uint32_t index = 0; index < uses.count && problem == NULL; index++) {
        problem = use_problem(module, uses.items[index]);
    }
    return problem;
}

static const char *operand_problem(const Module *module, char kind, uint32_t operand) {
    if (kind != text_upper(kind) && operand == OPERAND_ABSENT) {
        return NULL;
    }
    switch (text_upper(kind)) {
    case OPERAND_UNUSED:
        return unless(operand == 0, "unused operand is not zero");
    case OPERAND_CONSTANT:
        return string_problem(module, operand);
    case OPERAND_REGISTER:
        return unless(operand <= NUMBER_LIMIT, "no such register");
    case OPERAND_USE:
        return use_problem(module, operand);
    case OPERAND_USES:
    case OPERAND_PLACE:
        return list_problem(module, (OperandKind)kind, operand);
    case OPERAND_JUMP:
        return unless(operand < module->code.count, "jump outside the code");
    default:
        return NULL;
    }
}

static const char *clause_problem(const Module *module, const Lines *lines,
                                  const Instruction *clause) {
    if (clause->b < clause->offset || clause->b > module->source.count) {
        return "clause ends outside the source";
    }
    if (clause->a != lines_number(lines, clause->offset)) {
        return "wrong line number";
    }
    return clause->mode == CLAUSE_LABEL ? "label in a typed module"
                                        : unless(clause->c == 0, "loop slot in a typed module");
}

static const char *rule_problem(const Module *module, const Lines *lines, size_t position) {
    const Instruction *instruction = &module->code.items[position];
    switch (instruction->opcode) {
    case OP_CLAUSE:
        return clause_problem(module, lines, instruction);
    case OP_JUMP:
        return NULL;
    case OP_END:
        return unless(position + 1 == module->code.count, "early END");
    case OP_NAMESPACE:
        return unless(position == 0, "second NAMESPACE");
    case OP_ROUTINE:
        return unless(instruction->c <= NUMBER_LIMIT, "no such numeric context");
    case OP_UNGUARD:
        return unless(instruction->a <= NUMBER_LIMIT, "too many guards");
    case OP_FLD ... OP_FDECSTP:
        return unless(
            opcodes[instruction->opcode].operands[0] != OPERAND_NUMBER ||
                (instruction->a < FLOAT_STACK_SLOTS && instruction->b < FLOAT_STACK_SLOTS),
            "the float stack has only ST(0) to ST(7)");
    default:
        return unless(instruction->opcode > OP_NAMESPACE, "Classic instruction in a typed module");
    }
}

static const char *instruction_problem(const Module *module, const Lines *lines, size_t position) {
    const Instruction *instruction = &module->code.items[position];
    if (instruction->opcode >= OPCODE_COUNT) {
        return "no such opcode";
    }
    const OpcodeInfo *info = &opcodes[instruction->opcode];
    if (instruction->mode >= info->mode_count) {
        return "no such mode";
    }
    if (instruction->offset > module->source.count) {
        return "offset outside the source";
    }
    const char *problem = rule_problem(module, lines, position);
    for (size_t index = 0; index < 3 && problem == NULL; index++) {
        problem = operand_problem(module, info->operands[index], instruction->operands[index]);
    }
    return problem;
}

static const char *table_problem(const Module *module) {
    if (module->labels.count > 0 || module->temporary_count > 0 || module->loop_count > 0) {
        return "labels, temporaries or loop slots in a typed module";
    }
    return unless(module->strings.count <= NUMBER_LIMIT, "table too large");
}

const char *structure_problem(Heap *heap, const Module *module, size_t *position) {
    Lines lines = {0};
    lines_extend(heap, &lines, vector_text(&module->source));
    const char *problem = NULL;
    for (size_t index = 0; index < module->code.count && problem == NULL; index++) {
        problem = instruction_problem(module, &lines, index);
        *position = index;
    }
    lines_destroy(heap, &lines);
    return problem != NULL ? problem : table_problem(module);
}
