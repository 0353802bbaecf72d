/* Translating a balanced region a second time, with its stack renamed.
 *
 *     ENTER_REGION   to the renamed code, if the tags allow; each loop starts with one too
 *     ...            the ring's code
 *     JUMP           past the rest
 *     ...            the renamed code
 *     LEAVE_REGION   at its end, and one for each jump out of it
 *
 * The ring's code is whole, and is all that jumps from elsewhere, handlers and frozen files know
 * of. The two have the same Mileage at the same position, so a program can be moved from the
 * renamed code to the ring's with no charge. At a label each level is in its own named word. */
#include "admit/typed/float_stack.h"
#include "admit/typed/lowerer.h"
#include "admit/typed/reads.h"

enum {
    /* Past this, a jump could need an instruction for its charge, and that has no snapshot. */
    MOST_MILEAGE = INT16_MAX - 2048,
};

/* A way out, whose instruction is still to be written. */
typedef struct {
    size_t label;
    uint32_t from, to;
    Milepost milepost;
    StackMap map;
} Exit;

typedef struct {
    Lowerer *lowerer;
    StackMap map;
    VECTOR(Exit) exits;
} Renamer;

static uint32_t depth_at(const Lowerer *lowerer, uint32_t position) {
    return (uint32_t)lower_height(lowerer, position)->height;
}

static size_t renamed_label(const Lowerer *lowerer, uint32_t position) {
    return lowerer->region->labels + (position - lowerer->region->first);
}

static bool stays_inside(const Renamer *renamer, uint32_t target) {
    const Lowerer *lowerer = renamer->lowerer;
    return target >= lowerer->region->first && target < lowerer->region->end &&
           depth_at(lowerer, target) == renamer->map.depth;
}

/* Snapshots */

static Snapshot open_snapshot(const Renamer *renamer, uint32_t position) {
    return (Snapshot){.first = (uint32_t)renamer->lowerer->emitter.ops.count,
                      .position = position,
                      .map = renamer->map};
}

/* It holds for whatever has been emitted since it was opened. */
static void close_snapshot(const Renamer *renamer, Snapshot snapshot) {
    Lowerer *lowerer = renamer->lowerer;
    snapshot.end = (uint32_t)lowerer->emitter.ops.count;
    if (snapshot.end > snapshot.first) {
        VECTOR_PUSH(&lowerer->home->heap, &lowerer->outline->snapshots, snapshot);
    }
}

static void find_twins(const Lowerer *lowerer, const Snapshots *snapshots) {
    size_t start = VECTOR_LAST(&lowerer->entries);
    for (size_t index = snapshots->count; index-- > 0 && snapshots->items[index].first >= start;) {
        Snapshot *snapshot = &snapshots->items[index];
        snapshot->twin = lowerer->emitter.labels.items[lowerer->labels + snapshot->position];
    }
}

void lower_link_snapshots(const Lowerer *lowerer) {
    find_twins(lowerer, &lowerer->outline->snapshots);
    find_twins(lowerer, &lowerer->outline->arrivals);
}

/* Labels and jumps */

static void settle(Renamer *renamer, uint32_t position) {
    Snapshot snapshot = open_snapshot(renamer, position);
    lower_settle(renamer->lowerer, &renamer->map);
    close_snapshot(renamer, snapshot);
}

/* Two labels cannot share an instruction, since the stack may differ between them. */
static void arrive(Renamer *renamer, uint32_t position) {
    Lowerer *lowerer = renamer->lowerer;
    Snapshots *arrivals = &lowerer->outline->arrivals;
    lowerer->position = position - 1;
    if (lower_at(lowerer, position - 1)->opcode != OP_JUMP) {
        settle(renamer, position);
    }
    renamer->map = lower_settled_map(lowerer, depth_at(lowerer, position));
    if (arrivals->count > 0 && VECTOR_LAST(arrivals).first == lowerer->emitter.ops.count) {
        Snapshot snapshot = open_snapshot(renamer, position);
        lower_emit(lowerer, DO_LOAD_WORD, (Op){.a = lower_scratch_word(lowerer, 0)});
        close_snapshot(renamer, snapshot);
    }
    Snapshot arrival = open_snapshot(renamer, position);
    arrival.end = arrival.first + 1;
    VECTOR_PUSH(&lowerer->home->heap, arrivals, arrival);
}

/* The jump that an instruction is, or may be fused with as its step or its test. Or null. */
static const Instruction *jump_ahead(const Instruction *instruction) {
    if (instruction->opcode == OP_JUMP) {
        return instruction;
    }
    instruction += instruction->opcode == OP_INT_ADD;
    instruction += instruction->opcode == OP_INT_COMPARE || instruction->opcode == OP_FLOAT_COMPARE;
    return instruction->opcode == OP_JUMP_IF ? instruction : NULL;
}

/* Takes the jump just emitted away from the ring's code. */
static void divert(Renamer *renamer, uint32_t from) {
    Lowerer *lowerer = renamer->lowerer;
    Emitter *emitter = &lowerer->emitter;
    uint32_t target = lower_at(lowerer, from)->c;
    if (stays_inside(renamer, target)) {
        VECTOR_LAST(&emitter->ops).label = renamed_label(lowerer, target);
        return;
    }
    Exit exit = {emitter_add_labels(emitter, 1), from, target, emitter->milepost, renamer->map};
    VECTOR_LAST(&emitter->ops).label = exit.label;
    VECTOR_PUSH(&lowerer->home->heap, &renamer->exits, exit);
}

