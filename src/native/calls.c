/* Classic calls and returns. The frames are the interpreter's own, made with all their sizes known.
 */
#include "native/calls.h"

#include "vm/frames.h"

Ir calls_prepare(Native *native, const Unit *unit) {
    const Op *op = native_op(native);
    flow_exit_unless(native, flow_poll(native), op, EXIT_PLAIN);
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
    cells_drop_from(native, 0);
    cells_flush(native, 0);
    LLVMBuildRet(native->builder, result);
    native->is_reached = false;
}

#define FRAME_FIELD(frame, field) IR_FIELD(native, (frame), Frame, field, STACK)

static Spot frame_value(Native *native, Ir frame, size_t index) {
    return ir_spot(native, frame, (ptrdiff_t)(sizeof(Frame) + index * sizeof(Value)), AREA_STACK);
}

static Spot register_in(Native *native, Ir registers, size_t index) {
    return ir_spot(native, registers, (ptrdiff_t)(index * sizeof(Value)), AREA_STACK);
}

static Spot window_field(Native *native, Ir registers, size_t offset) {
    return ir_spot(native, registers, (ptrdiff_t)offset - (ptrdiff_t)sizeof(Window), AREA_STACK);
}

static Ir running_frame(Native *native) {
    return ir_load_as(native, IR_INSTANCE(native, frame), native->pointer);
}

static Ir half(const Native *native, size_t number) {
    return LLVMConstInt(native->half, number, false);
}

/* Calls */

typedef struct {
    const Link *link;
    const Scope *scope; /* Null if the window is shared. */
    size_t argument_count, listed_count;
    const int32_t *listed;
    Known *values; /* The arguments, and then what the listed registers held. */
    Ir outer, frame;
    Ir registers; /* The callee's. */
} Call;

static void open_window(Native *native, Call *call, Ir size) {
    Ir below = ir_plus(native, size, sizeof(Window));
    call->registers = ir_index(native, native->registers, below);
    ir_store(native, FRAME_FIELD(call->frame, below), ir_narrow(native, below, native->half));
    ir_store(native, window_field(native, call->registers, offsetof(Window, scope)),
             ir_address(native, call->scope));
    ir_store(native, window_field(native, call->registers, offsetof(Window, size)),
             ir_word(native, call->scope->size));
    for (size_t index = call->listed_count; index < call->scope->size / sizeof(Value); index++) {
        ir_store(native, register_in(native, call->registers, index), ir_word(native, VALUE_NONE));
    }
    ir_store(native, IR_INSTANCE(native, registers), call->registers);
}

static void push_frame(Native *native, Call *call, Ir window_size) {
    ir_store(native, FRAME_FIELD(call->frame, site), ir_address(native, native_op(native)));
    ir_store(native, FRAME_FIELD(call->frame, argument_count), half(native, call->argument_count));
    ir_store(native, FRAME_FIELD(call->frame, listed_count), half(native, call->listed_count));
    ir_store(native, FRAME_FIELD(call->frame, flags), half(native, 0));
    ir_store(native, IR_INSTANCE(native, frame), call->frame);
    for (size_t index = 0; index < call->argument_count; index++) {
        values_retain(native, call->values[index]);
        ir_store(native, frame_value(native, call->frame, index), call->values[index].word);
    }
    if (call->scope != NULL) {
        open_window(native, call, window_size);
    } else {
        ir_store(native, FRAME_FIELD(call->frame, below), half(native, 0));
    }
    Known vacant = values_constant(native, call->scope != NULL ? VALUE_VOID : VALUE_NONE);
    for (size_t index = 0; index < call->listed_count; index++) {
        size_t place = call->argument_count + index;
        call->values[place] = values_operand(native, call->listed[index]);
        ir_store(native,
                 call->scope != NULL ? register_in(native, call->registers, index)
                                     : frame_value(native, call->frame, place),
                 call->values[place].word);
        cells_write(native, call->listed[index], vacant.word, vacant.facts);
    }
}

