/* Executable code: the instructions that the engines run, private to this process.
 *
 * An operand is a byte offset. From zero up it is a register of the running scope. Below zero it is
 * a constant, measured from the instruction; the constants lie just before the code. */
#pragma once

#include "admit/typed/actions.h"
#include "module/opcodes.h"
#include "module/primitives.h"
#include "module/signatures.h"
#include "value/table.h"

/* What must be turned into an address once the code has its place. */
enum {
    HAS_NOTHING = 0,
    HAS_TARGET = 1,
    HAS_LIST = 2, /* `d` is the distance to an array of operands. */
    HAS_CASES = 4,
    HAS_ROUTES = 8, /* It has no charge of its own: see emitter_route(). */
};

/* The forms of an action on `b` and `c`: any operands, two registers, a register and an immediate
 * whole number, or the reverse. Their order is that of Form. */
#define CODE_FORMS(X, NAME, has) X(NAME, has) X(NAME##_RR, has) X(NAME##_RI, has) X(NAME##_IR, has)

/* X(name, what it has). A result goes to register `a`. */
#define CLASSIC_ACTIONS(X)                                                                         \
    /* Variables. MOVE copies `b`; LOAD stores `value`, which is not counted. */                   \
    X(MOVE, HAS_NOTHING)                                                                           \
    X(LOAD, HAS_NOTHING)                                                                           \
    X(RESERVED, HAS_NOTHING)                                                                       \
    X(DROP_LIST, HAS_NOTHING)                                                                      \
    /* Stem `b`, with tail `c`, `c` and `d`, or a list of `c`. Stores take operand `a`, and drop   \
     * if that is VALUE_NONE. */                                                                   \
    X(GET_STEM, HAS_NOTHING)                                                                       \
    X(GET, HAS_NOTHING)                                                                            \
    X(GET_TWO, HAS_NOTHING)                                                                        \
    X(GET_MANY, HAS_LIST)                                                                          \
    X(SET_STEM, HAS_NOTHING)                                                                       \
    X(SET, HAS_NOTHING)                                                                            \
    X(SET_TWO, HAS_NOTHING)                                                                        \
    X(SET_MANY, HAS_LIST)                                                                          \
    /* Operators. An immediate divisor has its `reciprocal`. */                                    \
    CODE_FORMS(X, ADD, HAS_NOTHING)                                                                \
    CODE_FORMS(X, SUBTRACT, HAS_NOTHING)                                                           \
    CODE_FORMS(X, MULTIPLY, HAS_NOTHING)                                                           \
    CODE_FORMS(X, QUOTIENT, HAS_NOTHING)                                                           \
    CODE_FORMS(X, REMAINDER, HAS_NOTHING)                                                          \
    X(DIVIDE, HAS_NOTHING)                                                                         \
    X(POWER, HAS_NOTHING)                                                                          \
    X(PLUS, HAS_NOTHING)                                                                           \
    X(MINUS, HAS_NOTHING)                                                                          \
    X(NOT, HAS_NOTHING)                                                                            \
    X(AND, HAS_NOTHING)                                                                            \
    X(OR, HAS_NOTHING)                                                                             \
    X(XOR, HAS_NOTHING)                                                                            \
    X(COMPARE, HAS_NOTHING) /* By the relation `d`. */                                             \
    X(UPPER, HAS_NOTHING)                                                                          \
    X(LOWER, HAS_NOTHING)                                                                          \
    /* `b` and `c` with `d` blanks between, or a list of `c` with the mask of blanks `b`. In an    \
     * append, the first is `a` itself. */                                                         \
    X(CONCAT, HAS_NOTHING)                                                                         \
    X(CONCAT_MANY, HAS_LIST)                                                                       \
    X(APPEND, HAS_NOTHING)                                                                         \
    X(APPEND_MANY, HAS_LIST)                                                                       \
    /* Branches. The six normal comparisons are in the order of their RELATION_ bits. */           \
    X(JUMP, HAS_TARGET)                                                                            \
    X(IF_FALSE, HAS_TARGET) /* `d` is the TestKind. */                                             \
    X(IF_TRUE, HAS_TARGET)                                                                         \
    CODE_FORMS(X, IF_LESS, HAS_TARGET)                                                             \
    CODE_FORMS(X, IF_EQUAL, HAS_TARGET)                                                            \
    CODE_FORMS(X, IF_AT_MOST, HAS_TARGET)                                                          \
    CODE_FORMS(X, IF_GREATER, HAS_TARGET)                                                          \
    CODE_FORMS(X, IF_UNEQUAL, HAS_TARGET)                                                          \
    CODE_FORMS(X, IF_AT_LEAST, HAS_TARGET)                                                         \
    X(IF_SAME, HAS_TARGET)                                                                         \
    X(IF_DIFFERENT, HAS_TARGET)                                                                    \
    X(IF_IS, HAS_TARGET) /* Register `b` against the inline `value`. */                            \
    X(IF_IS_NOT, HAS_TARGET)                                                                       \
    /* The same by normal comparison. `value` is short, not a number, and has no space at an end.  \
     */                                                                                            \
    X(IF_MATCHES, HAS_TARGET)                                                                      \
    X(IF_MISMATCHES, HAS_TARGET)                                                                   \
    /* Looks register `b` up in `cases`, strictly if it is SWITCH_EXACT, and goes to the target if \
     * it is not there. Where a lookup cannot tell, it goes on to the comparisons that it stands   \
     * for. */                                                                                     \
    X(SWITCH, HAS_TARGET | HAS_CASES | HAS_ROUTES)                                                 \
    X(SWITCH_EXACT, HAS_TARGET | HAS_CASES | HAS_ROUTES)                                           \
    /* DO loops: control variable `b`, limit or count `c`, step `d`. A NEXT steps, tests, and      \
     * jumps if the loop goes on. */                                                               \
    X(LOOP_VALUE, HAS_NOTHING) /* `d` is the LoopPart. */                                          \
    X(LOOP_TEST, HAS_TARGET)                                                                       \
    X(LOOP_COUNT, HAS_TARGET)                                                                      \
    X(LOOP_OVER, HAS_NOTHING) /* Lists the tails of stem `b` in `a`, the last first. */            \
    X(LOOP_TAIL, HAS_NOTHING)                                                                      \
    X(NEXT_TO, HAS_TARGET)                                                                         \
    X(NEXT_BY_TO, HAS_TARGET)                                                                      \
    X(NEXT_FOR, HAS_TARGET)                                                                        \
    X(NEXT_BY_FOR, HAS_TARGET)                                                                     \
    X(NEXT_REPEAT, HAS_TARGET)                                                                     \
    /* Calls. The list has the CALL_ traits, `b` arguments, and `c` registers: for a procedure,    \
     * those that it exposes; for a label that shares the scope, those that it must not spoil. */  \
    X(CALL_PROCEDURE, HAS_LIST)                                                                    \
    X(CALL_SHARED, HAS_LIST | HAS_TARGET)                                                          \
    X(CALL_NAMED, HAS_LIST)    /* By the operand after all those: see vm/sites.h. */               \
    X(CALL_EXTERNAL, HAS_LIST) /* The same, in an image, of a name that only a file can have. */   \
    X(RETURN, HAS_NOTHING)                                                                         \
    X(RETURN_NOTHING, HAS_NOTHING)                                                                 \
    X(EXIT, HAS_NOTHING)                                                                           \
    X(ARGUMENT, HAS_NOTHING)                                                                       \
    X(EXPOSE, HAS_NOTHING) /* The symbol `b`, or if `c` is set the symbols in its value. */        \
    X(SET_SIGL, HAS_NOTHING)                                                                       \
    X(KEEP_RESULT, HAS_NOTHING)                                                                    \
    X(SIGNAL, HAS_NOTHING)                                                                         \
    X(ENTER, HAS_NOTHING) /* Falls into the code at position `b`. */                               \
    X(INTERPRET, HAS_NOTHING)                                                                      \
    X(END_INTERPRET, HAS_NOTHING)                                                                  \
    X(TRAP, HAS_NOTHING)                                                                           \
    X(RAISE, HAS_NOTHING)                                                                          \
    X(POLL, HAS_NOTHING)                                                                           \
    /* Built-in functions: `body` with up to three operands, or with a list as for a call. */      \
    X(BUILTIN_ONE, HAS_NOTHING)                                                                    \
    X(BUILTIN_TWO, HAS_NOTHING)                                                                    \
    X(BUILTIN_THREE, HAS_NOTHING)                                                                  \
    X(BUILTIN_MANY, HAS_LIST)                                                                      \
    X(BUILTIN_STATEFUL, HAS_LIST) /* It may move the stack or change the code that must run. */    \
    X(LENGTH, HAS_NOTHING)                                                                         \
    X(CHARACTER, HAS_NOTHING) /* SUBSTR with a length of 1. */                                     \
    X(OVERLAY, HAS_NOTHING)   /* Whose result replaces its second argument. */                     \
    X(ABS, HAS_NOTHING)                                                                            \
    X(MIN, HAS_NOTHING)                                                                            \
    X(MAX, HAS_NOTHING)                                                                            \
    X(RESET_CLOCK, HAS_NOTHING)                                                                    \
    /* PARSE. LAST_BYTES is the template `'' -c target`, and COLUMNS `=c+1 target +d`. */          \
    X(PULL, HAS_NOTHING)                                                                           \
    X(LINEIN, HAS_NOTHING)                                                                         \
    X(SOURCE, HAS_NOTHING)                                                                         \
    X(VERSION, HAS_NOTHING)                                                                        \
    X(PARSE_BEGIN, HAS_NOTHING)                                                                    \
    X(PARSE_FIND, HAS_NOTHING)                                                                     \
    X(PARSE_MOVE, HAS_NOTHING)                                                                     \
    X(PARSE_TO_END, HAS_NOTHING)                                                                   \
    X(PARSE_SKIP, HAS_NOTHING)                                                                     \
    X(PARSE_SKIP_REST, HAS_NOTHING) /* Only in metered code. */                                    \
    X(PARSE_WORD, HAS_NOTHING)                                                                     \
    X(PARSE_REST, HAS_NOTHING)                                                                     \
    X(COLUMNS, HAS_NOTHING)                                                                        \
    X(LAST_BYTES, HAS_NOTHING)                                                                     \
    /* A template without patterns. The list has `b` values to be joined by blanks, and then `c`   \
     * registers for the words and the rest. A placeholder's is negative. */                       \
    X(PARSE_WORDS, HAS_LIST)                                                                       \
    /* Other instructions, with their value in `b` and their mode in `d`. */                       \
    X(SAY, HAS_NOTHING)                                                                            \
    X(PUSH, HAS_NOTHING)                                                                           \
    X(QUEUE, HAS_NOTHING)                                                                          \
    X(NUMERIC, HAS_NOTHING)                                                                        \
    X(OPTIONS, HAS_NOTHING)                                                                        \
    X(REDIRECT, HAS_NOTHING)                                                                       \
    X(ADDRESS, HAS_NOTHING)                                                                        \
    X(COMMAND, HAS_NOTHING)                                                                        \
    X(TRACE, HAS_NOTHING)                                                                          \
    X(CHARGE, HAS_NOTHING) /* `c` instructions and `d` blocks. */                                  \
    X(BREAK, HAS_NOTHING)  /* Covers another: see vm/stops.h. */                                   \
    X(NATIVE, HAS_NOTHING) /* So does this: see vm/tier/tier.h. */                                 \
    /* Only in traced code. */                                                                     \
    X(TRACE_CLAUSE, HAS_NOTHING)                                                                   \
    X(TRACE_VALUE, HAS_NOTHING) /* `d` is the TraceTag. */                                         \
    X(TRACE_NAME, HAS_LIST)                                                                        \
    X(PAUSE, HAS_NOTHING)

