/* Linking regions, guessing what they would gain, and choosing among them. */
#include "vm/tier/plan.h"

#include "admit/typed/names.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 256 << 20,
    MOST_REGIONS = 200,
    DEEPEST_CALLS = 32,
    LARGEST_FUNCTION = 1200, /* Nothing more is inlined into one of so many instructions. */
    LARGEST_WINDOW = 128 * sizeof(Value),
    PEELED_SLOW_SHARE = 8,
    HOT_CALL_SHARE = 20,
    COLD_CALL_SHARE = 6,
    FIRST_CALL_FACTOR = 3, /* The first copy of a routine may be the only one. */
};

/* Nanoseconds that native code saves or loses, roughly. */
#define GAIN_OF_FAST_PATH 1.0
#define GAIN_OF_DECIMAL 3.0
#define GAIN_OF_CALL 3.0
#define LOSS_OF_CROSSING 12.0

/* Nanoseconds that the interpreter takes, and the least share of them that is worth compiling for.
 */
#define TIME_OF_FAST_PATH 1.3
#define TIME_OF_SLOW_PATH 12.0
#define LEAST_GAIN 0.06

#define MICROSECONDS_TO_COMPILE 250.0 /* One instruction. */

typedef struct {
    Plan *plan;
    const Instance *instance;
    const Survey *survey;
    Units *units;
    Unit *failing;
    VECTOR(Region *) regions; /* One with no nodes could not be built. */
    size_t depth;
} Planner;

static Region *region_of(Planner *planner, HotSpot spot);

/* Links */

/* Any other call is made by its handler. */
static bool is_direct(const Node *node) {
    return code_is_invocation(node->action) || node->action == DO_CALL_PROCEDURE ||
           node->action == DO_CALL_SHARED;
}

/* A call that is seldom made is inlined only if that takes about as little code. */
static bool is_inlined(const Planner *planner, const Region *caller, const Destination *destination,
                       const Node *node, const Region *callee) {
    size_t limit = planner->plan->tuning.inlining;
    bool is_hot = (uint64_t)destination->count * callee->size * HOT_CALL_SHARE >= caller->work;
    return is_direct(node) && callee->is_complete && !callee->is_recursive &&
           !callee->may_be_watched && !callee->returns_slowly && caller->size < LARGEST_FUNCTION &&
           callee->size <= (!is_hot ? limit / COLD_CALL_SHARE
                                    : limit * (callee->is_inlined ? 1 : FIRST_CALL_FACTOR));
}

/* False if the call had better be left to the interpreter. */
static bool link_call(Planner *planner, Region *region, Node *node,
                      const Destination *destination) {
    HotSpot spot = {*destination, false};
    if (survey_sighting(destination->dossier, destination->entry)->count == 0) {
        return true; /* The survey ended just there. */
    }
    Region *callee = region_of(planner, spot);
    if (callee == NULL) {
        return false;
    }
    Link link = {destination, callee};
    callee->is_recursive |= !callee->is_complete;
    if (is_inlined(planner, region, destination, node, callee)) {
        region->size += callee->size;
        callee->is_inlined = true;
    } else if ((link.unit = units_ensure(planner->units, spot, callee->routine)) == NULL) {
        return false;
    }
    node->links[node->link_count++] = link;
    return true;
}

static void link_calls(Planner *planner, Region *region, Node *node) {
    const Sighting *seen = node->seen;
    node->links = heap_allocate(&planner->plan->heap, seen->destination_count * sizeof(Link));
    node->is_exit = planner->instance->options.depth_limit != 0 || (seen->marks & SEEN_CROWD);
    for (size_t index = 0; index < seen->destination_count && !node->is_exit; index++) {
        node->is_exit = !link_call(planner, region, node, &seen->destinations[index]);
    }
    node->link_count = node->is_exit ? 0 : node->link_count;
    region->makes_calls |= !node->is_exit;
}

/* Peeling pays by taking checks out of the later trips, which a call would put back. */
static bool is_worth_peeling(const Planner *planner, const Node *header) {
    size_t size = header->peeled;
    uint64_t count = 0;
    uint64_t slow = 0;
    for (const Node *node = header; node < header + header->peeled; node++) {
        count += node->seen->count;
        slow += node->seen->slow;
        for (const Link *link = node->links; link < node->links + node->link_count; link++) {
            if (link->unit != NULL || link->region->has_loops || link->region->calls_units) {
                return false;
            }
            size += link->region->size;
        }
    }
    return size <= planner->plan->tuning.peeling && slow * PEELED_SLOW_SHARE <= count;
}