static void pop_frame(Native *native, const Call *call) {
    for (size_t index = 0; index < call->argument_count; index++) {
        values_release(native,
                       values_known(ir_load(native, frame_value(native, call->frame, index)),
                                    call->values[index].facts));
    }
    for (size_t index = 0; index < call->listed_count; index++) {
        size_t place = call->argument_count + index;
        if (call->scope != NULL) {
            cells_write(native, call->listed[index],
                        ir_load(native, register_in(native, call->registers, index)), 0);
        } else {
            values_store(native, call->listed[index],
                         values_known(ir_load(native, frame_value(native, call->frame, place)),
                                      call->values[place].facts));
        }
    }
    ir_store(native, IR_INSTANCE(native, frame), call->outer);
    if (call->scope != NULL) {
        ir_store(native, IR_INSTANCE(native, registers), native->registers);
    }
}

/* A slow return has done the caller's half as well, and may have changed any variable. */
static void take_exit(Native *native, const Call *call) {
    const Op *op = native_op(native);
    if (!call->link->region->returns_slowly) {
        IR_HELP(native, crossing_blame, ir_address(native, native->task.unit));
        LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
        return;
    }
    IR_HELP(native, crossing_rejoin, ir_address(native, op), native->registers, call->outer);
    cells_forget_all(native);
    flow_pass_exit_on(native, 0);
    flow_check_digits(native, op + 1);
    flow_next(native);
}

static void call_label(Native *native) {
    const Node *node = native_node(native);
    const Op *op = node->op;
    if (node->link_count == 0) {
        flow_miss(native);
        return;
    }
    Call call = {node->links,
                 node->action == DO_CALL_PROCEDURE ? op->scope : NULL,
                 (size_t)op->b,
                 (size_t)op->c,
                 code_list(op) + 1 + op->b,
                 native_allocate(native, (size_t)(op->b + op->c) * sizeof(Known)),
                 running_frame(native),
                 .registers = native->registers};
    for (size_t index = 0; index < call.argument_count; index++) {
        call.values[index] = values_given(native, code_list(op)[1 + index]);
    }
    size_t count = call.argument_count + (call.scope == NULL ? call.listed_count : 0);
    Ir size = ir_load(native, window_field(native, native->registers, offsetof(Window, size)));
    Ir end = ir_index(native, native->registers,
                      ir_plus(native, size, (int64_t)frames_call_size(count, call.scope)));
    flow_exit_unless(native, ir_compare(native, LLVMIntULE, end, call.outer), op, EXIT_PLAIN);
    if (native->is_metered) {
        flow_exit_unless(native, flow_has_fuel(native, 0), op, EXIT_PLAIN);
    }
    Ir code = calls_prepare(native, call.link->unit);

    call.frame = ir_index(native, call.outer, ir_word(native, 0 - frames_call_size(count, NULL)));
    push_frame(native, &call, size);
    cells_flush(native, 0);
    Ir result = IR_CALL(native, code, native->instance, call.registers);
    call.scope != NULL ? cells_forget_values(native) : cells_forget_all(native);
    flow_come_back(native);

    Join returned = {0};
    flow_if(native, ir_is_not(native, ir_load(native, IR_INSTANCE(native, native.exit)), 0),
            &returned, call.link->region->returns_slowly ? native->weight : 0,
            native->weight + IR_NEARLY_ALWAYS);
    take_exit(native, &call);
    flow_land(native, &returned);
    pop_frame(native, &call);
    values_yield(native, values_known(result, 0));
}

/* Routines */

void calls_open(Native *native) {
    const Scope *scope = native->activation->region->spot.place.scope;
    Known none = values_constant(native, VALUE_NONE);
    for (size_t index = scope != NULL ? scope->exposed_count : 0;
         scope != NULL && index < scope->size / sizeof(Value); index++) {
        cells_assume(native, (int32_t)(index * sizeof(Value)), none.word, none.facts);
    }
}

