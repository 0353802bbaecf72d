/* Parsing expressions, by precedence climbing. */
#include "compile/typed/grammar.h"

#include "base/radix.h"
#include "base/utf8.h"
#include "value/floating.h"

typedef enum {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARE,
    LEVEL_JOIN,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PREFIX,
} Level;

static const uint8_t levels[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = LEVEL_OR,
    [TOKEN_XOR] = LEVEL_OR,
    [TOKEN_AND] = LEVEL_AND,
    [TOKEN_EQUALS] = LEVEL_COMPARE,
    [TOKEN_COMPARE] = LEVEL_COMPARE,
    [TOKEN_JOIN] = LEVEL_JOIN,
    [TOKEN_BIT_OR] = LEVEL_BIT_OR,
    [TOKEN_BIT_XOR] = LEVEL_BIT_XOR,
    [TOKEN_BIT_AND] = LEVEL_BIT_AND,
    [TOKEN_HAS] = LEVEL_BIT_AND,
    [TOKEN_CLEAR] = LEVEL_BIT_AND,
    [TOKEN_SHIFT_LEFT] = LEVEL_SHIFT,
    [TOKEN_SHIFT_RIGHT] = LEVEL_SHIFT,
    [TOKEN_PLUS] = LEVEL_SUM,
    [TOKEN_MINUS] = LEVEL_SUM,
    [TOKEN_STAR] = LEVEL_PRODUCT,
    [TOKEN_SLASH] = LEVEL_PRODUCT,
    [TOKEN_PERCENT] = LEVEL_PRODUCT,
    [TOKEN_QUOTIENT] = LEVEL_PRODUCT,
    [TOKEN_REMAINDER] = LEVEL_PRODUCT,
    [TOKEN_POWER] = LEVEL_POWER,
};

static Node *expression(Grammar *grammar, Level level);

static bool has_option(const Grammar *grammar, unsigned option) {
    return (grammar->unit->options & option) != 0;
}

/* Literals */

static Node *radix_literal(Grammar *grammar, const Token *token, Text digits, Radix radix) {
    RadixCheck check = radix_check(digits, radix);
    if (check.verdict != RADIX_VALID) {
        compiler_refuse(grammar->unit, token->offset + 1 + (uint32_t)check.offset,
                        "expected a %s digit in this string",
                        radix == RADIX_HEX ? "hexadecimal" : "binary");
    }
    size_t length = radix_byte_count(check.digits, radix);
    char *bytes = heap_allocate_zeroed(&grammar->compiler->heap, length + 1);
    radix_decode(digits, radix, check.digits, bytes);
    Text text = {bytes, length};
    return syntax_bytes(grammar->compiler, token->offset,
                        utf8_valid_length(text) == length ? TYPE_STRING : TYPE_BINARY, text);
}

static Node *string_literal(Grammar *grammar, const Token *token, Text text) {
    char quote = text.bytes[0];
    char last = text_end(text)[-1];
    Text inside = text_between(text.bytes + 1, text_end(text) - 1 - (last != quote));
    if (last != quote) {
        return radix_literal(grammar, token, inside,
                             text_lower(last) == 'x' ? RADIX_HEX : RADIX_BINARY);
    }
    if (memchr(inside.bytes, quote, inside.length) != NULL) {
        char *start = heap_allocate(&grammar->compiler->heap, inside.length);
        char *to = start;
        for (const char *at = inside.bytes; at < text_end(inside); at += 1 + (*at == quote)) {
            *to++ = *at;
        }
        inside = text_between(start, to);
    }
    return syntax_string(grammar->compiler, token->offset, inside);
}

/* One that is too large for an int keeps its digits as a decimal. */
static Node *integer_literal(Grammar *grammar, const Token *token, Text text) {
    bool is_hex = text.length > 2 && text_lower(text.bytes[1]) == 'x';
    uint64_t magnitude = 0;
    bool overflows = false;
    for (size_t index = is_hex ? 2 : 0; index < text.length; index++) {
        overflows |= __builtin_mul_overflow(magnitude, is_hex ? 16 : 10, &magnitude);
        overflows |=
            __builtin_add_overflow(magnitude, radix_digit_value(text.bytes[index]), &magnitude);
    }
    if (is_hex && overflows) {
        compiler_refuse(grammar->unit, token->offset, "this number has more than 64 bits");
    }
    return !is_hex && (overflows || magnitude > INT64_MAX)
               ? syntax_bytes(grammar->compiler, token->offset, TYPE_DECIMAL, text)
               : syntax_integer(grammar->compiler, token->offset, (int64_t)magnitude);
}

