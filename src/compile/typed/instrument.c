/* Adding the calls that trace a routine, in a file that has a TRACE statement.
 *
 * A simple clause is compiled twice, so that it costs one test while tracing is off:
 *
 *   IF _tracing & _trace_clause() THEN a copy that shows its values; ELSE the clause itself */
#include "compile/typed/statements.h"

typedef struct {
    Checker *checker;
    Compiler *compiler;
    Node *saved; /* Reads the caller's setting, in a routine that changes it. */
} Tracing;

/* Showing values */

static Node *library(const Tracing *tracing, uint32_t offset, const char *name, Node *first,
                     Node *second) {
    Node *arguments[] = {first, second};
    return calling_function(tracing->checker,
                            syntax_call(tracing->compiler, offset, "rxfnsb", name, arguments,
                                        (size_t)(first != NULL) + (second != NULL)));
}

static Node *shown(const Tracing *tracing, const char *tag, Node *value) {
    static const char routines[][16] = {
        [TYPE_INT] = "_trace_int",         [TYPE_FLOAT] = "_trace_float",
        [TYPE_BOOLEAN] = "_trace_boolean", [TYPE_STRING] = "_trace_string",
        [TYPE_DECIMAL] = "_trace_decimal",
    };
    return tag != NULL && model_is_scalar(value->type)
               ? library(tracing, value->offset, routines[value->type->kind],
                         syntax_string(tracing->compiler, value->offset, text_of(tag)), value)
               : value;
}

static bool is_hidden(const Node *place) {
    return place->kind == NODE_VARIABLE && compiler_is_hidden(place->variable->name);
}

/* Null for what the program did not write, such as a conversion. */
static const char *tag_of(const Node *node) {
    const char *routine = node->kind == NODE_INVOKE ? node->routine->full_name->text.bytes : "";
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_ELEMENT:
    case NODE_COUNT:
    case NODE_TARGET:
    case NODE_PEEK:
        return is_hidden(node) ? NULL : ">V>";
    case NODE_CONSTANT:
        return ">L>";
    case NODE_NOT:
        return ">P>";
    case NODE_OPERATION:
    case NODE_JOIN:
    case NODE_AND:
    case NODE_OR:
        return node->kind == NODE_OPERATION && node->second == NULL ? NULL : ">O>";
    case NODE_INVOKE:
    case NODE_FOREIGN:
        return strncmp(routine, "vm..", 4) != 0 ? ">F>"
               : strstr(routine, "_of_") == NULL && node->list.count >= 2 &&
                       strstr(routine, "parse_") == NULL
                   ? ">O>"
                   : NULL;
    default:
        return NULL;
    }
}

static Node *copy_of(const Tracing *tracing, const Node *node) {
    Node *copy = COMPILER_NEW(tracing->compiler, Node);
    *copy = *node;
    copy->list = (Nodes){0};
    copy->line = 0;
    copy->has_effects = true;
    return copy;
}

/* A copy of an expression that shows each value in it. Places are left whole. */
static Node *expression(const Tracing *tracing, Node *node) {
    const char *tag = node != NULL ? tag_of(node) : NULL;
    bool is_call = node != NULL && (node->kind == NODE_INVOKE || node->kind == NODE_FOREIGN);
    if (node == NULL || !(is_call || node->kind == NODE_OPERATION || node->kind == NODE_RETYPE ||
                          (tag != NULL && (tag[1] == 'O' || tag[1] == 'P')))) {
        return shown(tracing, tag, node);
    }
    compiler_check_stack(tracing->checker->unit, node->offset);
    Node *copy = copy_of(tracing, node);
    copy->first = expression(tracing, node->first);
    copy->second = expression(tracing, node->second);
    for (size_t index = 0; index < node->list.count; index++) {
        Node *item = node->list.items[index];
        /* A constant argument may be a default, or the numeric context. */
        syntax_add(tracing->compiler, copy,
                   is_call && item->kind == NODE_CONSTANT ? item : expression(tracing, item));
    }
    return shown(tracing, tag, copy);
}

