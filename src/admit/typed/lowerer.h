/* What the parts of the typed translator share.
 *
 * A canonical instruction becomes a few executable ones, all with its position. None of them has an
 * effect before the last that can fail, so after a slow path the machine simply starts them again.
 *
 * Above a routine's frame is the header of its next call, and then that call's arguments, which are
 * written in place. Until the call, the header's two words serve as scratch registers. */
#pragma once

#include "admit/emitter.h"
#include "admit/typed/callee.h"

/* A bit for each of these, by position. */
enum {
    POSITION_IS_TARGET = 1,
    POSITION_IS_SWITCHED = 2, /* A jump table already stands for this comparison. */
    POSITION_BORROWS = 4,     /* A GET whose value need not be counted. */
    POSITION_IS_ENTRANCE = 8, /* To a renamed region. */
};

typedef struct {
    uint32_t used; /* By the current instruction or call. */
    uint32_t most;
    uint32_t start; /* The offset of the first. */
} Scratch;

enum {
    LOWER_MOST_BORROWED = 4
};

/* A temporary whose value is, for one use, in a scratch word instead. */
typedef struct {
    uint32_t use;
    int32_t offset;
} Borrowed;

/* Positions over which the float stack is balanced. */
typedef struct {
    uint32_t first, end;
    uint32_t span; /* From the deepest value that it touches to the highest. */
    size_t labels; /* The first of its renamed code's. */
} FloatRegion;

/* Of the float stack, before an instruction. In a region it counts from the deepest value. */
typedef struct {
    uint32_t scan; /* Where the scan that found it started. */
    int height;
} Height;

typedef struct {
    Runtime *home;
    Outline *outline;
    const Module *module;
    Emitter emitter;
    uint8_t *marks;
    uint32_t *result_ops; /* By position: the instruction that writes the result, if it is alone. */
    Mileage *to_give;     /* By position, if metered: from the start of a short run to its GIVE. */
    VECTOR(uint32_t) entries; /* By routine. */

    Routine *routine;
    uint32_t position;
    uint32_t run;   /* The start of the code that falls through to here. */
    size_t labels;  /* The label of a position is that much above it. */
    Scratch values; /* Counted registers that the module has no name for. */
    Scratch loans;  /* Those that lead to a lent place. */
    Borrowed borrowed[LOWER_MOST_BORROWED];
    uint32_t borrowed_count;
    uint32_t clear_end; /* The registers from the parameters' end up to here start as zero. */

    VECTOR(FloatRegion) regions;
    VECTOR(Height) heights; /* By position in the body, if it uses the float stack. */
    const FloatRegion *region;
    bool is_renaming; /* Then each jump must be translated where it stands. */
} Lowerer;

static inline Height *lower_height(const Lowerer *lowerer, uint32_t position) {
    return &lowerer->heights.items[position - lowerer->routine->body];
}

static inline const Instruction *lower_at(const Lowerer *lowerer, uint32_t position) {
    return &lowerer->module->code.items[position];
}

static inline const Register *lower_register(const Lowerer *lowerer, uint32_t index) {
    return &lowerer->routine->registers[index];
}

static inline void lower_emit(Lowerer *lowerer, Action action, Op op) {
    op.action = action;
    emitter_emit(&lowerer->emitter, lowerer->position, op);
}

static inline void lower_emit_jump(Lowerer *lowerer, Action action, Op op, uint32_t target) {
    op.action = action;
    op.label = lowerer->labels + target;
    emitter_emit_jump(&lowerer->emitter, lowerer->position, op);
}

/* `which` is 0 or 1. */
static inline int32_t lower_scratch_word(const Lowerer *lowerer, unsigned which) {
    return (int32_t)(lowerer->routine->size + which * sizeof(Value));
}

int32_t lower_scratch_value(Lowerer *lowerer);
int32_t lower_scratch_loan(Lowerer *lowerer);

/* lower_frame.c */

/* Gives the registers their offsets, leaving room for the scratch ones. */
void lower_plan_frame(Lowerer *lowerer);

/* How often the instruction reads the register. */
unsigned lower_count_reads(const Lowerer *lowerer, const Instruction *instruction, uint32_t index);

/* lower.c */

Operand lower_operand(Lowerer *lowerer, uint32_t use, TypeKind kind);

