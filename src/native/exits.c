/* Exits and their records. */
#include "native/exits.h"

/* Room for a record with every cell in it. */
static ExitRecord *next_record(Native *native) {
    Exits *exits = &native->exits;
    size_t end = exits->size + sizeof(ExitRecord) + native->state.count * sizeof(ExitWord);
    if (end > exits->capacity) {
        exits->capacity = 2 * end;
        char *records = native_allocate(native, exits->capacity);
        exits->records = exits->size > 0 ? memcpy(records, exits->records, exits->size) : records;
    }
    return (ExitRecord *)(exits->records + exits->size);
}

void exits_take(Native *native, const Op *op, unsigned reason, Words dead) {
    Exits *exits = &native->exits;
    cells_drop_dead(native, dead);
    ExitRecord *record = next_record(native);
    *record = (ExitRecord){op, native->activation->base, native->activation->depth, reason};
    record->count = (uint32_t)cells_list_constants(native, record->words);
    cells_flush(native, 0);
    if (op == NULL && record->count == 0) {
        LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
        return;
    }
    ir_store(native, IR_INSTANCE(native, native.record), ir_word(native, exits->size));
    exits->size += sizeof(ExitRecord) + record->count * sizeof(ExitWord);
    exits->block = exits->block != NULL ? exits->block : ir_block(native);
    LLVMBuildBr(native->builder, exits->block);
}

void exits_finish(Native *native) {
    const Exits *exits = &native->exits;
    if (exits->block != NULL) {
        Ir records =
            LLVMConstStringInContext(native->context, exits->records, (unsigned)exits->size, true);
        ir_go_on_in(native, exits->block);
        Ir call = IR_HELP(native, crossing_exit, native->registers, ir_variable(native, records),
                          ir_address(native, native->task.unit));
        LLVMSetTailCall(call, true);
        LLVMBuildRet(native->builder, call);
    }
}
