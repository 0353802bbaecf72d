/* PARSE. A template becomes a call of a primitive for each of its patterns and targets.
 *
 * The machine has one template at a time, so no code of the program's may run within one. A target
 * whose assignment could run some, by an index or a failed conversion, is assigned afterwards. */
#include "compile/typed/statements.h"
#include "module/opcodes.h"

typedef enum {
    ITEM_TARGET, /* Its node is null for a period. */
    ITEM_TEXT,
    ITEM_POSITION,
    ITEM_END,
} ItemKind;

typedef struct {
    ItemKind kind;
    MoveKind move;
    Node *node;
} Item;

typedef struct {
    Compiler *compiler;
    uint32_t offset;
    const char *recase; /* The function that UPPER or LOWER names. */
    bool ignores_case, trims, logs;
    Name *into;
    Node *source; /* Null for ARG. */
    VECTOR(Item) items;
    size_t template_count;

    /* While it is lowered. */
    Checker *checker;
    Node *sequence;
    Node *postponed;
} Parse;

#define CALL(parse, space, name, ...) \
    SYNTAX_CALL((parse)->compiler, (parse)->offset, space, name, __VA_ARGS__)

/* Lowering */

static Node *call_bare(const Parse *parse, const char *space, const char *name) {
    return syntax_call(parse->compiler, parse->offset, space, name, NULL, 0);
}

static Node *named(const Parse *parse, Name *name) {
    return syntax_name(parse->compiler, parse->offset, name);
}

static Node *integer(const Parse *parse, int64_t number) {
    return syntax_integer(parse->compiler, parse->offset, number);
}

static Node *node(const Parse *parse, NodeKind kind, Node *first, Node *second) {
    return syntax_node(parse->compiler, kind, parse->offset, first, second);
}

static void perform(const Parse *parse, Node *list, Node *call) {
    syntax_add(parse->compiler, list, syntax_evaluate(parse->compiler, call));
}

static void assign(const Parse *parse, Node *list, Node *target, Node *value) {
    syntax_add(parse->compiler, list,
               syntax_node(parse->compiler, NODE_ASSIGN, target->offset, target, value));
}

static Name *hold(const Parse *parse, Node *value) {
    Name *name = compiler_hidden_name(parse->compiler);
    assign(parse, parse->sequence, named(parse, name), value);
    return name;
}

static void catch_up(Parse *parse) {
    syntax_add(parse->compiler, parse->sequence, parse->postponed);
    parse->postponed = node(parse, NODE_SEQUENCE, NULL, NULL);
}

static bool is_string_variable(const Parse *parse, const Node *target) {
    Variable *variable =
        target->kind == NODE_NAME ? checker_find(parse->checker, target->name) : NULL;
    const Type *type = variable != NULL ? checker_type_of(variable) : NULL;
    return target->kind == NODE_NAME && (type == NULL || type->kind == TYPE_STRING);
}

static void give(const Parse *parse, Node *target, Node *piece) {
    Node *list = parse->sequence;
    if (parse->into != NULL || parse->logs || parse->postponed->list.count > 0 ||
        !is_string_variable(parse, target)) {
        Name *held = hold(parse, piece);
        list = parse->postponed;
        piece = named(parse, held);
        if (parse->into != NULL) {
            perform(parse, list,
                    CALL(parse, "rxfnsb", "arrayappend", named(parse, parse->into),
                         named(parse, held)));
        }
        if (parse->logs) {
            Text tag = text_of(target != NULL ? ">=>" : ">.>");
            perform(parse, list,
                    CALL(parse, "rxfnsb", "_trace_show",
                         syntax_string(parse->compiler, parse->offset, tag), named(parse, held)));
        }
    }
    if (target != NULL) {
        assign(parse, list, target, parse->trims ? CALL(parse, "rxfnsb", "strip", piece) : piece);
    }
}

static bool is_wanted(const Parse *parse, const Item *target) {
    return target->node != NULL || parse->into != NULL || parse->logs;
}

/* The call that finds a pattern, and if it `gives` has the piece before that as its result. */
static Node *find(const Parse *parse, const Item *pattern, bool gives) {
    switch (pattern->kind) {
    case ITEM_TEXT:
        return CALL(parse, "vm", gives ? "parse_until_text" : "parse_find", pattern->node,
                    syntax_boolean(parse->compiler, parse->offset, parse->ignores_case));
    case ITEM_POSITION:
        return CALL(parse, "vm", gives ? "parse_until_position" : "parse_move", pattern->node,
                    integer(parse, pattern->move));
    default:
        return call_bare(parse, "vm", gives ? "parse_until_end" : "parse_end");
    }
}