#define ACTIONS(X) CLASSIC_ACTIONS(X) TYPED_ACTIONS(X)

#include "admit/pairs.h"

typedef enum {
#define X(name, has) DO_##name,
    ACTIONS(X)
#undef X
    SINGLE_ACTION_COUNT,
    LAST_SINGLE_ACTION = SINGLE_ACTION_COUNT - 1,
#define X(first, second) DO_##first##_THEN_##second,
    PAIRS(X)
#undef X
    ACTION_COUNT
} Action;

typedef enum {
    FORM_ANY,
    FORM_RR,
    FORM_RI,
    FORM_IR,
    FORM_COUNT
} Form;

enum {
    /* In magnitude. Fast paths are off below nine digits, so they need not check an immediate. */
    IMMEDIATE_LIMIT = 999999999,

    CALL_WANTS_VALUE = 1,
    CALL_SKIPS_LABELS = 2,
    CALL_LISTS_WORK = 4,   /* A call by name has the registers that CALL_SHARED would. */
    CALL_GOES_OUTSIDE = 8, /* Its name is neither a label's nor a firm built-in function's. */
};

/* The character in the middle of the tag. */
typedef enum {
    TAG_RESULT = '>',
    TAG_ASSIGNED = '=',
    TAG_PLACEHOLDER = '.',
    TAG_VARIABLE = 'V',
    TAG_LITERAL = 'L',
    TAG_FUNCTION = 'F',
    TAG_PREFIX = 'P',
    TAG_OPERATION = 'O',
    TAG_COMPOUND = 'C',
    TAG_STEP = '+',
} TraceTag;

