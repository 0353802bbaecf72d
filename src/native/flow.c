/* The edges of a function. */
#include "native/flow.h"

#include "native/exits.h"
#include "native/joins.h"

enum {
    STRESS_PERIOD = 61,
};

/* Under stress, each guard has a counter that now and then makes it fail. */
static Ir stressed(Native *native, Ir truth) {
    uint32_t turn = native->plan->tuning.stress;
    if (turn == 0) {
        return truth;
    }
    Spot spot = {ir_variable(native, ir_word(native, turn)), AREA_INSTANCE};
    Ir left = ir_plus(native, ir_load(native, spot), -1);
    Ir holds = ir_is_not(native, left, 0);
    ir_store(native, spot, ir_choose(native, holds, left, ir_word(native, STRESS_PERIOD)));
    return ir_and(native, truth, holds);
}

static bool always_holds(Ir truth) {
    return LLVMIsAConstantInt(truth) && LLVMConstIntGetZExtValue(truth) != 0;
}

static Block missed_block(Native *native) {
    Activation *activation = native->activation;
    activation->missed = activation->missed != NULL ? activation->missed : ir_block(native);
    return activation->missed;
}

void flow_require(Native *native, Ir truth) {
    uint32_t count = native_node(native)->seen->count;
    uint32_t misses = (uint32_t)size_min(native->activation->misses, count);
    if (!always_holds(truth)) {
        ir_if(native, stressed(native, truth), missed_block(native),
              misses != 0 ? count - misses + 1 : IR_NEARLY_ALWAYS, misses != 0 ? misses : 1);
    }
}

void flow_insist(Native *native, Ir truth) {
    ir_if(native, truth, missed_block(native), IR_NEARLY_ALWAYS, 1);
}

void flow_miss(Native *native) {
    LLVMBuildBr(native->builder, missed_block(native));
    native->is_reached = false;
}

/* Joins */

static void add_edge(Native *native, Join *join, Block block, uint32_t weight) {
    Edge *edge = native_allocate(native, sizeof(Edge));
    *edge = (Edge){join->edges, block, cells_save(native), weight};
    join->edges = edge;
}

void flow_if(Native *native, Ir truth, Join *join, uint32_t weight, uint32_t other_weight) {
    Block otherwise = ir_block(native);
    add_edge(native, join, otherwise, other_weight);
    ir_if(native, truth, otherwise, weight + 1, other_weight + 1);
    native->weight = weight;
}

static bool land(Native *native, Join *join, Words dead) {
    const Edge *edges = join->edges;
    join->edges = NULL;
    native->is_reached = edges != NULL;
    if (edges != NULL && edges->next != NULL) {
        joins_merge(native, edges, dead);
    } else if (edges != NULL) {
        ir_go_on_in(native, edges->block);
        cells_restore(native, edges->state);
    }
    native->weight = edges != NULL ? edges->weight : 0;
    return native->is_reached;
}

bool flow_land(Native *native, Join *join) {
    return land(native, join, 0);
}

static Join *join_of(const Native *native, const Node *node) {
    return &native->activation->joins[node - native->activation->region->nodes];
}

bool flow_land_on(Native *native, const Node *node) {
    native->activation->node = node;
    land(native, join_of(native, node), cells_dead_at(native, node->op));
    native->weight = node->seen->count;
    return native->is_reached;
}

static uint64_t loop_key(const Native *native, const Node *header) {
    return native->activation->key + (uintptr_t)header->op;
}

Join *flow_open_loop(Native *native, const Node *node) {
    joins_open_loop(native, join_of(native, node), loop_key(native, node),
                    cells_dead_at(native, node->op));
    native->state.unpolled = 0;
    return join_of(native, node);
}

/* A loop is expected to end. Any other way out of a region is one that had not been seen. */
static unsigned reason_for_leaving(const Region *region, const Op *op) {
    Dossier *dossier = region->spot.place.dossier;
    bool is_outside =
        region->spot.is_loop && (op < region->spot.place.entry || op > region->loop_end);
    return is_outside || !code_contains(dossier->code, op) ||
                   survey_sighting(dossier, op)->count != 0
               ? EXIT_PLAIN
               : EXIT_FAILED;
}