/* A pattern, and the targets from `target` up to it. At the start the whole is selected. */
static void lower_section(Parse *parse, const Item *target, const Item *pattern, bool is_first) {
    if (pattern->node != NULL && pattern->node->kind == NODE_NAME) {
        catch_up(parse);
    }
    if (target + 1 == pattern && is_wanted(parse, target)) {
        give(parse, target->node, find(parse, pattern, true));
        return;
    }
    if (pattern->kind != ITEM_END || (!is_first && pattern - target > 1)) {
        perform(parse, parse->sequence, find(parse, pattern, false));
    }
    for (; target < pattern; target++) {
        bool is_last = target + 1 == pattern;
        if (is_wanted(parse, target)) {
            give(parse, target->node,
                 call_bare(parse, "vm", is_last ? "parse_rest" : "parse_word"));
        } else if (!is_last) {
            perform(parse, parse->sequence, call_bare(parse, "vm", "parse_skip"));
        }
    }
}

static Node *argument(const Parse *parse, Node *index) {
    Node *element = node(parse, NODE_INDEX, node(parse, NODE_TAIL, NULL, NULL), NULL);
    return syntax_add(parse->compiler, element, index);
}

/* The routine's last arguments, as an array of strings. */
static Name *gather_arguments(const Parse *parse) {
    Compiler *compiler = parse->compiler;
    const Type *strings =
        model_array(compiler, model_builtin(compiler, TYPE_STRING), 1, TYPES_UNBOUNDED);
    Name *gathered = hold(parse, syntax_start(compiler, parse->offset, strings));
    if (parse->checker->routine->tail.variable == NULL) {
        return gathered;
    }
    Name *index = compiler_hidden_name(compiler);
    Node *loop = node(parse, NODE_LOOP, NULL, NULL);
    loop->loop = COMPILER_NEW(compiler, Loop);
    *loop->loop = (Loop){named(parse, index), integer(parse, 1), argument(parse, NULL),
                         .body = node(parse, NODE_SCOPE, NULL, NULL)};
    perform(parse, loop->loop->body,
            CALL(parse, "rxfnsb", "arrayappend", named(parse, gathered),
                 argument(parse, named(parse, index))));
    syntax_add(compiler, parse->sequence, loop);
    return gathered;
}

/* One template takes all the arguments, with blanks between. Several take one each. */
static Node *subject(const Parse *parse, Name *arguments, int64_t number) {
    if (arguments == NULL) {
        return number == 1 ? parse->source
                           : syntax_string(parse->compiler, parse->offset, text_of(""));
    }
    if (parse->template_count > 1) {
        return CALL(parse, "rxfnsb", "arrayget", named(parse, arguments), integer(parse, number));
    }
    return CALL(parse, "rxfnsb", "arrayjoin", named(parse, arguments),
                syntax_string(parse->compiler, parse->offset, text_of(" ")));
}

static Node *lower(Checker *checker, Node *deferred) {
    Parse *parse = deferred->data;
    parse->checker = checker;
    parse->sequence = node(parse, NODE_SEQUENCE, NULL, NULL);
    parse->postponed = node(parse, NODE_SEQUENCE, NULL, NULL);
    Name *arguments = parse->source == NULL ? gather_arguments(parse) : NULL;
    if (parse->into != NULL) {
        perform(parse, parse->postponed,
                CALL(parse, "rxfnsb", "arraydrop", named(parse, parse->into)));
    }
    const Item *item = parse->items.items;
    for (size_t number = 1; number <= parse->template_count; number++) {
        Node *text = subject(parse, arguments, (int64_t)number);
        text = parse->recase != NULL ? CALL(parse, "rxfnsb", parse->recase, text) : text;
        perform(parse, parse->sequence, CALL(parse, "vm", "parse_start", text));
        const Item *start = item;
        do {
            const Item *target = item;
            while (item->kind == ITEM_TARGET) {
                item++;
            }
            lower_section(parse, target, item, target == start);
        } while (item++->kind != ITEM_END);
    }
    catch_up(parse);
    return parse->sequence;
}

/* Reading */

static bool is_last(const Token *token) {
    return token[1].kind <= TOKEN_END_OF_CLAUSE;
}

/* INTO and TRIM can also come last. */
static bool read_movable_option(Grammar *grammar, Parse *parse) {
    if (grammar_accept_word(grammar, "into")) {
        parse->into = grammar_expect_name(grammar, "the name of an array");
        headings_note_assignment(grammar, parse->into, NULL);
        return true;
    }
    bool is_there = grammar_accept_word(grammar, "trim");
    parse->trims |= is_there;
    return is_there;
}

static bool is_at_last_options(const Token *token) {
    if (grammar_is_word(token, "trim")) {
        return is_last(token) || grammar_is_word(token + 1, "into");
    }
    return grammar_is_word(token, "into") && token[1].kind == TOKEN_NAME;
}

