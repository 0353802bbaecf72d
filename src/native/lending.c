/* Making loans. */
#include "native/holders.h"
#include "vm/typed/loans.h"

static void lend(Native *native, LentKind kind, Ir step, Ir slot, Ir stamp) {
    const Op *op = native_op(native);
    int64_t path = loans_path(kind, kind >= LENT_TARGET ? op->b - op->a : 0, 0);
    cells_write(native, op->a + (int32_t)offsetof(Lent, slot), slot, 0);
    cells_write(native, op->a + (int32_t)offsetof(Lent, stamp), stamp, 0);
    cells_write(native, op->a + (int32_t)offsetof(Lent, path),
                ir_plus(native, ir_up(native, step, 32), path), 0);
}

static void lend_register(Native *native) {
    lend(native, LENT_REGISTER, ir_word(native, 0),
         ir_word(native, (Value)(native_op(native)->b - native_op(native)->a)),
         ir_word(native, LOANS_FOR_EVER));
}

static void lend_global(Native *native) {
    int32_t index = native_op(native)->b;
    Ir slot = holders_global(native, index);
    footing_trace(native, slot, (Origin){ORIGIN_GLOBAL, index});
    lend(native, LENT_GLOBAL, ir_word(native, (Value)index), slot,
         ir_plus(native, ir_load(native, holders_epoch(native)), 1));
}

static void lend_again(Native *native) {
    const Op *op = native_op(native);
    cells_copy_loan(native, op->a, op->b);
}

/* As loans_stamp_within(). */
static Ir stamp_within(Native *native, Ir holder) {
    Ir epoch = ir_load(native, holders_epoch(native));
    Ir parent = cells_read(native, native_op(native)->b + (int32_t)offsetof(Lent, stamp));
    ir_store(native, holders_mark(native, holder), holders_present_mark(native, epoch));
    return ir_add(native, epoch,
                  ir_widen(native, ir_and(native, ir_is_below(native, epoch, parent),
                                          holders_is_unshared(native, holder))));
}

static void lend_field(Native *native) {
    const Op *op = native_op(native);
    Ir record = holders_record(native, holders_lent_value(native, op->b, false), false);
    lend(native, LENT_FIELD, ir_word(native, (uint32_t)op->d),
         ir_spot(native, record, op->c, AREA_ANY).address, stamp_within(native, record));
}

static void lend_element(Native *native) {
    const Op *op = native_op(native);
    bool is_byte = op->d & ACCESS_BYTES;
    Ir array = holders_aggregate(native, holders_lent_value(native, op->b, false), false);
    Ir index = holders_index(native);
    flow_require(native, ir_is_below(native, index, holders_count(native, array)));
    Ir slot = ir_spot(native, holders_element(native, array, index, is_byte),
                      is_byte ? -LOANS_LOWEST_BYTE : 0, AREA_ANY)
                  .address;
    lend(native, LENT_ELEMENT, index, slot, stamp_within(native, array));
}

/* Only a register that has been lent can have an anchor. */
static void expire(Native *native) {
    const Region *region = native->activation->region;
    int32_t offset = native_op(native)->b;
    if (region->exposures[(size_t)offset / sizeof(Value)] != REGISTER_IS_PRIVATE) {
        native->activation->misses = 1;
        Ir watched = ir_load_as(native, IR_INSTANCE(native, typed.watched), native->pointer);
        flow_require(native, ir_is_below(native, watched, cells_address(native, offset)));
    }
}

Recipe lending_recipe(Action action) {
    switch (action) {
    case DO_LEND_REGISTER:
        return (Recipe){lend_register};
    case DO_LEND_GLOBAL:
        return (Recipe){lend_global};
    case DO_LEND_AGAIN:
        return (Recipe){lend_again};
    case DO_LEND_FIELD:
        return (Recipe){lend_field};
    case DO_LEND_ELEMENT:
        return (Recipe){lend_element};
    case DO_AGE_LOANS:
        return (Recipe){holders_age_loans};
    case DO_EXPIRE:
        return (Recipe){expire};
    default:
        return (Recipe){0};
    }
}
