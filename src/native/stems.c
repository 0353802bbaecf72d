/* Variables, and the elements of stems that are in arrays. */
#include "native/values.h"

#include "value/stem.h"

static void move(Native *native) {
    Known value = values_operand(native, native_op(native)->b);
    if (!native->is_typed && value.offset >= 0) {
        values_expect(native, &value, native_node(native)->seen->subjects);
    }
    values_retain(native, value);
    values_yield(native, value);
}

static void load(Native *native) {
    values_yield(native, values_constant(native, native_op(native)->value));
}

/* Stems */

static Ir stem_in(Native *native, Known value) {
    values_require(native, &value, FACT_COUNTED);
    return values_object(native, value.word);
}

static Ir load_field(Native *native, Ir stem, size_t offset) {
    return ir_load(native, ir_spot(native, stem, (ptrdiff_t)offset, AREA_EXTENT));
}

static Spot array_place(Native *native, Ir stem, int32_t tail) {
    Ir index = values_operand(native, tail).word;
    flow_require(native,
                 ir_is_below(native, index, load_field(native, stem, offsetof(Stem, length))));
    Ir array = ir_to_pointer(native, load_field(native, stem, offsetof(Stem, array)));
    return (Spot){ir_index(native, array, ir_up(native, index, 3)), AREA_VALUE_ELEMENT};
}

static Spot element_place(Native *native, Ir stem) {
    const Node *node = native_node(native);
    if (node->action == DO_GET || node->action == DO_SET) {
        return array_place(native, stem, node->op->c);
    }
    Ir grid = stem_in(native, values_known(load_field(native, stem, offsetof(Stem, grid)), 0));
    Ir row = ir_load(native, array_place(native, grid, node->op->c));
    return array_place(native, stem_in(native, values_known(row, 0)), node->op->d);
}

static void get_element(Native *native) {
    Ir stem = stem_in(native, values_operand(native, native_op(native)->b));
    Ir element = ir_load(native, element_place(native, stem));
    Known value = values_known(ir_choose(native, ir_is_not(native, element, VALUE_NONE), element,
                                         load_field(native, stem, offsetof(Stem, fallback))),
                               0);
    values_expect(native, &value, native_node(native)->seen->results);
    values_retain(native, value);
    values_yield(native, value);
}

/* Where no counted value has been seen to be stored, none is expected to be replaced. */
static void set_element(Native *native) {
    unsigned kinds = native_node(native)->seen->subjects;
    Known value = values_operand(native, native_op(native)->a);
    if (value.offset < 0 && !(value.facts & FACT_SET)) {
        flow_miss(native);
        return;
    }
    values_expect(native, &value, kinds);
    Spot place =
        element_place(native, stem_in(native, values_operand(native, native_op(native)->b)));
    Known old = values_known(ir_load(native, place), 0);
    if (native_may_guess(native) && !(kinds & KIND_COUNTED)) {
        values_require(native, &old, FACT_UNCOUNTED);
    }
    values_retain(native, value);
    ir_store(native, place, value.word);
    values_release(native, old);
}

/* `parse value b a with a b` swaps two numbers without making any text. */
static void parse_numbers(Native *native) {
    const Node *node = native_node(native);
    const int32_t *list = code_list(node->op);
    size_t count = (size_t)node->op->b;
    bool has_others = (node->seen->subjects & ~KINDS_OF_INTEGER) != 0;
    native->activation->misses = has_others || node->op->b != node->op->c ? node->seen->count : 0;
    if (native->activation->misses != 0) {
        flow_miss(native);
        return;
    }
    Known *values = native_allocate(native, count * sizeof(Known));
    for (size_t index = 0; index < count; index++) {
        values[index] = values_operand(native, list[index]);
        if (!(values[index].facts & FACT_WHOLE)) {
            flow_require(native, values_is_integer(native, values[index].word));
            values[index].facts = FACTS_INLINE;
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (list[count + index] >= 0) {
            values_store(native, list[count + index], values[index]);
        }
    }
}

Recipe stems_recipe(Action action) {
    switch (action) {
    case DO_MOVE:
        return (Recipe){move};
    case DO_LOAD:
        return (Recipe){load};
    case DO_GET:
    case DO_GET_TWO:
        return (Recipe){get_element};
    case DO_SET:
    case DO_SET_TWO:
        return (Recipe){set_element};
    case DO_PARSE_WORDS:
        return (Recipe){parse_numbers, .is_judged = true};
    default:
        return (Recipe){0};
    }
}
