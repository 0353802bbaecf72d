/* Finding the regions of a routine in which the float stack's depth is known at every instruction.
 *
 * One scan carries a height along the code. A region ends at an instruction that it cannot hold,
 * where paths meet at different heights, or where it would need a ninth value. The next scan starts
 * there, so each instruction is looked at once. */
#include "admit/typed/float_stack.h"
#include "admit/typed/lowerer.h"

enum {
    LONGEST_REGION = 1024,

    /* What the interpreter gains and pays, from the break-evens of `bench/shootout lengths`. */
    GAIN_OF_WORK = 3,      /* An instruction that is still done, but without TOP or tags. */
    GAIN_OF_RENAMING = 12, /* One that only changes the map. */
    COST_OF_REGION = 28,
    COST_OF_VALUE = 5, /* For each that is loaded at entry or written back at exit. */
};

typedef struct {
    uint32_t start;
    int height, lowest, highest; /* From where the stack was at the start. */
    uint32_t first, end;         /* Around its stack instructions, and the loops that have any. */
    uint32_t count;              /* Of those instructions. */
    int gain;
} Scan;

static bool has_raw_result(const Lowerer *lowerer, const Instruction *instruction) {
    return !outline_is_counted(lower_register(lowerer, instruction->a)->type);
}

/* Whatever calls, sets traps, wants the control word or turns the ring is left outside. */
static bool can_hold(const Lowerer *lowerer, uint32_t position) {
    const Instruction *instruction = lower_at(lowerer, position);
    if ((lowerer->marks[position - 1] | lowerer->marks[position]) & POSITION_BORROWS) {
        return false;
    }
    switch (instruction->opcode) {
    case OP_COPY:
    case OP_GET:
        return has_raw_result(lowerer, instruction);
    case OP_CLAUSE:
    case OP_JUMP:
    case OP_JUMP_IF:
    case OP_PUT:
    case OP_COUNT:
    case OP_PEEK:
    case OP_POKE:
    case OP_INT_ADD ... OP_FLOAT_COMPARE:
    case OP_FLD ... OP_FSTP_MEMORY:
    case OP_FXCH ... OP_FSTSW:
        return true;
    default:
        return false;
    }
}

/* How many values must be on the stack. */
static int count_needed(const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_FADD ... OP_FDIVR:
        return 1 + (int)size_max(instruction->a, instruction->b);
    case OP_FLD_ST:
    case OP_FST_ST:
    case OP_FSTP_ST:
    case OP_FXCH:
    case OP_FADDP ... OP_FDIVRP:
    case OP_FCOM:
    case OP_FCOMP:
        return 1 + (int)instruction->a;
    case OP_FCOMPP:
        return 2;
    default:
        return instruction->opcode >= OP_FST && instruction->opcode != OP_FSTSW;
    }
}

static int gain_of(Opcode opcode) {
    bool only_moves = opcode == OP_FLD || opcode == OP_FLD_ST || opcode == OP_FXCH ||
                      (opcode >= OP_FLDZ && opcode <= OP_FSTP_ST);
    return only_moves ? GAIN_OF_RENAMING : GAIN_OF_WORK;
}

static bool follow_stack(Scan *scan, const Instruction *instruction, uint32_t position) {
    int height =
        scan->height + (instruction->opcode < OP_FST) - (int)float_stack_pops(instruction->opcode);
    int deepest = scan->height - count_needed(instruction);
    int lowest = deepest < scan->lowest ? deepest : scan->lowest;
    int highest = height > scan->highest ? height : scan->highest;
    if (highest - lowest > FLOAT_STACK_SLOTS) {
        return false;
    }
    scan->height = height;
    scan->lowest = lowest;
    scan->highest = highest;
    scan->first = scan->count++ > 0 ? scan->first : position;
    scan->end = position + 1;
    scan->gain += gain_of(instruction->opcode);
    return true;
}

