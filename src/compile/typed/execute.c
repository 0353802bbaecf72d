/* Generating statements. */
#include "compile/typed/generator.h"

#include "base/signals.h"

enum {
    /* With so many tests, they all come before the first body, where a table can replace them. */
    FEWEST_GATHERED_TESTS = 3,
};

static void clause(Generator *generator, const Node *node) {
    if (node->line != 0) {
        generator_clause(generator, node->offset, node->line, node->end);
    }
}

static void jump(Generator *generator, Jumps *jumps, const Node *node) {
    GENERATE_JUMP(generator, jumps, OP_JUMP, node->offset, .mode = 0);
}

static void list(Generator *generator, const Node *node) {
    for (size_t index = 0; index < node->list.count; index++) {
        execute_statement(generator, node->list.items[index]);
    }
}

/* Scopes */

static void start(Generator *generator, Variable *variable) {
    if (variable->storage == STORAGE_REGISTER) {
        evaluate_to(generator, syntax_start(generator->compiler, variable->offset, variable->type),
                    generator_variable(generator, variable));
    }
}

static void expire(Generator *generator, const uint32_t *registers, size_t from, size_t to,
                   uint32_t offset) {
    for (size_t index = from; index < to; index++) {
        GENERATE(generator, OP_EXPIRE, offset, .a = registers[index]);
    }
}

static void scope(Generator *generator, const Node *node, const Node *opening) {
    Heap *heap = &generator->compiler->heap;
    size_t outer = generator->expiring.count;
    for (Variable *variable = node->variables; variable != NULL; variable = variable->earlier) {
        if (variable->is_referenced && variable->storage == STORAGE_REGISTER) {
            uint32_t own = generator_variable(generator, variable);
            VECTOR_PUSH(heap, &generator->expiring, own);
            VECTOR_PUSH(heap, &generator->expired, own);
        }
        if (variable->is_declared && generator->loops > 0) {
            start(generator, variable);
        }
    }
    if (opening != NULL) {
        execute_statement(generator, opening);
    }
    list(generator, node);
    expire(generator, generator->expiring.items, outer, generator->expiring.count, node->offset);
    generator->expiring.count = outer;
}

/* Registers start at zero, which is not right for every type. */
void execute_body(Generator *generator) {
    const Routine *routine = generator->routine;
    for (size_t index = 0; index < routine->locals.count; index++) {
        Variable *local = routine->locals.items[index];
        if (local->needs_start &&
            (local->type->kind == TYPE_STRING || local->type->class != NULL)) {
            start(generator, local);
        }
    }
    list(generator, routine->body);
}

/* Assignments */

static bool is_same_variable(const Node *one, const Node *other) {
    return one->kind == NODE_VARIABLE && other->kind == NODE_VARIABLE &&
           one->variable == other->variable;
}

/* `bytes = bytes || more` grows the binary where it is, and so takes linear time in a loop. */
static bool append(Generator *generator, const Node *target, const Node *value) {
    if (value->kind != NODE_JOIN || value->type->kind != TYPE_BINARY || value->has_effects ||
        !is_same_variable(target, value->list.items[0])) {
        return false;
    }
    Node rest = *value;
    rest.list = (Nodes){value->list.items + 1, value->list.count - 1};
    uint32_t more = GENERATOR_LIST(generator, evaluate_to(generator, &rest, GENERATOR_ANY));
    GENERATE(generator, OP_LEND, target->offset, .a = locate_place(generator, target, false).list);
    GENERATE(generator, OP_PRIMITIVE, target->offset, .a = OPERAND_ABSENT,
             .b = builder_intern(generator->builder, text_of("rxfnsb..binappend")), .c = more);
    generator_release_list(generator, more);
    return true;
}

