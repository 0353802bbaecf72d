/* What the parts of the translator share while they make one function.
 *
 * It goes once through a region's nodes, and builds SSA form directly. At each point a State says
 * which registers are in locals, which of those differ from memory, and what is known of their
 * values. A loop is opened on the guess that what is known will still hold at its back edges. If
 * that is wrong the guess is noted, and the function is made again. */
#pragma once

#include "vm/tier/plan.h"

#include <llvm-c/Core.h>

typedef LLVMValueRef Ir;
typedef LLVMBasicBlockRef Block;

/* What is known of a value. */
enum {
    FACT_SET = 1, /* It is not VALUE_NONE. */
    FACT_UNCOUNTED = 2,
    FACT_COUNTED = 4,
    FACT_WHOLE = 8, /* Within DIGITS. */
    FACT_BOOLEAN = 16,

    FACTS_INLINE = FACT_SET | FACT_UNCOUNTED,
    FACTS_WHOLE = FACTS_INLINE | FACT_WHOLE,
    FACTS_BOOLEAN = FACTS_INLINE | FACT_BOOLEAN,
};

/* A register, or a field of the instance. */
typedef struct {
    Ir value; /* Null if it is only in memory. */
    uint8_t facts;
    bool is_dirty;
} Cell;

typedef struct {
    Cell *cells; /* By the order in which the function has come to them. Any more are blank. */
    uint32_t count;
    uint32_t unpolled; /* Instructions since the latest poll. */
    uint32_t room;     /* The stack is known to reach this far from the function's registers. */
} State;

/* A block that has yet to be given its branch. */
typedef struct Edge {
    struct Edge *next;
    Block block;
    State state;
    uint32_t weight;
} Edge;

/* Where paths meet. Once a loop has been opened there, it has a block. */
typedef struct {
    Edge *edges;
    Block block;
    State state;
    bool is_passed; /* Nothing had led there when its turn came, so it has no code. */
} Join;

/* The function's own frame, or that of a call that is being inlined. */
typedef struct Activation {
    struct Activation *caller;
    const Region *region;
    int32_t base;            /* Of its registers, from the function's. */
    uint32_t depth;          /* Of its Classic frame, under the function's. */
    const struct Call *call; /* That made it, if it is an inlined Classic one. */
    uint64_t key;            /* The same each time that the function is made. */
    Join *joins;             /* By node. */

    const Node *node; /* The one being translated. */
    uint32_t misses;  /* How often its fast path is thought to have been missed. */
    State before;     /* At the start of the path being tried. */
    Block missed;     /* Where that path's guards go, or null. */
    const Node *loop; /* The latest peeled one that has a `step`, */
    Ir first, last;   /* and the bounds of its counter. */
    Ir owned;         /* The latest aggregate that was reached on the way to a write, */
    Ir owner;         /* and the address that holds it. */
    Words dead;       /* While it is in an inlined call. */
} Activation;

/* What becomes of a cell on the way round a loop: it may lose facts, or its constant value. */
typedef struct Lesson {
    struct Lesson *next;
    uint64_t loop;
    int32_t home;
    uint8_t lost;
    bool varies;
    LLVMTypeRef carried; /* Null, or its type if it is worth keeping in a local throughout. */
} Lesson;

/* What a function does, apart from calling itself and exiting. */
typedef struct {
    bool needs_frames; /* It calls what may look at its callers' frames, or unwind them. */
    uint32_t areas;    /* A bit for each that it writes, apart from those of AREA_SCALAR. */
    uint32_t reach;    /* Of the frames that it makes. */
} Conduct;

/* See exits.h. */
typedef struct {
    Block block;
    char *records;
    size_t size, capacity;
} Exits;

enum {
    NATIVE_MOST_CELLS = 1024,
    NATIVE_MOST_ARGUMENTS = PRIMITIVE_MOST_ARGUMENTS, /* A built-in function has fewer. */
};

typedef struct {
    const Plan *plan;
    Task task;
    bool is_typed;
    bool is_metered;
    struct Allocation *allocations;
    size_t allocated;

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMTypeRef word, half, byte, real, pointer;
    LLVMTypeRef echo; /* See cells.c. */

    Lesson *lessons;
    unsigned pass;
    bool has_learnt; /* In this pass, which is therefore wasted. */
    Conduct may_do;  /* As the pass before found. */
    Conduct has_done;
    struct Need *needs; /* For these two, see footing.h. */
    struct Trace *traces;
    bool is_too_large;

    Ir function;
    Ir instance;
    Ir registers;
    Ir frame; /* The instance has this and `registers` again after each call out of Classic code. */
    Ir arguments; /* Room for those of a built-in function. */
    Exits exits;

    int32_t homes[NATIVE_MOST_CELLS]; /* By cell: see cells.h. */
    uint32_t home_count;
    State state;
    bool is_reached; /* Whether the builder is anywhere. */
    uint32_t weight; /* How often it has been. */
    Activation *activation;
} Native;

/* Zeroed, and freed when the function has been made. */
void *native_allocate(Native *native, size_t size);

static inline const Node *native_node(const Native *native) {
    return native->activation->node;
}

static inline const Op *native_op(const Native *native) {
    return native_node(native)->op;
}

/* Whether the instruction may be translated for only what it has been seen to do. */
static inline bool native_may_guess(const Native *native) {
    return !(native_node(native)->seen->marks & SEEN_FAILING);
}

/* Translates an instruction, or leaves by flow_require() with nothing done. Unless it has gone
 * elsewhere, the next instruction follows. */
typedef void Path(Native *native);

/* The ways to run an action, which are tried in turn. The last resort is its handler. */
typedef struct {
    Path *fast;
    Path *called;   /* It calls the runtime with operands that are in locals. */
    Path *exact;    /* Between those, for decimals that need no rounding. */
    bool is_judged; /* The survey cannot tell when `fast` would miss, so that sets `misses`. */
} Recipe;

/* Each is empty for an action that is not its own. */
Recipe binaries_recipe(Action action);
Recipe branches_recipe(Action action);
Recipe invocations_recipe(Action action);
Recipe labels_recipe(Action action);
Recipe lending_recipe(Action action);
Recipe numbers_recipe(Action action);
Recipe objects_recipe(Action action);
Recipe operators_recipe(Action action);
Recipe places_recipe(Action action);
Recipe stems_recipe(Action action);
Recipe strings_recipe(Action action);

/* Translates a region from its entry. The activation has the `region`, and is otherwise blank or
 * says where it is from the running one. */
void translate_region(Native *native, Activation activation);

/* Gives a routine's registers the values that its call has. */
void labels_open(Native *native);
void invocations_open(Native *native);
