/* Translating the start of a template. Some need no cursor: `x 1 y` copies the subject,
 * `'' -1 z` takes its end, and `x 5 y +2` takes fixed columns. A template made only of those
 * becomes plain stores, and one without patterns a single instruction. */
#include "admit/translator.h"

#include "value/concat.h"

enum {
    MOST_STORES = 32,
};

typedef struct {
    Action action;  /* DO_MOVE for all of the subject, DO_LAST_BYTES or DO_COLUMNS. */
    int32_t start;  /* From the end, for DO_LAST_BYTES. */
    int32_t length; /* Negative for all that follows. */
} Piece;

typedef struct {
    const Instruction *store;
    Piece piece;
} Store;

typedef struct {
    Piece rest;  /* What is after the latest pattern. */
    Piece piece; /* What is selected. */
    size_t count;
    Store stores[MOST_STORES];
} Shortcut;

static bool ends_template(const Instruction *at) {
    return at->opcode == OP_CLAUSE || at->opcode == OP_END || at->opcode == OP_ARGUMENT ||
           at->opcode == OP_JUMP;
}

static Piece all_from(int32_t start) {
    return (Piece){start == 0 ? DO_MOVE : DO_COLUMNS, start, -1};
}

static bool follow_move(Shortcut *shortcut, MoveKind kind, int32_t amount) {
    int32_t start = shortcut->rest.start;
    if (shortcut->rest.action == DO_LAST_BYTES) {
        shortcut->rest = kind == MOVE_BACKWARD ? (Piece){DO_LAST_BYTES, amount} : all_from(0);
        return kind == MOVE_BACKWARD ? start == 0 : kind == MOVE_ABSOLUTE && amount == 1;
    }
    int64_t mark = kind == MOVE_ABSOLUTE ? amount - 1 : (int64_t)start + amount;
    if (kind == MOVE_BACKWARD || mark < 0 || mark > IMMEDIATE_LIMIT) {
        return false;
    }
    if (mark > start) {
        shortcut->piece = (Piece){DO_COLUMNS, start, (int32_t)mark - start};
    }
    shortcut->rest = all_from((int32_t)mark);
    return true;
}

static bool follow_pattern(Shortcut *shortcut, const Instruction *pattern, Value value) {
    shortcut->piece = shortcut->rest;
    if (pattern->opcode == OP_PARSE_MOVE) {
        return value <= IMMEDIATE_LIMIT &&
               follow_move(shortcut, (MoveKind)pattern->mode, (int32_t)value);
    }
    shortcut->rest = (Piece){DO_LAST_BYTES};
    return pattern->opcode == OP_PARSE_FIND && value == VALUE_EMPTY;
}

/* Returns the instruction after the template, or null if it needs parsing. Only the cursor charges
 * for a placeholder. */
static const Instruction *find_shortcut(const Translator *translator, const Instruction *at,
                                        Shortcut *shortcut) {
    bool is_selected = true;
    while (!ends_template(at)) {
        bool takes_rest = at->opcode == OP_PARSE_REST && is_selected;
        is_selected = !takes_rest;
        if (at->opcode == OP_PARSE_TO_END) {
            shortcut->piece = shortcut->rest;
            at++;
        } else if (takes_rest && at->a == OPERAND_ABSENT && !translator->emitter.is_metered) {
            at++;
        } else if (takes_rest && at[1].opcode == OP_ASSIGN && at[1].a == at->a &&
                   shortcut->count < MOST_STORES) {
            shortcut->stores[shortcut->count++] = (Store){at + 1, shortcut->piece};
            at += 2;
        } else if (at->opcode == OP_CONSTANT && at[1].a == at->a &&
                   follow_pattern(shortcut, at + 1, translator->strings[at->b])) {
            at += 2;
        } else {
            return NULL;
        }
    }
    return at;
}

