/* Lengths, characters and comparisons of short strings, and calls of built-in functions. */
#include "native/strings.h"

#include "value/number.h"
#include "value/string.h"

static Ir is_short(Native *native, Ir word) {
    return values_has_tag(native, word, VALUE_TAG_SHORT);
}

static Ir short_length(Native *native, Ir word) {
    return ir_mask(native, ir_down(native, word, 56), VALUE_SHORT_LIMIT);
}

static Ir byte_at(Native *native, Ir word, Ir index) {
    return ir_mask(native, ir_shift_right(native, word, ir_up(native, index, 3)), UINT8_MAX);
}

Ir strings_is_trim(Native *native, Ir word) {
    Ir last = byte_at(native, ir_up(native, word, 8), short_length(native, word));
    Ir has_space = ir_or(native, ir_is(native, ir_mask(native, word, UINT8_MAX), ' '),
                         ir_is(native, last, ' '));
    return ir_not(native, ir_choose(native, is_short(native, word), has_space,
                                    values_is_object(native, word)));
}

/* Lengths and characters. In typed code these are of code points, so the text must be ASCII. */

/* Each does the instruction's work on one form of string. */
typedef struct {
    void (*of_long)(Native *native, Ir string);
    void (*of_short)(Native *native, Ir word);
} Reading;

static void read_string(Native *native, Reading reading) {
    const Sighting *seen = native_node(native)->seen;
    Ir word = values_operand(native, native_op(native)->b).word;
    Join others = {0};
    native->activation->misses = native->is_typed ? seen->slow : 0;
    if (seen->subjects & ~(KINDS_OF_OBJECT | KIND_SHORT)) {
        native->activation->misses = seen->count / 2 + 1;
    }
    if (seen->subjects & KINDS_OF_OBJECT) {
        flow_if(native, values_is_object(native, word), &others, seen->count,
                seen->subjects & ~KINDS_OF_OBJECT ? seen->count : 0);
        Ir string = values_object(native, word);
        flow_require(native, values_has_flags(
                                 native, string, (Object){.kind = 3, .is_ascii = native->is_typed},
                                 (Object){.kind = OBJECT_STRING, .is_ascii = native->is_typed}));
        reading.of_long(native, string);
        flow_next(native);
        flow_land(native, &others);
    }
    if (!(seen->subjects & KIND_SHORT)) {
        flow_miss(native);
        return;
    }
    flow_require(native, is_short(native, word));
    if (native->is_typed) {
        flow_require(native, ir_is(native, ir_mask(native, word, LANES_EACH(0x80)), 0));
    }
    reading.of_short(native, word);
}

static void yield_length(Native *native, Ir length) {
    if (native->is_typed) {
        cells_write(native, native_op(native)->a, length, 0);
    } else {
        values_yield(native, values_known(length, FACTS_INLINE));
    }
}

static Ir length_of(Native *native, Ir string) {
    return ir_load(native, IR_FIELD(native, string, String, length, EXTENT));
}

static void measure_long(Native *native, Ir string) {
    yield_length(native, length_of(native, string));
}

static void measure_short(Native *native, Ir word) {
    yield_length(native, short_length(native, word));
}

static void measure(Native *native) {
    read_string(native, (Reading){measure_long, measure_short});
}

static Ir index_within(Native *native, Ir length) {
    Ir index = ir_plus(native, values_operand(native, native_op(native)->c).word, -1);
    flow_require(native, ir_is_below(native, index, length));
    return index;
}

static void yield_byte(Native *native, Ir byte) {
    Ir digit = ir_plus(native, byte, -'0');
    Ir value = ir_choose(native, ir_is_below(native, digit, ir_word(native, 10)), digit,
                         ir_or(native, byte, ir_word(native, value_from_short(0, 1))));
    values_yield(native, values_known(value, FACTS_INLINE));
}

static void pick_from_long(Native *native, Ir string) {
    Ir index = index_within(native, length_of(native, string));
    Ir bytes =
        ir_to_pointer(native, ir_load(native, IR_FIELD(native, string, String, bytes, EXTENT)));
    Spot spot = {ir_index(native, bytes, index), AREA_EXTENT};
    yield_byte(native, ir_widen(native, ir_load_as(native, spot, native->byte)));
}

