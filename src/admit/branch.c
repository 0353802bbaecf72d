/* Translating conditions into branches, and chains of comparisons into table lookups. */
#include "admit/translator.h"

#include "value/charges.h"
#include "value/number.h"

enum {
    FEWEST_CASES = 4,
    CASE_LENGTH = 4, /* VARIABLE, CONSTANT, COMPARE, BRANCH. */
    OUTCOMES = RELATION_LESS | RELATION_EQUAL | RELATION_GREATER,
};

typedef struct {
    const Node *branch;
    bool sense;
    size_t label;
} Jump;

static void emit_jump(Translator *translator, const Node *node, Action action, Op op) {
    op.action = action;
    emitter_emit_jump(&translator->emitter, translator_position(translator, node->instruction), op);
}

static bool is_inline_constant(const Node *node) {
    return node->constant != VALUE_VOID && !value_is_object(node->constant);
}

static bool is_plain_word(Runtime *runtime, Value value) {
    return value_is_short(value) && !string_has_outer_space(value) &&
           number_of(runtime, value) == VALUE_NONE;
}

/* Returns false if it is a normal comparison with no better branch than the general one. */
static bool on_equality(Translator *translator, const Node *node, bool equal, size_t label) {
    const Node *left = node->child;
    const Node *right = left->sibling;
    bool is_strict = node->instruction->mode & RELATION_STRICT;
    Op op = {.label = label};
    if (left->constant == VALUE_VOID &&
        (is_strict ? is_inline_constant(right)
                   : is_plain_word(translator->runtime, right->constant))) {
        op.b = expression_operand(translator, left).offset;
        op.value = right->constant;
        emit_jump(translator, node, (is_strict ? DO_IF_IS : DO_IF_MATCHES) + !equal, op);
        return true;
    }
    if (is_strict) {
        expression_pair(translator, node, false, &op);
        emit_jump(translator, node, DO_IF_SAME + !equal, op);
    }
    return is_strict;
}

/* Returns false for the comparisons that have no branch of their own. */
static bool on_comparison(Translator *translator, const Node *node, Jump jump) {
    unsigned outcomes = (node->instruction->mode ^ (jump.sense ? 0 : OUTCOMES)) & OUTCOMES;
    if ((outcomes == RELATION_EQUAL || outcomes == (OUTCOMES ^ RELATION_EQUAL)) &&
        on_equality(translator, node, outcomes == RELATION_EQUAL, jump.label)) {
        return true;
    }
    if ((node->instruction->mode & RELATION_STRICT) || outcomes == 0 || outcomes == OUTCOMES) {
        return false;
    }
    Op op = {.label = jump.label};
    Form form = expression_pair(translator, node, true, &op);
    emit_jump(translator, node, DO_IF_LESS + (outcomes - 1) * FORM_COUNT + form, op);
    return true;
}

static bool is_sure_truth(const Node *node) {
    return (node->traits & (NODE_IS_LOGICAL | NODE_MAY_FAIL)) == NODE_IS_LOGICAL;
}

/* Rexx evaluates both sides of & and |, so the right is skipped only if nothing could tell. In
 * metered code the charge for comparing long values could, so there it is evaluated first and only
 * its branch is skipped. */
static bool can_skip_right(const Translator *translator, const Node *node) {
    const Node *left = node->child;
    return (translator->emitter.is_metered ? is_sure_truth(left)
                                           : left->traits & NODE_IS_LOGICAL) &&
           is_sure_truth(left->sibling) && !left->sibling->is_settled;
}

static void on_operand(Translator *translator, Operand operand, const Node *negation, Jump jump) {
    emit_jump(translator, negation != NULL ? negation : jump.branch,
              jump.sense != (negation != NULL) ? DO_IF_TRUE : DO_IF_FALSE,
              (Op){.b = translator_use(translator, operand),
                   .d = negation != NULL ? TEST_KIND_COUNT : jump.branch->instruction->mode,
                   .label = jump.label});
}

static void on_condition(Translator *translator, const Node *node, Jump jump) {
    uint32_t scratch = translator->scratch;
    if (tree_is(node, OP_NOT) && (node->child->traits & NODE_IS_LOGICAL)) {
        on_condition(translator, node->child, (Jump){jump.branch, !jump.sense, jump.label});
    } else if ((tree_is(node, OP_AND) || tree_is(node, OP_OR)) &&
               can_skip_right(translator, node)) {
        bool decisive = tree_is(node, OP_OR);
        bool is_metered = translator->emitter.is_metered;
        const Node *right = node->child->sibling;
        Operand early = is_metered ? expression_operand(translator, right) : (Operand){0};
        size_t past = emitter_add_labels(&translator->emitter, 1);
        on_condition(translator, node->child,
                     (Jump){jump.branch, decisive, decisive == jump.sense ? jump.label : past});
        if (is_metered) {
            on_operand(translator, early, NULL, jump);
        } else {
            on_condition(translator, right, jump);
        }
        emitter_place(&translator->emitter, past);
    } else if (!tree_is(node, OP_COMPARE) || !on_comparison(translator, node, jump)) {
        bool negates = tree_is(node, OP_NOT);
        Operand operand = expression_operand(translator, negates ? node->child : node);
        on_operand(translator, operand, negates ? node : NULL, jump);
    }
    translator->scratch = scratch;
}