void flow_go(Native *native, const Op *op) {
    const Region *region = native->activation->region;
    const Node *node = region_node(region, op);
    if (node == NULL) {
        flow_exit(native, op, reason_for_leaving(region, op));
        return;
    }
    Join *join = join_of(native, node);
    if (join->is_passed || native->state.room < join->state.room) {
        /* Only a way into the middle of a loop comes to its head without what that relies on. */
        flow_exit(native, op, EXIT_PLAIN);
    } else if (join->block != NULL) {
        joins_close_loop(native, join, loop_key(native, node), cells_dead_at(native, op));
    } else {
        add_edge(native, join, ir_here(native), native->weight);
    }
    native->is_reached = false;
}

/* Jumps */

static void add_to_cell(Native *native, int32_t offset, int64_t amount) {
    if (amount != 0) {
        cells_write(native, offset, ir_plus(native, cells_read(native, offset), amount), 0);
    }
}

void flow_charge(Native *native, int64_t instructions, int64_t blocks) {
    add_to_cell(native, CELL_OF(runtime.fuel.balance), -instructions);
    add_to_cell(native, CELL_OF(runtime.fuel.blocks), blocks);
}

Ir flow_has_fuel(Native *native, int64_t instructions) {
    return ir_compare(native, LLVMIntSGE, cells_read(native, CELL_OF(runtime.fuel.balance)),
                      ir_word(native, (uint64_t)instructions));
}

Ir flow_poll(Native *native) {
    Ir attention = ir_load_as(native, IR_INSTANCE(native, runtime.attention), native->half);
    LLVMSetVolatile(attention, true);
    native->state.unpolled = 0;
    return ir_is(native, ir_mask(native, attention, ATTENTION_URGENT), 0);
}

/* Fuel is checked at the same jumps as in the interpreter, so that it runs out in the same place.
 */
void flow_jump(Native *native, const Op *target, const Op *payer) {
    const Node *node = region_node(native->activation->region, target);
    if (native->is_metered) {
        flow_charge(native, payer->charge.instructions, payer->charge.blocks);
        flow_exit_unless(native, flow_has_fuel(native, 0), target, EXIT_ATTENDS);
    }
    bool has_another_copy = node != NULL && region_is_in_loop(node, native_node(native)) &&
                            join_of(native, node)->block == NULL;
    if (!has_another_copy &&
        (target <= native_op(native) || native->state.unpolled >= native->plan->tuning.poll)) {
        flow_exit_unless(native, flow_poll(native), target, EXIT_ATTENDS);
    }
    flow_go(native, target);
}

void flow_jump_if(Native *native, Ir truth) {
    const Node *node = native_node(native);
    if (node->never_jumps) {
        flow_require(native, ir_not(native, truth));
        return;
    }
    uint64_t share = (uint64_t)native->weight * node->seen->jumps / node->seen->count;
    Join stays = {0};
    flow_if(native, truth, &stays, (uint32_t)share, native->weight - (uint32_t)share);
    flow_jump(native, node->op->target, node->op);
    flow_land(native, &stays);
}

static uint32_t weight_of_arm(const Native *native, const Op *target) {
    const Node *node = region_node(native->activation->region, target);
    return node != NULL ? (uint32_t)size_min(node->seen->count, native->weight) : 0;
}

static void take_arm(Native *native, Arm arm) {
    if (arm.payer != NULL) {
        flow_jump(native, arm.target, arm.payer);
    } else {
        flow_come_back(native);
        flow_go(native, arm.target);
    }
}

