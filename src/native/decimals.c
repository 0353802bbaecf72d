/* Small decimals, such as sums of money. Only results that fit DIGITS as they are are worked out
 * here, so none of the rules of rounding is needed. */
#include "native/numbers.h"

typedef struct {
    Ir coefficient, places;
} Parts;

/* Within DIGITS, and small enough to be inline. */
static void require_fit(Native *native, Ir coefficient) {
    flow_require(native, values_is_whole(native, coefficient));
    Value span = native->activation->region->span;
    if (span == 0 || span / 2 > VALUE_COEFFICIENT_MAX) {
        flow_require(native,
                     ir_is_below(native, ir_plus(native, coefficient, VALUE_COEFFICIENT_MAX),
                                 ir_word(native, 2 * VALUE_COEFFICIENT_MAX + 1)));
    }
}

/* Anything that is neither a decimal nor a whole number is left as a coefficient that cannot fit.
 */
static Parts parts_of(Native *native, Known value) {
    if (value.facts & FACT_WHOLE) {
        return (Parts){value.word, ir_word(native, 0)};
    }
    Ir is_decimal = ir_is(native, ir_down(native, value.word, 62), 1);
    Ir coefficient =
        LLVMBuildAShr(native->builder, ir_up(native, value.word, 2), ir_word(native, 10), "");
    Ir places = ir_mask(native, ir_subtract(native, ir_word(native, 0), value.word), UINT8_MAX);
    places = ir_choose(native, is_decimal, places, ir_word(native, 0));
    flow_require(native, ir_is_below(native, places, ir_word(native, SURVEY_MOST_PLACES + 1)));
    return (Parts){ir_choose(native, is_decimal, coefficient, value.word), places};
}

static Ir exact_product(Native *native, Ir left, Ir right) {
    Ir overflows = NULL;
    Ir product = ir_overflowing(native, "llvm.smul.with.overflow", left, right, &overflows);
    flow_require(native, ir_not(native, overflows));
    require_fit(native, product);
    return product;
}

static Known scaled(Native *native, Parts parts, Ir places) {
    Ir index = ir_up(native, ir_subtract(native, places, parts.places), 3);
    Ir powers = ir_to_pointer(native, ir_word(native, native->plan->helpers.text_powers_of_ten));
    Ir power = ir_load(native, (Spot){ir_index(native, powers, index), AREA_HEADING});
    return values_known(exact_product(native, parts.coefficient, power), 0);
}

Operands decimals_aligned(Native *native, Ir *places) {
    Operands pair = numbers_operands(native, 0);
    Parts left = parts_of(native, pair.left);
    Parts right = parts_of(native, pair.right);
    Ir most = ir_choose(native, ir_is_below(native, left.places, right.places), right.places,
                        left.places);
    if (places != NULL) {
        *places = most;
    }
    pair.left = scaled(native, left, most);
    return (Operands){pair.left, scaled(native, right, most)};
}

/* Zero has no places. With very many, the notation would depend on FORM. */
void decimals_operate(Native *native) {
    Action family = code_family(native_node(native)->action, &(Form){0});
    Ir places = NULL;
    Ir coefficient = NULL;
    if (family == DO_MULTIPLY) {
        Operands pair = numbers_operands(native, 0);
        Parts left = parts_of(native, pair.left);
        Parts right = parts_of(native, pair.right);
        coefficient = exact_product(native, left.coefficient, right.coefficient);
        flow_require(native, ir_is_not(native, coefficient, 0));
        places = ir_add(native, left.places, right.places);
    } else {
        Operands pair = decimals_aligned(native, &places);
        coefficient = family == DO_ADD ? ir_add(native, pair.left.word, pair.right.word)
                                       : ir_subtract(native, pair.left.word, pair.right.word);
        require_fit(native, coefficient);
        flow_require(native, ir_is_not(native, coefficient, 0));
    }
    Spot engineering = IR_INSTANCE(native, runtime.numeric.engineering);
    flow_require(native, ir_is(native, ir_load_as(native, engineering, native->byte), 0));
    Ir exponent = ir_mask(native, ir_subtract(native, ir_word(native, 0), places), UINT8_MAX);
    Ir decimal =
        ir_or(native, ir_or(native, ir_down(native, ir_up(native, coefficient, 10), 2), exponent),
              ir_word(native, VALUE_TAGGED(VALUE_TAG_DECIMAL, 0)));
    values_yield(native,
                 values_known(ir_choose(native, ir_is(native, places, 0), coefficient, decimal),
                              FACTS_INLINE));
}
