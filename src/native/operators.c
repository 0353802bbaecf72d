/* The arithmetic, comparisons and branches of typed code. Whatever would raise a signal is a guard.
 */
#include "native/values.h"
#include "vm/typed/float_stack.h"

static Ir read_float(Native *native, int32_t offset) {
    return offset < 0 ? LLVMBuildBitCast(native->builder, values_operand(native, offset).word,
                                         native->real, "")
                      : cells_read_as(native, offset, native->real);
}

static Ir read_any(Native *native, int32_t offset) {
    return values_operand(native, offset).word;
}

static void yield_word(Native *native, Ir word) {
    cells_write(native, native_op(native)->a, word, 0);
}

static Ir checked(Native *native, const char *name, Ir left, Ir right) {
    Ir overflows = NULL;
    Ir result = ir_overflowing(native, name, left, right, &overflows);
    flow_require(native, ir_not(native, overflows));
    return result;
}

static Ir checked_sum(Native *native, Ir left, Ir right) {
    return checked(native, "llvm.sadd.with.overflow", left, right);
}

/* The actions of TYPED_FORMS come in pairs, of which the second has a constant. */
static bool has_constant(const Native *native) {
    return (native_node(native)->action - DO_INT_ADD) % 2 != 0;
}

static Ir divide(Native *native, Ir left, Ir right, bool wants_remainder) {
    if (has_constant(native)) {
        right = ir_word(native, (uint32_t)native_op(native)->c);
    }
    flow_require(native, ir_is_below(native, ir_word(native, 1), ir_plus(native, right, 1)));
    return LLVMBuildBinOp(native->builder, wants_remainder ? LLVMSRem : LLVMSDiv, left, right, "");
}

static Ir int_result(Native *native, Action action, Ir left, Ir right) {
    switch (action) {
    case DO_INT_ADD:
        return checked_sum(native, left, right);
    case DO_INT_SUBTRACT:
        return checked(native, "llvm.ssub.with.overflow", has_constant(native) ? right : left,
                       has_constant(native) ? left : right);
    case DO_INT_MULTIPLY:
        return checked(native, "llvm.smul.with.overflow", left, right);
    case DO_INT_QUOTIENT:
    case DO_INT_REMAINDER:
        return divide(native, left, right, action == DO_INT_REMAINDER);
    case DO_INT_AND:
        return ir_and(native, left, right);
    case DO_INT_OR:
        return ir_or(native, left, right);
    case DO_INT_XOR:
        return ir_xor(native, left, right);
    case DO_INT_SHIFT_LEFT:
        return ir_shift_left(native, left, ir_mask(native, right, 63));
    default:
        return LLVMBuildAShr(native->builder, left, ir_mask(native, right, 63), "");
    }
}

static void operate_on_ints(Native *native) {
    const Op *op = native_op(native);
    Ir left = cells_read(native, op->b);
    Ir right =
        has_constant(native) ? ir_word(native, (Value)op->integer) : cells_read(native, op->c);
    yield_word(native,
               int_result(native, native_node(native)->action - has_constant(native), left, right));
}

static void operate_on_floats(Native *native) {
    static const LLVMOpcode operators[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv};
    const Node *node = native_node(native);
    Ir left = read_float(native, node->op->b);
    Ir right = has_constant(native)
                   ? LLVMBuildBitCast(native->builder, ir_word(native, (Value)node->op->integer),
                                      native->real, "")
                   : read_float(native, node->op->c);
    bool is_reversed = node->action == DO_FLOAT_SUBTRACT_CONSTANT;
    yield_word(native, LLVMBuildBinOp(native->builder, operators[(node->action - DO_FLOAT_ADD) / 2],
                                      is_reversed ? right : left, is_reversed ? left : right, ""));
}

/* Conversions */

static void make_float(Native *native) {
    yield_word(native, LLVMBuildSIToFP(native->builder, cells_read(native, native_op(native)->b),
                                       native->real, ""));
}