static bool is_simple(const Node *statement) {
    for (size_t index = 0; statement->kind == NODE_SEQUENCE && index < statement->list.count;
         index++) {
        if (statement->list.items[index]->line != 0 || !is_simple(statement->list.items[index])) {
            return false;
        }
    }
    return statement->kind == NODE_SEQUENCE || statement->kind == NODE_ASSIGN ||
           statement->kind == NODE_POKE || statement->kind == NODE_EVALUATE ||
           statement->kind == NODE_RETURN || statement->kind == NODE_YIELD ||
           statement->kind == NODE_EXIT;
}

/* A copy of a simple statement that shows its values. */
static Node *showing(const Tracing *tracing, const Node *statement) {
    Node *copy = copy_of(tracing, statement);
    for (size_t index = 0; index < statement->list.count; index++) {
        syntax_add(tracing->compiler, copy, showing(tracing, statement->list.items[index]));
    }
    if (copy->kind == NODE_ASSIGN || copy->kind == NODE_POKE) {
        copy->second = shown(tracing, is_hidden(copy->first) ? NULL : ">=>",
                             expression(tracing, copy->second));
    } else if (copy->first != NULL) {
        copy->first = shown(tracing, copy->kind == NODE_EVALUATE ? NULL : ">>>",
                            expression(tracing, copy->first));
    }
    return copy;
}

/* Tracing clauses */

static Node *statement(const Tracing *tracing, Node *node);

static Node *as_clause(Node *node, const Node *clause) {
    node->offset = clause->offset;
    node->line = clause->line;
    node->end = clause->end;
    return node;
}

static Node *new_node(const Tracing *tracing, NodeKind kind, const Node *at) {
    return syntax_node(tracing->compiler, kind, at->offset, NULL, NULL);
}

/* The statement that shows a clause, and then runs `body` if its values are wanted. */
static Node *announce(const Tracing *tracing, const Node *clause, bool is_label, Node *body) {
    Compiler *compiler = tracing->compiler;
    Checker *checker = tracing->checker;
    uint32_t offset = clause->offset;
    Node *call = library(tracing, offset, "_trace_clause",
                         syntax_string(compiler, offset, checker->routine->full_name->text),
                         syntax_boolean(compiler, offset, is_label));
    Variable *flag = compiler_find(compiler, &call->routine->unit->globals,
                                   compiler_name(compiler, text_of("_tracing")));
    Node *test =
        operators_infix(checker, TOKEN_AND, checker_read(checker, flag, offset), call, offset);
    return as_clause(syntax_if(compiler, test, body), clause);
}

/* Traces the clauses of any DO expressions, and says whether there were some. */
static bool has_blocks(const Tracing *tracing, Node *node) {
    if (node == NULL || (node->type != NULL && !node->has_effects)) {
        return false;
    }
    compiler_check_stack(tracing->checker->unit, node->offset);
    if (node->kind == NODE_BLOCK) {
        statement(tracing, node->first);
        return true;
    }
    bool has = has_blocks(tracing, node->first);
    has |= has_blocks(tracing, node->second);
    for (size_t index = 0; index < node->list.count; index++) {
        has |= has_blocks(tracing, node->list.items[index]);
    }
    return has;
}

static Node *restoration(const Tracing *tracing, uint32_t offset) {
    return syntax_evaluate(tracing->compiler,
                           library(tracing, offset, "_trace_set", tracing->saved, NULL));
}

/* A routine that changes the setting gives its caller's back, once it has its result. */
static Node *leaving(const Tracing *tracing, Node *node) {
    if (node->kind != NODE_RETURN || tracing->saved == NULL) {
        return node;
    }
    Node *steps = as_clause(new_node(tracing, NODE_SEQUENCE, node), node);
    node->line = 0;
    node->first = node->first != NULL ? assigning_hold(tracing->checker, steps, node->first) : NULL;
    syntax_add(tracing->compiler, steps, restoration(tracing, node->offset));
    return syntax_add(tracing->compiler, steps, node);
}