static void pick_from_short(Native *native, Ir word) {
    yield_byte(native, byte_at(native, word, index_within(native, short_length(native, word))));
}

static void pick_character(Native *native) {
    read_string(native, (Reading){pick_from_long, pick_from_short});
    native->activation->misses += native_node(native)->seen->slow;
}

static void take_code(Native *native) {
    Ir word = values_operand(native, native_op(native)->b).word;
    Ir is_digit = ir_is_below(native, word, ir_word(native, 10));
    flow_require(native,
                 ir_or(native, is_digit,
                       ir_is(native, ir_down(native, word, 7), value_from_short(0, 1) >> 7)));
    cells_write(
        native, native_op(native)->a,
        ir_choose(native, is_digit, ir_plus(native, word, '0'), ir_mask(native, word, UINT8_MAX)),
        0);
}

static void take_last_digit(Native *native) {
    Ir word = values_operand(native, native_op(native)->b).word;
    if (native_op(native)->c != 1) {
        flow_miss(native);
        return;
    }
    flow_require(native, ir_compare(native, LLVMIntULE, word, ir_word(native, VALUE_INTEGER_MAX)));
    values_yield(native, values_known(LLVMBuildURem(native->builder, word, ir_word(native, 10), ""),
                                      FACTS_INLINE));
}

/* Typed comparisons */

/* Orders as its bytes do, padded with blanks. */
static Ir padded_order(Native *native, Ir word) {
    Ir blanks = ir_shift_left(native, ir_word(native, LANES_EACH(' ')),
                              ir_up(native, short_length(native, word), 3));
    return ir_intrinsic(native, "llvm.bswap", &(Ir){ir_up(native, ir_or(native, word, blanks), 8)},
                        1);
}

static bool is_plain_word(Known value) {
    return LLVMIsAConstantInt(value.word) &&
           number_is_ruled_out(LLVMConstIntGetZExtValue(value.word));
}

static void conclude(Native *native, Ir left, Ir right) {
    const Node *node = native_node(native);
    Ir truth = ir_relate(native, (unsigned)node->op->d, left, right);
    if (node->action == DO_IF_TEXT) {
        flow_jump_if(native, truth);
    } else {
        cells_write(native, node->op->a, ir_widen(native, truth), 0);
    }
}

/* A short constant that is no number, against anything short; or two integers. */
static void compare_texts(Native *native) {
    const Node *node = native_node(native);
    Known left = values_operand(native, node->op->b);
    Known right = values_operand(native, node->op->c);
    if (node->op->d & RELATION_STRICT) {
        flow_miss(native);
        return;
    }
    if (is_plain_word(left) || is_plain_word(right)) {
        flow_require(native, is_short(native, is_plain_word(left) ? right.word : left.word));
        left.word = padded_order(native, left.word);
        right.word = padded_order(native, right.word);
    } else {
        native->activation->misses += node->seen->subjects & KIND_SHORT ? node->seen->count : 0;
        flow_require(native, values_is_integer(native, left.word));
        flow_require(native, values_is_integer(native, right.word));
    }
    conclude(native, left.word, right.word);
}

static void call_comparison(Native *native) {
    const Op *op = native_op(native);
    Ir left = values_operand(native, op->b).word;
    Ir right = values_operand(native, op->c).word;
    flow_call_out(native);
    Ir order = op->d & RELATION_STRICT ? IR_HELP(native, compare_strict, left, right)
                                       : IR_HELP(native, unicode_compare, left, right);
    flow_come_back(native);
    conclude(native, ir_narrow(native, order, native->half), LLVMConstNull(native->half));
}

/* Calls */

static void pass_argument(Native *native, size_t index, Ir word) {
    ir_store(native,
             ir_spot(native, native->arguments, (ptrdiff_t)(index * sizeof(Value)), AREA_ANY),
             word);
}

