/* Checking statements. A DO has a scope of its own; the branches of IF and SELECT do not. */
#include "compile/typed/checker.h"

#include "compile/typed/imports.h"
#include "compile/typed/scanner.h"

void flow_list(Checker *checker, Node *node) {
    for (size_t index = 0; index < node->list.count; index++) {
        node->list.items[index] = flow_statement(checker, node->list.items[index]);
    }
}

Node *flow_scope(Checker *checker, Node *scope) {
    Enclosure enclosure;
    checker_open(checker, &enclosure, scope);
    flow_list(checker, scope);
    checker_close(checker);
    return scope;
}

static Node *new_node(Checker *checker, NodeKind kind, uint32_t offset) {
    return syntax_node(checker->compiler, kind, offset, NULL, NULL);
}

static Node *condition(Checker *checker, Node *node) {
    return coerce_to(checker, typing_value(checker, node),
                     model_builtin(checker->compiler, TYPE_BOOLEAN), "as a condition");
}

/* Blocks */

Node *flow_block(Checker *checker, Node *block) {
    Enclosure enclosure;
    checker_open(checker, &enclosure, block);
    checker->block_depth++;
    flow_scope(checker, block->first);
    checker->block_depth--;
    checker_close(checker);
    if (block->type == NULL) {
        CHECKER_REFUSE(checker, block, "this \"do\" is an expression, but has no \"leave with\"");
    }
    block->has_effects = true;
    return block;
}

Node *flow_after(Checker *checker, Node *scope, Node *value) {
    Node *block = typing_node(checker, NODE_BLOCK, value->type, value->offset, scope, NULL);
    Node *yield = syntax_node(checker->compiler, NODE_YIELD, value->offset, value, NULL);
    yield->target = block;
    syntax_add(checker->compiler, scope, yield);
    block->has_effects = true;
    return block;
}

static void yield(Checker *checker, Node *node) {
    const Enclosure *enclosure = checker->enclosure;
    while (enclosure != NULL && enclosure->node->kind != NODE_BLOCK) {
        enclosure = enclosure->outer;
    }
    if (enclosure == NULL) {
        CHECKER_REFUSE(checker, node,
                       "\"leave with\" must be inside a \"do\" that is an expression");
    }
    Node *block = enclosure->node;
    Node *value = typing_value(checker, node->first);
    block->type = block->type != NULL ? block->type : value->type;
    node->first = coerce_to(checker, value, block->type, "like the first \"leave with\"");
    node->target = block;
}

/* IF and SELECT */

static bool is_in_register(const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->storage == STORAGE_REGISTER;
}

static Node *alternative(Checker *checker, Node *subject, Node *syntax) {
    return subject != NULL
               ? operators_compare(checker, RELATION_EQUAL, subject, typing_value(checker, syntax))
               : condition(checker, syntax);
}

static Node *choice(Checker *checker, Node *node) {
    Node *sequence = new_node(checker, NODE_SEQUENCE, node->offset);
    Node *subject = node->first != NULL ? typing_value(checker, node->first) : NULL;
    if (subject != NULL && subject->kind != NODE_CONSTANT && !is_in_register(subject)) {
        subject = assigning_hold(checker, sequence, subject);
    }
    bool was_conditional = checker->is_conditional;
    for (size_t index = 0; index < node->list.count; index++) {
        Node *arm = node->list.items[index];
        arm->first = alternative(checker, subject, arm->first);
        for (size_t other = 0; other < arm->list.count; other++) {
            arm->list.items[other] = alternative(checker, subject, arm->list.items[other]);
        }
        checker->is_conditional = true;
        arm->second = flow_statement(checker, arm->second);
    }
    checker->is_conditional = true;
    node->second = node->second != NULL ? flow_statement(checker, node->second) : NULL;
    checker->is_conditional = was_conditional;
    return sequence->list.count > 0 ? syntax_add(checker->compiler, sequence, node) : node;
}

/* Loops */

