/* Classic comparisons, branches and DO loops, and the jump tables of both languages. */
#include "native/numbers.h"
#include "native/strings.h"

static unsigned relation_of(const Native *native) {
    const Node *node = native_node(native);
    return node->action == DO_COMPARE ? (unsigned)node->op->d
                                      : 1 + (node->action - DO_IF_LESS) / FORM_COUNT;
}

static void conclude(Native *native, Ir truth) {
    native_node(native)->action == DO_COMPARE ? values_yield_truth(native, truth)
                                              : flow_jump_if(native, truth);
}

static void compare_wholes(Native *native) {
    unsigned relation = relation_of(native);
    if ((relation & RELATION_STRICT) && !code_asks_only_equality(relation)) {
        flow_miss(native);
        return;
    }
    Operands pair = numbers_operands(native, FACT_WHOLE);
    conclude(native, ir_relate(native, relation, pair.left.word, pair.right.word));
}

static void compare_decimals(Native *native) {
    Operands pair = decimals_aligned(native, NULL);
    flow_jump_if(native, ir_relate(native, relation_of(native), pair.left.word, pair.right.word));
}

/* A strict comparison. A value that is inline has no other form. */
static void compare_inline(Native *native, unsigned relation) {
    bool is_equality = code_asks_only_equality(relation);
    const Sighting *seen = native_node(native)->seen;
    bool has_objects = seen->subjects & KINDS_OF_OBJECT;
    native->activation->misses = has_objects || !is_equality ? seen->count / 2 + 1 : 0;
    if (!is_equality) {
        flow_miss(native);
        return;
    }
    Operands pair = numbers_operands(native, FACT_SET);
    if (!((pair.left.facts | pair.right.facts) & (FACT_WHOLE | FACT_BOOLEAN))) {
        flow_require(native, ir_not(native, ir_and(native, values_is_object(native, pair.left.word),
                                                   values_is_object(native, pair.right.word))));
    }
    conclude(native, ir_relate(native, relation, pair.left.word, pair.right.word));
}

static void compare_by_call(Native *native) {
    unsigned relation = relation_of(native);
    if (relation & RELATION_STRICT) {
        compare_inline(native, relation);
        return;
    }
    Operands pair = numbers_operands(native, FACT_SET);
    flow_call_out(native);
    Ir order = NULL;
    if (code_asks_only_equality(relation)) {
        Ir is_equal = IR_HELP(native, compare_normal_equal, pair.left.word, pair.right.word);
        order = ir_widen(native, ir_is(native, ir_narrow(native, is_equal, native->byte), 0));
    } else {
        order = IR_HELP(native, compare_normal, pair.left.word, pair.right.word);
    }
    flow_come_back(native);
    conclude(native, ir_relate(native, relation, ir_narrow(native, order, native->half),
                               LLVMConstNull(native->half)));
}

static void jump_if_same(Native *native) {
    compare_inline(native, native_node(native)->action == DO_IF_SAME
                               ? RELATION_EQUAL
                               : RELATION_LESS | RELATION_GREATER);
}

static void jump_if_is(Native *native) {
    Action action = native_node(native)->action;
    Ir is =
        ir_is(native, values_given(native, native_op(native)->b).word, native_op(native)->value);
    flow_jump_if(native, action == DO_IF_IS || action == DO_IF_MATCHES ? is : ir_not(native, is));
}

static void jump_if_matches(Native *native) {
    const Sighting *seen = native_node(native)->seen;
    native->activation->misses += (seen->subjects & KINDS_OF_OBJECT) != 0;
    flow_require(native, strings_is_trim(native, values_given(native, native_op(native)->b).word));
    jump_if_is(native);
}

static void jump_on_truth(Native *native) {
    Known value = values_operand(native, native_op(native)->b);
    values_require(native, &value, FACT_BOOLEAN);
    flow_jump_if(native, native_node(native)->action == DO_IF_TRUE
                             ? ir_is_not(native, value.word, 0)
                             : ir_is(native, value.word, 0));
}

static void jump(Native *native) {
    flow_jump(native, native_op(native)->target, native_op(native));
}

