/* Making a function: its start, the order of its nodes, and the ways that each is tried in. */
#include "native/translate.h"

#include "native/exits.h"
#include "native/footing.h"
#include "vm/census.h"

#include <stdlib.h>

enum {
    ALLOCATION_SIZE = 64 << 10,
    MOST_BYTES = 256 << 20, /* For all the passes over one function. */
    MOST_COPIES = 4,
    RARE_WORK = 10000, /* An exit after so many instructions costs less than a slow path in them. */
};

typedef struct Allocation {
    struct Allocation *next;
    size_t used;
    _Alignas(Words) char bytes[];
} Allocation;

/* In this module, calloc() leaves by shelter_run() rather than fail. */
void *native_allocate(Native *native, size_t size) {
    size = heap_round(size);
    native->allocated += size;
    native->is_too_large |= native->allocated > MOST_BYTES;
    Allocation *last = native->allocations;
    if (last == NULL || last->used + size > ALLOCATION_SIZE) {
        last = calloc(1, sizeof(Allocation) + size_max(size, ALLOCATION_SIZE));
        last->next = native->allocations;
        native->allocations = last;
    }
    last->used += size;
    return last->bytes + last->used - size;
}

/* Handlers */

/* A typed handler may have refreshed any loan, and changed any register of its own frame. */
static void forget_writes(Native *native) {
    const Node *node = native_node(native);
    if (native->is_typed) {
        cells_forget_values(native);
        cells_drop_from(native, 0);
    } else if (node->writes == WRITES_ANY) {
        cells_forget_all(native);
    } else if (node->writes != WRITES_NONE) {
        cells_assume(native, node->writes == WRITES_A ? node->op->a : node->op->b, NULL, 0);
    }
}

static void leave(Native *native, Ir stride) {
    IR_HELP(native, crossing_leave, stride,
            ir_word(native, code_is_return(native_node(native)->action)));
    LLVMBuildRet(native->builder, LLVMGetUndef(native->word));
    native->is_reached = false;
}

static void run_handler(Native *native, bool may_restart) {
    const Node *node = native_node(native);
    Ir op = ir_address(native, node->op);
    Ir stepper = ir_word(native, (uintptr_t)node->stepper);
    flow_call_out(native);
    if (!code_is_return(node->action) &&
        (node->link_count > 0 || (node->seen->marks & SEEN_RELOADING) ||
         node->action == DO_NUMERIC)) {
        IR_HELP(native, crossing_detour, op, stepper);
        cells_forget_all(native);
        flow_pass_exit_on(native, 0);
        flow_come_back(native);
        flow_check_digits(native, node->op + 1);
        flow_next(native);
        return;
    }
    const Code *code = native->activation->region->spot.place.dossier->code;
    Ir stride = may_restart ? IR_HELP(native, steps_complete, op,
                                      ir_address(native, &code->actions[node->op - code->ops]))
                            : IR_CALL(native, stepper, native->instance, op);
    forget_writes(native);
    Arm *arms = native_allocate(native, node->successor_count * sizeof(Arm));
    size_t count = 0;
    for (const Op **next = node->successors; next < node->successors + node->successor_count;
         next++) {
        arms[count] = (Arm){(uintptr_t)*next, *next};
        size_t first = 0;
        while (arms[first].target != *next) {
            first++;
        }
        count += first == count;
    }
    flow_switch(native, stride, arms, count);
    leave(native, stride);
}

/* Nodes */

static Recipe recipe_of(Action action) {
    static Recipe (*const books[])(Action) = {
        numbers_recipe, branches_recipe,  stems_recipe,    strings_recipe,
        labels_recipe,  operators_recipe, places_recipe,   invocations_recipe,
        lending_recipe, objects_recipe,   binaries_recipe,
    };
    Recipe recipe = {0};
    for (size_t index = 0; index < COUNT_OF(books) && !recipe.fast && !recipe.called; index++) {
        recipe = books[index](action);
    }
    return recipe;
}

