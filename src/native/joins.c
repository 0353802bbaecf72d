/* Phis for the cells that differ, and what a pass learns at a back edge. */
#include "native/joins.h"

enum {
    /* A pass may teach only one lesson. So after these no value is taken to stay constant round a
     * loop, and after these no fact to hold. */
    PASSES_WITH_CONSTANTS = 3,
    PASSES_WITH_FACTS = 10,
};

static Cell cell_in(const State *state, uint32_t index) {
    return index < state->count ? state->cells[index] : (Cell){0};
}

static Ir add_phi(Native *native, Block block, Ir example) {
    ir_go_on_in(native, block);
    return LLVMBuildPhi(native->builder,
                        cells_is_echo(native, example) ? native->word : LLVMTypeOf(example), "");
}

/* A cell stays in a local if it has to, or if the most used edge has it there. */
static Cell merge_cell(Native *native, const Edge *edges, const Edge *main, uint32_t index,
                       Block block) {
    Cell merged = cell_in(&main->state, index);
    Ir example = merged.value;
    bool differs = false;
    for (const Edge *edge = edges; edge != NULL; edge = edge->next) {
        Cell cell = cell_in(&edge->state, index);
        merged.facts &= cell.facts;
        merged.is_dirty |= cell.is_dirty;
        differs |= cell.value != merged.value;
        example = example == NULL && cell.is_dirty ? cell.value : example;
    }
    if (differs && example != NULL) {
        merged.value = add_phi(native, block, example);
    }
    return merged;
}

/* Ends the running block with a branch to one that starts in `wanted`, and has phis for that. */
static void supply(Native *native, Block block, const State *wanted) {
    for (uint32_t index = 0; index < wanted->count; index++) {
        Ir phi = wanted->cells[index].value;
        if (phi != NULL && LLVMIsAPHINode(phi) && LLVMGetInstructionParent(phi) == block) {
            Ir value = cells_read_at(native, index, LLVMTypeOf(phi));
            LLVMAddIncoming(phi, &value, &(Block){ir_here(native)}, 1);
        }
    }
    LLVMBuildBr(native->builder, block);
}

void joins_merge(Native *native, const Edge *edges, Words dead) {
    const Edge *main = edges;
    State merged = {.room = UINT32_MAX};
    for (const Edge *edge = edges; edge != NULL; edge = edge->next) {
        main = edge->weight >= main->weight ? edge : main;
        merged.count = (uint32_t)size_max(merged.count, edge->state.count);
        merged.unpolled = (uint32_t)size_max(merged.unpolled, edge->state.unpolled);
        merged.room = (uint32_t)size_min(merged.room, edge->state.room);
    }
    Block block = ir_block(native);
    merged.cells = native_allocate(native, merged.count * sizeof(Cell));
    for (uint32_t index = 0; index < merged.count; index++) {
        if (!cells_is_dead(native, native->homes[index], dead)) {
            merged.cells[index] = merge_cell(native, edges, main, index, block);
        }
    }
    for (const Edge *edge = edges; edge != NULL; edge = edge->next) {
        ir_go_on_in(native, edge->block);
        cells_restore(native, edge->state);
        supply(native, block, &merged);
    }
    ir_go_on_in(native, block);
    cells_restore(native, merged);
}

/* Loops */

static Lesson *lesson_for(Native *native, uint64_t loop, int32_t home) {
    for (Lesson *lesson = native->lessons; lesson != NULL; lesson = lesson->next) {
        if (lesson->loop == loop && lesson->home == home) {
            return lesson;
        }
    }
    return NULL;
}

void joins_open_loop(Native *native, Join *join, uint64_t key, Words dead) {
    cells_drop_dead(native, dead);
    for (const Lesson *lesson = native->lessons; lesson != NULL; lesson = lesson->next) {
        if (lesson->loop == key && lesson->carried != NULL) {
            uint32_t index = cells_index_of_home(native, lesson->home);
            cells_read_at(native, index, lesson->carried);
            native->state.cells[index].is_dirty |= native->is_typed || cells_is_field(lesson->home);
        }
    }
    Block entry = ir_here(native);
    join->block = ir_block(native);
    join->state = cells_save(native);
    for (uint32_t index = 0; index < join->state.count; index++) {
        Cell *cell = &join->state.cells[index];
        const Lesson *lesson = lesson_for(native, key, native->homes[index]);
        cell->facts &= lesson != NULL ? ~lesson->lost : ~0;
        cell->facts = native->pass < PASSES_WITH_FACTS ? cell->facts : 0;
        if (cell->value != NULL &&
            (!LLVMIsConstant(cell->value) || native->pass >= PASSES_WITH_CONSTANTS ||
             (lesson != NULL && lesson->varies))) {
            cell->value = add_phi(native, join->block, cell->value);
        }
    }
    ir_go_on_in(native, entry);
    supply(native, join->block, &join->state);
    ir_go_on_in(native, join->block);
    cells_restore(native, join->state);
}

static Lesson *new_lesson(Native *native, uint64_t loop, int32_t home) {
    Lesson *lesson = lesson_for(native, loop, home);
    if (lesson == NULL) {
        lesson = native_allocate(native, sizeof(Lesson));
        *lesson = (Lesson){native->lessons, loop, home};
        native->lessons = lesson;
    }
    native->has_learnt = true;
    return lesson;
}

/* A number that changes on each trip, and would otherwise have to go through memory. */
static bool is_worth_carrying(const Native *native, int32_t home, Cell cell, Cell wanted) {
    if (native->pass > 0 || cell.value == NULL || LLVMIsConstant(cell.value) ||
        LLVMTypeOf(cell.value) == native->pointer) {
        return false;
    }
    return native->is_typed || cells_is_field(home)
               ? cell.is_dirty && !wanted.is_dirty
               : wanted.value == NULL && (cell.facts & FACT_WHOLE);
}

void joins_close_loop(Native *native, const Join *join, uint64_t key, Words dead) {
    cells_drop_dead(native, dead);
    for (uint32_t index = 0; index < size_max(native->state.count, join->state.count); index++) {
        Cell wanted = cell_in(&join->state, index);
        const Cell *cell = cells_at(native, index);
        unsigned lost = wanted.facts & ~cell->facts;
        bool varies =
            wanted.value != NULL && LLVMIsConstant(wanted.value) && wanted.value != cell->value;
        if (lost != 0 || varies) {
            Lesson *lesson = new_lesson(native, key, native->homes[index]);
            lesson->lost |= lost;
            lesson->varies |= varies;
        }
        if (is_worth_carrying(native, native->homes[index], *cell, wanted)) {
            new_lesson(native, key, native->homes[index])->carried = LLVMTypeOf(cell->value);
        }
        if (cell->is_dirty && !wanted.is_dirty) {
            cells_write_back(native, index);
        }
    }
    supply(native, join->block, &join->state);
}