static void condition(const Tracing *tracing, Node *arm) {
    bool is_plain = !has_blocks(tracing, arm->first);
    for (size_t index = 0; index < arm->list.count; index++) {
        has_blocks(tracing, arm->list.items[index]);
    }
    if (arm->line == 0) {
        return;
    }
    Node *body = new_node(tracing, is_plain ? NODE_YIELD : NODE_SEQUENCE, arm);
    body->first = is_plain ? shown(tracing, ">>>", expression(tracing, arm->first)) : NULL;
    Node *steps = new_node(tracing, NODE_SCOPE, arm);
    syntax_add(tracing->compiler, steps, announce(tracing, arm, false, body));
    body->target = arm->first = flow_after(tracing->checker, steps, arm->first);
    as_clause(VECTOR_LAST(&steps->list), arm);
}

/* The DO clause is shown as the loop starts, and after each pass. */
static void loop(const Tracing *tracing, const Node *node) {
    Loop *loop = node->loop;
    has_blocks(tracing, loop->while_test);
    has_blocks(tracing, loop->until_test);
    statement(tracing, loop->body);
    Node **parts[] = {&loop->setup, &loop->advance};
    for (size_t index = 0; index < COUNT_OF(parts) && node->line != 0; index++) {
        Node *traced = statement(tracing, as_clause(*parts[index], node));
        *parts[index] =
            syntax_add(tracing->compiler, new_node(tracing, NODE_SEQUENCE, node), traced);
    }
}

/* Traces what is within a statement that is not simple. */
static void compound(const Tracing *tracing, Node *node) {
    bool has_arms = node->kind == NODE_IF || node->kind == NODE_GUARD;
    for (size_t index = 0; index < node->list.count; index++) {
        Node *item = node->list.items[index];
        Node **inner = has_arms ? &item->second : &node->list.items[index];
        if (node->kind == NODE_IF) {
            condition(tracing, item);
        }
        *inner = statement(tracing, *inner);
    }
    if (node->kind == NODE_IF && node->second != NULL) {
        node->second = statement(tracing, node->second);
    } else if (node->kind == NODE_GUARD) {
        statement(tracing, node->first);
    } else if (node->kind == NODE_LINK) {
        has_blocks(tracing, node->first);
    }
}

/* Gives what replaces it. A scope and a loop stay where they are. */
static Node *statement(const Tracing *tracing, Node *node) {
    compiler_check_stack(tracing->checker->unit, node->offset);
    if (node->kind == NODE_LOOP) {
        loop(tracing, node);
        return node;
    }
    bool is_copied = is_simple(node) && !has_blocks(tracing, node);
    if (!is_simple(node)) {
        compound(tracing, node);
    }
    if (node->line == 0 || node->kind == NODE_SCOPE) {
        return node;
    }
    Node *body = is_copied ? leaving(tracing, showing(tracing, node))
                           : new_node(tracing, NODE_SEQUENCE, node);
    Node *choice = announce(tracing, node, false, body);
    if (is_copied) {
        choice->second = leaving(tracing, node);
        return choice;
    }
    Node *both = syntax_add(tracing->compiler, new_node(tracing, NODE_SEQUENCE, node), choice);
    return syntax_add(tracing->compiler, both, leaving(tracing, node));
}

void instrument_routine(Checker *checker) {
    Compiler *compiler = checker->compiler;
    const Routine *routine = checker->routine;
    const Node heading = {.offset = routine->offset, .line = routine->line, .end = routine->end};
    Tracing tracing = {checker, compiler};
    Node *body = routine->body;
    Node *opening = new_node(&tracing, NODE_SEQUENCE, &heading);
    if (!routine->is_implicit) {
        syntax_add(compiler, opening,
                   announce(&tracing, &heading, true, new_node(&tracing, NODE_SEQUENCE, &heading)));
    }
    if (routine->sets_trace) {
        tracing.saved = assigning_hold(
            checker, opening, library(&tracing, heading.offset, "_trace_current_mode", NULL, NULL));
    }
    statement(&tracing, body);
    Node *clauses = new_node(&tracing, NODE_SEQUENCE, &heading);
    clauses->list = body->list;
    body->list = (Nodes){0};
    syntax_add(compiler, syntax_add(compiler, body, opening), clauses);
    if (routine->sets_trace) {
        syntax_add(compiler, body, restoration(&tracing, heading.offset));
    }
}
