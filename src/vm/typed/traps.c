/* Setting traps, taking them, and resuming after a handler. */
#include "vm/typed/traps.h"

#include "value/string.h"
#include "vm/meter.h"
#include "vm/report.h"
#include "vm/walk.h"

static size_t running_place(const Instance *instance) {
    return stack_place(instance, instance->typed.registers);
}

static void push(Instance *instance, Trap trap) {
    trap.place = running_place(instance);
    VECTOR_PUSH(&instance->runtime.heap, &instance->typed.traps, trap);
    stack_watch(instance);
}

/* Of the running frame's traps, keeps the first `kept` guards, and the handlers of any signal that
 * is not `replaced`. */
static void prune(Instance *instance, uint32_t kept, uint32_t replaced) {
    TypedState *typed = &instance->typed;
    size_t count = typed->traps.count;
    while (count > 0 && typed->traps.items[count - 1].place == running_place(instance)) {
        count--;
    }
    uint32_t guards = 0;
    for (size_t index = count; index < typed->traps.count; index++) {
        Trap trap = typed->traps.items[index];
        trap.signals &= trap.kind == TRAP_HANDLER ? ~replaced : UINT32_MAX;
        if (trap.kind == TRAP_GUARD ? guards++ < kept : trap.signals != 0) {
            typed->traps.items[count++] = trap;
        }
    }
    typed->traps.count = count;
    stack_watch(instance);
}

void traps_guard(Instance *instance, uint32_t signals, const Op *target) {
    push(instance, (Trap){TRAP_GUARD, signals, .target = target});
}

void traps_unguard(Instance *instance, uint32_t kept) {
    prune(instance, kept, 0);
}

void traps_handle(Instance *instance, uint32_t signals, const Routine *handler) {
    prune(instance, UINT32_MAX, signals);
    push(instance, (Trap){TRAP_HANDLER, signals, .handler = handler});
}

/* Raising and catching */

noreturn void traps_raise(Instance *instance, Signal signal, Value message) {
    Runtime *runtime = &instance->runtime;
    value_store(runtime, &instance->typed.message, value_retain(message));
    instance->typed.has_message = true;
    FAULT_RAISE(&runtime->fault, ERROR(SIGNALS_MAJOR, signal), TEXT(runtime, message));
}

static Signal signal_of(const Instance *instance) {
    ErrorCode code = instance->runtime.fault.code;
    if (ERROR_MAJOR(code) != 4) {
        return signals_of_error(code);
    }
    Text cause = fault_insert(&instance->runtime.fault, 0);
    if (text_is(cause, "SIGHUP")) {
        return SIGNAL_POSIX_HUP;
    }
    return text_is(cause, "SIGTERM") ? SIGNAL_TERM : SIGNAL_POSIX_INT;
}

/* The latest of the first `count` traps that is for the signal, and is not being run. */
static const Trap *find(const TypedState *typed, Signal signal, size_t count) {
    uint32_t bit = signal != SIGNAL_KILL ? UINT32_C(1) << signal : 0;
    while (count-- > 0) {
        const Trap *trap = &typed->traps.items[count];
        if (trap->kind == TRAP_RUNNING) {
            count = trap->signals == bit ? trap->cause : count;
        } else if (trap->signals & bit) {
            return trap->kind == TRAP_GUARD || trap->handler != NULL ? trap : NULL;
        }
    }
    return NULL;
}

static void note_caught(Instance *instance, Signal signal, bool has_message) {
    Runtime *runtime = &instance->runtime;
    Caught *caught = &instance->typed.caught;
    char buffer[FAULT_MESSAGE_LIMIT];
    Text text = ERROR_MAJOR(runtime->fault.code) == SIGNALS_MAJOR
                    ? fault_insert(&runtime->fault, 0)
                    : report_message(instance, buffer);
    value_store(runtime, &caught->message,
                has_message ? value_retain(instance->typed.message)
                            : string_from_text(runtime, text));
    Walk walk = walk_start(instance);
    while (walk.typed == NULL) {
        walk_outward(&walk);
    }
    walk_past_library(&walk);
    Place place = walk_place(&walk);
    caught->signal = signal;
    caught->module = place.image->outline->number;
    caught->position = late_position(place);
}

