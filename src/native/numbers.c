/* Classic arithmetic and logic: whole numbers here, and any others by a call. */
#include "native/numbers.h"

static Known operand_of_form(Native *native, int32_t field, bool is_immediate) {
    return is_immediate ? values_constant(native, value_from_integer(field))
                        : values_operand(native, field);
}

/* If one operand is whole then there are nine digits or more, so an immediate is whole too. */
Operands numbers_operands(Native *native, unsigned fact) {
    const Op *op = native_op(native);
    Form form;
    code_family(native_node(native)->action, &form);
    Known left = operand_of_form(native, op->b, form == FORM_IR);
    if (form != FORM_IR) {
        values_require(native, &left, fact);
    }
    Known right = operand_of_form(native, op->c, form == FORM_RI);
    if (form != FORM_RI) {
        values_require(native, &right, fact);
    }
    return (Operands){left, right};
}

static void yield_whole(Native *native, Ir word) {
    values_yield(native, values_known(word, FACTS_WHOLE));
}

static void yield_if_whole(Native *native, Ir word) {
    flow_require(native, values_is_whole(native, word));
    yield_whole(native, word);
}

/* At the usual nine digits, a product cannot overflow and a division takes half a word. */
static bool are_halves(const Native *native) {
    Value span = native->activation->region->span;
    return span != 0 && span <= UINT32_MAX;
}

static void yield_product(Native *native, Ir left, Ir right) {
    if (are_halves(native)) {
        yield_if_whole(native, ir_multiply(native, left, right));
        return;
    }
    Ir overflows = NULL;
    Ir product = ir_overflowing(native, "llvm.smul.with.overflow", left, right, &overflows);
    flow_require(native, ir_not(native, overflows));
    yield_if_whole(native, product);
}

/* Nearly all that are divided have no sign, which saves several instructions. */
static Ir divide(Native *native, Operands pair, bool wants_remainder) {
    Ir left = pair.left.word;
    Ir right = pair.right.word;
    bool is_signed =
        !native_may_guess(native) || (native_node(native)->seen->marks & SEEN_NEGATIVE);
    if (is_signed) {
        flow_require(native, ir_is_not(native, right, 0));
    } else {
        flow_require(native, ir_relate(native, RELATION_GREATER, right, ir_word(native, 0)));
        flow_require(native, ir_compare(native, LLVMIntSGE, left, ir_word(native, 0)));
    }
    /* A constant becomes a multiplication, which in half a word would need correcting. */
    LLVMTypeRef type = are_halves(native) && !LLVMIsConstant(right) ? native->half : native->word;
    LLVMOpcode opcode = is_signed ? (wants_remainder ? LLVMSRem : LLVMSDiv)
                                  : (wants_remainder ? LLVMURem : LLVMUDiv);
    Ir result = LLVMBuildBinOp(native->builder, opcode, ir_narrow(native, left, type),
                               ir_narrow(native, right, type), "");
    return LLVMBuildIntCast2(native->builder, result, native->word, is_signed, "");
}

static void operate_on_wholes(Native *native) {
    Operands pair = numbers_operands(native, FACT_WHOLE);
    Ir left = pair.left.word;
    Ir right = pair.right.word;
    switch (code_family(native_node(native)->action, &(Form){0})) {
    case DO_ADD:
        yield_if_whole(native, ir_add(native, left, right));
        break;
    case DO_SUBTRACT:
        yield_if_whole(native, ir_subtract(native, left, right));
        break;
    case DO_MULTIPLY:
        yield_product(native, left, right);
        break;
    case DO_POWER:
        flow_require(native, ir_is(native, right, 2));
        yield_product(native, left, left);
        break;
    case DO_DIVIDE:
        flow_require(native, ir_is(native, divide(native, pair, true), 0));
        yield_whole(native, divide(native, pair, false));
        break;
    case DO_QUOTIENT:
        yield_whole(native, divide(native, pair, false));
        break;
    case DO_REMAINDER:
        yield_whole(native, divide(native, pair, true));
        break;
    default: {
        unsigned relation =
            native_node(native)->action == DO_MIN ? RELATION_LESS : RELATION_GREATER;
        yield_whole(native,
                    ir_choose(native, ir_relate(native, relation, left, right), left, right));
    }
    }
}

static uintptr_t helper_for(const Helpers *helpers, Action family) {
    switch (family) {
    case DO_ADD:
        return helpers->arithmetic_add;
    case DO_SUBTRACT:
        return helpers->arithmetic_subtract;
    case DO_MULTIPLY:
        return helpers->arithmetic_multiply;
    case DO_DIVIDE:
        return helpers->arithmetic_divide;
    case DO_QUOTIENT:
        return helpers->arithmetic_quotient;
    case DO_REMAINDER:
        return helpers->arithmetic_remainder;
    default:
        return helpers->arithmetic_power;
    }
}

static void operate_by_call(Native *native) {
    Operands pair = numbers_operands(native, FACT_SET);
    Action family = code_family(native_node(native)->action, &(Form){0});
    flow_call_out(native);
    Ir result = IR_CALL(native, ir_word(native, helper_for(&native->plan->helpers, family)),
                        native->instance, pair.left.word, pair.right.word);
    flow_come_back(native);
    values_yield(native, values_known(result, FACT_SET));
}

static void change_sign(Native *native) {
    Known value = values_operand(native, native_op(native)->b);
    values_require(native, &value, FACT_WHOLE);
    Ir negated = ir_subtract(native, ir_word(native, 0), value.word);
    Action action = native_node(native)->action;
    if (action == DO_ABS) {
        Ir is_negative = ir_relate(native, RELATION_LESS, value.word, ir_word(native, 0));
        yield_whole(native, ir_choose(native, is_negative, negated, value.word));
    } else {
        yield_whole(native, action == DO_MINUS ? negated : value.word);
    }
}

static void negate(Native *native) {
    Known value = values_operand(native, native_op(native)->b);
    values_require(native, &value, FACT_BOOLEAN);
    values_yield_truth(native, ir_is(native, value.word, 0));
}

static void combine_truths(Native *native) {
    static const LLVMOpcode operators[] = {LLVMAnd, LLVMOr, LLVMXor};
    Operands pair = numbers_operands(native, FACT_BOOLEAN);
    values_yield_truth(native, LLVMBuildBinOp(native->builder,
                                              operators[native_node(native)->action - DO_AND],
                                              pair.left.word, pair.right.word, ""));
}

Recipe numbers_recipe(Action action) {
    if (action >= DO_ADD && action <= DO_POWER) {
        return (Recipe){operate_on_wholes, operate_by_call,
                        .exact = action <= DO_MULTIPLY_IR ? decimals_operate : NULL};
    }
    switch (action) {
    case DO_MIN:
    case DO_MAX:
        return (Recipe){operate_on_wholes};
    case DO_PLUS:
    case DO_MINUS:
    case DO_ABS:
        return (Recipe){change_sign};
    case DO_NOT:
        return (Recipe){negate};
    case DO_AND:
    case DO_OR:
    case DO_XOR:
        return (Recipe){combine_truths};
    default:
        return (Recipe){0};
    }
}