/* Goes on where the path's guards fail. False if it has none. */
static bool try_path(Native *native, Path *path) {
    Activation *activation = native->activation;
    activation->before = cells_save(native);
    activation->missed = NULL;
    path(native);
    if (native->is_reached) {
        flow_next(native);
    }
    native->is_reached = activation->missed != NULL;
    if (native->is_reached) {
        ir_go_on_in(native, activation->missed);
        cells_restore(native, activation->before);
        native->weight = activation->misses;
    }
    return native->is_reached;
}

/* A way that has not been seen to be needed is left out, until its absence has made a guard fail.
 */
static void translate_node(Native *native) {
    Activation *activation = native->activation;
    const Node *node = activation->node;
    Recipe recipe = node->is_wide ? (Recipe){0} : recipe_of(node->action);
    bool is_thorough = !native_may_guess(native);
    native->state.unpolled++;
    if (node->is_exit) {
        flow_exit(native, node->op, EXIT_PLAIN);
        return;
    }
    CENSUS_COMPILE(activation->region->spot.place.dossier, node->op);
    bool is_rare = (uint64_t)node->seen->slow * RARE_WORK < activation->region->work &&
                   node->seen->slow < node->seen->count;
    activation->misses = recipe.is_judged || is_rare ? 0 : node->seen->slow;
    if (recipe.fast == NULL || (activation->misses == node->seen->count && !is_thorough)) {
        activation->misses = node->seen->count;
    } else if (!try_path(native, recipe.fast)) {
        return;
    }
    if (recipe.exact != NULL && 2 * (uint64_t)node->seen->exact > activation->misses &&
        activation->misses > 0) {
        activation->misses -= (uint32_t)size_min(node->seen->exact, activation->misses);
        if (!try_path(native, recipe.exact)) {
            return;
        }
    }
    if (recipe.called != NULL && (activation->misses > 0 || is_thorough)) {
        activation->misses = 0;
        if (!try_path(native, recipe.called)) {
            return;
        }
    }
    if (activation->misses > 0 || is_thorough) {
        run_handler(native, native->is_typed && recipe.fast != NULL);
    } else {
        flow_exit(native, node->op, EXIT_FAILED);
    }
}

/* Makes a copy of an inner loop for one trip, and goes on where that would start the next. */
static void copy_trip(Native *native, const Node *header) {
    translate_node(native);
    for (const Node *node = header + 1; node < header + header->peeled; node++) {
        if (flow_land_on(native, node)) {
            translate_node(native);
        }
    }
    flow_land_on(native, header);
}

static void bound_counter(Native *native, const Node *header) {
    Activation *activation = native->activation;
    const Node *step = header->step;
    if (step != NULL) {
        activation->loop = header;
        activation->first = cells_read(native, step->op->b);
        activation->last = region_has_constant_limit(step) ? ir_word(native, (Value)step->op->c)
                                                           : cells_read(native, step->op->c);
    }
}

/* The first trip of a peeled loop makes the checks that hold for all, and LLVM then finds that the
 * later ones repeat them. A very short loop is then unrolled, so that it polls less often. */
static void start_loop(Native *native, const Node *header) {
    cells_settle(native, cells_dead_at(native, header->op));
    uint32_t start = native->state.unpolled;
    if (header->peeled != 0) {
        bound_counter(native, header);
        copy_trip(native, header);
    }
    if (!native->is_reached) {
        return;
    }
    size_t length = native->state.unpolled - start;
    size_t copies = header->peeled != 0 && native->state.unpolled > start
                        ? size_min(native->plan->tuning.poll / length, MOST_COPIES)
                        : 1;
    Join *join = flow_open_loop(native, header);
    Block block = join->block;
    join->block = NULL;
    for (; copies > 1 && native->is_reached; copies--) {
        copy_trip(native, header);
    }
    join->block = block;
}

