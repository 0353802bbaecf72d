/* Seeded programs for the float stack, as steps and as assembly.
 *
 * Each is a loop with skips and side exits. Most keep the stack balanced; the rest also underflow,
 * overflow and turn the ring. A handler notes the status word at every signal, and skips. */
#pragma once

#include "check.h"

#include "admit/typed/float_stack.h"
#include "module/notation.h"

#include <math.h>

enum {
    MOST_STEPS = 512,
    FLOATS = 12,

    /* The registers. A global for each of the last two kinds receives its final value. */
    TRIP = 0,
    TEST,
    LATEST, /* The latest int that the stack gave. */
    BYTES,
    CHECKSUM,
    FIRST_FLOAT,
    REGISTERS = FIRST_FLOAT + FLOATS,

    /* The binary has an f64, an f32, and then ints that are never written. */
    F32_OFFSET = 8,
    INT_OFFSET = 12,
    BYTE_COUNT = 20,
};

static const char first_bytes[] = "0123456?012?\xFE\x85\x01\xF3\xFF\xFF\xFF\xFF";

/* The float stack's opcodes stand for themselves, with the offset of a field in `b`. Others are:
 *
 *   INT_XOR       folds LATEST into CHECKSUM
 *   INT_MULTIPLY  overflows, in all but the first two trips
 *   FLOAT_ADD     adds one to register `a`
 *   INVOKE        calls a routine that does FCHS
 *   JUMP_IF       jumps to step `c` if register `a` has any of the bits `b`
 *   INT_ADD       counts a trip, and jumps to step `c` unless it is the last */
typedef struct {
    Instruction steps[MOST_STEPS];
    uint32_t count;
    uint32_t trips;
    double floats[FLOATS];
    uint64_t state;
    uint32_t depth;
    bool is_wild;    /* It pays no heed to the depth. */
    bool has_breaks; /* It has calls, signals and control words. */
} Script;

static uint32_t pick(Script *script, uint32_t limit) {
    script->state = script->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(script->state >> 33) % limit;
}

static Opcode pick_opcode(Script *script, Opcode first, Opcode last) {
    return first + pick(script, last - first + 1);
}

static Instruction *add_step(Script *script, Opcode opcode, uint32_t a, uint32_t b) {
    CHECK(script->count < MOST_STEPS);
    script->steps[script->count] = (Instruction){opcode, .a = a, .b = b};
    return &script->steps[script->count++];
}

static uint32_t pick_slot(Script *script) {
    return pick(script, script->is_wild && pick(script, 4) == 0 ? FLOAT_STACK_SLOTS
                                                                : size_max(script->depth, 1));
}

static Instruction choose_operands(Script *script, Opcode opcode) {
    Instruction step = {opcode, pick(script, opcodes[opcode].mode_count)};
    if (opcodes[opcode].operands[0] == OPERAND_NUMBER) {
        bool is_second = opcodes[opcode].operands[1] == OPERAND_NUMBER && pick(script, 2);
        step.operands[is_second] = pick_slot(script);
    } else if (opcodes[opcode].operands[0] == OPERAND_PLACE) {
        step.b = opcode == OP_FILD_MEMORY ? INT_OFFSET : (step.mode == 0 ? F32_OFFSET : 0);
    } else if (opcode == OP_FLD || opcode == OP_FST || opcode == OP_FSTP) {
        step.a = FIRST_FLOAT + pick(script, FLOATS);
    } else if (opcode == OP_FLDCW) {
        step.a = 0x027F | pick(script, 4) << 10;
    } else {
        step.a = opcode == OP_FILD ? TRIP : LATEST;
    }
    return step;
}