/* The first jump to a label ahead gives it its height. Any that differs is a way out. */
static bool follow_jump(const Lowerer *lowerer, Scan *scan, uint32_t position) {
    uint32_t target = lower_at(lowerer, position)->c;
    Height *there = lower_height(lowerer, target);
    if (target > position && there->scan != scan->start) {
        *there = (Height){scan->start, scan->height};
    }
    if (target > position || target < scan->start) {
        return true;
    }
    if (there->height != scan->height) {
        return false;
    }
    if (scan->count > 0 && target < scan->end) {
        scan->first = (uint32_t)size_min(scan->first, target);
        scan->end = position + 1;
    }
    return true;
}

static bool follow(const Lowerer *lowerer, Scan *scan, uint32_t position) {
    const Instruction *instruction = lower_at(lowerer, position);
    Height *here = lower_height(lowerer, position);
    if (here->scan == scan->start && here->height != scan->height) {
        if (instruction[-1].opcode != OP_JUMP) {
            return false;
        }
        scan->height = here->height;
    }
    *here = (Height){scan->start, scan->height};
    if (!can_hold(lowerer, position)) {
        return false;
    }
    if (float_stack_has(instruction->opcode)) {
        return follow_stack(scan, instruction, position);
    }
    return opcodes[instruction->opcode].operands[2] != OPERAND_JUMP ||
           follow_jump(lowerer, scan, position);
}

/* A loop must pay on its first trip, since that may be its last. */
static bool pays(const Scan *scan, const Target *target) {
    if (target->shortest_region != 0) {
        return scan->count >= target->shortest_region;
    }
    return scan->count > 0 &&
           scan->gain >= COST_OF_REGION + COST_OF_VALUE * (scan->height - 2 * scan->lowest);
}

static void mark_entrance(const Lowerer *lowerer, uint32_t position) {
    while (lower_at(lowerer, position)->opcode == OP_CLAUSE) {
        position++;
    }
    lowerer->marks[position] |= POSITION_IS_ENTRANCE;
}

/* Each loop has an entrance too, for a program that has gone back to the ring inside it. */
static void add_region(Lowerer *lowerer, const Scan *scan) {
    VECTOR_PUSH(&lowerer->home->heap, &lowerer->regions,
                (FloatRegion){scan->first, scan->end, (uint32_t)(scan->highest - scan->lowest)});
    mark_entrance(lowerer, scan->first);
    for (uint32_t position = scan->first; position < scan->end; position++) {
        const Instruction *instruction = lower_at(lowerer, position);
        lower_height(lowerer, position)->height -= scan->lowest;
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP &&
            instruction->c >= scan->first && instruction->c <= position) {
            mark_entrance(lowerer, instruction->c);
        }
    }
}

static bool has_stack_instruction(const Lowerer *lowerer) {
    uint32_t position = lowerer->routine->body;
    while (position < lowerer->routine->end &&
           !float_stack_has(lower_at(lowerer, position)->opcode)) {
        position++;
    }
    return position < lowerer->routine->end;
}

void lower_find_regions(Lowerer *lowerer) {
    const Routine *routine = lowerer->routine;
    const Target *target = &lowerer->outline->image->target;
    lowerer->regions.count = 0;
    /* A debugger or a profiler wants each instruction in one place. */
    if (target->keeps_ring || target->keeps_clauses || target->keeps_calls ||
        !has_stack_instruction(lowerer)) {
        return;
    }
    VECTOR_RESERVE(&lowerer->home->heap, &lowerer->heights, routine->end - routine->body);
    memset(lowerer->heights.items, 0, (routine->end - routine->body) * sizeof(Height));
    for (uint32_t position = routine->body; position < routine->end;) {
        Scan scan = {position};
        while (position < routine->end && position - scan.start < LONGEST_REGION &&
               follow(lowerer, &scan, position)) {
            position++;
        }
        if (pays(&scan, target)) {
            add_region(lowerer, &scan);
        }
        position += position == scan.start;
    }
}
