/* A region is the graph of the instructions of one loop or routine that have been seen to run.
 * Native code is made for those alone, and exits at any other. */
#pragma once

#include "vm/tier/liveness.h"
#include "vm/tier/steps.h"
#include "vm/tier/units.h"

typedef struct Region Region;

/* A routine that an instruction calls. */
typedef struct {
    const Destination *destination;
    Region *region;
    Unit *unit; /* Null if it is inlined. */
} Link;

typedef struct Node {
    const Op *op;
    const Sighting *seen;
    Action action;
    Stepper *stepper;
    Writes writes;
    const Op **successors;
    uint32_t successor_count;
    Link *links;
    uint32_t link_count;
    uint32_t peeled; /* If a loop starts here that is worth peeling, how many nodes it has. */
    /* That loop's one way back, if that alone changes a counter towards a limit. */
    const struct Node *step;
    bool is_header;   /* A later node leads back to it. */
    bool never_jumps; /* It is taken not to, and its target is not among its successors. */
    bool is_wide;     /* Its jump table is left to its handler, and only the arms that have run are
                         among its successors. */
    bool is_exit;     /* It is left to the interpreter. */
    TypeKind gets;    /* The type of the word, if it gets one from a place. */
} Node;

/* Native code keeps a register in a local unless a loan or a reference can lead to it. */
typedef enum {
    REGISTER_IS_PRIVATE,
    REGISTER_LENDS_WORD,
    REGISTER_LENDS_VALUE,
} Exposure;

struct Region {
    HotSpot spot;
    Node *nodes; /* Each comes before those that it leads to, apart from the headers of loops. */
    uint32_t count;
    uint32_t *indexes; /* From one up, by the instruction's index from `lowest`. */
    const Op *lowest, *highest;
    const Op *loop_end; /* The last instruction of the loop that it is, or null. */

    const Routine *routine; /* Null in Classic code, and then so are the next three. */
    Liveness liveness;
    uint8_t *exposures;  /* By word of the frame. */
    bool may_skip;       /* It allows for a signal's handler. */
    bool may_be_watched; /* See typed/stack.h. */

    uint64_t work; /* How many of its instructions have been seen to run. */
    Value span;    /* The one `whole_span` that Classic code has been seen with, or zero. */
    bool returns_slowly;

    /* The rest is the plan's. The first three take in what it inlines. */
    uint32_t size; /* In instructions. */
    bool has_loops;
    bool calls_units;
    bool makes_calls;
    bool is_recursive;
    uint32_t labour;     /* The instructions to compile for it, with its callees. */
    double time, profit; /* Guesses in nanoseconds: of one run of it, and of what would be saved. */
    bool is_complete;    /* Its links have been made. */
    bool is_inlined;     /* Somewhere. */
    bool is_chosen;
    unsigned latest_search;
};

/* False if it is too large. The links and what follows from them are left to the plan. */
bool region_build(Heap *heap, const Instance *instance, HotSpot spot, bool may_skip,
                  Region *region);

static inline bool region_is_access(Action action) {
    return action >= DO_GET_LENT_WORD && action <= DO_PUT_ELEMENT_BYTE;
}

static inline bool region_is_step(Action action) {
    return action >= DO_STEP_UP && action <= DO_STEP_UP_BY;
}

static inline bool region_has_constant_limit(const Node *step) {
    return step->action == DO_STEP_UP_CONSTANT || step->action == DO_STEP_DOWN_CONSTANT;
}

/* Whether `node`, which may be null, is in the peeled loop that starts at `header`. */
static inline bool region_is_in_loop(const Node *header, const Node *node) {
    return node != NULL && node >= header && node < header + header->peeled;
}

/* Null if `op` is not in it. */
static inline Node *region_node(const Region *region, const Op *op) {
    uint32_t index =
        op >= region->lowest && op <= region->highest ? region->indexes[op - region->lowest] : 0;
    return index != 0 ? &region->nodes[index - 1] : NULL;
}
