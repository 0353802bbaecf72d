/* Loans, records and arrays. A guard is left out where the function's footing covers it. */
#include "native/holders.h"

#include "vm/typed/loans.h"

Spot holders_epoch(Native *native) {
    return IR_FIELD(native, native->instance, Instance, typed.epoch, EPOCH);
}

Ir holders_global(Native *native, int32_t index) {
    Spot items = IR_FIELD(native, native->instance, Instance, typed.globals.items, HEADING);
    return ir_spot(native, ir_load_as(native, items, native->pointer),
                   index * (ptrdiff_t)sizeof(Value), AREA_ANY)
        .address;
}

Spot holders_field(Native *native, Ir record, int32_t offset, Area area) {
    Spot spot = ir_spot(native, record, offset, area);
    spot.part = (uint32_t)offset;
    return spot;
}

Ir holders_is_good(Native *native, int32_t loan, bool is_written) {
    Ir stamp = cells_read(native, loan + (int32_t)offsetof(Lent, stamp));
    Ir epoch = stamp == ir_word(native, LOANS_FOR_EVER) ? ir_word(native, 0)
                                                        : ir_load(native, holders_epoch(native));
    return ir_compare(native, is_written ? LLVMIntUGT : LLVMIntUGE, stamp, epoch);
}

Ir holders_is_unshared(Native *native, Ir aggregate) {
    return ir_is(native, ir_load_as(native, (Spot){aggregate, AREA_REFERENCES}, native->half), 1);
}

Ir holders_layout_of(Native *native, Ir record) {
    return ir_load(native, IR_FIELD(native, record, Record, layout, HEADING));
}

Ir holders_slot(Native *native, int32_t loan, bool is_written) {
    Origin origin = footing_origin_of_loan(native, loan);
    if (origin.kind != ORIGIN_LOAN ||
        !footing_covers(native, origin, is_written ? NEED_WRITABLE_LOAN : 0, NULL)) {
        flow_require(native, holders_is_good(native, loan, is_written));
    }
    return cells_read_as(native, loan, native->pointer);
}

Ir holders_lent_value(Native *native, int32_t loan, bool is_written) {
    Ir word = ir_load(native, (Spot){holders_slot(native, loan, is_written), AREA_VALUE});
    footing_trace(native, word, footing_origin_of_loan(native, loan));
    return word;
}

Ir holders_value(Native *native, int32_t offset) {
    const Region *region = native->activation->region;
    Ir word = cells_read(native, offset);
    if (offset < (int32_t)region->routine->size &&
        region->exposures[(size_t)offset / sizeof(Value)] != REGISTER_IS_PRIVATE) {
        footing_trace(native, word, (Origin){ORIGIN_REGISTER, offset});
    }
    return word;
}

static Ir reach(Native *native, Ir word, bool is_written, const Heading *heading) {
    Ir aggregate = values_object(native, word);
    if (footing_covers(native, footing_origin(native, word),
                       NEED_PRESENT | (is_written ? NEED_UNSHARED : 0), heading)) {
        return aggregate;
    }
    flow_require(native, ir_is_not(native, word, 0));
    if (heading != NULL) {
        flow_require(native,
                     ir_is(native, holders_layout_of(native, aggregate), (uintptr_t)heading));
    }
    if (is_written) {
        flow_require(native, holders_is_unshared(native, aggregate));
    }
    return aggregate;
}

Ir holders_aggregate(Native *native, Ir word, bool is_written) {
    return reach(native, word, is_written, NULL);
}

Ir holders_record(Native *native, Ir word, bool is_written) {
    return reach(native, word, is_written, native_op(native)->heading);
}

Ir holders_layout(Native *native, Ir word) {
    return holders_layout_of(native, holders_aggregate(native, word, false));
}

/* Arrays */

Spot holders_count_spot(Native *native, Ir array) {
    return IR_FIELD(native, array, Array, count, EXTENT);
}

Ir holders_count(Native *native, Ir array) {
    return ir_load_below(native, holders_count_spot(native, array), ARRAY_COUNT_LIMIT + 1);
}

/* An empty array has no block, so one of ours is read in its place. */
Ir holders_count_of_any(Native *native, Ir word) {
    static const Array empty = {0};
    return holders_count(native,
                         ir_choose(native, ir_is_not(native, word, 0), values_object(native, word),
                                   ir_address(native, &empty)));
}

Ir holders_capacity(Native *native, Ir array) {
    Spot spot = IR_FIELD(native, array, Array, capacity, HEADING);
    return ir_widen(native, ir_load_as(native, spot, native->half));
}

Ir holders_index(Native *native) {
    const Op *op = native_op(native);
    return ir_subtract(native, cells_read(native, op->c), ir_word(native, (Value)op->integer));
}

/* If it is the counter of a loop then both ends of its range are checked instead, which LLVM need
 * only do on the first trip. */
void holders_check_index(Native *native, int32_t offset, int64_t low, Ir count) {
    const Activation *activation = native->activation;
    const Node *node = activation->node;
    const Node *loop = activation->loop;
    Ir index = ir_subtract(native, cells_read(native, offset), ir_word(native, (Value)low));
    bool is_counter = loop != NULL && region_is_in_loop(loop, node) &&
                      offset == loop->step->op->b && native_may_guess(native) &&
                      node->seen->slow == 0 && node->seen->count >= loop->step->seen->count / 4 * 3;
    for (size_t end = 0; is_counter && end < 2; end++) {
        Ir bound = end == 0 ? activation->first : activation->last;
        flow_require(
            native,
            ir_is_below(native, ir_subtract(native, bound, ir_word(native, (Value)low)), count));
    }
    if (!is_counter) {
        flow_require(native, ir_is_below(native, index, count));
    }
}

Ir holders_element(Native *native, Ir array, Ir index, bool is_byte) {
    return ir_index(native, IR_FIELD(native, array, Array, items, ANY).address,
                    is_byte ? index : ir_up(native, index, 3));
}

/* Marks */

Spot holders_mark(Native *native, Ir aggregate) {
    return ir_spot(native, aggregate, AGGREGATE_MARK_BYTE, AREA_MARK);
}

Ir holders_present_mark(Native *native, Ir epoch) {
    return ir_narrow(native, ir_plus(native, epoch, 1), LLVMInt16TypeInContext(native->context));
}

void holders_age_loans(Native *native) {
    ir_store(native, holders_epoch(native),
             ir_plus(native, ir_load(native, holders_epoch(native)), LOANS_AGE));
}