static Node *decimal_literal(Grammar *grammar, const Token *token, Text text) {
    Numeral numeral;
    if (numeral_scan(text, &numeral) != NUMERAL_VALID) {
        compiler_refuse(grammar->unit, token->offset, "this number's exponent is too large");
    }
    return syntax_bytes(grammar->compiler, token->offset, TYPE_DECIMAL, text);
}

Node *terms_literal(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    const Token *token = grammar->token++;
    Text text = scanner_text(grammar->unit->source, token);
    if (token->kind == TOKEN_STRING) {
        return string_literal(grammar, token, text);
    }
    if (token->kind == TOKEN_INTEGER) {
        return integer_literal(grammar, token, text);
    }
    if (token->kind == TOKEN_DECIMAL || has_option(grammar, OPTION_DECIMAL_FLOATS)) {
        text.length -= token->kind == TOKEN_DECIMAL;
        return decimal_literal(grammar, token, text);
    }
    Numeral numeral;
    double real = 0;
    /* One that is beyond a float's range may still be wanted as a decimal. */
    if (!floating_scan(text, &numeral) || !floating_of_numeral(&numeral, &real)) {
        return decimal_literal(grammar, token, text);
    }
    Node *node = syntax_float(compiler, token->offset, real);
    node->text = text;
    return node;
}

/* Types */

static bool starts_type(const Token *token) {
    return token->kind == TOKEN_PERIOD && grammar_abuts(token + 1, TOKEN_NAME);
}

bool terms_is_at_type(const Grammar *grammar) {
    const Token *token = grammar->token;
    return starts_type(token) || (grammar_is_word(token, "reference") && token[1].follows_blank &&
                                  starts_type(token + 1));
}

static void qualified_name(Grammar *grammar, Node *node, const char *what) {
    node->name = grammar_expect_name(grammar, what);
    if (grammar_accept(grammar, TOKEN_QUALIFIER)) {
        node->space = node->name;
        node->name = grammar_expect_name(grammar, what);
    }
}

static int64_t bound(Grammar *grammar) {
    bool is_negative = grammar_accept(grammar, TOKEN_MINUS);
    if (!grammar_at(grammar, TOKEN_INTEGER)) {
        grammar_expected(grammar, "a whole number or * as the bound of an array");
    }
    const Node *literal = terms_literal(grammar);
    if (literal->type->kind != TYPE_INT || (uint64_t)literal->integer > INT32_MAX) {
        compiler_refuse(grammar->unit, literal->offset, "a bound cannot be beyond %d", INT32_MAX);
    }
    return is_negative ? -literal->integer : literal->integer;
}

static Node *bounds(Grammar *grammar) {
    Node *node = grammar_node(grammar, NODE_BOUNDS);
    node->low = 1;
    node->high = TYPES_UNBOUNDED;
    if (grammar_accept(grammar, TOKEN_STAR) || grammar_at(grammar, TOKEN_COMMA) ||
        grammar_at(grammar, TOKEN_CLOSE_BRACKET)) {
        return node;
    }
    node->high = bound(grammar);
    if (grammar_accept_word(grammar, "to")) {
        node->low = node->high;
        node->high = grammar_accept(grammar, TOKEN_STAR) ? TYPES_UNBOUNDED : bound(grammar);
    } else if (node->high == 0) {
        node->high = TYPES_UNBOUNDED;
    }
    if (node->high < node->low) {
        compiler_refuse(grammar->unit, node->offset, "the upper bound is below the lower");
    }
    return node;
}

Node *terms_type(Grammar *grammar) {
    if (!terms_is_at_type(grammar)) {
        grammar_expected(grammar, "a type such as .int");
    }
    Node *type = grammar_node(grammar, NODE_TYPE);
    type->is_reference = grammar_accept(grammar, TOKEN_NAME);
    grammar->token++;
    qualified_name(grammar, type, "the name of a type");
    if (grammar_accept(grammar, TOKEN_OPEN_BRACKET)) {
        do {
            syntax_add(grammar->compiler, type, bounds(grammar));
        } while (type->list.count < MODEL_DIMENSION_LIMIT && grammar_accept(grammar, TOKEN_COMMA));
        grammar_expect(grammar, TOKEN_CLOSE_BRACKET, "\"]\"");
    }
    return type;
}

