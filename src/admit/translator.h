/* The translator's state, shared by its parts.
 *
 * It reads canonical instructions in order. One that has a result is not translated at once: it
 * becomes a node that waits for the instruction that uses it. So each statement arrives with trees
 * for operands, and can read variables in place, compute straight into its target, or branch
 * without making a truth value. A node that cannot wait is settled: computed into the register of
 * its own temporary. Traced code settles every node, and plain code settles all around a call of
 * TRACE(), so that there the two agree on every register. */
#pragma once

#include "admit/emitter.h"
#include "admit/translate.h"

/* The first three are true of a tree if they are of any node in it. */
enum {
    NODE_HAS_EFFECTS = 1, /* May change variables, or be seen from outside. */
    NODE_MAY_FAIL = 2,
    NODE_USES_HOST = 4,
    NODE_IS_LOGICAL = 8, /* Certainly 0 or 1. */
};

typedef struct Node {
    const Instruction *instruction; /* Null for an omitted argument. */
    struct Node *child;
    struct Node *sibling;
    Value constant;     /* VALUE_VOID unless it is one. */
    const Label *label; /* For a CALL, these two say what it calls. */
    Builtin builtin;
    uint8_t traits;
    uint8_t depth;
    bool is_settled;
} Node;

/* Marks on canonical positions. */
enum {
    MARK_TARGET = 1,
    MARK_IN_SWITCH = 2,
};

typedef enum {
    SLOT_LIMIT,
    SLOT_STEP,
    SLOT_COUNT,
    SLOT_TAILS, /* The only work register that holds a stem. */
    SLOT_PARTS
} SlotPart;

typedef struct {
    Emitter emitter;
    Runtime *runtime;
    const Image *image;
    const Module *module;
    const Value *strings;
    unsigned abilities;
    bool traced;

    const Scope *scope;
    Layout *layout;
    Scope *growing;         /* The scope, if segments may be added to it; null in late code. */
    VECTOR(uint32_t) queue; /* Its segments, in the order in which they were reached. */
    VECTOR(uint32_t) entry_jumps; /* Instructions whose label is one of those. */
    size_t budget;                /* For copies of segments, in canonical instructions. */

    const Segment *segment; /* Null for INTERPRET. */
    uint32_t start;
    uint32_t position;
    uint32_t counted; /* The Mileage takes in the instructions before this position. */
    uint8_t *marks;
    uint8_t *slot_parts; /* For each loop slot, a bit for each SlotPart that is in use. */
    bool falls_through;

    const Instruction *clause;
    bool must_poll;
    bool must_pause;
    bool has_reset_clock;

    VECTOR(Node) nodes; /* Never moves. */
    Node **temporaries; /* The node that each holds, or null. */
    size_t live_count;
    VECTOR(Node *) waiting; /* In order of evaluation. Constants need not wait their turn. */
    VECTOR(Operand) operands;
    uint32_t scratch; /* The temporaries from this one up are free. */
} Translator;

#define EMIT_AT(translator, instruction, ...)                                              \
    emitter_emit(&(translator)->emitter, translator_position((translator), (instruction)), \
                 (Op){__VA_ARGS__})
#define EMIT(translator, node, ...) EMIT_AT((translator), (node)->instruction, __VA_ARGS__)
#define EMIT_JUMP(translator, node, ...)      \
    emitter_emit_jump(&(translator)->emitter, \
                      translator_position((translator), (node)->instruction), (Op){__VA_ARGS__})

static inline uint32_t translator_position(const Translator *translator,
                                           const Instruction *instruction) {
    return (uint32_t)(instruction - translator->module->code.items);
}

static inline const Instruction *translator_at(const Translator *translator, uint32_t position) {
    return &translator->module->code.items[position];
}

/* The emitter's label for a position in this segment. */
static inline size_t translator_label(const Translator *translator, uint32_t position) {
    return position - translator->start;
}

static inline uint8_t *translator_mark(const Translator *translator, uint32_t position) {
    return &translator->marks[position - translator->start];
}

static inline int32_t translator_use(Translator *translator, Operand operand) {
    return emitter_use(&translator->emitter, operand);
}

static inline int32_t translator_use_value(Translator *translator, Value value) {
    return translator_use(translator, emitter_constant(value));
}

static inline int32_t translator_variable(Translator *translator, uint32_t string) {
    return layout_bind(translator->runtime, translator->layout, translator->strings[string]);
}