static void take_argument(Native *native) {
    Ir frame = running_frame(native);
    size_t index = (size_t)native_op(native)->b;
    unsigned kinds = native_node(native)->seen->results;
    Ir count = ir_load_as(native, FRAME_FIELD(frame, argument_count), native->half);
    Ir is_passed = ir_is_below(native, half(native, index), count);
    Ir word = NULL;
    if (native_may_guess(native) && !(kinds & KIND_SHORT)) {
        flow_require(native, is_passed);
        word = ir_load(native, frame_value(native, frame, index));
    } else {
        /* The frame's own first word stands in for one that is not there. */
        Spot spot = frame_value(native, frame, index);
        spot.address = ir_choose(native, is_passed, spot.address, frame);
        word = ir_load(native, spot);
        word = ir_choose(native, ir_and(native, is_passed, ir_is_not(native, word, VALUE_NONE)),
                         word, ir_word(native, VALUE_EMPTY));
    }
    Known value = values_known(word, 0);
    values_expect(native, &value, kinds);
    values_retain(native, value);
    values_yield(native, value);
}

static void require_plain_frame(Native *native, Ir frame, const Scope *scope) {
    Ir flags = ir_load_as(native, FRAME_FIELD(frame, flags), native->half);
    flow_require(native, ir_is(native, ir_mask(native, flags, ~(uint32_t)FRAME_PROGRAM), 0));
    if (scope != NULL) {
        Ir size = ir_load(native, window_field(native, native->registers, offsetof(Window, size)));
        flow_require(native, ir_is(native, size, scope->size));
    }
    if (scope != NULL && scope->exposed_count > 0) {
        Ir listed = ir_load_as(native, FRAME_FIELD(frame, listed_count), native->half);
        flow_require(native, ir_is(native, listed, scope->exposed_count));
    }
}

static void require_no_result_wanted(Native *native, Ir frame) {
    Ir site = ir_load_as(native, FRAME_FIELD(frame, site), native->pointer);
    Ir distance =
        ir_widen(native, ir_load_as(native, IR_FIELD(native, site, Op, d, HEADING), native->half));
    Ir traits =
        ir_load_as(native, (Spot){ir_index(native, site, distance), AREA_HEADING}, native->half);
    flow_require(native, ir_is(native, ir_mask(native, traits, CALL_WANTS_VALUE), 0));
}

static void return_to_site(Native *native) {
    const Node *node = native_node(native);
    const Scope *scope = native->activation->region->spot.place.scope;
    Ir frame = running_frame(native);
    require_plain_frame(native, frame, scope);
    Known result = values_constant(native, VALUE_NONE);
    if (node->action == DO_RETURN) {
        result = values_given(native, node->op->b);
    } else {
        require_no_result_wanted(native, frame);
    }
    int32_t start = scope != NULL ? (int32_t)(scope->exposed_count * sizeof(Value)) : INT32_MAX;
    if (result.offset < start) {
        values_retain(native, result);
    }
    for (int32_t offset = start; scope != NULL && offset < (int32_t)scope->size;
         offset += sizeof(Value)) {
        if (offset != result.offset && !(cells_facts(native, offset) & FACT_UNCOUNTED)) {
            values_release(native, values_operand(native, offset));
        }
    }
    calls_hand_back(native, result.word);
}

static void set_sigl(Native *native) {
    Known line = values_constant(native, (Value)native_op(native)->b);
    ir_store(native, IR_INSTANCE(native, reserved[RESERVED_SIGL]), line.word);
    values_yield(native, line);
}

Recipe calls_recipe(Action action) {
    switch (action) {
    case DO_CALL_PROCEDURE:
    case DO_CALL_SHARED:
        return (Recipe){call_label, .is_judged = true};
    case DO_ARGUMENT:
        return (Recipe){take_argument};
    case DO_RETURN:
    case DO_RETURN_NOTHING:
        return (Recipe){return_to_site};
    case DO_SET_SIGL:
        return (Recipe){set_sigl};
    default:
        return (Recipe){0};
    }
}
