/* The profiler's hooks, its engine, and the thread that asks for samples. */
#include "observe/profiler.h"
#include "host/ticker.h"
#include "observe/tally.h"
#include "vm/hooks.h"

enum {
    SAMPLE_MICROSECONDS = 200,
};

ALWAYS_INLINE bool wants_sample(const Instance *instance) {
    return UNLIKELY(atomic_load_explicit(&instance->wants_sample, memory_order_relaxed));
}

ALWAYS_INLINE void arrive(Tallies *tallies, Instance *instance, const Op *op) {
    if (UNLIKELY(!tally_is_current(tallies, op))) {
        tally_move_to(tallies, instance, op);
    }
    tally_of(tallies, op)->arrivals++;
    tallies->arrived = op;
}

/* Recovery may have freed the current code, and put other code in its place. */
static void profiler_run_begin(Tallies *tallies, Instance *instance) {
    if (instance->pc != NULL) {
        tallies->size = 0;
        arrive(tallies, instance, instance->pc);
    }
}

/* An interrupt can end the spell after an arrival, before the instruction has run. */
static void profiler_run_end(Tallies *tallies, Instance *instance) {
    if (instance->is_between_instructions && tally_is_current(tallies, instance->pc)) {
        tally_of(tallies, instance->pc)->arrivals--;
    }
}

ALWAYS_INLINE void profiler_begin(Tallies *tallies, Instance *instance, const Op *op,
                                  Action action) {
    if (action == DO_RESUME || action == DO_FINISH) {
        tallies->leaving = op;
    }
    if (wants_sample(instance)) {
        tally_sample(tallies, instance, op == tallies->arrived ? op : op - 1, op);
    }
}

ALWAYS_INLINE void profiler_retire(Tallies *tallies, Instance *instance, const Op *op,
                                   const Op *target, Reason reason) {
    if (reason == REASON_NEXT || reason == REASON_RESTART) {
        return;
    }
    tally_of(tallies, op)->departures++;
    if (reason == REASON_CALL || reason == REASON_EXIT) {
        tallies->other_departures++;
    }
    if (reason != REASON_EXIT) {
        if (wants_sample(instance)) {
            tally_sample(tallies, instance, op, target);
        }
        arrive(tallies, instance, target);
    }
}

static void profiler_abandon(Tallies *tallies, Instance *instance, Unwind unwind) {
    const Op *op = tallies->leaving != NULL ? tallies->leaving : instance->pc;
    tallies->leaving = NULL;
    if (tally_is_current(tallies, op)) {
        tally_of(tallies, op)->departures++;
        tallies->other_departures++;
    }
}

/* Calls are counted where they arrive. A Classic handler that comes between instructions puts one
 * off; a typed one starts a spell, whose hooks have seen to that. */
ALWAYS_INLINE void profiler_frame(Tallies *tallies, Instance *instance, FrameChange change,
                                  const Op *target) {
    if (change == CHANGE_RETURN) {
        tallies->profile.transitions[TRANSITION_RETURN]++;
        tallies->leaving = NULL;
        return;
    }
    if (change == CHANGE_INTERRUPT && instance->is_between_instructions &&
        instance->typed.registers == NULL) {
        tally_of(tallies, instance->frame->site)->arrivals--;
        arrive(tallies, instance, target);
    }
    tally_of(tallies, target)->calls++;
    if (change != CHANGE_CALL) {
        tallies->profile
            .transitions[change == CHANGE_ENTRY ? TRANSITION_ENTRY : TRANSITION_INTERRUPT]++;
    }
}

static void profiler_interrupt(Tallies *tallies, Instance *instance, InterruptStage stage,
                               Cause cause) {
    tallies->profile.signals[cause] += stage == INTERRUPT_SELECTED;
}

#define HOOKS profiler
#include "vm/loop_threaded.h"

const Engine engine_profiler = ENGINE("profiler");

static void ask_for_sample(void *instance) {
    ((Instance *)instance)->wants_sample = true;
}

static void allocate(void *context) {
    Instance *instance = context;
    instance->observer = heap_allocate_zeroed(&instance->runtime.heap, sizeof(Tallies));
}

static void finish(void *context) {
    Instance *instance = context;
    tally_finish(instance->observer, instance);
}

const Profile *profiler_run(Instance *instance) {
    Fault *fault = &instance->runtime.fault;
    Ticker ticker;
    if (fault_protect(fault, allocate, instance) != UNWIND_NONE ||
        !ticker_start(&ticker, SAMPLE_MICROSECONDS, ask_for_sample, instance)) {
        return NULL;
    }
    Tallies *tallies = instance->observer;
    tally_start(tallies);
    instance_run(instance);
    bool is_complete = fault_protect(fault, finish, instance) == UNWIND_NONE;
    ticker_stop(&ticker);
    return is_complete ? &tallies->profile : NULL;
}
