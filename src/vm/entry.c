/* Entering a procedure for the embedder, and tidying up after it. */
#include "vm/entry.h"

#include "base/nesting.h"
#include "host/state.h"
#include "value/string.h"
#include "vm/calls.h"
#include "vm/depth.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/typed/gates.h"

#include <stdio.h>

enum {
    MOST_CALLBACKS = 1000, /* Unlike Rexx's own calls, these nest on the C stack. */
};

typedef struct {
    Instance *instance;
    const Callee *callee;
    unsigned flags;
} Entry;

void entry_find(Instance *instance, Value name, Callee *callee) {
    Runtime *runtime = &instance->runtime;
    const Image *image =
        instance->callback_depth > 0 ? frames_scope(instance)->image : instance->program;
    const Label *label = image_label(runtime, image, name);
    callee->name = label != NULL && !label->trace_only ? name : VALUE_NONE;
    callee->gate = image->outline != NULL ? gates_find(runtime, image, name) : NULL;
    if (callee->gate == NULL && image->outline != NULL && instance->program->outline != NULL) {
        callee->gate = gates_find(runtime, instance->program, name);
    }
    if (callee->name == VALUE_NONE && callee->gate == NULL) {
        FAULT_RAISE(&runtime->fault, ERROR(43, 1), TEXT(runtime, name));
    }
}

static void check_callbacks(Instance *instance) {
    size_t depth = instance->callback_depth;
    const char *problem = depth > MOST_CALLBACKS ? "more than 1000 deep"
                          : depth > 1            ? nesting_measure(depth)
                                                 : NULL;
    if (problem != NULL) {
        char words[FAULT_INSERT_LIMIT];
        (void)snprintf(words, sizeof words, "callbacks are nested %s", problem);
        FAULT_RAISE(&instance->runtime.fault, ERROR(11, 1), text_of(words));
    }
}

static void push(void *context) {
    const Entry *entry = context;
    Instance *instance = entry->instance;
    const Callee *callee = entry->callee;
    check_callbacks(instance);
    if (callee->gate != NULL) {
        calls_enter_program(instance, callee->gate, callee->arguments, callee->count, entry->flags);
    } else {
        calls_enter_label(instance, callee->name, callee->arguments, callee->count, entry->flags);
    }
    if (instance->options.depth_limit != 0) {
        depth_attend(instance);
    }
}

/* An error in getting in is not the business of the traps beneath, so it ends the call at once. */
static void enter(Instance *instance, const Callee *callee, unsigned flag) {
    Entry entry = {instance, callee, FRAME_TRAP | flag};
    value_store(&instance->runtime, &instance->result, VALUE_NONE);
    instance->error = 0;
    instance->unwound = UNWIND_NONE;
    instance->was_waiting = false;
    if (fault_protect(&instance->runtime.fault, push, &entry) != UNWIND_NONE) {
        instance_fail(instance);
    }
}

/* What an ended run has left */

typedef struct {
    Instance *instance;
    size_t depth;
} Retreat;

static void pop_frames(void *context) {
    const Retreat *retreat = context;
    Instance *instance = retreat->instance;
    while (instance->frame->site != NULL && frames_depth(instance) > retreat->depth) {
        frames_abandon(instance);
    }
    if (instance->typed.registers != NULL) {
        gates_leave(instance);
    }
}

/* Pops the frames above `depth`, and leaves `pc` at `site`, or if that is null at the start of the
 * main program. Ending has charged for every frame, so the meter is kept as it stands. */
static void retreat(Instance *instance, size_t depth, const Op *site) {
    Counters counters = meter_read(instance);
    int64_t remaining = meter_remaining(instance);
    instance->pc = instance->ended_at;
    /* Handing back an exposed element can run out of memory, but only once. */
    while (fault_protect(&instance->runtime.fault, pop_frames, &(Retreat){instance, depth})) {
    }
    if (site == NULL) {
        late_leave(instance);
        instance->frame->flags &= ~FRAME_TYPED;
    }
    instance->pc = site != NULL ? site : frames_scope(instance)->entry;
    instance->is_trapping_error = false;
    if (instance->runtime.fuel.is_metered) {
        meter_refuel(instance, remaining - meter_remaining(instance));
        meter_restore(instance, counters);
    }
}

RunState entry_call(Instance *instance, const Callee *callee) {
    if (instance->pc != NULL) {
        instance->ended_at = instance->pc;
        instance->pc = NULL;
    }
    retreat(instance, 0, NULL);
    enter(instance, callee, FRAME_CALLED);
    return instance_run(instance);
}

/* From a callback */

/* What the instruction that made the request still needs. */
typedef struct {
    const Op *pc;
    size_t depth;
    TrapFloor floor;
    Template template;
    Redirection redirections[CHANNEL_COUNT];
    bool at_pause;
} Caller;

static Caller set_aside(Instance *instance) {
    Caller caller = {instance->pc, frames_depth(instance), instance->floor, instance->template};
    value_retain(caller.template.subject);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        caller.redirections[channel] = instance->redirections[channel];
        instance->redirections[channel] = (Redirection){VALUE_EMPTY, RESOURCE_NORMAL};
    }
    caller.at_pause = instance->tracer.at_pause;
    instance->tracer.at_pause = false;
    return caller;
}

static void take_up(Instance *instance, const Caller *caller) {
    Runtime *runtime = &instance->runtime;
    value_release(runtime, instance->template.subject);
    instance->template = caller->template;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        value_release(runtime, instance->redirections[channel].name);
        instance->redirections[channel] = caller->redirections[channel];
    }
    instance->tracer.at_pause = caller->at_pause;
    settings_apply(instance);
    instance->floor = caller->floor;
    instance->pc = caller->pc;
    instance->ended_at = instance->resumed = NULL;
    instance->error = 0;
    instance->is_at_safepoint = instance->was_waiting = false;
    runtime->fuel.shortfall = 0;
}

/* The callback's C frames cannot be suspended. A trap could put off the end for ever, so none is
 * taken. */
static RunState run_to_end(Instance *instance) {
    bool wants_suspension = false;
    RunState state = RUN_SUSPENDED;
    while ((state = instance_run(instance)) == RUN_SUSPENDED) {
        wants_suspension = true;
    }
    if (wants_suspension) {
        instance_suspend(instance);
    }
    if (state == RUN_FINISHED || state == RUN_FAILED) {
        return state;
    }
    process_reset(&instance->host->catalog, &instance->host->process);
    instance->host->extras.deadline = 0;
    if (state == RUN_EXHAUSTED) {
        instance_abort(instance, ERROR(5, 1), text_of("it has run out of fuel in a callback"));
    } else {
        instance_abort(instance, ERROR(48, 1), text_of("nothing can wait in a callback"));
    }
    return RUN_FAILED;
}

RunState entry_call_back(Instance *instance, const Callee *callee, void (*on_failure)(Instance *)) {
    Caller caller = set_aside(instance);
    enter(instance, callee, FRAME_CALLED_BACK);
    instance->floor = (TrapFloor){instance->saved_modes.count, instance->typed.traps.count};
    RunState state = run_to_end(instance);
    if (state == RUN_FAILED) {
        on_failure(instance);
        retreat(instance, caller.depth, caller.pc);
    }
    /* An interrupt is meant for the caller as well. */
    if (ERROR_MAJOR(instance->error) == 4) {
        atomic_fetch_or(&instance->runtime.attention, ATTENTION_INTERRUPT);
    }
    take_up(instance, &caller);
    return state;
}