/* Arms that are alike share a block. */
void flow_switch(Native *native, Ir key, const Arm *arms, size_t count) {
    State state = cells_save(native);
    uint32_t weight = native->weight;
    Block *blocks = native_allocate(native, count * sizeof(Block));
    uint32_t *weights = native_allocate(native, (count + 1) * sizeof(uint32_t));
    Block otherwise = ir_block(native);
    Ir choice = LLVMBuildSwitch(native->builder, key, otherwise, (unsigned)count);
    for (size_t index = 0; index < count; index++) {
        Arm arm = arms[index];
        size_t first = 0;
        while (arms[first].target != arm.target || arms[first].payer != arm.payer) {
            first++;
        }
        blocks[index] = first < index ? blocks[first] : ir_block(native);
        weights[index + 1] = weight_of_arm(native, arm.target) + 1;
        LLVMAddCase(choice, ir_word(native, arm.key), blocks[index]);
        if (first == index) {
            ir_go_on_in(native, blocks[index]);
            take_arm(native, arm);
            cells_restore(native, state);
            native->weight = weight;
        }
    }
    weights[0] = arms != NULL && count > 0 && arms[0].payer != NULL ? weight / 4 + 1 : 0;
    ir_weigh(native, choice, weights, count + 1);
    ir_go_on_in(native, otherwise);
    native->is_reached = true;
}

/* Exits */

void flow_exit(Native *native, const Op *op, unsigned reason) {
    exits_take(native, op, reason, cells_dead_at(native, op));
    native->is_reached = false;
}

static void exit_unless(Native *native, Ir truth, const Op *op, unsigned reason, Words dead) {
    State state = cells_save(native);
    Block leaving = ir_block(native);
    ir_if(native, truth, leaving, IR_NEARLY_ALWAYS, 1);
    Block staying = ir_here(native);
    ir_go_on_in(native, leaving);
    exits_take(native, op, reason, dead);
    ir_go_on_in(native, staying);
    cells_restore(native, state);
}

void flow_exit_unless(Native *native, Ir truth, const Op *op, unsigned reason) {
    if (!always_holds(truth)) {
        exit_unless(native, stressed(native, truth), op, reason, cells_dead_at(native, op));
    }
}

void flow_pass_exit_on(Native *native, Words dead) {
    Ir exit = ir_load(native, IR_INSTANCE(native, native.exit));
    exit_unless(native, ir_is(native, exit, 0), NULL, 0, dead);
}

void flow_enter_frame(Native *native, int32_t base, uint32_t depth) {
    ir_store(native, IR_INSTANCE(native, frame),
             ir_spot(native, native->frame, -(ptrdiff_t)depth, AREA_ANY).address);
    ir_store(native, IR_INSTANCE(native, registers),
             ir_spot(native, native->registers, base, AREA_ANY).address);
}

void flow_call_out(Native *native) {
    const Activation *activation = native->activation;
    native->has_done.needs_frames = true;
    cells_flush(native, cells_dead_at(native, native_op(native)));
    ir_store(native, IR_INSTANCE(native, pc), ir_address(native, native_op(native)));
    if (native->is_typed) {
        ir_store(native, IR_INSTANCE(native, typed.registers), cells_address(native, 0));
    } else if (activation->caller != NULL) {
        flow_enter_frame(native, activation->base, activation->depth);
    }
}

/* A built-in function may have had the frame save a setting. */
void flow_come_back(Native *native) {
    cells_forget_fuel(native);
    if (!native->is_typed) {
        cells_assume(native, CELL_OF_FRAME(below), NULL, 0);
    }
    if (!native->is_typed && native->activation->caller != NULL) {
        flow_enter_frame(native, 0, 0);
    }
}

void flow_need_room(Native *native, uint32_t room, unsigned reason) {
    native->has_done.reach = (uint32_t)size_max(native->has_done.reach, room);
    if (room > native->state.room) {
        Ir end = ir_spot(native, native->registers, room, AREA_ANY).address;
        flow_exit_unless(native, ir_compare(native, LLVMIntULE, end, native->frame),
                         native_op(native), reason);
        native->state.room = room;
    }
}

void flow_check_digits(Native *native, const Op *op) {
    Value span = native->activation->region->span;
    if (span != 0) {
        flow_exit_unless(native,
                         ir_is(native, ir_load(native, IR_INSTANCE(native, whole_span)), span), op,
                         EXIT_FAILED);
    }
}