/* Adds nothing if the stack is too deep or too shallow for it. */
static void try_instruction(Script *script, Opcode opcode) {
    bool pushes = opcode <= OP_FLDLN2;
    uint32_t pops = float_stack_pops(opcode);
    uint32_t least = size_max(pops, opcode == OP_FLD_ST || (!pushes && opcode < OP_FSTSW));
    if (script->depth >= least && script->depth + pushes <= FLOAT_STACK_SLOTS) {
        *add_step(script, opcode, 0, 0) = choose_operands(script, opcode);
        script->depth += pushes - pops;
    } else if (script->is_wild) {
        *add_step(script, opcode, 0, 0) = choose_operands(script, opcode);
    } else {
        return;
    }
    if (opcode == OP_FIST || opcode == OP_FISTP || opcode == OP_FSTSW || opcode == OP_FSTCW) {
        add_step(script, OP_INT_XOR, 0, 0);
    }
}

static void reach_depth(Script *script, uint32_t depth) {
    while (script->depth != depth) {
        try_instruction(script, script->depth < depth ? OP_FLD : OP_FSTP);
    }
}

static void add_break(Script *script) {
    switch (pick(script, 6)) {
    case 0:
        add_step(script, OP_INT_MULTIPLY, 0, 0);
        break;
    case 1:
        add_step(script, OP_INVOKE, 0, 0);
        break;
    case 2:
        add_step(script, OP_FSTP_MEMORY, 0, BYTE_COUNT);
        break;
    default:
        try_instruction(script,
                        pick_opcode(script, OP_FSTCW, script->is_wild ? OP_FDECSTP : OP_FLDCW));
    }
}

static void add_steps(Script *script, uint32_t count, bool may_skip) {
    while (count-- > 0) {
        uint32_t choice = pick(script, 32);
        if (choice < 6) {
            try_instruction(script,
                            pick_opcode(script, OP_FLD, choice < 4 ? OP_FLD_ST : OP_FLDLN2));
        } else if (choice < 26) {
            try_instruction(script, choice < 9 ? OP_FXCH : pick_opcode(script, OP_FLD, OP_FSTSW));
        } else if (choice < 28) {
            try_instruction(script, OP_FSTSW);
        } else if (choice == 28) {
            add_step(script, OP_FLOAT_ADD, FIRST_FLOAT + pick(script, FLOATS), 0);
        } else if (choice == 29 && may_skip) {
            bool tests_status = pick(script, 2);
            Instruction *skip = add_step(script, OP_JUMP_IF, tests_status ? LATEST : TRIP,
                                         tests_status ? 0x4100 : 1 + pick(script, 3));
            uint32_t depth = script->depth;
            add_steps(script, 1 + pick(script, 6), false);
            reach_depth(script, depth);
            skip->c = script->count;
        } else if (script->has_breaks) {
            add_break(script);
        }
    }
}

static void make_script(Script *script, uint64_t seed) {
    *script = (Script){.state = seed, .is_wild = seed % 5 == 4, .has_breaks = seed % 5 >= 2};
    script->trips = 1 + pick(script, 48);
    for (size_t index = 0; index < FLOATS; index++) {
        script->floats[index] = pick(script, 40) == 0 ? NAN : pick(script, 200) / 8.0 - 8;
    }
    uint32_t depth = pick(script, FLOAT_STACK_SLOTS + 1);
    reach_depth(script, depth);
    add_steps(script, pick(script, 2) * pick(script, 16), true);
    reach_depth(script, depth);
    uint32_t start = script->count;
    add_steps(script, 2 + pick(script, 20), true);
    Instruction *exit = pick(script, 3) == 0 ? add_step(script, OP_JUMP_IF, TRIP, 32) : NULL;
    add_steps(script, pick(script, 20), true);
    reach_depth(script, depth);
    add_step(script, OP_INT_ADD, 0, 0)->c = start;
    if (exit != NULL) {
        exit->c = script->count;
    }
}

/* Writing it down */

static void write_instruction(FILE *file, const Instruction *step) {
    Mnemonic buffer;
    Text mnemonic = notation_mnemonic(step, &buffer);
    fprintf(file, "%.*s ", (int)mnemonic.length, mnemonic.bytes);
    const char *kinds = opcodes[step->opcode].operands;
    if (kinds[0] == OPERAND_PLACE) {
        fprintf(file, "[r%d], %u", BYTES, step->b);
    } else if (kinds[0] == OPERAND_NUMBER || step->opcode == OP_FLDCW) {
        fprintf(file, kinds[1] == OPERAND_NUMBER ? "%u, %u" : "%u", step->a, step->b);
    } else if (kinds[0] != OPERAND_UNUSED) {
        fprintf(file, "r%u", step->a);
    }
}

