/* Translating conditional jumps, with the comparisons and loop steps that come before them. */
#include "admit/typed/lowerer.h"

#include "value/unicode.h"

enum {
    RELATION_ANY = RELATION_LESS | RELATION_EQUAL | RELATION_GREATER,
    RELATION_UNEQUAL = RELATION_LESS | RELATION_GREATER,
    RELATION_AT_MOST = RELATION_LESS | RELATION_EQUAL,
    RELATION_AT_LEAST = RELATION_GREATER | RELATION_EQUAL,

    FEWEST_CASES = 4,
    DENSE_SPREAD = 8, /* A dense table has at most this many slots for each case. */
    MOST_HOPS = 16,
};

/* A comparison, and the jump that is its only use. */
typedef struct {
    Opcode opcode;
    uint32_t left, right;
    unsigned relation;
    bool is_strict;
    bool jumps_if; /* The truth that makes it jump. */
    uint32_t target;
} Test;

static bool find_test(const Lowerer *lowerer, uint32_t position, Test *test) {
    const Instruction *compare = lower_at(lowerer, position);
    const Instruction *jump = compare + 1;
    if (compare->opcode < OP_INT_COMPARE || compare->opcode > OP_STRING_COMPARE ||
        jump->opcode != OP_JUMP_IF || jump->a != USE_ENCODE(USE_LAST, compare->a) ||
        (lowerer->marks[position + 1] & POSITION_IS_TARGET)) {
        return false;
    }
    *test = (Test){compare->opcode,
                   compare->b,
                   compare->c,
                   compare->mode & RELATION_ANY,
                   compare->mode & RELATION_STRICT,
                   jump->mode == 0,
                   jump->c};
    return test->relation != 0 && test->relation != RELATION_ANY;
}

/* Floats can be unordered, so this is not for them. */
static unsigned jumping_relation(const Test *test) {
    return test->jumps_if ? test->relation : test->relation ^ RELATION_ANY;
}

static void mirror(Test *test) {
    uint32_t left = test->left;
    test->left = test->right;
    test->right = left;
    test->relation ^=
        test->relation % 2 != test->relation / RELATION_GREATER ? RELATION_UNEQUAL : 0;
}

/* One test */

static void emit_int_test(Lowerer *lowerer, Test test) {
    bool has_constant = USE_KIND(test.right) == USE_CONSTANT;
    if (!has_constant && jumping_relation(&test) != RELATION_UNEQUAL &&
        (jumping_relation(&test) & RELATION_GREATER)) {
        mirror(&test);
    }
    Operand right = lower_operand(lowerer, test.right, TYPE_INT);
    Op op = {.b = lower_in_register(lowerer, lower_operand(lowerer, test.left, TYPE_INT), 0)};
    unsigned relation = jumping_relation(&test);
    if (has_constant) {
        op.value = right.constant;
        lower_emit_jump(lowerer, DO_IF_INT_LESS_CONSTANT + relation - 1, op, test.target);
    } else {
        op.c = right.offset;
        Action action =
            relation == RELATION_UNEQUAL ? DO_IF_INT_UNEQUAL : DO_IF_INT_LESS + relation - 1;
        lower_emit_jump(lowerer, action, op, test.target);
    }
}

static void emit_float_test(Lowerer *lowerer, Test test) {
    if (test.relation == RELATION_UNEQUAL) {
        test.relation = RELATION_EQUAL;
        test.jumps_if = !test.jumps_if;
    } else if (test.relation & RELATION_GREATER) {
        mirror(&test);
    }
    Op op = {.d = test.jumps_if, .b = lower_any(lowerer, test.left, TYPE_FLOAT)};
    op.c = lower_any(lowerer, test.right, TYPE_FLOAT);
    lower_emit_jump(lowerer, DO_IF_FLOAT_LESS + test.relation - 1, op, test.target);
}

static bool is_equality(const Test *test) {
    return test->relation == RELATION_EQUAL || test->relation == RELATION_UNEQUAL;
}

