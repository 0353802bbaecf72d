/* The guards before a native call, and the way back from one. */
#include "native/calls.h"

Ir calls_prepare(Native *native, const Unit *unit, int64_t charge) {
    const Op *op = native_op(native);
    if (native->is_metered) {
        flow_exit_unless(native, flow_has_fuel(native, charge), op, EXIT_PLAIN);
    }
    if (unit != NULL || native->state.unpolled >= native->plan->tuning.poll) {
        flow_exit_unless(native, flow_poll(native), op, EXIT_PLAIN);
    }
    if (unit == NULL) {
        return NULL;
    }
    Ir depth = ir_from_pointer(native, ir_intrinsic(native, "llvm.stacksave", NULL, 0));
    flow_exit_unless(native,
                     ir_is_below(native, ir_load(native, IR_INSTANCE(native, native.floor)), depth),
                     op, EXIT_PLAIN);
    if (unit == native->task.unit) {
        return native->function;
    }
    Ir code = ir_load(native, (Spot){ir_address(native, &unit->code), AREA_ANY});
    LLVMSetOrdering(code, LLVMAtomicOrderingAcquire);
    flow_exit_unless(native, ir_is_not(native, code, 0), op, EXIT_PLAIN);
    return code;
}

void calls_hand_back(Native *native, Ir result) {
    if (native->is_typed) {
        cells_drop_from(native, 0);
    }
    cells_flush(native, 0);
    LLVMBuildRet(native->builder, result);
    native->is_reached = false;
}