/* As in cREXX, a limit or step that is a plain variable is read again for each pass. */
static Node *loop_operand(Checker *checker, Loop *loop, Node *value, const Type *type) {
    value = coerce_to(checker, value, type, "in this loop");
    bool is_live = value->kind == NODE_VARIABLE && value->variable->storage != STORAGE_ATTRIBUTE;
    return is_live || value->kind == NODE_CONSTANT ? value
                                                   : assigning_hold(checker, loop->setup, value);
}

static Node *both(Checker *checker, Node *first, Node *second) {
    return first != NULL ? operators_infix(checker, TOKEN_AND, first, second, first->offset)
                         : second;
}

static Node *limit_test(Checker *checker, Node *control, Node *limit, Node *step) {
    Node *rising = operators_compare(checker, RELATION_LESS | RELATION_EQUAL, control, limit);
    Node *falling = operators_compare(checker, RELATION_GREATER | RELATION_EQUAL, control, limit);
    if (step->kind == NODE_CONSTANT) {
        TypeKind kind = step->type->kind;
        bool falls = kind == TYPE_INT     ? step->integer < 0
                     : kind == TYPE_FLOAT ? step->real < 0
                                          : step->text.bytes[0] == '-';
        return falls ? falling : rising;
    }
    Node *falls = operators_compare(checker, RELATION_LESS, step,
                                    syntax_integer(checker->compiler, step->offset, 0));
    Node *rises = operators_prefix(checker, TOKEN_NOT, falls, step->offset);
    return operators_infix(checker, TOKEN_OR, both(checker, rises, rising),
                           both(checker, falls, falling), step->offset);
}

static void add_step(Checker *checker, Loop *loop, Node *variable, Node *step) {
    Node *sum = operators_infix(checker, TOKEN_PLUS, variable, step, variable->offset);
    syntax_add(checker->compiler, loop->advance, assigning_store(checker, variable, sum));
}

/* A start such as `.int(1)` makes the variable the loop's own. */
static Node *control_variable(Checker *checker, Loop *loop) {
    const Node *name = loop->control;
    bool is_own = assigning_is_construction(checker, loop->start);
    Node *start = typing_value(checker, loop->start);
    Variable *variable = is_own ? NULL : checker_find(checker, name->name);
    if (variable == NULL) {
        variable = checker_declare(checker, name->name, NULL, name->offset);
    }
    if (checker_type_of(variable) == NULL) {
        bool has_fraction = loop->step != NULL && loop->step->kind == NODE_CONSTANT &&
                            model_is_number(loop->step->type);
        variable->type = operators_common_type(checker, start->type,
                                               has_fraction ? loop->step->type : start->type);
    }
    if (variable->storage == STORAGE_CONSTANT || !model_is_scalar(variable->type)) {
        CHECKER_REFUSE(checker, name, "expected a variable that is a number, to count with");
    }
    Node *control = checker_read(checker, variable, name->offset);
    syntax_add(checker->compiler, loop->setup, assigning_store(checker, control, start));
    return control;
}

static void controlled(Checker *checker, Loop *loop) {
    Node *control = control_variable(checker, loop);
    const Type *type = operators_common_type(checker, control->type, control->type);
    Node *limit = NULL;
    if (loop->limit != NULL) {
        limit = typing_value(checker, loop->limit);
        limit = loop_operand(checker, loop, limit,
                             model_is_number(limit->type)
                                 ? operators_common_type(checker, type, limit->type)
                                 : type);
    }
    Node *step = loop->step != NULL ? typing_value(checker, loop->step)
                                    : syntax_integer(checker->compiler, control->offset, 1);
    step = loop_operand(checker, loop, step, type);
    if (limit != NULL) {
        loop->test = limit_test(checker, coerce_to(checker, control, type, ""), limit, step);
    }
    add_step(checker, loop, control, step);
}

