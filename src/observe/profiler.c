/* The profiler's hooks, its engine, and the thread that asks for samples. */
#include "vm/tuning.h"

#include "host/ticker.h"
#include "observe/profiler.h"
#include "observe/tally.h"
#include "vm/hooks.h"

enum {
    SAMPLE_MICROSECONDS = 200,
};

/* Late code may have been freed, and other code put in its place. */
ALWAYS_INLINE void forget_code(Tallies *tallies) {
    atomic_store_explicit(&tallies->size, 0, memory_order_relaxed);
}

static void profiler_run_begin(Tallies *tallies, Instance *instance) {
    forget_code(tallies);
}

static void profiler_run_end(Tallies *tallies, Instance *instance) {
}

ALWAYS_INLINE void profiler_begin(Tallies *tallies, Instance *instance, const Op *op,
                                  Action action) {
    Tally *tally = tally_of(tallies, instance, op);
    tally->count++;
    tallies->current = tally;
    if (action == DO_INTERPRET || action == DO_END_INTERPRET || action == DO_SIGNAL ||
        action == DO_ENTER) {
        forget_code(tallies);
    }
}

ALWAYS_INLINE void profiler_retire(Tallies *tallies, Instance *instance, const Op *op,
                                   const Op *target, Reason reason) {
    if (reason == REASON_RESTART) {
        tallies->current->count--;
    } else if (reason != REASON_NEXT) {
        tallies->current->departures++;
    }
    if (reason == REASON_CALL || reason == REASON_EXIT) {
        tallies->other_departures++;
    }
}

static void profiler_abandon(Tallies *tallies, Instance *instance, Unwind unwind) {
    if (tallies->current != NULL && tallies->current->count > tallies->current->departures) {
        tallies->current->departures++;
        tallies->other_departures++;
    }
}

/* Calls are counted where they arrive. */
ALWAYS_INLINE void profiler_frame(Tallies *tallies, Instance *instance, FrameChange change,
                                  const Op *target) {
    if (change == CHANGE_RETURN) {
        tallies->profile.transitions[TRANSITION_RETURN]++;
        return;
    }
    tally_of(tallies, instance, target)->calls++;
    if (change != CHANGE_CALL) {
        tallies->profile
            .transitions[change == CHANGE_ENTRY ? TRANSITION_ENTRY : TRANSITION_INTERRUPT]++;
    }
}

static void profiler_interrupt(Tallies *tallies, Instance *instance, InterruptStage stage,
                               Condition condition) {
    tallies->profile.signals[condition] += stage == INTERRUPT_SELECTED;
}

#define HOOKS profiler
#include "vm/loop_threaded.h"

const Engine engine_profiler = ENGINE("profiler");

static void ask_for_sample(void *tallies) {
    ((Tallies *)tallies)->is_due = true;
    forget_code(tallies);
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
        !ticker_start(&ticker, SAMPLE_MICROSECONDS, ask_for_sample, instance->observer)) {
        return NULL;
    }
    Tallies *tallies = instance->observer;
    tally_start(tallies);
    instance_run(instance);
    ticker_stop(&ticker);
    return fault_protect(fault, finish, instance) == UNWIND_NONE ? &tallies->profile : NULL;
}
