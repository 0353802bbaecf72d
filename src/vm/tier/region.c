/* Finding a region's instructions, their order and its inner loops. */
#include "vm/tier/region.h"

#include "admit/typed/linkage.h"
#include "vm/stops.h"

enum {
    MOST_NODES = 2000,
    MOST_SLOTS = 2048,
};

typedef struct {
    Node node;
    uint32_t explored; /* How many of its successors have been. */
} Visit;

typedef struct {
    Heap *heap;
    const Instance *instance;
    Region *region;
    const Code *code;
    bool *is_found; /* By index in the code. */
    VECTOR(Visit) path;
    VECTOR(Node) finished;
} Search;

static size_t count_slots(const Node *node) {
    if (node->action == DO_SWITCH_DENSE) {
        return (size_t)node->op->d;
    }
    return code_action_has[node->action] & HAS_CASES ? node->op->cases->size : 0;
}

/* Null if that slot of a jump table is vacant. */
static const Op *arm_in(const Node *node, size_t slot) {
    const Op *op = node->op;
    if (node->action == DO_SWITCH_DENSE) {
        return op[1 + slot].target;
    }
    Value distance = op->cases->entries[slot].value;
    return distance != VALUE_NONE ? op + distance : NULL;
}

static void find_successors(Heap *heap, Dossier *dossier, Node *node) {
    const Op *op = node->op;
    unsigned has = code_action_has[node->action];
    VECTOR(const Op *) found = {0};
    /* A way back that has never been taken would spoil the shape of its loop. */
    node->never_jumps = node->action >= DO_IF_INT_LESS &&
                        node->action <= DO_IF_INT_AT_LEAST_CONSTANT && op->target <= op &&
                        node->seen->jumps == 0 && !(node->seen->marks & SEEN_FAILING);
    if ((has & HAS_TARGET) && node->action != DO_CALL_SHARED && node->action != DO_GUARD &&
        !node->never_jumps) {
        VECTOR_PUSH(heap, &found, op->target);
    }
    node->is_wide = count_slots(node) > MOST_SLOTS;
    for (size_t slot = 0; slot < count_slots(node); slot++) {
        const Op *arm = arm_in(node, slot);
        if (arm != NULL && (!node->is_wide || survey_sighting(dossier, arm)->count > 0)) {
            VECTOR_PUSH(heap, &found, arm);
        }
    }
    if (node->action == DO_TRY_FIELD_WORD || node->action == DO_TRY_FIELD_VALUE) {
        VECTOR_PUSH(heap, &found, op + 1 + op->d);
    } else if (node->action == DO_TRY_APPEND) {
        VECTOR_PUSH(heap, &found, op + 2);
    }
    if (node->action != DO_JUMP && node->action != DO_SWITCH_DENSE &&
        !code_is_return(node->action)) {
        VECTOR_PUSH(heap, &found, op + 1);
    }
    node->successors = found.items;
    node->successor_count = (uint32_t)found.count;
}

/* What comes before a loop's first instruction belongs to some outer loop. */
static void reach(Search *search, const Op *op) {
    HotSpot spot = search->region->spot;
    size_t index = (size_t)(op - search->code->ops);
    if (index == search->code->count || search->is_found[index] ||
        (spot.is_loop && op < spot.place.entry)) {
        return;
    }
    search->is_found[index] = true;
    const Sighting *seen = survey_sighting(spot.place.dossier, op);
    if (seen->count > seen->strays && !stops_is_covered(search->instance, op)) {
        Action action = search->code->actions[index];
        Node node = {op, seen, action, steps_stepper(action), steps_writes(action)};
        find_successors(search->heap, spot.place.dossier, &node);
        VECTOR_PUSH(search->heap, &search->path, (Visit){node});
    }
}

static void make_index(Region *region) {
    memset(region->indexes, 0, (size_t)(region->highest - region->lowest + 1) * sizeof(uint32_t));
    for (uint32_t index = 0; index < region->count; index++) {
        region->indexes[region->nodes[index].op - region->lowest] = index + 1;
    }
}