void translate_region(Native *native, Activation activation) {
    const Region *region = activation.region;
    Activation *caller = activation.caller = native->activation;
    activation.key = (uintptr_t)region;
    activation.node = region->nodes;
    activation.joins = native_allocate(native, region->count * sizeof(Join));
    if (caller != NULL) {
        activation.base += caller->base;
        activation.depth += caller->depth;
        activation.key += (caller->key + (uintptr_t)caller->node->op) * 0x9E3779B97F4A7C15;
    }
    native->activation = &activation;
    if (!region->spot.is_loop) {
        native->is_typed ? invocations_open(native) : labels_open(native);
    }
    if (caller == NULL && native->may_do.reach > 0 && !native->task.unit->is_cramped) {
        flow_need_room(native, native->may_do.reach, EXIT_FAILED | EXIT_CRAMPED);
    }
    if (caller == NULL) {
        footing_check(native);
    }
    flow_check_digits(native, region->nodes->op);
    flow_go(native, region->nodes->op);
    for (const Node *node = region->nodes;
         node < region->nodes + region->count && !native->is_too_large; node++) {
        if (!flow_land_on(native, node)) {
            activation.joins[node - region->nodes].is_passed = true;
        } else if (node->is_header) {
            start_loop(native, node);
        }
        if (native->is_reached) {
            translate_node(native);
        }
    }
    native->activation = caller;
}

/* Functions */

static void make_function(Native *native, const char *symbol) {
    LLVMTypeRef parameters[] = {native->pointer, native->pointer, native->byte};
    native->function =
        LLVMAddFunction(native->module, symbol,
                        LLVMFunctionType(native->word, parameters, COUNT_OF(parameters), false));
    native->instance = LLVMGetParam(native->function, 0);
    native->registers = LLVMGetParam(native->function, 1);
    native->exits = (Exits){0};
    native->state = (State){native->state.cells};
    native->has_learnt = false;
    native->traces = NULL;
    native->is_reached = true;
    ir_go_on_in(native, ir_block(native));
    native->arguments = LLVMBuildPointerCast(
        native->builder,
        LLVMBuildAlloca(native->builder, LLVMArrayType(native->word, NATIVE_MOST_ARGUMENTS), ""),
        native->pointer, "");
    native->frame = ir_load_as(native, IR_INSTANCE(native, frame), native->pointer);
    translate_region(native, (Activation){.region = native->task.region});
    Conduct guessed = native->may_do;
    Conduct found = native->may_do = native->has_done;
    bool has_changed = found.needs_frames != guessed.needs_frames || found.areas != guessed.areas;
    native->has_learnt |= found.reach != guessed.reach || (native->is_typed && has_changed);
    if (!native->has_learnt) {
        exits_finish(native);
    }
}

LLVMValueRef translate_function(LLVMModuleRef module, const Job *job, size_t index,
                                const char *symbol) {
    Task task = job->plan->tasks.items[index];
    LLVMContextRef context = LLVMGetModuleContext(module);
    Native native = {
        .plan = job->plan,
        .task = task,
        .is_typed = task.region->routine != NULL,
        .is_metered = task.region->spot.place.dossier->image->target.is_metered,
        .context = context,
        .module = module,
        .builder = LLVMCreateBuilderInContext(context),
        .word = LLVMInt64TypeInContext(context),
        .half = LLVMInt32TypeInContext(context),
        .byte = LLVMInt8TypeInContext(context),
        .echo = LLVMIntTypeInContext(context, 63),
        .real = LLVMDoubleTypeInContext(context),
        .pointer = LLVMPointerType(LLVMInt8TypeInContext(context), 0),
    };
    native.state.cells = native_allocate(&native, NATIVE_MOST_CELLS * sizeof(Cell));
    for (; native.function == NULL && !native.is_too_large; native.pass++) {
        make_function(&native, symbol);
        if (native.has_learnt || native.is_too_large) {
            LLVMDeleteFunction(native.function);
            native.function = NULL;
        }
    }
    LLVMDisposeBuilder(native.builder);
    while (native.allocations != NULL) {
        Allocation *next = native.allocations->next;
        free(native.allocations);
        native.allocations = next;
    }
    return native.function;
}
