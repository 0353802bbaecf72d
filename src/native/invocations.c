/* Typed calls and returns.
 *
 * A call that is inlined makes no frame. Its header, arguments and registers are cells like the
 * caller's own, so an exit that writes those back has rebuilt the frame. */
#include "native/calls.h"
#include "native/holders.h"
#include "vm/typed/stack.h"

enum {
    HEADER_SITE = (int)offsetof(Header, site) - (int)sizeof(Header),
    HEADER_BELOW = (int)offsetof(Header, below) - (int)sizeof(Header),
    DEEPEST_RECURSION = 3,
    /* Of the limit on inlining, that copies of a routine within itself may take. */
    RECURSION_SHARE = 2,
};

static void clear_registers(Native *native, int32_t start, int32_t end) {
    for (int32_t offset = start; offset < end; offset += sizeof(Value)) {
        cells_write(native, offset, ir_word(native, 0), FACTS_INLINE);
    }
}

void invocations_open(Native *native) {
    const Routine *routine = native->activation->region->routine;
    clear_registers(native, (int32_t)routine->parameters_end,
                    (int32_t)stack_cleared_by_call(routine));
}

/* Calls */

/* A small routine that calls itself is inlined in itself for as many levels as fit. */
static bool is_inlined(const Native *native, const Link *link) {
    const Region *region = link->region;
    if (link->unit == NULL || region != native->task.region || region->may_be_watched) {
        return link->unit == NULL;
    }
    size_t sites = 0;
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        sites += node->link_count == 1 && node->links->region == region;
    }
    size_t size = region->size;
    size_t copies = 1;
    size_t depth = 0;
    for (const Activation *activation = native->activation; activation != NULL;
         activation = activation->caller) {
        if (activation->region != region || ++depth > DEEPEST_RECURSION) {
            return false;
        }
        copies *= sites;
        size += copies * region->size;
    }
    return sites > 0 && size <= RECURSION_SHARE * native->plan->tuning.inlining;
}

static void deliver(Native *native, const Routine *callee, Known result) {
    const Op *op = native_op(native);
    cells_drop_from(native, op->b - TYPED_HEADER_SIZE);
    if (outline_is_counted(callee->result)) {
        values_yield(native, result);
    } else if (callee->result->kind != TYPE_VOID) {
        cells_write(native, op->a, result.word, 0);
    }
    flow_next(native);
}

static void copy_captures(Native *native, const Routine *closure, Ir procedure) {
    for (size_t index = 0; index < closure->captures.field_count; index++) {
        Spot field = ir_spot(native, values_object(native, procedure),
                             (ptrdiff_t)(sizeof(Record) + index * sizeof(Value)), AREA_VALUE_FIELD);
        Known variable = values_known(ir_load(native, field), 0);
        values_retain(native, variable);
        cells_write(native,
                    native_op(native)->b + native_op(native)->c + (int32_t)(index * sizeof(Value)),
                    variable.word, variable.facts);
    }
}

/* A function that calls only itself needs no frames unless it exits, so the caller writes nothing
 * but the arguments until then. */
static void call(Native *native, const Routine *callee, Ir code) {
    const Op *op = native_op(native);
    Words dead = native->activation->dead;
    native->has_done.needs_frames |= code != native->function;
    bool has_footing = code == native->function && footing_passes_to(native, op->b);
    bool is_compact = !native->may_do.needs_frames;
    is_compact ? cells_flush_from(native, op->b) : cells_flush(native, dead);
    Ir result = IR_CALL(native, code, native->instance, cells_address(native, op->b),
                        LLVMConstInt(native->byte, has_footing, false));
    if (!is_compact) {
        cells_forget_values(native);
    } else if (native->may_do.areas == 0) {
        ir_confine(native, result, AREA_SCALAR);
    }
    cells_drop_from(native, op->b);
    cells_forget_fuel(native);
    flow_pass_exit_on(native, dead);
    deliver(native, callee, values_known(result, 0));
}

