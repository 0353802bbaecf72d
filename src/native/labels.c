/* Classic calls of labels, and returns. A frame and its window are made of cells, so those of a
 * call that is inlined reach memory only if something has to look at them. */
#include "native/calls.h"

/* The fields of a frame that are half a word are handled in pairs. */
static Value word_of(const Frame *frame, size_t offset) {
    Value word;
    memcpy(&word, (const char *)frame + offset, sizeof word);
    return word;
}

#define COUNTS_OF(...) word_of(&(Frame){__VA_ARGS__}, offsetof(Frame, argument_count))
#define FLAGS_OF(...) word_of(&(Frame){__VA_ARGS__}, offsetof(Frame, below))

static int32_t value_cell(size_t index) {
    return CELL_OF_FRAME(values) + (int32_t)(index * sizeof(Value));
}

static Known read_cell(Native *native, int32_t offset) {
    return values_known(cells_read(native, offset), cells_facts(native, offset));
}

/* Calls */

typedef struct Call {
    const Link *link;
    const Scope *scope; /* Null if the window is shared. */
    size_t argument_count, listed_count;
    const int32_t *listed;
    Known *values; /* The arguments, and then what the listed registers held. */
    int32_t base;  /* Of the callee's registers, and the size of its frame. */
    int32_t depth;
} Call;

/* Where the callee has a listed register's value. */
static int32_t listed_cell(const Call *call, size_t index) {
    return call->scope != NULL ? call->base + (int32_t)(index * sizeof(Value))
                               : value_cell(call->argument_count + index) - call->depth;
}

static void put_word(Native *native, int32_t offset, Value word) {
    Known value = values_constant(native, word);
    cells_defer(native, offset, value.word, value.facts);
}

static void push_frame(Native *native, const Call *call) {
    put_word(native, CELL_OF_FRAME(site) - call->depth, (uintptr_t)native_op(native));
    put_word(native, CELL_OF_FRAME(argument_count) - call->depth,
             COUNTS_OF(.argument_count = (uint32_t)call->argument_count,
                       .listed_count = (uint32_t)call->listed_count));
    put_word(native, CELL_OF_FRAME(below) - call->depth, FLAGS_OF(.below = (uint32_t)call->base));
    for (size_t index = 0; index < call->argument_count; index++) {
        Known argument = call->values[index];
        values_retain(native, argument);
        cells_defer(native, value_cell(index) - call->depth, argument.word, argument.facts);
    }
    for (size_t index = 0; index < call->listed_count; index++) {
        Known held = call->values[call->argument_count + index] =
            read_cell(native, call->listed[index]);
        cells_defer(native, listed_cell(call, index), held.word, held.facts);
        put_word(native, call->listed[index], call->scope != NULL ? VALUE_VOID : VALUE_NONE);
    }
    if (call->scope != NULL) {
        put_word(native, call->base + CELL_OF_WINDOW(scope), (uintptr_t)call->scope);
        put_word(native, call->base + CELL_OF_WINDOW(size), call->scope->size);
        for (size_t index = call->listed_count; index < call->scope->size / sizeof(Value);
             index++) {
            put_word(native, listed_cell(call, index), VALUE_NONE);
        }
    }
}

/* Nothing changes the values in a frame. */
static Known frame_value(Native *native, const Call *call, size_t index) {
    return values_known(cells_read(native, value_cell(index) - call->depth),
                        call->values[index].facts);
}

/* The caller's half of a return. */
static void pop_frame(Native *native, const Call *call, Known result) {
    for (size_t index = 0; index < call->argument_count; index++) {
        values_release(native, frame_value(native, call, index));
    }
    for (size_t index = 0; index < call->listed_count; index++) {
        if (call->scope != NULL) {
            Known exposed = read_cell(native, listed_cell(call, index));
            cells_write(native, call->listed[index], exposed.word, exposed.facts);
        } else {
            values_store(native, call->listed[index],
                         frame_value(native, call, call->argument_count + index));
        }
    }
    cells_drop_frames(native);
    if (call->scope != NULL) {
        cells_drop_from(native, call->base + HOME_OF_WINDOW);
    }
    values_yield(native, result);
    flow_next(native);
}