static void assign(Generator *generator, const Node *target, const Node *value) {
    if (append(generator, target, value)) {
        return;
    }
    if (target->kind == NODE_VARIABLE && target->variable->storage == STORAGE_REGISTER) {
        evaluate_to(generator, value, generator_variable(generator, target->variable));
        return;
    }
    Place place = locate_place(generator, target, value->has_effects);
    uint32_t use = evaluate_to(generator, value, GENERATOR_ANY);
    GENERATE(generator, OP_PUT, target->offset, .a = place.list, .b = use);
    generator_release(generator, use);
    locate_release(generator, place, target->offset);
}

static void poke(Generator *generator, const Node *field, const Node *value) {
    Place place =
        locate_place(generator, field->first, field->second->has_effects || value->has_effects);
    uint32_t offset = evaluate_before(generator, field->second, value->has_effects);
    uint32_t use = evaluate_to(generator, value, GENERATOR_ANY);
    GENERATE(generator, OP_POKE, field->offset, .mode = field->mode, .a = place.list, .b = offset,
             .c = use);
    generator_release(generator, use);
    generator_release(generator, offset);
    locate_release(generator, place, field->offset);
}

static void link_variable(Generator *generator, const Node *node) {
    uint32_t reference =
        evaluate_to(generator, node->first, generator_variable(generator, node->variable));
    uint32_t test =
        generator_temporary(generator, model_builtin(generator->compiler, TYPE_BOOLEAN));
    Jumps valid = NO_JUMPS;
    GENERATE(generator, OP_VALID, node->offset, .a = test, .b = reference);
    GENERATE_JUMP(generator, &valid, OP_JUMP_IF, node->offset, .a = USE_ENCODE(USE_LAST, test));
    generator_raise(generator, node->offset, SIGNAL_REFERENCE_INVALID,
                    "the reference has no target");
    generator_land(generator, valid);
    generator_discard(generator, test, node->offset);
}

/* IF and SELECT */

static void test_arm(Generator *generator, const Node *arm, Jumps *chosen) {
    clause(generator, arm);
    evaluate_branch(generator, arm->first, true, chosen);
    for (size_t index = 0; index < arm->list.count; index++) {
        evaluate_branch(generator, arm->list.items[index], true, chosen);
    }
}

static bool compares_with_constant(const Node *test) {
    return test->kind == NODE_OR
               ? compares_with_constant(test->second)
               : test->kind == NODE_OPERATION && test->mode % RELATION_STRICT == RELATION_EQUAL &&
                     test->second->kind == NODE_CONSTANT;
}

static bool wants_table(const Node *node) {
    size_t count = 0;
    for (size_t index = 0; index < node->list.count; index++) {
        const Node *arm = node->list.items[index];
        if (arm->list.count > 0) {
            return true;
        }
        count += compares_with_constant(arm->first);
    }
    return count >= FEWEST_GATHERED_TESTS;
}

static void gathered_choice(Generator *generator, const Node *node, Jumps *done) {
    Jumps *chosen = heap_allocate(&generator->compiler->heap, node->list.count * sizeof(Jumps));
    for (size_t index = 0; index < node->list.count; index++) {
        chosen[index] = NO_JUMPS;
        test_arm(generator, node->list.items[index], &chosen[index]);
    }
    if (node->second != NULL) {
        execute_statement(generator, node->second);
    }
    for (size_t index = 0; index < node->list.count; index++) {
        jump(generator, done, node);
        generator_land(generator, chosen[index]);
        execute_statement(generator, node->list.items[index]->second);
    }
}

static void choice(Generator *generator, const Node *node) {
    Jumps done = NO_JUMPS;
    if (wants_table(node)) {
        gathered_choice(generator, node, &done);
        generator_land(generator, done);
        return;
    }
    for (size_t index = 0; index < node->list.count; index++) {
        const Node *arm = node->list.items[index];
        Jumps next = NO_JUMPS;
        clause(generator, arm);
        evaluate_branch(generator, arm->first, false, &next);
        execute_statement(generator, arm->second);
        if (index + 1 < node->list.count || node->second != NULL) {
            jump(generator, &done, arm);
        }
        generator_land(generator, next);
    }
    if (node->second != NULL) {
        execute_statement(generator, node->second);
    }
    generator_land(generator, done);
}