static void read_options(Grammar *grammar, Parse *parse) {
    for (;;) {
        if (grammar_accept_word(grammar, "upper")) {
            parse->recase = "upper";
        } else if (grammar_accept_word(grammar, "lower")) {
            parse->recase = "lower";
        } else if (grammar_accept_word(grammar, "caseless")) {
            parse->ignores_case = true;
        } else if (grammar_accept_word(grammar, "log") || grammar_accept_word(grammar, "trace")) {
            parse->logs = true;
        } else if (!read_movable_option(grammar, parse)) {
            return;
        }
    }
}

static bool has_with(const Token *token) {
    while (token->kind > TOKEN_END_OF_CLAUSE && !grammar_is_word(token, "with")) {
        token++;
    }
    return token->kind > TOKEN_END_OF_CLAUSE;
}

/* Without WITH to end it, the source is a single term. */
static Node *read_source(Grammar *grammar, const Parse *parse) {
    if (grammar_accept_word(grammar, "arg")) {
        return NULL;
    }
    if (grammar_accept_word(grammar, "pull") || grammar_accept_word(grammar, "linein")) {
        return call_bare(parse, "rxfnsb", "linein");
    }
    if (grammar_accept_word(grammar, "value")) {
        if (grammar_is_word(grammar->token, "with")) {
            return syntax_string(parse->compiler, parse->offset, text_of(""));
        }
        if (has_with(grammar->token)) {
            return terms_expression_until(grammar, " with ");
        }
    } else {
        grammar_accept_word(grammar, "var");
    }
    return terms_term(grammar);
}

static Node *read_name(Grammar *grammar) {
    uint32_t offset = grammar->token->offset;
    return syntax_name(grammar->compiler, offset, grammar_expect_name(grammar, "a variable"));
}

/* What follows an opening bracket. */
static Node *read_variable(Grammar *grammar) {
    Node *variable = read_name(grammar);
    grammar_expect(grammar, TOKEN_CLOSE, "\")\"");
    return variable;
}

static Item read_position(Grammar *grammar, MoveKind move) {
    if (grammar_accept(grammar, TOKEN_OPEN)) {
        return (Item){ITEM_POSITION, move, read_variable(grammar)};
    }
    if (!grammar_at(grammar, TOKEN_INTEGER)) {
        grammar_expected(grammar, "a whole number, or a variable in brackets");
    }
    return (Item){ITEM_POSITION, move, terms_literal(grammar)};
}

static Node *read_target(Grammar *grammar) {
    headings_note_assignment(grammar, grammar->token->name, NULL);
    return grammar->token[1].kind == TOKEN_OPEN ? read_name(grammar) : terms_term(grammar);
}

static Item read_item(Grammar *grammar) {
    if (grammar_at(grammar, TOKEN_NAME)) {
        return (Item){ITEM_TARGET, .node = read_target(grammar)};
    }
    if (grammar_at(grammar, TOKEN_STRING)) {
        return (Item){ITEM_TEXT, .node = terms_literal(grammar)};
    }
    if (grammar_at(grammar, TOKEN_INTEGER)) {
        return read_position(grammar, MOVE_ABSOLUTE);
    }
    switch (grammar->token++->kind) {
    case TOKEN_PERIOD:
        return (Item){ITEM_TARGET};
    case TOKEN_COMMA:
        return (Item){ITEM_END};
    case TOKEN_OPEN:
        return (Item){ITEM_TEXT, .node = read_variable(grammar)};
    case TOKEN_EQUALS:
        return read_position(grammar, MOVE_ABSOLUTE);
    case TOKEN_PLUS:
        return read_position(grammar, MOVE_FORWARD);
    case TOKEN_MINUS:
        return read_position(grammar, MOVE_BACKWARD);
    default:
        grammar->token--;
        grammar_expected(grammar, "a variable, a period, a string or a position");
    }
}

Node *parsing_statement(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    Parse *parse = COMPILER_NEW(compiler, Parse);
    *parse = (Parse){compiler, grammar->token[-1].offset, .template_count = 1};
    read_options(grammar, parse);
    parse->source = read_source(grammar, parse);
    grammar_accept_word(grammar, "with");
    while (!grammar_at_end(grammar) && !is_at_last_options(grammar->token)) {
        Item item = read_item(grammar);
        parse->template_count += item.kind == ITEM_END;
        VECTOR_PUSH(&compiler->heap, &parse->items, item);
    }
    VECTOR_PUSH(&compiler->heap, &parse->items, (Item){ITEM_END});
    while (read_movable_option(grammar, parse)) {
    }
    return syntax_deferred(compiler, parse->offset, lower, parse);
}