static void emit_text_test(Lowerer *lowerer, Test test) {
    Operand left = lower_operand(lowerer, test.left, TYPE_STRING);
    Operand right = lower_operand(lowerer, test.right, TYPE_STRING);
    bool if_equal = jumping_relation(&test) == RELATION_EQUAL;
    Op op = {.b = emitter_use(&lowerer->emitter, left)};
    if (test.is_strict && is_equality(&test) && emitter_is_register(left) &&
        !emitter_is_register(right) && !value_is_object(right.constant)) {
        op.value = right.constant;
        lower_emit_jump(lowerer, if_equal ? DO_IF_IS : DO_IF_IS_NOT, op, test.target);
        return;
    }
    op.c = emitter_use(&lowerer->emitter, right);
    op.d = (int32_t)(jumping_relation(&test) | (test.is_strict ? RELATION_STRICT : 0));
    Action exact = if_equal ? DO_IF_SAME : DO_IF_DIFFERENT;
    lower_emit_jump(lowerer, test.is_strict && is_equality(&test) ? exact : DO_IF_TEXT, op,
                    test.target);
}

void lower_jump_if(Lowerer *lowerer, const Instruction *instruction) {
    Op op = {.b = lower_in_register(lowerer, lower_operand(lowerer, instruction->a, TYPE_INT), 0)};
    lower_emit_jump(lowerer,
                    instruction->mode == 0 ? DO_IF_INT_UNEQUAL_CONSTANT : DO_IF_INT_EQUAL_CONSTANT,
                    op, instruction->c);
}

/* Jump tables */

typedef struct {
    Value key;
    uint32_t arm;
    Mileage mileage; /* On the way to it. */
} Case;

typedef struct {
    VECTOR(Case) cases;
    uint32_t otherwise;
    Mileage mileage; /* Of the last comparison. */
    int64_t lowest, highest;
} Switch;

static void count(Lowerer *lowerer, uint32_t position, uint32_t length) {
    emitter_count(&lowerer->emitter, lower_at(lowerer, position),
                  lower_at(lowerer, position + length));
}

static uint32_t past_clauses_and_jumps(Lowerer *lowerer, uint32_t position) {
    for (unsigned hop = 0; hop < MOST_HOPS; hop++) {
        const Instruction *instruction = lower_at(lowerer, position);
        if (instruction->opcode != OP_CLAUSE && instruction->opcode != OP_JUMP) {
            break;
        }
        count(lowerer, position, 1);
        position = instruction->opcode == OP_JUMP ? instruction->c : position + 1;
    }
    return position;
}

/* False if the test is no case of the same switch as `first`. The key is immortal. */
static bool find_key(Lowerer *lowerer, const Test *first, const Test *test, Value *key) {
    if (test->opcode != first->opcode || test->is_strict != first->is_strict ||
        !is_equality(test) || USE_KIND(test->left) == USE_CONSTANT ||
        USE_INDEX(test->left) != USE_INDEX(first->left) || USE_KIND(test->right) != USE_CONSTANT) {
        return false;
    }
    bool is_int = test->opcode == OP_INT_COMPARE;
    *key = lower_operand(lowerer, test->right, is_int ? TYPE_INT : TYPE_STRING).constant;
    if (!is_int && !test->is_strict) {
        *key = string_make_immortal(lowerer->home, unicode_comparison_key(lowerer->home, *key));
    }
    return !is_int || value_is_integer(*key);
}

static void gather_cases(Lowerer *lowerer, const Test *first, Switch *found) {
    Test test;
    Value key;
    for (uint32_t position = lowerer->position;
         !(lowerer->marks[position] & POSITION_IS_SWITCHED) &&
         find_test(lowerer, position, &test) && find_key(lowerer, first, &test, &key);
         position = past_clauses_and_jumps(lowerer, found->otherwise)) {
        count(lowerer, position, position == lowerer->position ? 0 : 2);
        found->mileage = lowerer->emitter.milepost.mileage;
        bool jumps_if_equal = jumping_relation(&test) == RELATION_EQUAL;
        VECTOR_PUSH(&lowerer->home->heap, &found->cases,
                    (Case){key, jumps_if_equal ? test.target : position + 2, found->mileage});
        found->otherwise = jumps_if_equal ? position + 2 : test.target;
        found->lowest = value_integer(key) < found->lowest ? value_integer(key) : found->lowest;
        found->highest = value_integer(key) > found->highest ? value_integer(key) : found->highest;
        lowerer->marks[position] |= POSITION_IS_SWITCHED;
    }
}