static void take_root(Native *native) {
    yield_word(native, ir_intrinsic(native, "llvm.sqrt",
                                    &(Ir){read_float(native, native_op(native)->b)}, 1));
}

static void take_absolute(Native *native) {
    yield_word(native, ir_intrinsic(native, "llvm.fabs",
                                    &(Ir){read_float(native, native_op(native)->b)}, 1));
}

static void negate(Native *native) {
    yield_word(native,
               LLVMBuildFNeg(native->builder, read_float(native, native_op(native)->b), ""));
}

static void make_int_of_float(Native *native) {
    LLVMBuilderRef builder = native->builder;
    Ir number = read_float(native, native_op(native)->b);
    flow_require(native,
                 LLVMBuildFCmp(builder, LLVMRealOLT, ir_intrinsic(native, "llvm.fabs", &number, 1),
                               LLVMConstReal(native->real, 0x1p62), ""));
    Ir whole = LLVMBuildFPToSI(builder, number, native->word, "");
    flow_require(native,
                 LLVMBuildFCmp(builder, LLVMRealOEQ,
                               LLVMBuildSIToFP(builder, whole, native->real, ""), number, ""));
    yield_word(native, whole);
}

static void make_int_of_string(Native *native) {
    Ir text = read_any(native, native_op(native)->b);
    flow_require(native, values_is_integer(native, text));
    yield_word(native, text);
}

static void make_string(Native *native) {
    Ir word = read_any(native, native_op(native)->b);
    flow_require(native, ir_compare(native, LLVMIntULE, ir_plus(native, word, VALUE_INTEGER_MAX),
                                    ir_word(native, 2 * VALUE_INTEGER_MAX)));
    values_yield(native, values_known(word, FACTS_INLINE));
}

/* Comparisons */

static Ir relate_floats(Native *native, unsigned relation) {
    static const LLVMRealPredicate predicates[] = {
        LLVMRealPredicateFalse,
        LLVMRealOLT,
        LLVMRealOEQ,
        LLVMRealOLE,
        LLVMRealOGT,
        LLVMRealUNE,
        LLVMRealOGE,
        LLVMRealORD,
    };
    Ir left = read_float(native, native_op(native)->b);
    return LLVMBuildFCmp(native->builder, predicates[relation], left,
                         read_float(native, native_op(native)->c), "");
}

static void compare_floats(Native *native) {
    yield_word(native, ir_widen(native, relate_floats(native, (unsigned)native_op(native)->d)));
}

/* Each test overrides those before. In this order they are conditional moves on the flags of one
 * comparison, with no arithmetic between them to spoil those. */
static void make_conditions(Native *native) {
    static const LLVMRealPredicate predicates[] = {LLVMRealUNO, LLVMRealONE, LLVMRealOGT};
    static const Value outcomes[] = {FLOAT_STACK_CONDITIONS, FLOAT_STACK_C0, 0};
    Ir left = read_float(native, native_op(native)->b);
    Ir right = read_float(native, native_op(native)->c);
    Ir bits = ir_word(native, FLOAT_STACK_C3);
    for (size_t index = 0; index < COUNT_OF(predicates); index++) {
        bits = ir_choose(native, LLVMBuildFCmp(native->builder, predicates[index], left, right, ""),
                         ir_word(native, outcomes[index]), bits);
    }
    yield_word(native, bits);
}

static void make_status(Native *native) {
    const Op *op = native_op(native);
    Ir top = ir_plus(native, cells_read(native, op->c), -(op->d << FLOAT_STACK_TOP_SHIFT));
    top = ir_mask(native, top, FLOAT_STACK_TOP);
    yield_word(native, ir_or(native, top, cells_read(native, op->b)));
}

static void compare_ints(Native *native) {
    const Op *op = native_op(native);
    Ir left = read_any(native, op->b);
    yield_word(native,
               ir_widen(native, ir_relate(native, (unsigned)op->d, left, read_any(native, op->c))));
}

