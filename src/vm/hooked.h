/* The steps that both loops are made of, with the hooks of hooks.h around them or without. */
#pragma once

#include "vm/attend.h"
#include "vm/census.h"
#include "vm/handlers/all.h"
#include "vm/hooks.h"

static const void *const *run(Instance *instance);

#ifndef HOOKS

#define EXECUTE(name, machine) handle_##name(machine)
#define RESUME(instance) attend_resume(instance)
#define ENGINE(name) \
    { (name), run }

#else

#define HOOK_NAME(prefix, event) prefix##_##event
#define HOOK_CALL(prefix, event, instance, ...) \
    HOOK_NAME(prefix, event)((instance)->observer, (instance), ##__VA_ARGS__)
#define HOOK(event, ...) HOOK_CALL(HOOKS, event, __VA_ARGS__)

#define EXECUTE(name, machine) hooked_execute((machine), (Action)DO_##name, handle_##name)
#define RESUME(instance) hooked_resume(instance)
#define ENGINE(name) \
    { (name), hooked_run }

static void hooked_trap(Instance *instance, Cause cause) {
    HOOK(interrupt, instance, INTERRUPT_SELECTED, cause);
    HOOK(interrupt, instance, INTERRUPT_ENTERED, cause);
}

static void hooked_interrupt(Instance *instance) {
    HOOK(frame, instance, CHANGE_INTERRUPT, instance->pc);
    hooked_trap(instance, instance->settings.trapped.condition);
}

/* A guard is a jump, and a handler is a call. */
static void hooked_catch(Instance *instance) {
    const Routine *routine = stack_routine(instance);
    if (routine->kind == ROUTINE_HANDLER && instance->pc == routine->entry) {
        HOOK(frame, instance, CHANGE_INTERRUPT, instance->pc);
    }
    hooked_trap(instance, CAUSE_OF_SIGNAL(instance->typed.caught.signal));
}

/* That of the innermost typed handler. */
static Cause cause_being_handled(const Instance *instance) {
    const Trap *trap = &VECTOR_LAST(&instance->typed.traps);
    while (trap->kind != TRAP_RUNNING) {
        trap--;
    }
    return CAUSE_OF_SIGNAL(__builtin_ctz(trap->signals));
}

static Cause cause_of_error(ErrorCode error) {
    if (ERROR_MAJOR(error) == SIGNALS_MAJOR) {
        return CAUSE_OF_SIGNAL(signals_of_error(error));
    }
    return ERROR_MAJOR(error) == 4 ? CONDITION_HALT : CONDITION_SYNTAX;
}

ALWAYS_INLINE bool is_call(Action action) {
    return action >= DO_CALL_PROCEDURE && action <= DO_CALL_EXTERNAL;
}

ALWAYS_INLINE bool is_return(Action action) {
    return action == DO_RETURN || action == DO_RETURN_NOTHING;
}

ALWAYS_INLINE bool may_change_frames(Action action) {
    return is_call(action) || is_return(action) || action == DO_EXIT || action == DO_PAUSE ||
           action == DO_FINISH || (action >= DO_SIGNAL && action <= DO_POLL);
}

/* On a fast path, the reason is known when the engine is compiled. */
ALWAYS_INLINE Reason reason_for(Action action, Flow flow) {
    if (flow == FLOW_RESTART) {
        return REASON_RESTART;
    }
    if (is_call(action) || code_is_invocation(action)) {
        return REASON_CALL;
    }
    if (code_is_return(action)) {
        return REASON_RETURN;
    }
    return flow == FLOW_NEXT ? REASON_NEXT : REASON_BRANCH;
}

static Reason reason_for_reload(const Instance *instance, const Op *op, Action action,
                                size_t depth) {
    if (instance->pc == NULL) {
        return REASON_EXIT;
    }
    if (action == DO_RESUME) {
        return REASON_RETURN;
    }
    if (may_change_frames(action) && frames_depth(instance) != depth) {
        return frames_depth(instance) > depth ? REASON_CALL : REASON_RETURN;
    }
    if (is_call(action) && instance->pc == op) {
        return REASON_RESTART;
    }
    return instance->pc == op + 1 ? REASON_NEXT : REASON_BRANCH;
}

ALWAYS_INLINE Flow hooked_execute(Machine *machine, Action action, Flow (*handle)(Machine *)) {
    Instance *instance = machine->instance;
    const Op *op = machine->pc;
    size_t depth = may_change_frames(action) ? frames_depth(instance) : 0;
    bool is_handler = is_return(action) && UNLIKELY(instance->frame->flags != 0) &&
                      (frames_routine(instance)->flags & FRAME_TRAP);
    Cause cause = is_handler ? instance->settings.trapped.condition : CAUSE_COUNT;
    if (action == DO_RESUME) {
        is_handler = true;
        cause = cause_being_handled(instance);
    }
    HOOK(begin, instance, op, action);
    Flow flow = handle(machine);
    const Op *target = flow == FLOW_RELOAD ? instance->pc : machine->pc + (flow == FLOW_NEXT);
    Reason reason = flow == FLOW_RELOAD ? reason_for_reload(instance, op, action, depth)
                                        : reason_for(action, flow);
    HOOK(retire, instance, op, target, reason);
    if (reason == REASON_CALL && action == DO_POLL) {
        hooked_interrupt(instance);
    } else if (reason == REASON_CALL) {
        HOOK(frame, instance, CHANGE_CALL, target);
    } else if (reason == REASON_RETURN) {
        HOOK(frame, instance, CHANGE_RETURN, target);
    }
    if (is_handler && reason == REASON_RETURN) {
        HOOK(interrupt, instance, INTERRUPT_RESUMED, cause);
    }
    return flow;
}

static bool hooked_resume(Instance *instance) {
    size_t depth = frames_depth(instance);
    instance->is_between_instructions = true;
    bool goes_on = attend_resume(instance);
    if (frames_depth(instance) > depth) {
        hooked_interrupt(instance);
    }
    instance->is_between_instructions = !goes_on;
    return goes_on;
}

static void hooked_loop(void *instance) {
    run(instance);
}

/* The instance comes back here after each recovery, which is when a trap or an end shows. */
static const void *const *hooked_run(Instance *instance) {
    if (instance == NULL) {
        return run(NULL);
    }
    HOOK(run_begin, instance);
    if (instance->unwound == UNWIND_NONE || instance->unwound == UNWIND_PENDING) {
        HOOK(frame, instance, CHANGE_ENTRY, instance->pc);
    } else if (instance->unwound == UNWIND_SIGNAL) {
        hooked_trap(instance, instance->settings.trapped.condition);
    } else if (instance->error != 0) {
        HOOK(interrupt, instance, INTERRUPT_SELECTED, cause_of_error(instance->error));
        HOOK(interrupt, instance, INTERRUPT_TERMINATED, cause_of_error(instance->error));
    } else if (instance->unwound == UNWIND_ERROR && instance->typed.registers != NULL) {
        hooked_catch(instance);
    }
    Unwind unwind = fault_protect(&instance->runtime.fault, hooked_loop, instance);
    if (!instance->is_between_instructions) {
        HOOK(abandon, instance, unwind);
    }
    HOOK(run_end, instance);
    if (unwind != UNWIND_NONE) {
        fault_unwind(&instance->runtime.fault, unwind);
    }
    return NULL;
}

#endif

/* A pair ends early if its call is not of the procedure value that it has just got. So where it
 * goes on, the compiler knows that it need not read that back. */
ALWAYS_INLINE bool pair_goes_on(const Op *pc, Action second) {
    return second != DO_INVOKE_PROCEDURE || LIKELY(pc[1].d == pc->a);
}

/* A pair is its two instructions, each with its hooks. */
#define X(first, second)                                                    \
    ALWAYS_INLINE Flow execute_##first##_THEN_##second(Machine *machine) {  \
        Flow flow = EXECUTE(first, machine);                                \
        if (flow != FLOW_NEXT || !pair_goes_on(machine->pc, DO_##second)) { \
            return flow;                                                    \
        }                                                                   \
        machine->pc++;                                                      \
        CENSUS_RUN(DO_##first##_THEN_##second, machine);                    \
        return EXECUTE(second, machine);                                    \
    }
PAIRS(X)
#undef X

/* A loop defines STEP(action, flow), and then EACH_STEP has one for every action. */
#define SINGLE_STEP(name, has) \
    STEP(name, (CENSUS_RUN(DO_##name, &machine), EXECUTE(name, &machine)))
#define PAIR_STEP(first, second) \
    STEP(first##_THEN_##second, execute_##first##_THEN_##second(&machine))
#define EACH_STEP ACTIONS(SINGLE_STEP) PAIRS(PAIR_STEP)