static void write_step(FILE *file, const Script *script, const Instruction *step) {
    switch (step->opcode) {
    case OP_INT_XOR:
        fputs("int_shift_left r1, r4, 5\n int_xor r4, r4, r1!\n int_xor r4, r4, r2", file);
        break;
    case OP_INT_MULTIPLY:
        fputs("int_multiply r1, r0, 9223372036854775807", file);
        break;
    case OP_FLOAT_ADD:
        fprintf(file, "float_add r%u, r%u, 1", step->a, step->a);
        break;
    case OP_INVOKE:
        fputs("invoke -, \"t..negate\", []", file);
        break;
    case OP_JUMP_IF:
        fprintf(file, "int_and r1, r%u, %u\n jump_if r1!, at%u", step->a, step->b, step->c);
        break;
    case OP_INT_ADD:
        fprintf(file, "int_add r0, r0, 1\n int_compare.lt r1, r0, %u\n jump_if r1!, at%u",
                script->trips, step->c);
        break;
    default:
        write_instruction(file, step);
    }
}

static void write_declarations(FILE *file) {
    fputs("namespace \"t\"\n global \"t..signals\", \".int\"\n", file);
    for (int index = CHECKSUM; index < REGISTERS; index++) {
        fprintf(file, "global \"t..g%d\", \"%s\"\n", index, index == CHECKSUM ? ".int" : ".float");
    }
    fputs("routine \"t..negate\", -, 18\n fchs\n give\n"
          "routine.handler \"t..note\", -, 18\n"
          " register \"\", \".int\"\n register \"\", \".int\"\n"
          " fstsw r0\n get r1, [\"t..signals\"]\n int_add r1, r1, r0\n int_add r1, r1, 1\n"
          " put [\"t..signals\"], r1\n resume 1\n"
          "routine.gate \"\", -, 18\n",
          file);
    for (int index = 0; index < REGISTERS; index++) {
        fprintf(file, " register \"%s\", \"%s\"\n", index == TEST ? "" : "x",
                index == BYTES ? ".binary" : (index < FIRST_FLOAT ? ".int" : ".float"));
    }
}

/* The caller is to free() it. */
static char *write_script(const Script *script) {
    char *source;
    size_t length;
    FILE *file = open_memstream(&source, &length);
    CHECK(file != NULL);
    write_declarations(file);
    if (script->has_breaks) {
        fputs(" handle [OVERFLOW_UNDERFLOW, OUT_OF_RANGE], \"t..note\"\n", file);
    }
    fprintf(file, " copy r%d, \"", BYTES);
    for (size_t index = 0; index < BYTE_COUNT; index++) {
        fprintf(file, "\\x%02X", (uint8_t)first_bytes[index]);
    }
    fputs("\"\n", file);
    for (int index = 0; index < FLOATS; index++) {
        fprintf(file, " copy r%d, \"%a\"\n", FIRST_FLOAT + index, script->floats[index]);
    }
    for (uint32_t index = 0; index < script->count; index++) {
        fprintf(file, "at%u: ", index);
        write_step(file, script, &script->steps[index]);
        fputc('\n', file);
    }
    fprintf(file, "at%u:", script->count);
    for (int index = CHECKSUM; index < REGISTERS; index++) {
        fprintf(file, " put [\"t..g%d\"], r%d\n", index, index);
    }
    fputs(" finish\n", file);
    CHECK(fclose(file) == 0);
    return source;
}

/* What a program leaves. Every NaN is the same one, and an empty slot is zero. */
typedef struct {
    uint64_t signals, checksum;
    uint64_t floats[FLOATS];
    uint64_t stack[FLOAT_STACK_SLOTS];
    uint64_t tags, status, control;
} Outcome;

static uint64_t outcome_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? UINT64_MAX : bits;
}