static void leave(Renamer *renamer, uint32_t from, uint32_t to) {
    Lowerer *lowerer = renamer->lowerer;
    Emitter *emitter = &lowerer->emitter;
    Snapshot snapshot = open_snapshot(renamer, to);
    Op op = {.b = (int32_t)lowerer->routine->named_start,
             .c = (int32_t)renamer->map.depth,
             .d = emitter_open_list(emitter)};
    for (uint32_t level = 0; level < renamer->map.depth; level++) {
        emitter_add_item(emitter, emitter_use(emitter, renamer->map.levels[level]));
    }
    lowerer->position = from;
    lower_emit_jump(lowerer, DO_LEAVE_REGION, op, to);
    close_snapshot(renamer, snapshot);
}

/* The renamed code */

/* A PUT can reach any register, through a reference. */
static uint32_t rename_ordinary(Renamer *renamer, const Instruction *instruction) {
    Lowerer *lowerer = renamer->lowerer;
    if (reads_has_result(instruction)) {
        lower_detach(lowerer, &renamer->map, lower_register(lowerer, instruction->a)->offset);
    } else if (instruction->opcode == OP_PUT) {
        lower_detach(lowerer, &renamer->map, -1);
    }
    uint32_t end = lower_group(lowerer, lowerer->position);
    if (opcodes[lower_at(lowerer, end - 1)->opcode].operands[2] == OPERAND_JUMP) {
        divert(renamer, end - 1);
    }
    return end;
}

/* Returns the next position. */
static uint32_t rename_next(Renamer *renamer, uint32_t position) {
    Lowerer *lowerer = renamer->lowerer;
    const Instruction *instruction = lower_at(lowerer, position);
    const Instruction *jump = jump_ahead(instruction);
    lowerer->position = position;
    if (jump != NULL && stays_inside(renamer, jump->c)) {
        settle(renamer, position);
    }
    Snapshot snapshot = open_snapshot(renamer, position);
    uint32_t end = position + 1;
    if (float_stack_has(instruction->opcode)) {
        lowerer->values.used = lowerer->loans.used = 0;
        emitter_count(&lowerer->emitter, instruction, instruction + 1);
        lower_renamed(lowerer, &renamer->map, instruction);
    } else {
        end = rename_ordinary(renamer, instruction);
    }
    close_snapshot(renamer, snapshot);
    return end;
}

static void rename_region(Lowerer *lowerer, bool falls_out) {
    const FloatRegion *region = lowerer->region;
    Emitter *emitter = &lowerer->emitter;
    Renamer renamer = {lowerer, lower_settled_map(lowerer, depth_at(lowerer, region->first))};
    for (uint32_t position = region->first; position < region->end;) {
        bool follows_jump = lower_at(lowerer, position - 1)->opcode == OP_JUMP;
        if (follows_jump || (lowerer->marks[position] & POSITION_IS_TARGET)) {
            arrive(&renamer, position);
        }
        if (follows_jump) {
            lower_begin_run(lowerer, position);
        }
        emitter_place(emitter, renamed_label(lowerer, position));
        position = rename_next(&renamer, position);
    }
    if (falls_out) {
        leave(&renamer, region->end - 1, region->end);
    }
    for (size_t index = 0; index < renamer.exits.count; index++) {
        const Exit *exit = &renamer.exits.items[index];
        emitter->milepost = exit->milepost;
        renamer.map = exit->map;
        emitter_place(emitter, exit->label);
        leave(&renamer, exit->from, exit->to);
    }
    VECTOR_FREE(&lowerer->home->heap, &renamer.exits);
}

/* The ring's code */

/* The entrance stands in for the instruction after it, when a program is suspended there. */
static uint32_t lower_entrance(Lowerer *lowerer, uint32_t position) {
    Emitter *emitter = &lowerer->emitter;
    size_t index = emitter->ops.count;
    emitter_emit_jump(emitter, position,
                      (Op){.action = DO_ENTER_REGION,
                           .b = (int32_t)lowerer->routine->named_start,
                           .c = (int32_t)depth_at(lowerer, position),
                           .d = (int32_t)lowerer->region->span,
                           .label = renamed_label(lowerer, position)});
    uint32_t end = lower_group(lowerer, position);
    if (emitter->is_metered) {
        Milepost *entrance = &emitter->mileposts.items[index];
        *entrance = (Milepost){entrance[1].mileage, entrance[1].length, entrance->start};
    }
    return end;
}

uint32_t lower_region(Lowerer *lowerer, FloatRegion *region) {
    Emitter *emitter = &lowerer->emitter;
    Milepost at_first = emitter->milepost;
    uint32_t first_run = lowerer->run;
    if (at_first.mileage.instructions > MOST_MILEAGE) {
        return lower_group(lowerer, region->first);
    }
    lowerer->region = region;
    region->labels = emitter_add_labels(emitter, region->end - region->first);
    for (uint32_t position = region->first; position < region->end;) {
        lower_place_label(lowerer, position);
        position = lowerer->marks[position] & POSITION_IS_ENTRANCE
                       ? lower_entrance(lowerer, position)
                       : lower_group(lowerer, position);
    }
    bool falls_out = lower_at(lowerer, region->end - 1)->opcode != OP_JUMP;
    if (falls_out) {
        lowerer->position = region->end - 1;
        lower_emit_jump(lowerer, DO_JUMP, (Op){0}, region->end);
    }
    Milepost at_end = emitter->milepost;
    emitter->milepost.mileage = at_first.mileage;
    lowerer->run = first_run;
    lowerer->is_renaming = true;
    rename_region(lowerer, falls_out);
    lowerer->is_renaming = false;
    emitter->milepost = at_end;
    /* A call must not redirect a result that is written in two places. */
    memset(&lowerer->result_ops[region->first], 0,
           (region->end - region->first) * sizeof(uint32_t));
    return region->end;
}