static void emit_dense(Lowerer *lowerer, const Switch *found, Op op) {
    Emitter *emitter = &lowerer->emitter;
    op.c = (int32_t)found->lowest;
    op.d = (int32_t)(found->highest - found->lowest + 1);
    emitter->milepost.mileage = found->mileage;
    lower_emit_jump(lowerer, DO_SWITCH_DENSE, op, found->otherwise);
    size_t size = (size_t)op.d * sizeof(Case *);
    const Case **slots = (const Case **)heap_allocate_zeroed(&lowerer->home->heap, size);
    for (size_t index = found->cases.count; index-- > 0;) {
        slots[value_integer(found->cases.items[index].key) - found->lowest] =
            &found->cases.items[index];
    }
    for (int32_t slot = 0; slot < op.d; slot++) {
        emitter->milepost.mileage = slots[slot] != NULL ? slots[slot]->mileage : found->mileage;
        lower_emit_jump(lowerer, DO_JUMP, (Op){0},
                        slots[slot] != NULL ? slots[slot]->arm : found->otherwise);
    }
    heap_free(&lowerer->home->heap, (void *)slots, size);
}

static void emit_hashed(Lowerer *lowerer, const Switch *found, Action action, Op op) {
    Emitter *emitter = &lowerer->emitter;
    Table *table = emitter_add_cases(emitter);
    for (size_t index = 0; index < found->cases.count; index++) {
        Case one = found->cases.items[index];
        if (table_find(lowerer->home, table, one.key) == NULL) {
            table_add(lowerer->home, table, one.key,
                      emitter_route(emitter, lowerer->labels + one.arm, one.mileage));
        }
    }
    op.action = action;
    op.cases = table;
    op.label = emitter_route(emitter, lowerer->labels + found->otherwise, found->mileage);
    emitter_emit_jump(emitter, lowerer->position, op);
}

/* The later comparisons are still translated, since something else may jump to them. */
static bool emit_switch(Lowerer *lowerer, const Test *first) {
    if (first->opcode == OP_FLOAT_COMPARE || lowerer->borrowed_count > 0 || lowerer->is_renaming ||
        lowerer->outline->image->target.keeps_clauses) {
        return false;
    }
    Switch found = {.lowest = INT64_MAX, .highest = INT64_MIN};
    Milepost milepost = lowerer->emitter.milepost;
    gather_cases(lowerer, first, &found);
    lowerer->emitter.milepost = milepost;
    bool is_worthwhile = found.cases.count >= FEWEST_CASES;
    if (is_worthwhile) {
        Op op = {.b = lower_register(lowerer, USE_INDEX(first->left))->offset};
        if (first->opcode == OP_STRING_COMPARE) {
            emit_hashed(lowerer, &found, first->is_strict ? DO_SWITCH_EXACT : DO_SWITCH_TEXT, op);
        } else if ((size_t)(found.highest - found.lowest) < DENSE_SPREAD * found.cases.count &&
                   found.lowest == (int32_t)found.lowest) {
            emit_dense(lowerer, &found, op);
        } else {
            emit_hashed(lowerer, &found, DO_SWITCH_INT, op);
        }
    }
    lowerer->emitter.milepost.mileage = milepost.mileage;
    VECTOR_FREE(&lowerer->home->heap, &found.cases);
    return is_worthwhile;
}

/* Loops */

static bool is_small(Operand operand) {
    return !emitter_is_register(operand) && (int64_t)operand.constant == (int32_t)operand.constant;
}