/* Terms */

/* Whatever variable `node` is a part of might be lent. */
static void note_touch(const Grammar *grammar, const Node *node) {
    while (node != NULL && (node->kind == NODE_INDEX || node->kind == NODE_AS)) {
        node = node->first;
    }
    if (node != NULL && node->kind == NODE_NAME) {
        node->name->touched_in = grammar->routine;
    }
}

/* Expressions with commas between, any of which may be missing. */
static void items(Grammar *grammar, Node *node, TokenKind closer) {
    const char *stops = grammar->stops;
    grammar->stops = NULL;
    do {
        bool is_missing = grammar_at(grammar, TOKEN_COMMA) || grammar_at(grammar, closer) ||
                          grammar_at_end(grammar);
        syntax_add(grammar->compiler, node, is_missing ? NULL : terms_expression(grammar));
    } while (grammar_accept(grammar, TOKEN_COMMA));
    grammar->stops = stops;
}

void terms_arguments(Grammar *grammar, Node *call, TokenKind closer) {
    items(grammar, call, closer);
    while (call->list.count > 0 && VECTOR_LAST(&call->list) == NULL) {
        call->list.count--;
    }
    for (size_t index = 0; index < call->list.count; index++) {
        note_touch(grammar, call->list.items[index]);
    }
}

static Node *with_arguments(Grammar *grammar, Node *call) {
    grammar_expect(grammar, TOKEN_OPEN, "\"(\"");
    terms_arguments(grammar, call, TOKEN_CLOSE);
    grammar_expect(grammar, TOKEN_CLOSE, "\",\" or \")\"");
    return call;
}

static bool is_variable(const Grammar *grammar, const Token *token) {
    return token->name->assigned_in == grammar->routine;
}

/* A blank may come between a routine's name and its arguments, but after a variable it joins. */
static bool is_at_arguments(const Grammar *grammar) {
    const Token *token = grammar->token;
    return token->kind == TOKEN_OPEN && (!token->follows_blank || !is_variable(grammar, token - 1));
}

static bool is_at_method(const Grammar *grammar) {
    const Token *token = grammar->token;
    return grammar_abuts(token, TOKEN_PERIOD) && grammar_abuts(token + 1, TOKEN_NAME) &&
           grammar_abuts(token + 2, TOKEN_OPEN);
}

static Node *type_or_factory(Grammar *grammar) {
    Node *type = terms_type(grammar);
    bool is_named = is_at_method(grammar);
    if (type->is_reference || type->list.count > 0 ||
        (!is_named && !grammar_at(grammar, TOKEN_OPEN))) {
        return type;
    }
    Node *call = syntax_node(grammar->compiler, NODE_FACTORY, type->offset, type, NULL);
    if (is_named) {
        call->name = grammar->token[1].name;
        grammar->token += 2;
    }
    return with_arguments(grammar, call);
}

static Node *string_or_call(Grammar *grammar) {
    Node *literal = terms_literal(grammar);
    if (!grammar_abuts(grammar->token, TOKEN_OPEN)) {
        return literal;
    }
    Node *call = syntax_node(grammar->compiler, NODE_CALL, literal->offset, NULL, NULL);
    call->name = compiler_name(grammar->compiler, literal->text);
    call->text = literal->text;
    call->is_quoted = true;
    return with_arguments(grammar, call);
}

static Node *intrinsic(Grammar *grammar) {
    Node *node = grammar_node(grammar, NODE_INTRINSIC);
    Text text = scanner_text(grammar->unit->source, grammar->token++);
    const char *end = text_end(text) - 1;
    const char *period = memchr(text.bytes, '.', text.length);
    node->space = compiler_name(grammar->compiler,
                                text_between(text.bytes + 1, period != NULL ? period : end));
    node->name =
        compiler_name(grammar->compiler, text_between(period != NULL ? period + 2 : end, end));
    if (!text_is(node->space->text, "sizeof")) {
        with_arguments(grammar, node);
    }
    if (text_is(node->space->text, "at")) {
        node->first = terms_term(grammar);
    }
    return node;
}

