/* Running a Script on the x87 of an x86-64, at double precision.
 *
 * The processor's state is loaded before each instruction and saved after it, so that compiled code
 * never finds it changed, and an instruction that faults can be undone. */
#pragma once

#include "float_programs.h"

#include <float.h>

enum {
    X87_STACK_FAULT = 0x0040,
    X87_CONDITIONS = 0x4500,
    X87_TOP = 0x3800,
    X87_DOUBLE_NEAREST = 0x027F,
};

/* As FNSAVE writes it. Each word has junk above its 16 bits. */
typedef struct {
    uint32_t control, status, tags, pointers[4];
    unsigned char stack[FLOAT_STACK_SLOTS][10];
} X87;

typedef struct {
    X87 x87;
    uint32_t conditions; /* Other instructions than compares leave those undefined. */
    uint32_t control;    /* It is in force only while an int is stored. */
    int64_t ints[FIRST_FLOAT];
    double floats[REGISTERS];
    char bytes[BYTE_COUNT + sizeof(double)];
    uint64_t signals;
    bool has_left_range;
} Processor;

#define X87_RUN(x87, text, memory)                       \
    __asm__ volatile("frstor %0\n" text " %1\nfnsave %0" \
                     : "+m"(*(x87)), "+m"(memory)        \
                     :                                   \
                     : "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)")

/* Any instruction of two bytes, by a jump into a table of all 512. */
static void x87_run_code(X87 *x87, uint32_t code) {
    uint64_t index = ((code >> 8) - 0xD8) * 64 + (code & 63);
    __asm__ volatile("frstor %0\n"
                     "lea 1f(%%rip), %%rax\n"
                     "lea (%%rax, %1, 8), %%rax\n"
                     "jmp *%%rax\n"
                     ".balign 8\n"
                     "1: .set .Lindex, 0\n"
                     ".rept 512\n"
                     ".byte 0xD8 + (.Lindex >> 6), 0xC0 + (.Lindex & 63)\n"
                     "jmp 2f\n"
                     ".balign 8\n"
                     ".set .Lindex, .Lindex + 1\n"
                     ".endr\n"
                     "2: fnsave %0"
                     : "+m"(*x87)
                     : "r"(index)
                     : "rax", "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)");
}

static uint32_t x87_code(const Instruction *step) {
    static const uint16_t codes[OPCODE_COUNT] = {
        [OP_FLD_ST] = 0xD9C0,  [OP_FLDZ] = 0xD9EE,    [OP_FLD1] = 0xD9E8,   [OP_FLDPI] = 0xD9EB,
        [OP_FLDL2E] = 0xD9EA,  [OP_FLDL2T] = 0xD9E9,  [OP_FLDLG2] = 0xD9EC, [OP_FLDLN2] = 0xD9ED,
        [OP_FST_ST] = 0xDDD0,  [OP_FSTP_ST] = 0xDDD8, [OP_FXCH] = 0xD9C8,   [OP_FADD] = 0xDCC0,
        [OP_FSUB] = 0xDCE8,    [OP_FSUBR] = 0xDCE0,   [OP_FMUL] = 0xDCC8,   [OP_FDIV] = 0xDCF8,
        [OP_FDIVR] = 0xDCF0,   [OP_FADDP] = 0xDEC0,   [OP_FSUBP] = 0xDEE8,  [OP_FSUBRP] = 0xDEE0,
        [OP_FMULP] = 0xDEC8,   [OP_FDIVP] = 0xDEF8,   [OP_FDIVRP] = 0xDEF0, [OP_FSQRT] = 0xD9FA,
        [OP_FABS] = 0xD9E1,    [OP_FCHS] = 0xD9E0,    [OP_FCOM] = 0xD8D0,   [OP_FCOMP] = 0xD8D8,
        [OP_FCOMPP] = 0xDED9,  [OP_FTST] = 0xD9E4,    [OP_FFREE] = 0xDDC0,  [OP_FINCSTP] = 0xD9F7,
        [OP_FDECSTP] = 0xD9F6, [OP_INVOKE] = 0xD9E0,
    };
    static const uint16_t into_top[] = {0xD8C0, 0xD8E0, 0xD8E8, 0xD8C8, 0xD8F0, 0xD8F8};
    CHECK(codes[step->opcode] != 0);
    if (opcodes[step->opcode].operands[0] != OPERAND_NUMBER) {
        return codes[step->opcode];
    }
    return step->b != 0 ? into_top[step->opcode - OP_FADD] + step->b
                        : codes[step->opcode] + step->a;
}

static void x87_reset(Processor *processor) {
    processor->x87 = (X87){X87_DOUBLE_NEAREST, 0, UINT16_MAX};
    processor->control = X87_DOUBLE_NEAREST;
    processor->conditions = 0;
}

static uint32_t x87_status(const Processor *processor) {
    return processor->conditions | (processor->x87.status & X87_TOP);
}

static bool x87_is_full(const X87 *x87, uint32_t depth) {
    return (x87->tags >> 2 * (((x87->status >> 11) + depth) % FLOAT_STACK_SLOTS) & 3) != 3;
}

static long double x87_at(const X87 *x87, uint32_t depth) {
    long double number = 0;
    memcpy(&number, x87->stack[depth], sizeof x87->stack[depth]);
    return number;
}