/* The nodes are left in the reverse of the order in which a depth-first search finishes them. */
static bool search_nodes(Search *search) {
    Region *region = search->region;
    reach(search, region->spot.place.entry);
    while (search->path.count > 0 && search->path.count + search->finished.count <= MOST_NODES) {
        Visit *visit = &VECTOR_LAST(&search->path);
        if (visit->explored < visit->node.successor_count) {
            reach(search, visit->node.successors[visit->explored++]);
        } else {
            VECTOR_PUSH(search->heap, &search->finished, visit->node);
            search->path.count--;
        }
    }
    if (search->path.count > 0 || search->finished.count == 0) {
        return false;
    }
    region->nodes = heap_allocate(search->heap, search->finished.count * sizeof(Node));
    region->lowest = region->highest = region->spot.place.entry;
    while (search->finished.count > 0) {
        Node node = search->finished.items[--search->finished.count];
        region->lowest = node.op < region->lowest ? node.op : region->lowest;
        region->highest = node.op > region->highest ? node.op : region->highest;
        region->nodes[region->count++] = node;
    }
    region->indexes = heap_allocate(search->heap, (size_t)(region->highest - region->lowest + 1) *
                                                      sizeof(uint32_t));
    make_index(region);
    return true;
}

/* Loops */

/* Marks more of the nodes that can go on to the node `header` without passing it. One sweep finds
 * all of a loop that has no other in it. False if there were no more. */
static bool sweep_loop(const Region *region, uint32_t header, bool *is_inside) {
    bool has_grown = false;
    for (uint32_t index = region->count; index-- > 0;) {
        const Node *node = &region->nodes[index];
        for (uint32_t which = 0; !is_inside[index] && which < node->successor_count; which++) {
            const Node *next = region_node(region, node->successors[which]);
            uint32_t place = next != NULL ? (uint32_t)(next - region->nodes) : 0;
            is_inside[index] =
                next != NULL && (place == header ? index >= header : is_inside[place]);
            has_grown |= is_inside[index];
        }
    }
    return has_grown;
}

/* False if there is another loop in it, or a way into it that avoids its header. */
static bool mark_inner_loop(const Region *region, uint32_t header, bool *is_inside) {
    memset(is_inside, 0, region->count);
    sweep_loop(region, header, is_inside);
    for (uint32_t index = 0; index < region->count; index++) {
        if (is_inside[index] &&
            (index < header || (index > header && region->nodes[index].is_header))) {
            return false;
        }
    }
    return true;
}

/* Brings the marked nodes together from `first`, keeping the order of both kinds. Returns how many
 * there are. */
static uint32_t gather(Heap *heap, Region *region, uint32_t first, const bool *is_marked) {
    Node *others = heap_allocate(heap, region->count * sizeof(Node));
    uint32_t end = first;
    for (uint32_t index = first, count = 0; index < region->count; index++) {
        *(is_marked[index] ? &region->nodes[end++] : &others[count++]) = region->nodes[index];
    }
    memcpy(&region->nodes[end], others, (region->count - end) * sizeof(Node));
    heap_free(heap, others, region->count * sizeof(Node));
    make_index(region);
    return end - first;
}

static void find_headers(Region *region) {
    for (Node *node = region->nodes; node < region->nodes + region->count; node++) {
        for (uint32_t which = 0; which < node->successor_count; which++) {
            Node *next = region_node(region, node->successors[which]);
            if (next != NULL && next <= node) {
                next->is_header = region->has_loops = true;
            }
            if (next == region->nodes && region->spot.is_loop && node->op >= region->loop_end) {
                region->loop_end = node->op;
            }
        }
    }
}

static void find_inner_loops(Heap *heap, Region *region, bool *is_inside) {
    for (uint32_t header = 0; header < region->count; header++) {
        if (region->nodes[header].is_header && mark_inner_loop(region, header, is_inside)) {
            uint32_t length = gather(heap, region, header, is_inside);
            region->nodes[header].peeled = length;
        }
    }
}

/* Typed code */

static void expose(Region *region, int32_t offset) {
    const Routine *routine = region->routine;
    bool is_counted =
        offset >= (int32_t)routine->counted_start && offset < (int32_t)routine->counted_end;
    region->exposures[(size_t)offset / sizeof(Value)] =
        is_counted ? REGISTER_LENDS_VALUE : REGISTER_LENDS_WORD;
}