static void call_builtin(Native *native) {
    const Op *op = native_op(native);
    const int32_t operands[BUILTIN_PADDED] = {op->b, op->c, op->d};
    size_t count = 1 + native_node(native)->action - DO_BUILTIN_ONE;
    for (size_t index = 0; index < BUILTIN_PADDED; index++) {
        pass_argument(native, index,
                      index < count ? values_given(native, operands[index]).word
                                    : ir_word(native, VALUE_NONE));
    }
    flow_call_out(native);
    Ir result = IR_CALL(native, ir_word(native, (uintptr_t)op->body), native->instance,
                        native->arguments, ir_word(native, count));
    flow_come_back(native);
    values_yield(native, values_known(result, 0));
}

static void pass_operands(Native *native, const int32_t *operands, size_t count) {
    for (size_t index = 0; index < count; index++) {
        pass_argument(native, index, values_operand(native, operands[index]).word);
    }
}

static void run_primitive(Native *native, bool gives_value) {
    const Op *op = native_op(native);
    flow_call_out(native);
    Ir result = IR_CALL(native, ir_word(native, (uintptr_t)op->primitive), native->instance,
                        native->arguments);
    flow_come_back(native);
    if (gives_value) {
        values_yield(native, values_known(result, 0));
    } else {
        cells_write(native, op->a, result, 0);
    }
}

static void call_primitive(Native *native) {
    const Op *op = native_op(native);
    pass_operands(native, (const int32_t[]){op->b, op->c, op->d}, 3);
    run_primitive(native, native_node(native)->action == DO_PRIMITIVE_VALUE);
}

/* SUBSTR, with a length of one. */
static void call_for_character(Native *native) {
    const Op *op = native_op(native);
    pass_operands(native, (const int32_t[]){op->b, op->c}, 2);
    pass_argument(native, 2, ir_word(native, 1));
    pass_argument(native, 3, values_operand(native, op->d).word);
    run_primitive(native, true);
}

/* One that is lent something is left to its handler. */
static void call_with_list(Native *native) {
    const Op *op = native_op(native);
    if (op->c % PRIMITIVE_GIVES_VALUE != 0) {
        native->activation->misses = native_node(native)->seen->count;
        flow_miss(native);
        return;
    }
    pass_operands(native, code_list(op), (size_t)op->b);
    run_primitive(native, op->c != 0);
}

static void concatenate(Native *native) {
    const Op *op = native_op(native);
    Ir left = values_given(native, op->b).word;
    Ir right = values_given(native, op->c).word;
    flow_call_out(native);
    Ir result = IR_HELP(native, concat_two, left, right, ir_word(native, op->d != 0));
    flow_come_back(native);
    values_yield(native, values_known(result, FACT_SET));
}

static void append(Native *native) {
    const Op *op = native_op(native);
    values_given(native, op->a);
    Ir right = values_given(native, op->c).word;
    flow_call_out(native);
    IR_HELP(native, concat_append_one, cells_address(native, op->a), right,
            ir_word(native, op->d != 0));
    flow_come_back(native);
    cells_assume(native, op->a, NULL, 0);
    cells_learn(native, op->a, FACT_SET);
}

Recipe strings_recipe(Action action) {
    switch (action) {
    case DO_LENGTH:
        return (Recipe){measure, .is_judged = true};
    case DO_TEXT_LENGTH:
        return (Recipe){measure, call_primitive, .is_judged = true};
    case DO_CHARACTER:
        return (Recipe){pick_character, .is_judged = true};
    case DO_TEXT_CHARACTER:
        return (Recipe){pick_character, call_for_character, .is_judged = true};
    case DO_TEXT_CODE:
        return (Recipe){take_code, call_primitive};
    case DO_LAST_BYTES:
        return (Recipe){take_last_digit};
    case DO_IF_TEXT:
    case DO_TEXT_COMPARE:
        return (Recipe){compare_texts, call_comparison};
    case DO_BUILTIN_ONE:
    case DO_BUILTIN_TWO:
    case DO_BUILTIN_THREE:
        return (Recipe){.called = call_builtin};
    case DO_PRIMITIVE_WORD:
    case DO_PRIMITIVE_VALUE:
        return (Recipe){.called = call_primitive};
    case DO_PRIMITIVE_MANY:
        return (Recipe){.called = call_with_list};
    case DO_CONCAT:
        return (Recipe){.called = concatenate};
    case DO_APPEND:
        return (Recipe){.called = append};
    default:
        return (Recipe){0};
    }
}
