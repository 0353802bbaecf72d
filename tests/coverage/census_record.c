/* Marking the census. Whatever is in doubt is left unmarked. */
#include "census_record.h"

#include "vm/late.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    RECENT_COUNT = 4093,
    FURTHEST_BACK = 64,
};

static Census unshared;
static Census *census = &unshared;

/* This is done at the start, before a test can take away the means. */
__attribute__((constructor)) static void map_census(void) {
    int file = open(REGULUS_CENSUS, O_RDWR | O_CLOEXEC);
    if (file >= 0) {
        void *shared = mmap(NULL, sizeof(Census), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        census = shared != MAP_FAILED ? shared : &unshared;
        close(file);
    }
}

static Marks *marks_of(const char *file) {
#define X(name, ending)                         \
    if (strstr(file, ending) != NULL) {         \
        return &census->engines[ENGINE_##name]; \
    }
    CENSUS_ENGINES(X)
#undef X
    __builtin_trap();
}

/* The earliest position from `start` on that must have been passed to come to `position`. */
static uint32_t after_targets(const Module *module, uint32_t start, uint32_t position) {
    for (size_t index = 0; index < module->code.count; index++) {
        const Instruction *instruction = &module->code.items[index];
        uint32_t target = 0;
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP) {
            target = instruction->c;
        } else if (instruction->opcode == OP_LABEL) {
            target = (uint32_t)index - 1;
        } else if (instruction->opcode == OP_ROUTINE || instruction->opcode == OP_REGISTER) {
            target = (uint32_t)index + 1;
        }
        start = target > start && target <= position ? target : start;
    }
    return start;
}

/* Many canonical instructions are merged into their neighbours, and have no action of their own. To
 * come to `position` is to have done all that is before it in its basic block. */
static void mark_block(Marks *marks, const Module *module, uint32_t position) {
    const Instruction *code = module->code.items;
    marks->opcodes[code[position].opcode] = true;
    /* It ends a block, and its work is to have the number before it put straight in the slot. */
    if (position + 1 < module->code.count && code[position + 1].opcode == OP_LOOP_BEGIN) {
        marks->opcodes[OP_LOOP_BEGIN] = true;
    }
    bool has_news = false;
    uint32_t start = position;
    while (start > 0 && position - start < FURTHEST_BACK &&
           !opcodes_end_block(code[start - 1].opcode)) {
        unsigned opcode = code[--start].opcode;
        if (opcode == OP_ROUTINE || opcode == OP_REGISTER) {
            break;
        }
        has_news |= !marks->opcodes[opcode];
    }
    if (has_news) {
        for (start = after_targets(module, start, position); start < position; start++) {
            marks->opcodes[code[start].opcode] = true;
        }
    }
}

void census_run(const char *file, Action action, const Instance *instance, const Op *op) {
    /* The operands are in the key because one address may hold many instructions in turn. */
    static uint64_t recent[RECENT_COUNT];
    uint64_t key = ((uintptr_t)op + (uintptr_t)file + op->value) * ACTION_COUNT + action +
                   ((uint64_t)((uint32_t)op->a * RECENT_COUNT + (uint32_t)op->b) << 32);
    if (recent[key % RECENT_COUNT] != key) {
        recent[key % RECENT_COUNT] = key;
        Marks *marks = marks_of(file);
        marks->actions[action] = true;
        Place place = late_place(instance, instance->frame, instance->registers, op);
        mark_block(marks, place.module, late_position(place));
    }
}

void census_compile(const char *file, const Dossier *dossier, const Op *op) {
    const Code *code = dossier->code;
    Marks *marks = marks_of(file);
    marks->actions[code->actions[op - code->ops]] = true;
    /* Late code may have a module of its own, which a dossier does not know. */
    if (code == &dossier->image->code) {
        mark_block(marks, &dossier->image->module, code_position(code, op));
    }
}