/* Jump tables */

/* Its cases that are inline, or only those that are not integers. */
static void jump_by_cases(Native *native, Ir key, bool takes_integers) {
    const Op *op = native_op(native);
    Arm *arms = native_allocate(native, op->cases->size * sizeof(Arm));
    size_t count = 0;
    for (const TableEntry *entry = op->cases->entries; entry < op->cases->entries + op->cases->size;
         entry++) {
        if (entry->value != VALUE_NONE && !value_is_object(entry->key) &&
            (takes_integers || !value_is_integer(entry->key))) {
            arms[count++] = (Arm){entry->key, op + entry->value, op};
        }
    }
    flow_switch(native, key, arms, count);
}

/* A value that is a case is that case, whatever the kind of comparison. Only a whole number, or in
 * a strict table anything inline, is known at once to be none of them. */
static void jump_by_table(Native *native) {
    const Node *node = native_node(native);
    Known key = values_given(native, node->op->b);
    bool is_exact = node->action == DO_SWITCH_EXACT;
    bool has_numbers = (node->seen->subjects & KIND_WHOLE) != 0;
    unsigned handled = is_exact ? ~(unsigned)KINDS_OF_OBJECT : KIND_WHOLE;
    native->activation->misses =
        (node->seen->subjects & ~handled) != 0 ? node->seen->count / 2 + 1 : 0;
    if (is_exact) {
        flow_require(native, ir_not(native, values_is_object(native, key.word)));
    } else if (node->action == DO_SWITCH_TEXT) {
        jump_by_cases(native, key.word, true);
        flow_require(native, values_is_integer(native, key.word));
        jump(native);
        return;
    } else if (native->activation->misses != 0) {
        jump_by_cases(native, key.word, false);
        if (!has_numbers) {
            flow_miss(native);
            return;
        }
    }
    if (!is_exact) {
        values_require(native, &key, FACT_WHOLE);
    }
    jump_by_cases(native, key.word, true);
    jump(native);
}

static void jump_by_int(Native *native) {
    Ir key = cells_read(native, native_op(native)->b);
    flow_require(native, values_is_integer(native, key));
    jump_by_cases(native, key, true);
    jump(native);
}

static void jump_by_slot(Native *native) {
    const Op *op = native_op(native);
    Arm *arms = native_allocate(native, (size_t)op->d * sizeof(Arm));
    for (int32_t slot = 0; slot < op->d; slot++) {
        const Op *arm = op + 1 + slot;
        arms[slot] = (Arm){(Value)op->c + (Value)slot, arm->target, native->is_metered ? arm : op};
    }
    flow_switch(native, cells_read(native, op->b), arms, (size_t)op->d);
    jump(native);
}

/* Loops */

static Known whole_operand(Native *native, int32_t offset) {
    Known value = values_operand(native, offset);
    values_require(native, &value, FACT_WHOLE);
    return value;
}

static void take_loop_value(Native *native) {
    Known value = whole_operand(native, native_op(native)->b);
    if (native_op(native)->d >= LOOP_FOR) {
        flow_require(native, ir_compare(native, LLVMIntSGE, value.word, ir_word(native, 0)));
    }
    values_yield(native, value);
}

static Ir is_within(Native *native, Ir control, Ir limit, Ir step) {
    Ir ascends = ir_compare(native, LLVMIntSGE, step, ir_word(native, 0));
    return ir_choose(native, ascends, ir_compare(native, LLVMIntSLE, control, limit),
                     ir_compare(native, LLVMIntSGE, control, limit));
}

static void test_limit(Native *native) {
    const Op *op = native_op(native);
    Ir control = whole_operand(native, op->b).word;
    Ir limit = whole_operand(native, op->c).word;
    flow_jump_if(native, ir_not(native, is_within(native, control, limit,
                                                  whole_operand(native, op->d).word)));
}

/* Returns whether there was a trip left. A count is a number, or a marker once its loop has ended.
 */