/* REFERENCE, DEREFERENCE or SNAPSHOT, or null. */
static Node *reference_operator(Grammar *grammar) {
    const Token *token = grammar->token;
    if ((token[1].kind != TOKEN_NAME && token[1].kind != TOKEN_OPEN) ||
        is_variable(grammar, token)) {
        return NULL;
    }
    NodeKind kind = grammar_is_word(token, "reference")     ? NODE_REFERENCE
                    : grammar_is_word(token, "dereference") ? NODE_DEREFERENCE
                    : grammar_is_word(token, "snapshot")    ? NODE_SNAPSHOT
                                                            : NODE_NAME;
    if (kind == NODE_NAME) {
        return NULL;
    }
    grammar->token++;
    Node *node = syntax_node(grammar->compiler, kind, token->offset, terms_term(grammar), NULL);
    note_touch(grammar, node->first);
    return node;
}

static Node *named_term(Grammar *grammar) {
    if (grammar_is_word(grammar->token, "do")) {
        return clauses_block(grammar);
    }
    Node *node = reference_operator(grammar);
    if (node != NULL) {
        return node;
    }
    node = grammar_node(grammar, NODE_NAME);
    qualified_name(grammar, node, "a name");
    if (is_at_arguments(grammar)) {
        node->kind = NODE_CALL;
        node->text = scanner_text(grammar->unit->source, grammar->token - 1);
        return with_arguments(grammar, node);
    }
    if (node->space == NULL && text_is(node->name->text, "arg")) {
        node->kind = NODE_TAIL;
    }
    return node;
}

static Node *presence(Grammar *grammar) {
    Node *node = grammar_node(grammar, NODE_PRESENT);
    grammar->token++;
    node->name = grammar_expect_name(grammar, "the name of an argument");
    Routine *routine = grammar->routine;
    for (size_t index = 0; index < routine->parameters.count; index++) {
        Parameter *parameter = &routine->parameters.items[index];
        parameter->is_tested |= parameter->variable->name == node->name;
    }
    return node;
}

static Node *primary(Grammar *grammar) {
    if (terms_is_at_type(grammar)) {
        return type_or_factory(grammar);
    }
    switch (grammar->token->kind) {
    case TOKEN_NAME:
        return named_term(grammar);
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
    case TOKEN_DECIMAL:
        return terms_literal(grammar);
    case TOKEN_STRING:
        return string_or_call(grammar);
    case TOKEN_INTRINSIC:
        return intrinsic(grammar);
    case TOKEN_QUESTION:
        return presence(grammar);
    case TOKEN_OPEN: {
        grammar->token++;
        Node *inner = terms_expression_until(grammar, NULL);
        grammar_expect(grammar, TOKEN_CLOSE, "\")\"");
        return inner;
    }
    default:
        grammar_expected(grammar, "an expression");
    }
}

static void dotted_indices(Grammar *grammar, Node *index) {
    do {
        const Token *token = ++grammar->token;
        Node *item = NULL;
        if (grammar_abuts(token, TOKEN_NAME)) {
            item = syntax_name(grammar->compiler, token->offset, grammar->token++->name);
        } else if (grammar_abuts(token, TOKEN_INTEGER)) {
            item = terms_literal(grammar);
        }
        syntax_add(grammar->compiler, index, item);
    } while (grammar_abuts(grammar->token, TOKEN_PERIOD) && !is_at_method(grammar));
}

Node *terms_term(Grammar *grammar) {
    compiler_descend(grammar->unit, grammar->token->offset);
    Node *term = primary(grammar);
    while (term->kind != NODE_CONSTANT && (grammar_abuts(grammar->token, TOKEN_PERIOD) ||
                                           grammar_at(grammar, TOKEN_OPEN_BRACKET))) {
        if (term->kind != NODE_INDEX) {
            note_touch(grammar, term);
        }
        term = syntax_node(grammar->compiler, NODE_INDEX, term->offset, term, NULL);
        if (is_at_method(grammar)) {
            term->kind = NODE_METHOD;
            term->name = grammar->token[1].name;
            term->offset = grammar->token[1].offset;
            grammar->token += 2;
            with_arguments(grammar, term);
        } else if (grammar_accept(grammar, TOKEN_OPEN_BRACKET)) {
            items(grammar, term, TOKEN_CLOSE_BRACKET);
            grammar_expect(grammar, TOKEN_CLOSE_BRACKET, "\",\" or \"]\"");
        } else {
            dotted_indices(grammar, term);
        }
    }
    compiler_ascend(grammar->compiler);
    return term;
}