static void take_shortcut(Translator *translator, const Node *subject, const Shortcut *shortcut) {
    /* A whole copy that nothing later changes can stand for the subject. */
    bool is_changed = false;
    for (size_t index = 0; index + 1 < shortcut->count; index++) {
        is_changed |= shortcut->stores[index].piece.action != DO_MOVE;
    }
    size_t index = 0;
    Operand source;
    if (is_changed) {
        source = expression_scratch(translator, subject);
    } else if (shortcut->stores[0].piece.action == DO_MOVE) {
        source =
            emitter_register(translator_variable(translator, shortcut->stores[index++].store->b));
        expression_into(translator, subject, source.offset);
    } else {
        source = expression_operand(translator, subject);
    }
    for (; index < shortcut->count; index++) {
        Store store = shortcut->stores[index];
        EMIT_AT(translator, store.store, .action = store.piece.action,
                .a = translator_variable(translator, store.store->b),
                .b = translator_use(translator, source), .c = store.piece.start,
                .d = store.piece.length);
    }
}

/* Words */

static bool is_store(const Instruction *instruction) {
    return instruction->opcode >= OP_ASSIGN && instruction->opcode <= OP_ASSIGN_ELEMENT;
}

/* The instruction after a target, or null if there is no target at `at`. */
static const Instruction *past_target(const Instruction *at) {
    if (at->opcode != OP_PARSE_WORD && at->opcode != OP_PARSE_REST) {
        return NULL;
    }
    if (at->a == OPERAND_ABSENT) {
        return at + 1;
    }
    return is_store(at + 1) && at[1].a == at->a ? at + 2 : NULL;
}

/* The instruction after a template that has only targets, or null. */
static const Instruction *past_words(const Instruction *at, bool *are_simple) {
    for (size_t count = 0; count < CONCAT_MOST && past_target(at) != NULL; count++) {
        *are_simple &= at->a == OPERAND_ABSENT || at[1].opcode == OP_ASSIGN;
        if (at->opcode == OP_PARSE_REST) {
            return ends_template(past_target(at)) ? past_target(at) : NULL;
        }
        at = past_target(at);
    }
    return NULL;
}

/* A tail may depend on any target before it, so if there is a tail, all go by way of temporaries.
 */
static void split_words(Translator *translator, const Node *node, const Instruction *end,
                        bool are_simple) {
    size_t first = translator->operands.count;
    expression_push_chain(translator, node->child, true);
    Op op = {.action = DO_PARSE_WORDS, .d = emitter_open_list(&translator->emitter)};
    op.b = expression_list_operands(translator, first);
    uint32_t temporary = translator->scratch;
    for (const Instruction *at = node->instruction + 1; at < end; at = past_target(at), op.c++) {
        int32_t target = -1;
        if (at->a != OPERAND_ABSENT) {
            target = are_simple ? translator_variable(translator, at[1].b)
                                : translator_temporary(translator, temporary++);
        }
        emitter_add_item(&translator->emitter, target);
    }
    emitter_emit(&translator->emitter, translator->position, op);
    temporary = translator->scratch;
    for (const Instruction *at = node->instruction + 1; !are_simple && at < end; at++) {
        if (is_store(at)) {
            expression_store(translator, &(Node){.instruction = at},
                             emitter_register(translator_temporary(translator, temporary++)));
        }
    }
}

void template_begin(Translator *translator, const Node *node) {
    bool are_simple = true;
    const Instruction *past =
        translator->traced ? NULL : past_words(node->instruction + 1, &are_simple);
    if (past != NULL) {
        split_words(translator, node, past, are_simple);
        translator->position = translator_position(translator, past) - 1;
        return;
    }
    Shortcut shortcut = {.rest = all_from(0), .piece = all_from(0)};
    const Instruction *end =
        translator->traced ? NULL : find_shortcut(translator, node->instruction + 1, &shortcut);
    if (end != NULL && shortcut.count > 0) {
        take_shortcut(translator, node->child, &shortcut);
        translator->position = translator_position(translator, end) - 1;
        return;
    }
    Operand subject = expression_operand(translator, node->child);
    EMIT(translator, node, .action = DO_PARSE_BEGIN, .b = translator_use(translator, subject));
}