typedef struct Class Class;
typedef struct Heading Heading;
typedef struct Routine Routine;
typedef struct Scope Scope;

typedef struct Op {
    union {
        const void *handler; /* For the threaded engine. */
        uintptr_t action;
    };
    union {
        int32_t a;
        struct {
            int16_t instructions, blocks;
        } charge; /* Of a jump in metered code, if it is taken. */
    };
    int32_t b;
    union {
        struct {
            int32_t c, d;
        };
        Value value;
        const Table *cases; /* From a value to a distance in instructions. */
    };
    union {
        const struct Op *target;
        size_t label; /* The target, while the code is being written. */
        const Scope *scope;
        BuiltinBody *body;
        uint64_t reciprocal;
        int64_t integer;
        const Class *class;
        const Heading *heading;
        const Routine *routine;
        const struct Type *type;
        PrimitiveBody *primitive;
    };
} Op;

_Static_assert(sizeof(void *) == sizeof(Value), "a cell holds a handler's address");

/* What admission needs from the machine. */
typedef struct {
    const void *const *handlers; /* By Action; null for an engine that switches on it. */
    BuiltinBody *(*builtins)(Builtin builtin, bool is_metered);
    PrimitiveBody *(*primitive)(Primitive primitive, bool is_metered);
    bool is_metered;    /* Its jumps are charged, and it can be suspended and frozen. */
    bool keeps_calls;   /* No call is inlined, so that each can be counted. */
    bool keeps_clauses; /* No clause is merged into another, so that each can be stopped at. */
    bool keeps_ring;    /* No region of the float stack is renamed. */
    uint16_t shortest_region; /* In stack instructions. Zero stands for the usual threshold. */
} Target;