static void jump_on_ints(Native *native) {
    const Op *op = native_op(native);
    Action action = native_node(native)->action;
    Ir left = cells_read(native, op->b);
    if (action >= DO_IF_INT_LESS_CONSTANT) {
        flow_jump_if(native, ir_relate(native, 1 + action - DO_IF_INT_LESS_CONSTANT, left,
                                       ir_word(native, op->value)));
        return;
    }
    unsigned relation = action == DO_IF_INT_UNEQUAL ? RELATION_LESS | RELATION_GREATER
                                                    : 1 + action - DO_IF_INT_LESS;
    flow_jump_if(native, ir_relate(native, relation, left, cells_read(native, op->c)));
}

static void jump_on_floats(Native *native) {
    Ir truth = relate_floats(native, 1 + native_node(native)->action - DO_IF_FLOAT_LESS);
    flow_jump_if(native, native_op(native)->d != 0 ? truth : ir_not(native, truth));
}

/* The test comes before the step, against a bound that is the same on each trip. Then only the last
 * step can overflow. */
static void step_loop(Native *native) {
    const Node *node = native_node(native);
    const Op *op = node->op;
    bool is_down = node->action == DO_STEP_DOWN || node->action == DO_STEP_DOWN_CONSTANT;
    Ir step =
        node->action == DO_STEP_UP_BY ? cells_read(native, op->d) : ir_word(native, (Value)op->d);
    bool has_constant_limit = region_has_constant_limit(node);
    Ir limit = has_constant_limit ? ir_word(native, (Value)op->c) : cells_read(native, op->c);
    if (!has_constant_limit && op->b == op->c) {
        flow_miss(native);
        return;
    }
    flow_require(native,
                 ir_compare(native, is_down ? LLVMIntSLT : LLVMIntSGE, step, ir_word(native, 0)));
    Ir counter = cells_read(native, op->b);
    Ir goes_on = NULL;
    if (step == ir_word(native, is_down ? UINT64_MAX : 1)) {
        goes_on = ir_compare(native, is_down ? LLVMIntSGT : LLVMIntSLT, counter, limit);
    } else {
        goes_on = ir_compare(native, is_down ? LLVMIntSGE : LLVMIntSLE, counter,
                             checked(native, "llvm.ssub.with.overflow", limit, step));
    }
    Join ended = {0};
    flow_if(native, goes_on, &ended, node->seen->jumps, node->seen->count - node->seen->jumps);
    cells_write(native, op->b, LLVMBuildNSWAdd(native->builder, counter, step, ""), 0);
    flow_jump(native, op->target, op);
    flow_land(native, &ended);
    cells_write(native, op->b, checked_sum(native, counter, step), 0);
}

Recipe operators_recipe(Action action) {
    if (action >= DO_INT_ADD && action <= DO_FLOAT_DIVIDE_CONSTANT) {
        return (Recipe){action < DO_FLOAT_ADD ? operate_on_ints : operate_on_floats};
    }
    if (action >= DO_IF_INT_LESS && action <= DO_IF_FLOAT_AT_MOST) {
        return (Recipe){action < DO_IF_FLOAT_LESS ? jump_on_ints : jump_on_floats};
    }
    if (region_is_step(action)) {
        return (Recipe){step_loop};
    }
    switch (action) {
    case DO_FLOAT_OF_INT:
        return (Recipe){make_float};
    case DO_FLOAT_ROOT:
        return (Recipe){take_root};
    case DO_FLOAT_ABSOLUTE:
        return (Recipe){take_absolute};
    case DO_FLOAT_NEGATE:
        return (Recipe){negate};
    case DO_FLOAT_CONDITIONS:
        return (Recipe){make_conditions};
    case DO_FLOAT_STATUS:
        return (Recipe){make_status};
    case DO_INT_OF_FLOAT:
        return (Recipe){make_int_of_float};
    case DO_INT_OF_STRING:
        return (Recipe){make_int_of_string};
    case DO_STRING_OF_INT:
        return (Recipe){make_string};
    case DO_INT_COMPARE:
        return (Recipe){compare_ints};
    case DO_FLOAT_COMPARE:
        return (Recipe){compare_floats};
    default:
        return (Recipe){0};
    }
}