/* A slow return has done the caller's half as well, and may have changed any variable. */
static void take_exit(Native *native, const Call *call) {
    const Op *op = native_op(native);
    if (!call->link->region->returns_slowly) {
        IR_HELP(native, crossing_blame, ir_address(native, native->task.unit));
        LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
        return;
    }
    IR_HELP(native, crossing_rejoin, ir_address(native, op), cells_address(native, 0),
            cells_address(native, HOME_OF_FRAME));
    cells_forget_all(native);
    flow_pass_exit_on(native, 0);
    flow_come_back(native);
    flow_check_digits(native, op + 1);
    flow_next(native);
}

static void call_unit(Native *native, const Call *call, Ir code) {
    const Activation *activation = native->activation;
    cells_flush(native, 0);
    flow_enter_frame(native, activation->base + call->base,
                     activation->depth + (uint32_t)call->depth);
    Ir result = IR_CALL(native, code, native->instance, cells_address(native, call->base),
                        LLVMConstNull(native->byte));
    if (call->scope != NULL) {
        cells_forget_values(native);
        cells_drop_from(native, call->base + HOME_OF_WINDOW);
        cells_forget_fuel(native);
    } else {
        cells_forget_all(native);
    }
    Join returned = {0};
    flow_if(native, ir_is_not(native, ir_load(native, IR_INSTANCE(native, native.exit)), 0),
            &returned, call->link->region->returns_slowly ? native->weight : 0,
            native->weight + IR_NEARLY_ALWAYS);
    take_exit(native, call);
    flow_land(native, &returned);
    flow_enter_frame(native, 0, 0);
    pop_frame(native, call, values_known(result, 0));
}

/* A window grows only when names are added to it, so the size that has been seen is taken as fixed.
 */
static void call_label(Native *native) {
    const Activation *activation = native->activation;
    const Node *node = activation->node;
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
                 native_allocate(native, (size_t)(op->b + op->c) * sizeof(Known))};
    for (size_t index = 0; index < call.argument_count; index++) {
        call.values[index] = values_given(native, code_list(op)[1 + index]);
    }
    uint32_t window = node->seen->window;
    flow_require(native, ir_is(native, cells_read(native, CELL_OF_WINDOW(size)), window));
    cells_fix(native, CELL_OF_WINDOW(size), window);
    size_t count = call.argument_count + (call.scope == NULL ? call.listed_count : 0);
    call.base = call.scope != NULL ? (int32_t)(window + sizeof(Window)) : 0;
    call.depth = (int32_t)frames_call_size(count, NULL);
    flow_need_room(native,
                   (uint32_t)activation->base + activation->depth + window +
                       (uint32_t)frames_call_size(count, call.scope),
                   EXIT_PLAIN);
    Ir code = calls_prepare(native, call.link->unit, 0);
    push_frame(native, &call);
    if (code != NULL) {
        call_unit(native, &call, code);
    } else {
        translate_region(native, (Activation){.region = call.link->region,
                                              .base = call.base,
                                              .depth = (uint32_t)call.depth,
                                              .call = &call});
    }
}

/* Routines */

void labels_open(Native *native) {
    const Scope *scope = native->activation->region->spot.place.scope;
    if (scope == NULL || native->activation->caller != NULL) {
        return;
    }
    Known none = values_constant(native, VALUE_NONE);
    for (size_t index = scope->exposed_count; index < scope->size / sizeof(Value); index++) {
        cells_assume(native, (int32_t)(index * sizeof(Value)), none.word, none.facts);
    }
}

static Ir is_passed(Native *native, size_t index) {
    Ir counts = cells_read(native, CELL_OF_FRAME(argument_count));
    return ir_is_below(native, ir_word(native, COUNTS_OF(.argument_count = (uint32_t)index)),
                       ir_mask(native, counts, COUNTS_OF(.argument_count = UINT32_MAX)));
}

/* The function's own frame may have fewer. If one stayed in a local, it would be loaded on every
 * path that joins this one, from what may be beyond the stack. */
static Known read_argument(Native *native, size_t index) {
    Known value = read_cell(native, value_cell(index));
    if (native->activation->call == NULL) {
        cells_assume(native, value_cell(index), NULL, value.facts);
    }
    return value;
}