/* The encoding of an operand that may be anything, for the next instruction. */
static inline int32_t lower_any(Lowerer *lowerer, uint32_t use, TypeKind kind) {
    return emitter_use(&lowerer->emitter, lower_operand(lowerer, use, kind));
}

/* A register with a raw operand, which is the scratch word `which` if it was a constant. */
int32_t lower_in_register(Lowerer *lowerer, Operand operand, unsigned which);

/* Emits the instruction that writes the current one's result, which has this type. */
void lower_emit_result(Lowerer *lowerer, Action action, Op op, const Type *type);

/* Copies or moves a use to a register. If that `is_vacant` it has nothing to be released. */
void lower_copy(Lowerer *lowerer, int32_t to, uint32_t use, const Type *type, bool is_vacant);

/* After an instruction that only borrowed it, lets go of an aggregate that has had its last use. */
void lower_finish_use(Lowerer *lowerer, uint32_t use);

/* Translates up to an instruction that leaves nothing borrowed, and returns the next position. */
uint32_t lower_group(Lowerer *lowerer, uint32_t first);

/* Starts code that nothing falls into. */
void lower_begin_run(Lowerer *lowerer, uint32_t position);

/* Says that the code of a position starts here. It may be said twice. */
void lower_place_label(Lowerer *lowerer, uint32_t position);

/* lower_places.c */

void lower_access(Lowerer *lowerer, const Instruction *instruction);

/* A register that holds the aggregate at a place, uncounted, until another place is followed. */
int32_t lower_borrow(Lowerer *lowerer, uint32_t place);

/* Reads a field at the offset `use` of the binary at a place. Returns the scratch word with it. */
int32_t lower_read_field(Lowerer *lowerer, uint32_t place, uint32_t use, Field field);

/* `value` must not be in a scratch word. */
void lower_write_field(Lowerer *lowerer, uint32_t place, uint32_t use, Field field, Operand value);

/* Makes the loan at `offset`. True if it leads through a reference. */
bool lower_lend(Lowerer *lowerer, uint32_t place, int32_t offset);

/* lower_borrowing.c */

/* Marks the routine's GETs whose values are wanted only by the instruction that follows them. */
void lower_find_borrowings(Lowerer *lowerer);

/* lower_operators.c */

void lower_int_operator(Lowerer *lowerer, const Instruction *instruction);
void lower_float_operator(Lowerer *lowerer, const Instruction *instruction);

/* The instruction for one of FLOAT_ADD to FLOAT_DIVIDE, with its action but not its result. */
Op lower_float_operation(Lowerer *lowerer, Opcode opcode, Operand left, Operand right);

void lower_comparison(Lowerer *lowerer, const Instruction *instruction);
void lower_join(Lowerer *lowerer, const Instruction *instruction);

/* lower_ring.c */

void lower_ring(Lowerer *lowerer, const Instruction *instruction);

/* lower_balance.c */

/* Finds the routine's regions and their heights, and marks their entrances. */
void lower_find_regions(Lowerer *lowerer);

/* lower_regions.c */

/* Translates a region for the ring and then renamed, and returns the next position. */
uint32_t lower_region(Lowerer *lowerer, FloatRegion *region);

/* Gives the routine's snapshots their twins, once all its labels are placed. */
void lower_link_snapshots(const Lowerer *lowerer);

/* lower_renamed.c */

void lower_renamed(Lowerer *lowerer, StackMap *map, const Instruction *instruction);

/* Before the register at `offset` is written, copies out any value that is in it. A negative offset
 * stands for every register. */
void lower_detach(Lowerer *lowerer, StackMap *map, int32_t offset);

/* The map with each level in its own named word, and the moves that bring another to that. */
StackMap lower_settled_map(const Lowerer *lowerer, uint32_t depth);
void lower_settle(Lowerer *lowerer, StackMap *map);

/* lower_branches.c */

void lower_jump_if(Lowerer *lowerer, const Instruction *instruction);

/* Translates a comparison with its jump, or a loop's step with those. Returns how many instructions
 * it took, which is zero if they are not there. */
uint32_t lower_fused_branch(Lowerer *lowerer);

/* lower_calls.c */

/* Translates a call with its LENDs, and returns how many instructions that was. */
uint32_t lower_call(Lowerer *lowerer);
void lower_foreign(Lowerer *lowerer, const Instruction *instruction);
void lower_give(Lowerer *lowerer, const Instruction *instruction);