static Node *loop(Checker *checker, Node *node) {
    Compiler *compiler = checker->compiler;
    Loop *loop = node->loop;
    Node *scope = syntax_add(compiler, new_node(checker, NODE_SCOPE, node->offset), node);
    Enclosure outer;
    checker_open(checker, &outer, scope);
    loop->setup = new_node(checker, NODE_SEQUENCE, node->offset);
    loop->advance = new_node(checker, NODE_SEQUENCE, node->offset);
    if (loop->control != NULL) {
        controlled(checker, loop);
    }
    if (loop->count != NULL) {
        Node *left =
            assigning_hold(checker, loop->setup, typing_as(checker, loop->count, TYPE_INT));
        loop->test = both(checker, loop->test,
                          operators_compare(checker, RELATION_GREATER, left,
                                            syntax_integer(compiler, node->offset, 0)));
        add_step(checker, loop, left, syntax_integer(compiler, node->offset, -1));
    }
    loop->while_test = loop->while_test != NULL ? condition(checker, loop->while_test) : NULL;
    Enclosure repeated;
    Enclosure inner;
    checker_open(checker, &repeated, node);
    checker_open(checker, &inner, loop->body);
    flow_list(checker, loop->body);
    loop->until_test = loop->until_test != NULL ? condition(checker, loop->until_test) : NULL;
    checker_close(checker);
    checker_close(checker);
    checker_close(checker);
    return scope;
}

static void jump(Checker *checker, Node *node) {
    for (const Enclosure *enclosure = checker->enclosure; enclosure != NULL;
         enclosure = enclosure->outer) {
        const Node *outer = enclosure->node;
        if (outer->kind == NODE_LOOP &&
            (node->name == NULL ||
             (outer->loop->control != NULL && outer->loop->control->name == node->name))) {
            node->target = outer;
            return;
        }
    }
    CHECKER_REFUSE(checker, node, "\"%s\" must be inside a loop%s%s",
                   node->kind == NODE_LEAVE ? "leave" : "iterate",
                   node->name != NULL ? " over " : "",
                   node->name != NULL ? node->name->text.bytes : "");
}

/* Signals */

static Node *caught_signal(Checker *checker, uint32_t offset) {
    return calling_function(checker,
                            syntax_call(checker->compiler, offset, "rxfnsb", "_caught", NULL, 0));
}

static void guard(Checker *checker, Node *node) {
    flow_scope(checker, node->first);
    for (size_t index = 0; index < node->list.count; index++) {
        Node *arm = node->list.items[index];
        Enclosure enclosure;
        checker_open(checker, &enclosure, arm->second);
        if (arm->name != NULL) {
            Node *caught = caught_signal(checker, arm->offset);
            Variable *variable = checker_declare(checker, arm->name, caught->type, arm->offset);
            arm->first =
                assigning_store(checker, checker_read(checker, variable, arm->offset), caught);
        }
        flow_list(checker, arm->second);
        checker_close(checker);
    }
}

static void handle(Checker *checker, Node *node) {
    Unit *unit = checker->unit;
    if (node->name == NULL ||
        compiler_find(checker->compiler, &unit->handlers, node->name) != NULL) {
        return;
    }
    Node *call = syntax_add(checker->compiler, new_node(checker, NODE_CALL, node->offset),
                            caught_signal(checker, node->offset));
    call->name = node->name;
    if (imports_routine(unit, call) == NULL) {
        imports_refuse(unit, call, "routine");
    }
    Node *handler = new_node(checker, NODE_HANDLE, node->offset);
    *handler = *node;
    handler->first = call;
    compiler_define(checker->compiler, &unit->handlers, node->name, handler);
    VECTOR_PUSH(&checker->compiler->heap, &unit->handlers, handler);
}