static void invoke(Native *native, const Link *link, Ir receiver) {
    Activation *activation = native->activation;
    const Op *op = native_op(native);
    const Routine *callee = link->region->routine;
    const Op *payer = callee->entry - 1;
    bool inlines = is_inlined(native, link);
    flow_need_room(native, (uint32_t)(activation->base + op->b) + callee->reach, EXIT_PLAIN);
    Ir code = calls_prepare(native, inlines ? NULL : link->unit,
                            native->is_metered ? payer->charge.instructions : 0);
    if (native->is_metered) {
        flow_charge(native, payer->charge.instructions, payer->charge.blocks);
    }
    cells_write(native, op->b + HEADER_SITE, ir_word(native, (uintptr_t)op), 0);
    cells_write(native, op->b + HEADER_BELOW, ir_word(native, (Value)op->b), 0);
    copy_captures(native, callee, receiver);
    activation->dead = cells_dead_at(native, op + 1) & ~activation->region->liveness.scratch;
    if (inlines) {
        translate_region(native, (Activation){.region = link->region, .base = op->b});
        return;
    }
    call(native, callee, code);
}

static void invoke_routine(Native *native) {
    const Node *node = native_node(native);
    node->link_count > 0 ? invoke(native, node->links, NULL) : flow_miss(native);
}

/* The class of an object, or the code of a procedure value, is compared with each that has been
 * seen here. */
static void invoke_by_value(Native *native) {
    const Node *node = native_node(native);
    Ir receiver = node->action == DO_INVOKE_METHOD ? holders_lent_value(native, node->op->b, false)
                                                   : cells_read(native, node->op->d);
    Ir key = holders_layout(native, receiver);
    uint32_t rest = node->seen->count;
    for (const Link *link = node->links; link < node->links + node->link_count; link++) {
        Join others = {0};
        rest -= link->destination->count;
        flow_if(native, ir_is(native, key, (uintptr_t)link->destination->key), &others,
                link->destination->count, rest);
        invoke(native, link, receiver);
        flow_land(native, &others);
    }
    flow_miss(native);
}

/* Returns */

static void release_registers(Native *native) {
    const Op *op = native_op(native);
    for (int32_t offset = op->c; offset < op->d; offset += sizeof(Value)) {
        values_release(native, values_operand(native, offset));
    }
}

static void unwatch(Native *native) {
    Block done = ir_block(native);
    Ir registers = cells_address(native, 0);
    Ir watched = ir_load_as(native, IR_INSTANCE(native, typed.watched), native->pointer);
    ir_if(native, ir_compare(native, LLVMIntULE, registers, watched), done, 1, 8);
    ir_store(native, IR_INSTANCE(native, typed.registers), registers);
    IR_HELP(native, stack_unwatch);
    ir_fall_into(native, done);
}

static void give(Native *native) {
    Activation *activation = native->activation;
    Action action = native_node(native)->action;
    Known result = values_known(LLVMGetUndef(native->word), 0);
    if (action == DO_GIVE_VALUE) {
        result = values_take(native, native_op(native)->b);
        release_registers(native);
    } else if (action == DO_GIVE_CONSTANT) {
        result.word = ir_word(native, (Value)native_op(native)->integer);
    } else if (action == DO_GIVE_WORD) {
        result.word = cells_read_number(native, native_op(native)->b);
    }
    if (activation->region->may_be_watched) {
        unwatch(native);
    }
    if (activation->caller == NULL) {
        calls_hand_back(native, LLVMBuildBitCast(native->builder, result.word, native->word, ""));
        return;
    }
    native->activation = activation->caller;
    deliver(native, activation->region->routine, result);
    native->activation = activation;
}

static void clear(Native *native) {
    clear_registers(native, native_op(native)->c, native_op(native)->d);
}

Recipe invocations_recipe(Action action) {
    switch (action) {
    case DO_INVOKE:
        return (Recipe){invoke_routine, .is_judged = true};
    case DO_INVOKE_PROCEDURE:
    case DO_INVOKE_METHOD:
    case DO_INVOKE_METHOD_OF:
        return (Recipe){invoke_by_value};
    case DO_CLEAR:
        return (Recipe){clear};
    case DO_RELEASE:
        return (Recipe){release_registers};
    case DO_GIVE_VALUE:
    case DO_GIVE_WORD:
    case DO_GIVE_CONSTANT:
    case DO_GIVE_NOTHING:
        return (Recipe){give, .is_judged = true};
    default:
        return (Recipe){0};
    }
}