static double profit_of_node(const Region *region, const Node *node) {
    const Sighting *seen = node->seen;
    if (node->is_exit) {
        return -LOSS_OF_CROSSING * seen->count;
    }
    double profit = GAIN_OF_FAST_PATH * (seen->count - seen->slow) + GAIN_OF_DECIMAL * seen->exact -
                    LOSS_OF_CROSSING * seen->strays;
    for (const Link *link = node->links; link < node->links + node->link_count; link++) {
        profit += ((is_direct(node) ? GAIN_OF_CALL : -LOSS_OF_CROSSING) + link->region->profit) *
                  link->destination->count;
    }
    /* What falls into an instruction that has run, but is not in the region, leaves it. */
    Dossier *dossier = region->spot.place.dossier;
    if (!region->spot.is_loop && !code_is_return(node->action) &&
        code_contains(dossier->code, node->op + 1) && region_node(region, node->op + 1) == NULL) {
        profit -= LOSS_OF_CROSSING * (seen->count - seen->jumps);
    }
    return profit;
}

static double time_of_node(const Node *node) {
    double time = TIME_OF_FAST_PATH * node->seen->count + TIME_OF_SLOW_PATH * node->seen->slow;
    for (const Link *link = node->links; link < node->links + node->link_count; link++) {
        time += link->region->time * link->destination->count;
    }
    return time;
}

/* How often the region has been entered. */
static double count_runs(const Region *region) {
    double runs = region->nodes->seen->count;
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        if (node->successor_count > 0 && node->successors[0] == region->nodes->op) {
            runs -= node->seen->jumps;
        }
    }
    return runs < 1 ? 1 : runs;
}

static void complete(Planner *planner, Region *region) {
    double profit = 0;
    double time = 0;
    region->size = region->labour = region->count;
    for (Node *node = region->nodes; node < region->nodes + region->count; node++) {
        if (node->seen->destination_count > 0) {
            link_calls(planner, region, node);
        }
        for (const Link *link = node->links; link < node->links + node->link_count; link++) {
            region->labour +=
                link->unit == NULL || (link->unit->code == NULL && link->region != region)
                    ? link->region->labour
                    : 0;
            region->has_loops |= link->unit == NULL && link->region->has_loops;
            region->calls_units |= link->unit != NULL || link->region->calls_units;
        }
        profit += profit_of_node(region, node);
        time += time_of_node(node);
    }
    for (Node *node = region->nodes; node < region->nodes + region->count; node++) {
        node->peeled = node->peeled != 0 && is_worth_peeling(planner, node) ? node->peeled : 0;
        region->labour += node->peeled;
    }
    region->profit = profit / count_runs(region);
    region->time = time / count_runs(region);
    region->is_complete = true;
}

/* Null if it cannot be compiled. It is not yet complete if it is being called from within itself.
 */
static Region *region_of(Planner *planner, HotSpot spot) {
    Heap *heap = &planner->plan->heap;
    for (size_t index = 0; index < planner->regions.count; index++) {
        Region *region = planner->regions.items[index];
        if (region->spot.place.entry == spot.place.entry && region->spot.is_loop == spot.is_loop) {
            return region->count > 0 && region->spot.place.scope == spot.place.scope ? region
                                                                                     : NULL;
        }
    }
    if (planner->regions.count == MOST_REGIONS || planner->depth == DEEPEST_CALLS ||
        (spot.place.scope != NULL && spot.place.scope->size > LARGEST_WINDOW)) {
        return NULL;
    }
    Region *region = heap_allocate(heap, sizeof(Region));
    VECTOR_PUSH(heap, &planner->regions, region);
    if (!region_build(heap, planner->instance, spot, planner->survey->may_skip, region)) {
        region->count = 0;
        return NULL;
    }
    planner->depth++;
    complete(planner, region);
    planner->depth--;
    return region;
}

/* Choosing */

static bool is_worth_entering(const Planner *planner, const Region *region) {
    if (region == NULL || planner->plan->tuning.eager != 0) {
        return region != NULL && region->profit >= 0;
    }
    return region->profit >
           LEAST_GAIN * region->time + (region->is_recursive ? 0 : 2 * LOSS_OF_CROSSING);
}

/* A second processor is often the other half of the program's own, which compiling then slows. So
 * the less there is to gain, the longer a program must have run. */
static bool is_affordable(const Planner *planner, const Region *region) {
    double gain = region->profit / region->time;
    double elapsed = (double)planner->survey->ticks * TUNING_TICK_MICROSECONDS;
    return planner->plan->tuning.eager != 0 ||
           elapsed * gain >= MICROSECONDS_TO_COMPILE * region->labour;
}

/* A loop that an earlier survey found may have ended for good. */
static bool is_current(const Planner *planner, const Region *region) {
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        if (node->seen->serial == planner->survey->serial) {
            return true;
        }
        for (const Link *link = node->links; link < node->links + node->link_count; link++) {
            if (link->region->nodes->seen->serial == planner->survey->serial) {
                return true;
            }
        }
    }
    return false;
}

/* Whether native code for `outer` would run `inner`. */
static bool leads_to(Region *outer, const Region *inner, unsigned search) {
    if (outer->latest_search == search) {
        return false;
    }
    outer->latest_search = search;
    if (outer != inner && inner->spot.is_loop &&
        region_node(outer, inner->spot.place.entry) != NULL) {
        return true;
    }
    for (const Node *node = outer->nodes; node < outer->nodes + outer->count; node++) {
        for (const Link *link = node->links; link < node->links + node->link_count; link++) {
            if (link->region == inner || leads_to(link->region, inner, search)) {
                return true;
            }
        }
    }
    return false;
}