void branch_on(Translator *translator, const Node *branch, bool sense, size_t label) {
    on_condition(translator, branch->child, (Jump){branch, sense, label});
}

/* Switches */

/* Whether a normal comparison with `value` could be true of another value that a switch looks up.
 * Those are whole numbers, and strings that start with a letter and do not end with a space. */
static bool is_ambiguous(Runtime *runtime, Value value) {
    if (code_is_immediate(value)) {
        return false;
    }
    TextBuffer buffer;
    Text text = string_text(runtime, value, &buffer);
    if (text.length <= 1) {
        return false;
    }
    return (unsigned char)text.bytes[0] <= '9' || text_end(text)[-1] == ' ';
}

/* Whether the code at `at` compares the same variable as `first`, in the same way. */
static bool is_case(const Translator *translator, const Instruction *at, const Instruction *first) {
    if (at[0].opcode != OP_VARIABLE || at[0].b != first[0].b || at[1].opcode != OP_CONSTANT ||
        at[2].opcode != OP_COMPARE || at[2].mode != first[2].mode || at[2].b != at[0].a ||
        at[2].c != at[1].a || at[3].opcode != OP_BRANCH || at[3].mode == TEST_UNTIL ||
        at[3].c <= translator_position(translator, at + 3) ||
        (translator->emitter.is_metered && charges_may_be_long(translator->strings[at[1].b]))) {
        return false;
    }
    return at[2].mode == (RELATION_EQUAL | RELATION_STRICT) ||
           (at[2].mode == RELATION_EQUAL &&
            !is_ambiguous(translator->runtime, translator->strings[at[1].b]));
}

static const Instruction *next_case(const Translator *translator, const Instruction *at) {
    for (at = translator_at(translator, at[3].c); at->opcode == OP_CLAUSE;) {
        at++;
    }
    return at;
}

static void consider_switch(Translator *translator, const Node *node) {
    if (!tree_is(node->child, OP_COMPARE) || !tree_is(node->child->child, OP_VARIABLE) ||
        (*translator_mark(translator, translator->position) & MARK_IN_SWITCH)) {
        return;
    }
    const Instruction *first = node->child->child->instruction;
    size_t count = 0;
    for (const Instruction *at = first; is_case(translator, at, first);
         at = next_case(translator, at)) {
        count++;
    }
    if (count < FEWEST_CASES || first + 3 != node->instruction) {
        return;
    }
    Table *cases = emitter_add_cases(&translator->emitter);
    Op op = {.b = translator_variable(translator, first->b)};
    op.cases = cases;
    Emitter *emitter = &translator->emitter;
    Milepost milepost = emitter->milepost;
    const Instruction *uncounted = first + CASE_LENGTH;
    for (const Instruction *at = first; count-- > 0; at = next_case(translator, at)) {
        emitter_count(emitter, uncounted, at + CASE_LENGTH);
        uncounted = translator_at(translator, at[3].c);
        uint32_t arm = translator_position(translator, at + CASE_LENGTH);
        Value key = translator->strings[at[1].b];
        *translator_mark(translator, arm - 1) |= MARK_IN_SWITCH;
        *translator_mark(translator, arm) |= MARK_TARGET;
        if (table_find(translator->runtime, cases, key) == NULL) {
            table_add(translator->runtime, cases, key,
                      emitter_route(emitter, translator_label(translator, arm),
                                    emitter->milepost.mileage));
        }
        op.label = translator_label(translator, at[3].c);
    }
    op.label = emitter_detour(emitter, op.label, milepost);
    emit_jump(translator, node, first[2].mode & RELATION_STRICT ? DO_SWITCH_EXACT : DO_SWITCH, op);
}

/* The JUMP that is all that the branch skips, as in `if c then leave`; or null. */
static const Instruction *only_a_jump(const Translator *translator, const Instruction *branch) {
    if (translator_at(translator, branch->c)->opcode != OP_CLAUSE) {
        return NULL; /* What is there would lose its clause. */
    }
    const Instruction *jump = NULL;
    for (uint32_t position = translator->position + 1; position < branch->c; position++) {
        const Instruction *instruction = translator_at(translator, position);
        if ((*translator_mark(translator, position) & MARK_TARGET) ||
            (instruction->opcode != OP_CLAUSE && instruction->opcode != OP_JUMP)) {
            return NULL;
        }
        jump = jump == NULL && instruction->opcode == OP_JUMP ? instruction : jump;
    }
    return jump;
}

void branch_statement(Translator *translator, const Node *node) {
    const Instruction *branch = node->instruction;
    bool sense = branch->mode == TEST_UNTIL;
    if (!translator->traced && !translator->image->target.keeps_clauses) {
        consider_switch(translator, node);
        const Instruction *jump = only_a_jump(translator, branch);
        if (jump != NULL && jump->c > translator->position) {
            Emitter *emitter = &translator->emitter;
            Milepost milepost = emitter->milepost;
            emitter_count(emitter, branch + 1, jump + 1);
            size_t label = emitter_detour(emitter, translator_label(translator, jump->c), milepost);
            branch_on(translator, node, !sense, label);
            translator->counted = branch->c;
            translator->position = branch->c - 1;
            return;
        }
    }
    branch_on(translator, node, sense, translator_label(translator, branch->c));
}