static inline int32_t translator_temporary(Translator *translator, uint32_t index) {
    return layout_bind(translator->runtime, translator->layout, 2 * (Value)index);
}

static inline int32_t translator_slot(Translator *translator, uint32_t slot, SlotPart part) {
    return layout_bind(translator->runtime, translator->layout,
                       2 * ((Value)slot * SLOT_PARTS + part) + 1);
}

static inline bool translator_has_part(const Translator *translator, uint32_t slot, SlotPart part) {
    return translator->slot_parts[slot] >> part & 1;
}

/* Whether `node` is this instruction, still to be computed. */
static inline bool tree_is(const Node *node, Opcode opcode) {
    return !node->is_settled && node->constant == VALUE_VOID && node->instruction->opcode == opcode;
}

static inline bool tree_is_variable(const Node *node, uint32_t string) {
    return tree_is(node, OP_VARIABLE) && node->instruction->b == string;
}

/* translate.c */

/* Whether this scope has its own translation of the segment, or can still get one. */
bool translate_reaches(Translator *translator, const Segment *segment);
/* Emits `op` with that translation for its target. */
void translate_emit_entry(Translator *translator, const Instruction *at, const Segment *segment,
                          Op op);
void translate_raise(Translator *translator, const Instruction *at, ErrorCode code, Value insert);
/* Emits what is due at the end of a clause. */
void translate_poll(Translator *translator);

/* tree.c */

static inline bool tree_has_result(const Instruction *instruction) {
    return opcodes_have_result(instruction->opcode, instruction->a);
}

/* Makes the node of an instruction, which takes over those of its operands. */
Node *tree_read(Translator *translator, const Instruction *instruction);
void tree_define(Translator *translator, Node *node);
void tree_settle(Translator *translator, Node *node);
void tree_settle_waiting(Translator *translator);
/* In metered code, leaves every live temporary in its register if `node` may be suspended. */
void tree_settle_around(Translator *translator, const Node *node);

/* expression.c */

void expression_into(Translator *translator, const Node *node, int32_t destination);
/* Computes into a new scratch temporary, unless the value can be read where it is. */
Operand expression_operand(Translator *translator, const Node *node);
Operand expression_scratch(Translator *translator, const Node *node);
/* Pushes the operands of `first` and its siblings, and returns the index of the first. */
size_t expression_push_operands(Translator *translator, const Node *first);
/* Pops them into the emitter's open list, and returns their count. */
int32_t expression_list_operands(Translator *translator, size_t first);
void expression_move(Translator *translator, const Node *at, int32_t destination, Operand source);
/* Fills `b` and `c` from two children, and returns their form. */
Form expression_pair(Translator *translator, const Node *node, bool has_forms, Op *op);
/* Pushes the operands of a chain of concatenations, and returns the mask of its blanks. */
unsigned expression_push_chain(Translator *translator, const Node *node, bool only_blanks);
void expression_store(Translator *translator, const Node *store, Operand value);
/* Emits an access to an element, of which `action` is the form for one part. `a` is as it needs. */
void expression_element(Translator *translator, const Node *node, Action action, Operand a);

/* call.c */

void call_resolve(Translator *translator, Node *node);
void call_into(Translator *translator, const Node *node, int32_t destination);
void call_statement(Translator *translator, const Node *node);
void call_procedure(Translator *translator, const Node *node);
void call_signal(Translator *translator, const Node *node);

/* branch.c */

/* Jumps to `label` if the condition of a BRANCH has the value `sense`. */
void branch_on(Translator *translator, const Node *branch, bool sense, size_t label);
void branch_statement(Translator *translator, const Node *node);

/* loop.c */

Operand loop_step(Translator *translator, uint32_t slot);
void loop_tail(Translator *translator, const Node *node, int32_t destination);
void loop_statement(Translator *translator, const Node *node);
void loop_jump(Translator *translator, const Node *node);
/* Translates the store of a stepped control variable with the jump after it, if it can. */
bool loop_next(Translator *translator, const Node *store);

/* template.c */

void template_begin(Translator *translator, const Node *node);

/* statement.c */

void statement_translate(Translator *translator, Node *node);

/* tracing.c */

void tracing_value(Translator *translator, Node *node);
void tracing_statement(Translator *translator, const Node *node);
