/* Exits, and the blocks that they share. */
#include "native/exits.h"

enum {
    FEWEST_SHARED = 3,
};

/* A row of the table. */
typedef struct Exit {
    struct Exit *next;
    uint64_t pc, base, reason;
} Exit;

typedef struct {
    uint32_t index;
    Ir value;
} Store;

/* A block that makes these stores, and goes to another. */
typedef struct Stub {
    struct Stub *next;
    Block block, successor;
    Store *stores;
    size_t count;
} Stub;

static Block stub_for(Native *native, Store *stores, size_t count, Block successor) {
    for (const Stub *stub = native->exits.stubs; stub != NULL; stub = stub->next) {
        bool is_same = stub->successor == successor && stub->count == count;
        for (size_t index = 0; is_same && index < count; index++) {
            is_same = stub->stores[index].index == stores[index].index &&
                      stub->stores[index].value == stores[index].value;
        }
        if (is_same) {
            return stub->block;
        }
    }
    Stub *stub = native_allocate(native, sizeof(Stub));
    *stub = (Stub){native->exits.stubs, ir_block(native), successor, stores, count};
    native->exits.stubs = stub;
    ir_go_on_in(native, stub->block);
    for (size_t index = 0; index < count; index++) {
        cells_write_back(native, stores[index].index, stores[index].value);
    }
    LLVMBuildBr(native->builder, successor);
    return stub->block;
}

/* The block that writes the frames of an activation's callers, with its own header, and then
 * leaves. Those cells are no longer dirty afterwards. */
static Block write_callers(Native *native, const Activation *activation, Block last) {
    if (activation->caller == NULL) {
        return last;
    }
    Block successor = write_callers(native, activation->caller, last);
    Store *stores = native_allocate(native, native->state.count * sizeof(Store));
    size_t count = 0;
    for (uint32_t index = 0; index < native->state.count; index++) {
        const Cell *cell = &native->state.cells[index];
        if (cell->is_dirty && native->homes[index] >= 0 &&
            native->homes[index] < activation->base) {
            stores[count++] = (Store){index, cell->value};
        }
    }
    if (count < FEWEST_SHARED) {
        return successor;
    }
    for (size_t index = 0; index < count; index++) {
        native->state.cells[stores[index].index].is_dirty = false;
    }
    return stub_for(native, stores, count, successor);
}

/* Returns the block to go on in. */
static Block write_frames(Native *native, Words dead, Block last) {
    Block here = ir_here(native);
    cells_drop_dead(native, dead);
    Block successor = write_callers(native, native->activation, last);
    ir_go_on_in(native, here);
    cells_flush(native, 0);
    return successor;
}

void exits_pass_on(Native *native, Words dead) {
    if (native->exits.passing == NULL) {
        Block here = ir_here(native);
        native->exits.passing = ir_block(native);
        ir_go_on_in(native, native->exits.passing);
        LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
        ir_go_on_in(native, here);
    }
    LLVMBuildBr(native->builder, write_frames(native, dead, native->exits.passing));
}

void exits_take(Native *native, const Op *op, unsigned reason) {
    native->exits.block = native->exits.block != NULL ? native->exits.block : ir_block(native);
    Block successor = write_frames(native, cells_dead_at(native, op), native->exits.block);
    Exit *exit = native_allocate(native, sizeof(Exit));
    *exit = (Exit){native->exits.latest, (uintptr_t)op, (uint64_t)native->activation->base, reason};
    native->exits.latest = exit;
    ir_store(native, IR_INSTANCE(native, native.exit), ir_word(native, native->exits.count++));
    LLVMBuildBr(native->builder, successor);
}

void exits_finish(Native *native) {
    if (native->exits.block == NULL) {
        return;
    }
    enum {
        PC,
        BASE,
        REASON,
        COLUMN_COUNT
    };
    size_t count = native->exits.count * COLUMN_COUNT;
    Ir *words = native_allocate(native, count * sizeof(Ir));
    Ir *row = words + count;
    for (const Exit *exit = native->exits.latest; exit != NULL; exit = exit->next) {
        row -= COLUMN_COUNT;
        row[PC] = ir_word(native, exit->pc);
        row[BASE] = ir_word(native, exit->base);
        row[REASON] = ir_word(native, exit->reason);
    }
    Ir table = ir_variable(native, LLVMConstArray(native->word, words, (unsigned)count));

    /* If LLVM could see the number, it would keep that in a register on the way to each guard. */
    ir_go_on_in(native, native->exits.block);
    Ir number = ir_load(native, IR_INSTANCE(native, native.exit));
    LLVMSetVolatile(number, true);
    Ir found = ir_index(native, table,
                        ir_multiply(native, number, ir_word(native, COLUMN_COUNT * sizeof(Value))));
    Ir columns[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        columns[column] =
            ir_load(native, ir_spot(native, found, (ptrdiff_t)(column * sizeof(Value)), AREA_ANY));
    }
    ir_store(native, IR_INSTANCE(native, pc), columns[PC]);
    if (native->is_typed) {
        ir_store(native, IR_INSTANCE(native, typed.registers),
                 ir_index(native, native->registers, columns[BASE]));
    }
    ir_store(native, IR_INSTANCE(native, native.exit), columns[REASON]);
    ir_store(native, IR_INSTANCE(native, native.culprit), ir_address(native, native->task.unit));
    LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
}