static Node *with_casts(Grammar *grammar, Node *term) {
    for (;;) {
        const Token *token = grammar->token;
        bool is_cast = grammar_is_word(token, "as");
        if ((!is_cast && !grammar_is_word(token, "is")) ||
            (!starts_type(token + 1) && !grammar_is_word(token + 1, "reference"))) {
            return term;
        }
        grammar->token++;
        term = syntax_node(grammar->compiler, is_cast ? NODE_AS : NODE_IS, term->offset, term,
                           terms_type(grammar));
    }
}

/* Operators */

/* Whether a further term follows, to be joined to the last. */
static bool is_at_term(const Grammar *grammar) {
    const Token *token = grammar->token;
    if (token->kind == TOKEN_NAME) {
        return !grammar_is_word(token, "then") &&
               !scanner_is_listed(grammar->stops, token->name->text) &&
               (is_variable(grammar, token) ||
                !scanner_is_listed(" else when otherwise end ", token->name->text));
    }
    return (token->kind >= TOKEN_INTEGER && token->kind <= TOKEN_INTRINSIC) || starts_type(token) ||
           token->kind == TOKEN_OPEN || token->kind == TOKEN_QUESTION || token->kind == TOKEN_NOT ||
           token->kind == TOKEN_BIT_NOT;
}

static Node *operand(Grammar *grammar) {
    TokenKind kind = grammar->token->kind;
    bool is_sign = kind == TOKEN_MINUS || kind == TOKEN_PLUS;
    if (!is_sign && kind != TOKEN_NOT && kind != TOKEN_BIT_NOT) {
        return with_casts(grammar, terms_term(grammar));
    }
    Node *node = grammar_node(grammar, NODE_PREFIX);
    node->operation = (uint8_t)kind;
    grammar->token++;
    bool yields_to_power = is_sign && !has_option(grammar, OPTION_CLASSIC_NUMBERS);
    node->first = expression(grammar, yields_to_power ? LEVEL_POWER : LEVEL_PREFIX);
    return node;
}

static Node *concatenation(Grammar *grammar, Node *left) {
    Compiler *compiler = grammar->compiler;
    Node *join =
        syntax_add(compiler, syntax_node(compiler, NODE_JOIN, left->offset, NULL, NULL), left);
    while (grammar_at(grammar, TOKEN_JOIN) || is_at_term(grammar)) {
        if (!grammar_accept(grammar, TOKEN_JOIN) && grammar->token->follows_blank) {
            syntax_add(compiler, join,
                       syntax_string(compiler, grammar->token->offset, text_of(" ")));
        }
        syntax_add(compiler, join, expression(grammar, LEVEL_JOIN + 1));
    }
    return join;
}

static Node *infix(Grammar *grammar, Node *left, Level level) {
    bool is_classic = has_option(grammar, OPTION_CLASSIC_NUMBERS);
    Node *node = grammar_node(grammar, NODE_INFIX);
    const Token *token = grammar->token++;
    node->operation = token->kind != TOKEN_PERCENT ? token->kind
                      : is_classic                 ? TOKEN_QUOTIENT
                                                   : TOKEN_REMAINDER;
    node->mode = token->relation;
    node->first = left;
    node->second = expression(grammar, level == LEVEL_POWER && !is_classic ? level : level + 1);
    return node;
}

static Node *climb(Grammar *grammar, Node *left, Level least) {
    for (;;) {
        Level level = levels[grammar->token->kind];
        if (level == LEVEL_NONE && least <= LEVEL_JOIN && is_at_term(grammar)) {
            level = LEVEL_JOIN;
        }
        if (level < least) {
            return left;
        }
        left = level == LEVEL_JOIN ? concatenation(grammar, left) : infix(grammar, left, level);
    }
}

static Node *expression(Grammar *grammar, Level level) {
    compiler_descend(grammar->unit, grammar->token->offset);
    Node *node = climb(grammar, operand(grammar), level);
    compiler_ascend(grammar->compiler);
    return node;
}

Node *terms_expression(Grammar *grammar) {
    return expression(grammar, LEVEL_OR);
}

Node *terms_expression_until(Grammar *grammar, const char *stops) {
    const char *outer = grammar->stops;
    grammar->stops = stops;
    Node *node = terms_expression(grammar);
    grammar->stops = outer;
    return node;
}

Node *terms_continue(Grammar *grammar, Node *term) {
    return climb(grammar, with_casts(grammar, term), LEVEL_OR);
}