/* Abandons frames until a typed one runs that is not above `place`. */
static void unwind(Instance *instance, size_t place) {
    while (instance->typed.registers == NULL || running_place(instance) > place) {
        if (instance->typed.registers != NULL) {
            stack_pop(instance);
        } else {
            frames_abandon(instance);
        }
    }
}

static void call_handler(Instance *instance, size_t cause) {
    TypedState *typed = &instance->typed;
    const Routine *handler = typed->traps.items[cause].handler;
    size_t below = stack_routine(instance)->reach + sizeof(Header);
    typed->is_fatal = true; /* In case there is no room for it. */
    stack_reserve(instance, below + handler->reach);
    VECTOR_RESERVE(&instance->runtime.heap, &typed->traps, 1);
    typed->is_fatal = false;
    typed->registers = frames_register(typed->registers, (ptrdiff_t)below);
    *stack_header(typed->registers) = (Header){instance->pc, below};
    push(instance, (Trap){TRAP_RUNNING, UINT32_C(1) << typed->caught.signal,
                          .message = value_retain(typed->caught.message), .cause = cause,
                          .is_interrupt = ERROR_MAJOR(instance->runtime.fault.code) == 4});
    instance->pc = handler->entry;
}

bool traps_catch(Instance *instance, bool may_leave) {
    TypedState *typed = &instance->typed;
    size_t count = typed->is_fatal ? 0 : typed->traps.count;
    bool has_message = typed->has_message;
    typed->is_fatal = typed->has_message = false;
    if (instance->frame->flags & FRAME_FOREIGN) {
        frames_pop(instance);
    }
    if (typed->registers != NULL) {
        stack_settle(instance);
    }
    Signal signal = signal_of(instance);
    const Trap *trap = find(typed, signal, count);
    if (trap == NULL || (size_t)(trap - typed->traps.items) < instance->floor.typed_traps ||
        instance->is_querying ||
        (!may_leave && trap->place < stack_place(instance, instance->registers))) {
        return false;
    }
    size_t index = (size_t)(trap - typed->traps.items);
    typed->is_fatal = true; /* If there is no memory even for its message. */
    note_caught(instance, signal, has_message);
    typed->is_fatal = false;
    if (trap->kind == TRAP_HANDLER) {
        unwind(instance, SIZE_MAX);
        call_handler(instance, index);
        return true;
    }
    meter_fail(instance);
    unwind(instance, trap->place);
    meter_depart(instance);
    instance->pc = trap->target;
    uint32_t earlier = 0;
    for (size_t place = trap->place; index-- > 0 && typed->traps.items[index].place == place;) {
        earlier += typed->traps.items[index].kind == TRAP_GUARD;
    }
    traps_unguard(instance, earlier);
    return true;
}

/* Resuming */

/* The last instruction of a routine has no next, so it is tried again. */
static void resume_at(Instance *instance, bool skips) {
    const Routine *routine = stack_routine(instance);
    const Code *code = &routine->outline->image->code;
    const Recovery *recoveries = routine->outline->recoveries;
    Recovery recovery = recoveries[code_position(code, instance->pc)];
    if (!skips || recovery.last + 1 == routine->end) {
        while (code_position(code, instance->pc - 1) >= recovery.first) {
            instance->pc--;
        }
        return;
    }
    uint32_t position = code_position(code, instance->pc);
    for (; position <= recovery.last; position++) {
        if (recoveries[position].vacant >= 0) {
            *frames_register(instance->typed.registers, recoveries[position].vacant) = 0;
        }
    }
    while (code_position(code, instance->pc) <= recovery.last) {
        instance->pc++;
    }
}

void traps_resume(Instance *instance, Value resumption) {
    TypedState *typed = &instance->typed;
    const Trap *running = &VECTOR_LAST(&typed->traps);
    while (running->kind != TRAP_RUNNING) {
        running--;
    }
    Signal signal = (Signal)__builtin_ctz(running->signals);
    bool is_interrupt = running->is_interrupt;
    value_store(&instance->runtime, &typed->message, value_retain(running->message));
    stack_pop(instance);
    if (resumption != RESUME_SKIP && resumption != RESUME_RETRY) {
        typed->is_fatal = true;
        traps_raise(instance, signal, typed->message);
    }
    resume_at(instance, resumption == RESUME_SKIP && !is_interrupt);
}