/* Loops and blocks */

static void enter(Generator *generator, Exit *exit, const Node *node, uint32_t result) {
    *exit = (Exit){generator->exit,          node, NO_JUMPS, NO_JUMPS, result, generator->guards,
                   generator->expiring.count};
    generator->exit = exit;
}

/* The test that repeats a loop is at its bottom. One that has effects is only there. */
static void loop(Generator *generator, const Node *node) {
    const Loop *loop = node->loop;
    const Node *test = loop->test != NULL ? loop->test : loop->while_test;
    Exit exit;
    Jumps entry = NO_JUMPS;
    Jumps again = NO_JUMPS;
    list(generator, loop->setup);
    enter(generator, &exit, node, GENERATOR_NONE);
    generator->loops++;
    if (test != NULL && test->has_effects && generator->is_reachable) {
        jump(generator, &entry, node);
        generator->is_reachable = true;
    } else if (test != NULL) {
        evaluate_branch(generator, test, false, &exit.leaves);
    }
    uint32_t top = builder_position(generator->builder);
    if (loop->while_test != NULL && loop->while_test != test) {
        clause(generator, node);
        evaluate_branch(generator, loop->while_test, false, &exit.leaves);
    }
    scope(generator, loop->body, NULL);
    generator_land(generator, exit.iterates);
    if (test == NULL || !test->has_effects || loop->until_test != NULL) {
        clause(generator, node);
    }
    if (loop->until_test != NULL && test == NULL && loop->advance->list.count == 0) {
        evaluate_branch(generator, loop->until_test, false, &again);
    } else {
        if (loop->until_test != NULL) {
            evaluate_branch(generator, loop->until_test, true, &exit.leaves);
        }
        list(generator, loop->advance);
        generator_land(generator, entry);
        if (test != NULL && test->has_effects) {
            clause(generator, node);
        }
        evaluate_branch(generator,
                        test != NULL ? test
                                     : syntax_boolean(generator->compiler, node->offset, true),
                        true, &again);
    }
    generator_aim(generator, again, top);
    generator->loops--;
    generator->exit = exit.outer;
    generator_land(generator, exit.leaves);
}

void execute_block(Generator *generator, const Node *block, uint32_t result) {
    Exit exit;
    enter(generator, &exit, block, result);
    scope(generator, block->first, NULL);
    evaluate_to(generator, syntax_start(generator->compiler, block->offset, block->type), result);
    generator->exit = exit.outer;
    generator_land(generator, exit.leaves);
}

static void leave(Generator *generator, const Node *node) {
    Exit *exit = generator->exit;
    while (exit->node != node->target) {
        exit = exit->outer;
    }
    if (node->kind == NODE_YIELD) {
        evaluate_to(generator, node->first, exit->result);
    }
    expire(generator, generator->expiring.items, exit->expiring, generator->expiring.count,
           node->offset);
    if (generator->guards != exit->guards) {
        GENERATE(generator, OP_UNGUARD, node->offset, .a = exit->guards);
    }
    jump(generator, node->kind == NODE_ITERATE ? &exit->iterates : &exit->leaves, node);
}

/* Signals */