static void add_task(Planner *planner, Region *region, bool is_entered);

static void add_callees(Planner *planner, const Region *region) {
    for (const Node *node = region->nodes; node < region->nodes + region->count; node++) {
        for (const Link *link = node->links; link < node->links + node->link_count; link++) {
            if (link->unit == NULL) {
                add_callees(planner, link->region);
            } else {
                add_task(planner, link->region, is_worth_entering(planner, link->region));
            }
        }
    }
}

static void add_task(Planner *planner, Region *region, bool is_entered) {
    Plan *plan = planner->plan;
    Unit *unit = units_ensure(planner->units, region->spot, region->routine);
    if (unit != NULL && region->routine != NULL && unit->may_skip != region->may_skip) {
        unit->code = NULL;
    }
    if (region->is_chosen || unit == NULL || (unit->code != NULL && unit != planner->failing) ||
        unit->versions >= plan->tuning.versions) {
        return;
    }
    region->is_chosen = true;
    VECTOR_PUSH(&plan->heap, &plan->tasks, (Task){region, unit, is_entered});
    add_callees(planner, region);
}

static void choose(Planner *planner) {
    if (planner->failing != NULL) {
        Region *region = region_of(planner, planner->failing->spot);
        if (region != NULL) {
            add_task(planner, region, is_worth_entering(planner, region));
        }
        return;
    }
    Region *hot[SURVEY_MOST_SPOTS];
    size_t count = 0;
    for (size_t index = 0; index < planner->survey->spot_count; index++) {
        hot[count] = region_of(planner, planner->survey->spots[index]);
        count += is_worth_entering(planner, hot[count]) && is_affordable(planner, hot[count]) &&
                 is_current(planner, hot[count]);
    }
    /* Of those that lead to each other, the last is kept. */
    unsigned search = 0;
    for (size_t index = 0; index < count; index++) {
        for (size_t other = 0; other < count && hot[index] != NULL; other++) {
            if (other != index && hot[other] != NULL &&
                leads_to(hot[other], hot[index], ++search)) {
                hot[index] = NULL;
            }
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (hot[index] != NULL) {
            add_task(planner, hot[index], true);
        }
    }
}

/* The job */

static Text label_at(const Image *image, uint32_t position) {
    Text name = text_of("main");
    for (size_t index = 0; index < image->module.labels.count; index++) {
        Label label = image->module.labels.items[index];
        name = label.position <= position ? module_string(&image->module, label.name) : name;
    }
    return name;
}

static void name_function(const Region *region, JobFunction *function) {
    const Image *image = region->spot.place.dossier->image;
    const Code *code = region->spot.place.dossier->code;
    if (code != &image->code) {
        (void)snprintf(function->name, sizeof function->name, "late code (loop)");
        return;
    }
    uint32_t position = code_position(code, region->spot.place.entry);
    RoutineName buffer;
    Text name = region->routine != NULL ? names_of_routine(region->routine, &buffer)
                                        : label_at(image, position);
    Text path = TEXT(NULL, image->name);
    const char *slash = memrchr(path.bytes, '/', path.length);
    path = slash != NULL ? text_between(slash + 1, text_end(path)) : path;
    (void)snprintf(function->name, sizeof function->name, "%.*s%s %.*s:%u",
                   (int)size_min(name.length, JOB_NAME_LIMIT / 3), name.bytes,
                   region->spot.is_loop ? " (loop)" : "",
                   (int)size_min(path.length, JOB_NAME_LIMIT / 3), path.bytes,
                   names_line(image, position));
}

static void make(void *context) {
    Planner *planner = context;
    Plan *plan = planner->plan;
    choose(planner);
    JobFunction *functions =
        heap_allocate_zeroed(&plan->heap, (plan->tasks.count + 1) * sizeof(JobFunction));
    for (size_t index = 0; index < plan->tasks.count; index++) {
        name_function(plan->tasks.items[index].region, &functions[index]);
    }
    plan->job =
        (Job){plan, functions, plan->tasks.count, planner->instance->typed.registers != NULL};
}

Plan *plan_make(const Instance *instance, const Survey *survey, Units *units, const Tuning *tuning,
                Unit *failing) {
    Plan *plan = calloc(1, sizeof(Plan));
    if (plan == NULL) {
        return NULL;
    }
    plan->tuning = *tuning;
    plan->helpers = helpers_addresses();
    heap_init(&plan->heap, &plan->fault, MOST_BYTES);
    fault_protect(&plan->fault, make, &(Planner){plan, instance, survey, units, failing});
    if (plan->job.function_count == 0) {
        plan_destroy(plan);
        return NULL;
    }
    return plan;
}

void plan_destroy(Plan *plan) {
    if (plan != NULL) {
        heap_destroy(&plan->heap);
        free(plan);
    }
}