static bool emit_step(Lowerer *lowerer, const Instruction *add) {
    uint32_t counter = USE_ENCODE(USE_REGISTER, add->a);
    Test test;
    if (add->opcode != OP_INT_ADD || add->b != counter ||
        (lowerer->marks[lowerer->position + 1] & POSITION_IS_TARGET) ||
        !find_test(lowerer, lowerer->position + 1, &test) || test.opcode != OP_INT_COMPARE ||
        test.left != counter) {
        return false;
    }
    Operand step = lower_operand(lowerer, add->c, TYPE_INT);
    Operand limit = lower_operand(lowerer, test.right, TYPE_INT);
    unsigned relation = jumping_relation(&test);
    if (is_small(limit) && (relation == RELATION_LESS || relation == RELATION_GREATER)) {
        limit.constant += relation == RELATION_LESS ? UINT64_MAX : 1;
        relation |= RELATION_EQUAL;
    }
    if (!is_small(step) || !(is_small(limit) || emitter_is_register(limit)) ||
        (relation != RELATION_AT_MOST && relation != RELATION_AT_LEAST)) {
        return false;
    }
    Op op = {.b = lower_register(lowerer, add->a)->offset,
             .c = is_small(limit) ? (int32_t)limit.constant : limit.offset,
             .d = (int32_t)step.constant};
    Action action = relation == RELATION_AT_MOST ? DO_STEP_UP : DO_STEP_DOWN;
    Milepost of_add = lowerer->emitter.milepost;
    count(lowerer, lowerer->position + 1, 2);
    lower_emit_jump(lowerer, action + is_small(limit), op, test.target);
    emitter_fails_at(&lowerer->emitter, of_add);
    return true;
}

/* A step whose sign is not known is followed by a test of that sign. Going up is given a shortcut,
 * and the tests stay for the rest. */
static bool emit_variable_step(Lowerer *lowerer, const Instruction *add) {
    Test sign;
    Test test;
    if (add->opcode != OP_INT_ADD || lowerer->is_renaming ||
        add->b != USE_ENCODE(USE_REGISTER, add->a) || USE_KIND(add->c) != USE_REGISTER ||
        add->c == add->b || !find_test(lowerer, lowerer->position + 1, &sign) ||
        sign.opcode != OP_INT_COMPARE || sign.left != add->c ||
        jumping_relation(&sign) != RELATION_LESS ||
        lower_operand(lowerer, sign.right, TYPE_INT).constant != 0 ||
        !find_test(lowerer, lowerer->position + 3, &test) || test.opcode != OP_INT_COMPARE ||
        test.left != add->b || jumping_relation(&test) != RELATION_AT_MOST) {
        return false;
    }
    Op op = {.b = lower_register(lowerer, add->a)->offset,
             .c = lower_in_register(lowerer, lower_operand(lowerer, test.right, TYPE_INT), 0),
             .d = lower_register(lowerer, USE_INDEX(add->c))->offset};
    Milepost of_add = lowerer->emitter.milepost;
    count(lowerer, lowerer->position + 1, 4);
    lower_emit_jump(lowerer, DO_STEP_UP_BY, op, test.target);
    emitter_fails_at(&lowerer->emitter, of_add);
    lowerer->emitter.milepost.mileage = of_add.mileage;
    return true;
}

uint32_t lower_fused_branch(Lowerer *lowerer) {
    Test test;
    if (!find_test(lowerer, lowerer->position, &test)) {
        const Instruction *add = lower_at(lowerer, lowerer->position);
        return emit_step(lowerer, add) ? 3 : emit_variable_step(lowerer, add);
    }
    count(lowerer, lowerer->position + 1, 1);
    if (emit_switch(lowerer, &test)) {
        return 2;
    }
    if (USE_KIND(test.left) == USE_CONSTANT) {
        mirror(&test);
    }
    if (test.opcode == OP_INT_COMPARE) {
        emit_int_test(lowerer, test);
    } else if (test.opcode == OP_FLOAT_COMPARE) {
        emit_float_test(lowerer, test);
    } else {
        emit_text_test(lowerer, test);
    }
    return 2;
}