/* The latest guard wins, so the first handler's comes last. */
static void guard(Generator *generator, const Node *node) {
    uint32_t count = (uint32_t)node->list.count;
    if (count == 0) {
        scope(generator, node->first, NULL);
        return;
    }
    Jumps *traps = heap_allocate(&generator->compiler->heap, count * sizeof(Jumps));
    for (uint32_t index = count; index-- > 0;) {
        traps[index] = NO_JUMPS;
        GENERATE_JUMP(generator, &traps[index], OP_GUARD, node->offset,
                      .a = node->list.items[index]->mask);
    }
    size_t first_expired = generator->expired.count;
    generator->guards += count;
    scope(generator, node->first, NULL);
    generator->guards -= count;
    size_t last_expired = generator->expired.count;
    GENERATE(generator, OP_UNGUARD, node->offset, .a = generator->guards);
    Jumps done = NO_JUMPS;
    for (uint32_t index = 0; index < count; index++) {
        const Node *arm = node->list.items[index];
        jump(generator, &done, arm);
        generator_land(generator, traps[index]);
        clause(generator, arm);
        if (index + 1 < count) {
            GENERATE(generator, OP_UNGUARD, arm->offset, .a = generator->guards);
        }
        expire(generator, generator->expired.items, first_expired, last_expired, arm->offset);
        scope(generator, arm->second, arm->first);
    }
    generator_land(generator, done);
}

static void handle(Generator *generator, const Node *node) {
    GENERATE(generator, OP_HANDLE, node->offset, .a = node->mask,
             .b = node->name != NULL
                      ? generator_name(generator, glue_handler_name(generator, node->name))
                      : OPERAND_ABSENT);
}

/* The rest */

void execute_return(Generator *generator, const Node *value, uint32_t offset) {
    const Routine *routine = generator->routine;
    uint32_t use = OPERAND_ABSENT;
    if (!generator->is_reachable) {
        return;
    }
    if (value != NULL) {
        use = evaluate_to(generator, value, GENERATOR_ANY);
        generator_release(generator, use);
    } else if (routine->role == ROLE_FACTORY) {
        use = USE_ENCODE(USE_REGISTER, generator_variable(generator, routine->self));
    } else if (routine->result->kind != TYPE_VOID) {
        use = generator_integer(generator, 0);
    }
    GENERATE(generator, OP_GIVE, offset,
             .a = USE_KIND(use) == USE_REGISTER ? USE_ENCODE(USE_LAST, USE_INDEX(use)) : use);
}

static void finish(Generator *generator, const Node *node) {
    uint32_t use =
        node->first != NULL ? evaluate_to(generator, node->first, GENERATOR_ANY) : OPERAND_ABSENT;
    GENERATE(generator, OP_FINISH, node->offset, .a = use);
    generator_release(generator, use);
}

static void drop(Generator *generator, const Node *value) {
    uint32_t use = evaluate_to(generator, value, GENERATOR_NONE);
    if (USE_KIND(use) == USE_LAST) {
        generator_discard(generator, USE_INDEX(use), value->offset);
    }
}

void execute_statement(Generator *generator, const Node *node) {
    compiler_check_stack(generator->unit, node->offset);
    if (node->kind != NODE_LOOP) { /* The scope around it has its clause. */
        clause(generator, node);
    }
    switch (node->kind) {
    case NODE_SEQUENCE:
        list(generator, node);
        break;
    case NODE_SCOPE:
        scope(generator, node, NULL);
        break;
    case NODE_ASSIGN:
        assign(generator, node->first, node->second);
        break;
    case NODE_POKE:
        poke(generator, node->first, node->second);
        break;
    case NODE_LINK:
        link_variable(generator, node);
        break;
    case NODE_EVALUATE:
        drop(generator, node->first);
        break;
    case NODE_IF:
        choice(generator, node);
        break;
    case NODE_LOOP:
        loop(generator, node);
        break;
    case NODE_LEAVE:
    case NODE_ITERATE:
    case NODE_YIELD:
        leave(generator, node);
        break;
    case NODE_RETURN:
        execute_return(generator, node->first, node->offset);
        break;
    case NODE_EXIT:
        finish(generator, node);
        break;
    case NODE_GUARD:
        guard(generator, node);
        break;
    case NODE_HANDLE:
        handle(generator, node);
        break;
    default:
        break;
    }
}