static Ir count_down(Native *native) {
    int32_t offset = native_op(native)->c;
    Ir count = cells_read(native, offset);
    Ir lower = ir_plus(native, count, -1);
    Ir has_trip = ir_is_below(native, lower, ir_word(native, VALUE_INTEGER_MAX));
    cells_write(native, offset, ir_choose(native, has_trip, lower, count),
                cells_facts(native, offset) & FACTS_INLINE);
    return has_trip;
}

static void test_count(Native *native) {
    Ir has_trip = count_down(native);
    flow_jump_if(native, native_node(native)->action == DO_LOOP_COUNT ? ir_not(native, has_trip)
                                                                      : has_trip);
}

/* Below its limit, a step of one cannot pass DIGITS. */
static void step_to_limit(Native *native) {
    const Node *node = native_node(native);
    Ir control = whole_operand(native, node->op->b).word;
    Ir limit = whole_operand(native, node->op->c).word;
    Ir next = ir_plus(native, control, 1);
    Join ended = {0};
    flow_if(native, ir_compare(native, LLVMIntSLT, control, limit), &ended, node->seen->jumps,
            node->seen->count - node->seen->jumps);
    cells_write(native, node->op->b, next, FACTS_WHOLE);
    jump(native);
    flow_land(native, &ended);
    flow_require(native, values_is_whole(native, next));
    cells_write(native, node->op->b, next, FACTS_WHOLE);
}

static void step_loop(Native *native) {
    const Op *op = native_op(native);
    Action action = native_node(native)->action;
    Ir step = action == DO_NEXT_FOR ? ir_word(native, 1) : whole_operand(native, op->d).word;
    Ir limit = action == DO_NEXT_BY_TO ? whole_operand(native, op->c).word : NULL;
    Ir next = ir_add(native, whole_operand(native, op->b).word, step);
    flow_require(native, values_is_whole(native, next));
    cells_write(native, op->b, next, FACTS_WHOLE);
    flow_jump_if(native, limit != NULL ? is_within(native, next, limit, step) : count_down(native));
}

/* The rest */

static void charge(Native *native) {
    flow_charge(native, native_op(native)->c, native_op(native)->d);
}

static void poll(Native *native) {
    flow_exit_unless(native, flow_poll(native), native_op(native), EXIT_PLAIN);
}

Recipe branches_recipe(Action action) {
    if (action >= DO_IF_LESS && action <= DO_IF_AT_LEAST_IR) {
        return (Recipe){compare_wholes, compare_by_call, .exact = compare_decimals};
    }
    switch (action) {
    case DO_COMPARE:
        return (Recipe){compare_wholes, compare_by_call};
    case DO_JUMP:
        return (Recipe){jump};
    case DO_IF_FALSE:
    case DO_IF_TRUE:
        return (Recipe){jump_on_truth};
    case DO_IF_SAME:
    case DO_IF_DIFFERENT:
        return (Recipe){jump_if_same, .is_judged = true};
    case DO_IF_IS:
    case DO_IF_IS_NOT:
        return (Recipe){jump_if_is};
    case DO_IF_MATCHES:
    case DO_IF_MISMATCHES:
        return (Recipe){jump_if_matches};
    case DO_SWITCH:
    case DO_SWITCH_EXACT:
    case DO_SWITCH_TEXT:
        return (Recipe){jump_by_table, .is_judged = true};
    case DO_SWITCH_INT:
        return (Recipe){jump_by_int};
    case DO_SWITCH_DENSE:
        return (Recipe){jump_by_slot};
    case DO_LOOP_VALUE:
        return (Recipe){take_loop_value};
    case DO_LOOP_TEST:
        return (Recipe){test_limit};
    case DO_LOOP_COUNT:
    case DO_NEXT_REPEAT:
        return (Recipe){test_count};
    case DO_NEXT_TO:
        return (Recipe){step_to_limit};
    case DO_NEXT_BY_TO:
    case DO_NEXT_FOR:
    case DO_NEXT_BY_FOR:
        return (Recipe){step_loop};
    case DO_CHARGE:
        return (Recipe){charge};
    case DO_POLL:
        return (Recipe){poll, .is_judged = true};
    default:
        return (Recipe){0};
    }
}
