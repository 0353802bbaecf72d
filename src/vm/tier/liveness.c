/* Backward flow over a routine's canonical code. */
#include "vm/tier/liveness.h"

#include "admit/typed/reads.h"

enum {
    /* It is found afresh for each region, on the program's thread. */
    LONGEST_BODY = 20000,
};

typedef struct {
    const Routine *routine;
    Words words;
} Reading;

static Words word_of(const Routine *routine, uint32_t index) {
    const Register *held = &routine->registers[index];
    return held->kind != REGISTER_LENT && !outline_is_counted(held->type)
               ? liveness_word_at((size_t)held->offset)
               : 0;
}

static void note_read(void *context, uint32_t index) {
    Reading *reading = context;
    reading->words |= word_of(reading->routine, index);
}

static const Instruction *instruction_at(const Routine *routine, uint32_t position) {
    return &routine->outline->image->module.code.items[position];
}

static Words written_by(const Routine *routine, uint32_t position) {
    const Instruction *instruction = instruction_at(routine, position);
    return reads_has_result(instruction) ? word_of(routine, instruction->a) : 0;
}

/* An instruction that is skipped leaves its result as it was, unless that is vacant. */
static Words overwritten_by(const Routine *routine, uint32_t position, bool may_skip) {
    const Instruction *instruction = instruction_at(routine, position);
    Recovery recovery = routine->outline->recoveries[position];
    bool cannot_fail = instruction->opcode == OP_COPY || (instruction->opcode >= OP_INT_AND &&
                                                          instruction->opcode <= OP_FLOAT_COMPARE);
    return !may_skip || recovery.vacant >= 0 || (cannot_fail && recovery.first == recovery.last)
               ? written_by(routine, position)
               : 0;
}

/* One pass. A guard's target can be reached from anywhere, so what it needs is always live. */
static bool spread(const Routine *routine, bool may_skip, Words *live, Words *always) {
    const Module *module = &routine->outline->image->module;
    bool has_changed = false;
    for (uint32_t position = routine->end; position-- > routine->body;) {
        const Instruction *instruction = instruction_at(routine, position);
        bool falls = instruction->opcode != OP_JUMP && instruction->opcode != OP_GIVE;
        Words after = falls ? live[position + 1 - routine->body] : 0;
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP) {
            after |= live[instruction->c - routine->body];
            *always |= instruction->opcode == OP_GUARD ? live[instruction->c - routine->body] : 0;
        }
        Reading reading = {routine, after & ~overwritten_by(routine, position, may_skip)};
        reads_visit(module, instruction, note_read, &reading);
        has_changed |= reading.words != live[position - routine->body];
        live[position - routine->body] = reading.words;
    }
    return has_changed;
}

Liveness liveness_find(Heap *heap, const Routine *routine, bool may_skip) {
    size_t count = routine->end - routine->body;
    if (count > LONGEST_BODY) {
        return (Liveness){routine};
    }
    Liveness liveness = {routine, 0, heap_allocate_zeroed(heap, (count + 1) * sizeof(Words)),
                         heap_allocate_zeroed(heap, count * sizeof(Words))};
    Words raw = 0;
    size_t end = routine->named_end;
    for (uint32_t index = 0; index < routine->register_count; index++) {
        raw |= word_of(routine, index);
    }
    for (size_t offset = end; offset < routine->size + TYPED_HEADER_SIZE; offset += sizeof(Value)) {
        liveness.scratch |= liveness_word_at(offset);
    }
    for (size_t level = 0; routine->named_start < end && level < FLOAT_STACK_SLOTS; level++) {
        liveness.named |= liveness_word_at(routine->named_start + level * sizeof(Value));
    }
    /* Freezing and the debugger look at every register. */
    const Target *target = &routine->outline->image->target;
    Words always = target->is_metered || target->keeps_clauses ? raw : 0;
    while (spread(routine, may_skip, liveness.before, &always)) {
    }
    for (uint32_t index = 0; index < count; index++) {
        Recovery recovery = routine->outline->recoveries[routine->body + index];
        Words live = liveness.before[index] | always;
        liveness.before[index] = raw & ~live;
        for (uint32_t position = routine->body + index; position <= recovery.last; position++) {
            live |= written_by(routine, position);
        }
        liveness.within[index] = raw & ~live;
    }
    return liveness;
}