/* A loop starts in a frame that has a past, in which any of the routine's code may have run. */
static void find_exposures(Heap *heap, Region *region, const Code *code) {
    const Routine *routine = region->routine;
    region->exposures = heap_allocate_zeroed(heap, routine->size / sizeof(Value) + 1);
    for (size_t index = (size_t)(routine->entry - code->ops);
         index < code->count && code->positions[index] < routine->end; index++) {
        Action action = code->actions[index];
        if (region->spot.is_loop || region_node(region, &code->ops[index]) != NULL) {
            region->may_be_watched |=
                action == DO_LEND_REGISTER || action == DO_GUARD || action == DO_HANDLE;
            if (action == DO_LEND_REGISTER) {
                expose(region, code->ops[index].b);
            }
        }
    }
}

/* The steps before a place's last lead to aggregates. */
static TypeKind kind_got(const Routine *routine, const Code *code, const Op *op) {
    uint32_t position = code_position(code, op);
    const Instruction *instruction = &routine->outline->image->module.code.items[position];
    if (instruction->opcode != OP_GET) {
        return TYPE_OBJECT;
    }
    for (size_t index = (size_t)(op + 1 - code->ops); code->positions[index] == position; index++) {
        if (region_is_access(code->actions[index])) {
            return TYPE_OBJECT;
        }
    }
    return routine->registers[instruction->a].type->kind;
}

static const Node *find_step(const Region *region, const Node *header) {
    const Node *step = NULL;
    for (const Node *node = header; node < header + header->peeled; node++) {
        for (uint32_t which = 0; which < node->successor_count; which++) {
            if (node->successors[which] != header->op) {
                continue;
            }
            if (step != NULL || which != 0 || !region_is_step(node->action)) {
                return NULL;
            }
            step = node;
        }
    }
    if (step == NULL || region_is_in_loop(header, region_node(region, step->op + 1))) {
        return NULL;
    }
    int32_t fixed[] = {step->op->b, region_has_constant_limit(step) ? step->op->b : step->op->c};
    for (size_t index = 0; index < COUNT_OF(fixed); index++) {
        if (fixed[index] >= (int32_t)region->routine->size ||
            region->exposures[(size_t)fixed[index] / sizeof(Value)] != REGISTER_IS_PRIVATE) {
            return NULL;
        }
        for (const Node *node = header; node < header + header->peeled; node++) {
            if (node != step &&
                (region_is_step(node->action) ||
                 (!(code_action_has[node->action] & HAS_TARGET) && node->op->a == fixed[index]))) {
                return NULL;
            }
        }
    }
    return step;
}

static void study_routine(Heap *heap, const Instance *instance, Region *region, const Code *code) {
    region->routine = linkage_routine_at(instance->typed.linkage, region->spot.place.entry);
    region->liveness = liveness_find(heap, region->routine, region->may_skip);
    find_exposures(heap, region, code);
    for (Node *node = region->nodes; node < region->nodes + region->count; node++) {
        node->gets = kind_got(region->routine, code, node->op);
        node->step = find_step(region, node);
    }
}

/* Classic code */

static void study_scope(Region *region) {
    bool has_one_span = true;
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        has_one_span &= node->seen->span == region->nodes->seen->span &&
                        !(node->seen->marks & SEEN_OTHER_DIGITS);
        region->returns_slowly |= code_is_return(node->action) &&
                                  (node->seen->marks & (SEEN_RELOADING | SEEN_FAILING)) != 0;
    }
    region->span = has_one_span ? region->nodes->seen->span : 0;
}

bool region_build(Heap *heap, const Instance *instance, HotSpot spot, bool may_skip,
                  Region *region) {
    const Image *image = spot.place.dossier->image;
    const Code *code = spot.place.dossier->code;
    size_t size = code->count;
    bool *marks = heap_allocate_zeroed(heap, size);
    *region = (Region){spot, .may_skip = may_skip};
    bool is_built = search_nodes(&(Search){heap, instance, region, code, marks});
    if (is_built && spot.is_loop) {
        memset(marks, 0, region->count);
        while (sweep_loop(region, 0, marks)) {
        }
        region->count = gather(heap, region, 0, marks);
        make_index(region);
        is_built = region->count > 0;
    }
    if (is_built) {
        for (uint32_t index = 0; index < region->count; index++) {
            region->work += region->nodes[index].seen->count;
        }
        find_headers(region);
        find_inner_loops(heap, region, marks);
        if (image->outline != NULL) {
            study_routine(heap, instance, region, code);
        } else {
            study_scope(region);
        }
    }
    heap_free(heap, marks, size);
    return is_built;
}