/* One that is missing or omitted is the null string. */
static void take_argument(Native *native) {
    const Node *node = native_node(native);
    const Call *call = native->activation->call;
    size_t index = (size_t)node->op->b;
    if (index >= NATIVE_MOST_CELLS) {
        flow_miss(native);
        return;
    }
    Known value = values_constant(native, VALUE_EMPTY);
    if (call == NULL && (!native_may_guess(native) || (node->seen->results & KIND_SHORT))) {
        Join missing = {0};
        flow_if(native, is_passed(native, index), &missing, node->seen->count, node->seen->count);
        Ir word = read_argument(native, index).word;
        flow_if(native, ir_is_not(native, word, VALUE_NONE), &missing, node->seen->count, 0);
        values_retain(native, values_known(word, FACT_SET));
        values_yield(native, values_known(word, FACT_SET));
        flow_next(native);
        flow_land(native, &missing);
    } else if (call == NULL ||
               (index < call->argument_count && (call->values[index].facts & FACT_SET))) {
        flow_require(native, is_passed(native, index));
        value = read_argument(native, index);
        values_expect(native, &value, node->seen->results);
        cells_learn(native, value_cell(index), value.facts & ~FACT_WHOLE);
        values_retain(native, value);
    }
    values_yield(native, value);
}

static void require_word(Native *native, int32_t offset, Value mask, Value wanted) {
    flow_require(native, ir_is(native, ir_mask(native, cells_read(native, offset), mask), wanted));
}

static void require_plain_frame(Native *native, const Scope *scope) {
    require_word(native, CELL_OF_FRAME(below), FLAGS_OF(.flags = ~(uint32_t)FRAME_PROGRAM), 0);
    if (scope != NULL) {
        require_word(native, CELL_OF_WINDOW(size), UINT64_MAX, scope->size);
    }
    if (scope != NULL && scope->exposed_count > 0) {
        require_word(native, CELL_OF_FRAME(argument_count), COUNTS_OF(.listed_count = UINT32_MAX),
                     COUNTS_OF(.listed_count = scope->exposed_count));
    }
}

static Ir wants_no_result(Native *native) {
    const Activation *caller = native->activation->caller;
    if (caller != NULL) {
        return ir_is(native,
                     ir_word(native, (Value)code_list(caller->node->op)[0] & CALL_WANTS_VALUE), 0);
    }
    Ir site = ir_to_pointer(native, cells_read(native, CELL_OF_FRAME(site)));
    Ir distance =
        ir_widen(native, ir_load_as(native, IR_FIELD(native, site, Op, d, HEADING), native->half));
    Ir traits =
        ir_load_as(native, (Spot){ir_index(native, site, distance), AREA_HEADING}, native->half);
    return ir_is(native, ir_mask(native, traits, CALL_WANTS_VALUE), 0);
}

static void return_to_site(Native *native) {
    Activation *activation = native->activation;
    const Scope *scope = activation->region->spot.place.scope;
    require_plain_frame(native, scope);
    Known result = values_constant(native, VALUE_NONE);
    if (activation->node->action == DO_RETURN) {
        result = values_given(native, activation->node->op->b);
    } else {
        flow_require(native, wants_no_result(native));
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
    if (activation->caller == NULL) {
        calls_hand_back(native, result.word);
        return;
    }
    native->activation = activation->caller;
    pop_frame(native, activation->call, values_known(result.word, result.facts));
    native->activation = activation;
}

static void set_sigl(Native *native) {
    Known line = values_constant(native, (Value)native_op(native)->b);
    ir_store(native, IR_INSTANCE(native, reserved[RESERVED_SIGL]), line.word);
    values_yield(native, line);
}

static void keep_result(Native *native) {
    Spot kept = IR_INSTANCE(native, reserved[RESERVED_RESULT]);
    Known old = values_known(ir_load(native, kept), 0);
    Known result = values_operand(native, native_op(native)->b);
    values_retain(native, result);
    ir_store(native, kept, result.word);
    values_release(native, old);
}

Recipe labels_recipe(Action action) {
    switch (action) {
    case DO_CALL_PROCEDURE:
    case DO_CALL_SHARED:
        return (Recipe){call_label, .is_judged = true};
    case DO_ARGUMENT:
        return (Recipe){take_argument};
    case DO_RETURN:
    case DO_RETURN_NOTHING:
        return (Recipe){return_to_site};
    case DO_KEEP_RESULT:
        return (Recipe){keep_result};
    case DO_SET_SIGL:
        return (Recipe){set_sigl};
    default:
        return (Recipe){0};
    }
}