/* How far canonical code has come along the path that takes no jump, from the start of its segment
 * or routine. */
typedef struct {
    int32_t instructions;
    int32_t blocks;
} Mileage;

#define CODE_NO_START UINT32_MAX

/* What metered code knows about each instruction. */
typedef struct {
    Mileage mileage; /* To the end of its statement. */
    uint32_t length; /* Of that statement. */
    /* The position of the statement that starts here, or CODE_NO_START. At such a safepoint no
     * temporary is live. At a call, those that are live are in their own registers. */
    uint32_t start;
} Milepost;

typedef struct {
    Op *ops;
    Milepost *mileposts; /* Null unless it is metered. */
    uint32_t *positions; /* The canonical instruction that each stands for. */
    uint16_t *actions;   /* The Action of each, before any fusing. */
    size_t count;
    void *block; /* Holds the constants, the above, and the lists. */
    size_t size;
    VECTOR(Table *) case_tables;
} Code;

extern const char code_action_names[SINGLE_ACTION_COUNT][28];

extern const uint8_t code_action_has[SINGLE_ACTION_COUNT];

static inline bool code_is_invocation(Action action) {
    return action >= DO_INVOKE && action <= DO_INVOKE_METHOD_OF;
}

static inline bool code_is_return(Action action) {
    return action == DO_RETURN || action == DO_RETURN_NOTHING ||
           (action >= DO_GIVE_VALUE && action <= DO_GIVE_NOTHING);
}

ALWAYS_INLINE bool code_asks_only_equality(unsigned relation) {
    return !(relation & RELATION_LESS) == !(relation & RELATION_GREATER);
}

/* The first of an action's CODE_FORMS, and which of those it is. */
static inline Action code_family(Action action, Form *form) {
    bool is_operator = action >= DO_ADD && action <= DO_REMAINDER_IR;
    bool is_branch = action >= DO_IF_LESS && action <= DO_IF_AT_LEAST_IR;
    *form = is_operator || is_branch ? (action - (is_operator ? DO_ADD : DO_IF_LESS)) % FORM_COUNT
                                     : FORM_ANY;
    return action - *form;
}

static inline const int32_t *code_list(const Op *op) {
    return (const int32_t *)((const char *)op + op->d);
}

static inline bool code_is_immediate(Value value) {
    return value + IMMEDIATE_LIMIT <= 2 * (Value)IMMEDIATE_LIMIT;
}

static inline bool code_contains(const Code *code, const Op *op) {
    return (uintptr_t)op - (uintptr_t)code->ops < code->count * sizeof(Op);
}

static inline uint32_t code_position(const Code *code, const Op *op) {
    return code->positions[op - code->ops];
}

/* What to dispatch on for an instruction: a pair with the next, if it can be and is not `is_alone`.
 */
Action code_action(const Code *code, size_t index, bool is_alone);

static inline void code_bind(Op *op, const Target *target, Action action) {
    if (target->handlers != NULL) {
        op->handler = target->handlers[action];
    } else {
        op->action = action;
    }
}

/* The first instruction that stands for `position`, which must have one. */
const Op *code_at(const Code *code, uint32_t position);

void code_destroy(Runtime *runtime, Code *code);