static Node *raise_signal(Checker *checker, const Node *node) {
    Compiler *compiler = checker->compiler;
    uint32_t offset = node->offset;
    Node *none = syntax_string(compiler, offset, text_of(""));
    Node *value = node->first != NULL ? typing_value(checker, node->first) : none;
    Node *code = syntax_integer(compiler, offset, node->integer);
    Node *call = NULL;
    if (value->is_unassigned && node->integer == 0) {
        CHECKER_REFUSE(checker, value, "expected the name of a signal, found \"%s\"",
                       value->text.bytes);
    } else if (node->integer == 0) {
        call = SYNTAX_CALL(compiler, offset, "rxfnsb", "_raise", value);
    } else if (value->kind == NODE_CONSTANT && value->type == none->type &&
               value->text.length < FAULT_INSERT_LIMIT) {
        call = SYNTAX_CALL(compiler, offset, "vm", "raise", code, value);
    } else {
        bool is_object = value->type->kind == TYPE_OBJECT;
        call = SYNTAX_CALL(
            compiler, offset, "rxfnsb", "_raise_payload",
            SYNTAX_CALL(compiler, offset, "vm", "signal_name", code), is_object ? none : value,
            is_object ? value
                      : syntax_start(compiler, offset, model_builtin(compiler, TYPE_OBJECT)));
    }
    return syntax_evaluate(compiler, typing_effect(checker, call));
}

/* The rest */

static void return_from(Checker *checker, Node *node) {
    const Routine *routine = checker->routine;
    const Type *result = routine->result;
    if (node->first == NULL) {
        if (result->kind != TYPE_VOID && routine->role != ROLE_FACTORY &&
            routine != checker->unit->main) {
            CHECKER_REFUSE(checker, node, "expected %s to return, found nothing",
                           model_describe(checker->compiler, result));
        }
        return;
    }
    Node *value = typing_value(checker, node->first);
    if (result->kind == TYPE_VOID) {
        CHECKER_REFUSE(checker, value,
                       "expected nothing to return, as \"%s\" declares no result, found %s",
                       routine->name->text.bytes, model_describe(checker->compiler, value->type));
    }
    node->first = coerce_to(checker, value, result, "to return");
}

static void define(Checker *checker, const Node *node) {
    const Variable *known = checker_find(checker, node->name);
    if (known != NULL && known != node->variable && known->scope == checker->scope) {
        CHECKER_REFUSE(checker, node, "\"%s\" is declared twice", node->name->text.bytes);
    }
    checker_constant(checker, node->variable);
    if (known != node->variable) {
        checker_bind(checker, node->variable);
    }
}

static Node *by_kind(Checker *checker, Node *node) {
    switch (node->kind) {
    case NODE_ASSIGN:
        return assigning_statement(checker, node);
    case NODE_IF:
        return choice(checker, node);
    case NODE_LOOP:
        return loop(checker, node);
    case NODE_SCOPE:
        return flow_scope(checker, node);
    case NODE_RAISE:
        return raise_signal(checker, node);
    case NODE_DEFERRED:
        return flow_statement(checker, node->lower(checker, node));
    case NODE_SEQUENCE:
        flow_list(checker, node);
        break;
    case NODE_EVALUATE:
        node->first = typing_effect(checker, node->first);
        break;
    case NODE_DEFINE:
        define(checker, node);
        break;
    case NODE_LEAVE:
    case NODE_ITERATE:
        jump(checker, node);
        break;
    case NODE_YIELD:
        yield(checker, node);
        break;
    case NODE_RETURN:
        return_from(checker, node);
        break;
    case NODE_EXIT:
        node->first =
            node->first != NULL
                ? coerce_to_kind(checker, typing_as(checker, node->first, TYPE_INT), TYPE_STRING)
                : NULL;
        break;
    case NODE_GUARD:
        guard(checker, node);
        break;
    case NODE_HANDLE:
        handle(checker, node);
        break;
    default:
        break;
    }
    return node;
}

Node *flow_statement(Checker *checker, Node *node) {
    compiler_descend(checker->unit, node->offset);
    Node *checked = by_kind(checker, node);
    compiler_ascend(checker->compiler);
    if (checked != node && node->line != 0) {
        checked->offset = node->offset;
        checked->line = node->line;
        checked->end = node->end;
        node->line = node->kind == NODE_LOOP ? node->line : 0;
    }
    return checked;
}