static void x87_load_int(Processor *processor, const Instruction *step) {
    const char *bytes = processor->bytes + step->b;
    int64_t number = processor->ints[TRIP];
    if (step->opcode == OP_FILD_MEMORY) {
        memcpy(&number, bytes, sizeof number);
        int shift = 64 - (8 << step->mode / 2);
        uint64_t high = (uint64_t)number << shift;
        number = step->mode % 2 != 0 ? (int64_t)high >> shift : (int64_t)(high >> shift);
    }
    X87_RUN(&processor->x87, "fildll", number);
}

static void x87_transfer(Processor *processor, const Instruction *step) {
    X87 *x87 = &processor->x87;
    bool is_field = opcodes[step->opcode].operands[0] == OPERAND_PLACE;
    char(*memory)[sizeof(double)] =
        is_field ? (void *)(processor->bytes + step->b) : (void *)&processor->floats[step->a];
    bool is_single = is_field && step->mode == 0;
    if (step->opcode < OP_FST && is_single) {
        X87_RUN(x87, "flds", *memory);
    } else if (step->opcode < OP_FST) {
        X87_RUN(x87, "fldl", *memory);
    } else if (is_single) {
        X87_RUN(x87, "fsts", *memory);
    } else {
        X87_RUN(x87, "fstl", *memory);
    }
    if (float_stack_pops(step->opcode) != 0) {
        x87_run_code(x87, 0xDDD8);
    }
}

/* Only the popping form can store 64 bits. */
static void x87_store_int(Processor *processor, const Instruction *step) {
    X87 copy = processor->x87;
    copy.control = processor->control;
    X87_RUN(&copy, "fistpll", processor->ints[LATEST]);
    x87_run_code(&processor->x87, step->opcode == OP_FISTP ? 0xDDD8 : 0xDDD0);
}

static void x87_perform(Processor *processor, const Instruction *step) {
    X87 *x87 = &processor->x87;
    double rounded = 0;
    switch (step->opcode) {
    case OP_FLD:
    case OP_FLD_MEMORY:
    case OP_FST ... OP_FSTP:
    case OP_FST_MEMORY ... OP_FSTP_MEMORY:
        x87_transfer(processor, step);
        break;
    case OP_FILD:
    case OP_FILD_MEMORY:
        x87_load_int(processor, step);
        break;
    case OP_FIST ... OP_FISTP:
        x87_store_int(processor, step);
        break;
    case OP_FLDPI ... OP_FLDLN2: /* These ignore the precision. */
        x87_run_code(x87, x87_code(step));
        X87_RUN(x87, "fstpl", rounded);
        X87_RUN(x87, "fldl", rounded);
        break;
    case OP_FCOM ... OP_FTST:
        x87_run_code(x87, x87_code(step));
        processor->conditions = x87->status & X87_CONDITIONS;
        break;
    case OP_FSTSW ... OP_FSTCW:
        processor->ints[LATEST] =
            step->opcode == OP_FSTSW ? x87_status(processor) : processor->control;
        break;
    case OP_FLDCW:
        processor->control = step->a;
        break;
    case OP_FINIT:
        x87_reset(processor);
        break;
    default:
        x87_run_code(x87, x87_code(step));
    }
}

static void x87_try(Processor *processor, const Instruction *step) {
    Processor before = *processor;
    x87_perform(processor, step);
    if ((processor->x87.status & X87_STACK_FAULT) || step->b == BYTE_COUNT) {
        *processor = before;
        processor->signals += x87_status(processor) + 1;
    }
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        long double size = x87_is_full(&processor->x87, depth) ? x87_at(&processor->x87, depth) : 0;
        size = size < 0 ? -size : size;
        processor->has_left_range |=
            (size > 0 && size < DBL_MIN) || (size > DBL_MAX && size <= LDBL_MAX);
    }
}

/* Returns the next step. */
static uint32_t x87_step(Processor *processor, const Script *script, uint32_t index) {
    const Instruction *step = &script->steps[index];
    int64_t *ints = processor->ints;
    switch (step->opcode) {
    case OP_INT_XOR:
        ints[CHECKSUM] ^= (int64_t)((uint64_t)ints[CHECKSUM] << 5) ^ ints[LATEST];
        break;
    case OP_INT_MULTIPLY:
        processor->signals += ints[TRIP] > 1 ? x87_status(processor) + 1 : 0;
        break;
    case OP_FLOAT_ADD:
        processor->floats[step->a] += 1;
        break;
    case OP_JUMP_IF:
        return (ints[step->a] & step->b) != 0 ? step->c : index + 1;
    case OP_INT_ADD:
        return ++ints[TRIP] < script->trips ? step->c : index + 1;
    default:
        x87_try(processor, step);
    }
    return index + 1;
}

/* False if some value was too great or too small for a normal double, as the x87's are not. */
static bool x87_run(const Script *script, Outcome *outcome) {
    Processor processor = {0};
    x87_reset(&processor);
    memcpy(processor.bytes, first_bytes, BYTE_COUNT);
    memcpy(processor.floats + FIRST_FLOAT, script->floats, sizeof script->floats);
    for (uint32_t index = 0; index < script->count;) {
        index = x87_step(&processor, script, index);
    }
    *outcome = (Outcome){processor.signals, (uint64_t)processor.ints[CHECKSUM],
                         .status = x87_status(&processor), .control = processor.control};
    for (size_t index = 0; index < FLOATS; index++) {
        outcome->floats[index] = outcome_bits(processor.floats[FIRST_FLOAT + index]);
    }
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        if (x87_is_full(&processor.x87, depth)) {
            outcome->tags |= 1U << depth;
            outcome->stack[depth] = outcome_bits((double)x87_at(&processor.x87, depth));
        }
    }
    return !processor.has_left_range;
}
