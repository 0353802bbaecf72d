/* Entering native code, and the slow paths on which it may go on. */
#include "vm/tier/crossing.h"

#include "vm/attend.h"
#include "vm/tier/homes.h"
#include "vm/tier/tier.h"
#include "vm/typed/loans.h"

static bool holds_only(const Value *registers, size_t start, size_t end, Value value) {
    for (size_t offset = start; offset < end; offset += sizeof(Value)) {
        if (registers[offset / sizeof(Value)] != value) {
            return false;
        }
    }
    return true;
}

/* A routine's code is for a frame that is as a call leaves it. But its first instruction can also
 * be reached by a jump, by falling into a label, or after a trap. */
static bool is_fresh(const Instance *instance, const Unit *unit) {
    const Scope *scope = unit->spot.place.scope;
    const Routine *routine = unit->routine;
    if (routine != NULL) {
        return instance->typed.registers > instance->typed.watched &&
               holds_only(instance->typed.registers, routine->parameters_end,
                          stack_cleared_by_call(routine), 0);
    }
    if (scope == NULL || instance->frame->below == 0) {
        return scope == NULL && instance->frame->below == 0;
    }
    return holds_only(instance->registers, scope->exposed_count * sizeof(Value), scope->size,
                      VALUE_NONE);
}

/* The caller's half of a return. */
static void come_back(Instance *instance, const Routine *routine, Value result) {
    const Op *site = NULL;
    if (routine != NULL) {
        site = stack_header(instance->typed.registers)->site;
        instance->typed.registers = stack_caller(instance->typed.registers);
    } else {
        site = instance->frame->site;
        frames_close(instance, instance->registers, false);
    }
    Value *place = frames_register(frames_running(instance), site->a);
    if (routine == NULL || outline_is_counted(routine->result)) {
        value_store(&instance->runtime, place, result);
    } else if (routine->result->kind != TYPE_VOID) {
        *place = result;
    }
    instance->pc = site + 1;
}

/* False if nothing was run. Under a depth quota each call must be counted, which is the
 * interpreter's job. */
static bool run_unit(Instance *instance, const Unit *unit) {
    bool is_fit = unit != NULL && (unit->routine == NULL || unit->may_skip ||
                                   !instance->typed.linkage->has_handlers);
    NativeCode *code = is_fit ? unit->code : NULL;
    if (code == NULL || (instance->options.depth_limit != 0 && unit->makes_calls) ||
        (!unit->spot.is_loop && !is_fresh(instance, unit))) {
        return false;
    }
    Value *registers = frames_running(instance);
    Value result = code(instance, registers, false);
    if (instance->native.exit == 0) {
        /* Native code keeps this up to date only for calls out of it. */
        instance->typed.registers = unit->routine != NULL ? registers : NULL;
        come_back(instance, unit->routine, result);
    }
    return true;
}

/* A callback's code is interpreted, so that native code is entered once at most. */
unsigned crossing_enter(Instance *instance, const Entrance *entrance, size_t allowance) {
    NativeState *native = &instance->native;
    if (instance->callback_depth != 0) {
        return EXIT_PLAIN;
    }
    native->exit = 0;
    native->has_moved = false;
    native->floor = (uintptr_t)__builtin_frame_address(0) - allowance;
    atomic_store_explicit(&native->is_running, true, memory_order_relaxed);
    if (!run_unit(instance, entrance->routine)) {
        run_unit(instance, entrance->loop);
    }
    atomic_store_explicit(&native->is_running, false, memory_order_relaxed);
    return (unsigned)native->exit | EXIT_PLAIN;
}

void crossing_exit(Instance *instance, Value *registers, const char *records, Unit *unit) {
    const ExitRecord *record = (const ExitRecord *)(records + instance->native.record);
    for (const ExitWord *word = record->words; word < record->words + record->count; word++) {
        Value *place = word->home >= HOME_OF_WINDOW
                           ? frames_register(registers, word->home)
                           : frames_register((Value *)instance->frame, word->home - HOME_OF_FRAME);
        if (word->original < 0) {
            *place = word->word;
        } else {
            loans_copy((Lent *)place, (const Lent *)frames_register(registers, word->original));
        }
    }
    if (record->pc == NULL) {
        return;
    }
    instance->pc = record->pc;
    instance->frame = (Frame *)((char *)instance->frame - record->depth);
    *(unit->routine != NULL ? &instance->typed.registers : &instance->registers) =
        frames_register(registers, record->base);
    instance->native.exit = record->reason;
    instance->native.culprit = unit;
}

void crossing_leave(Instance *instance, Stride stride, bool has_returned) {
    instance->pc = steps_next(stride);
    instance->native.exit = (steps_kind(stride) >= STRIDE_ATTEND ? EXIT_ATTENDS : EXIT_PLAIN) |
                            (has_returned ? EXIT_RETURNED : 0);
}

void crossing_blame(Instance *instance, Unit *caller) {
    if (instance->native.exit & EXIT_RETURNED) {
        instance->native.exit ^= EXIT_RETURNED | EXIT_FAILED;
        instance->native.culprit = caller;
    }
}

static bool may_go_on(const Instance *instance) {
    return !(instance->native.exit & EXIT_FAILED) && !instance->native.has_moved &&
           !attend_is_due(instance);
}

void crossing_rejoin(Instance *instance, const Op *op, const Value *registers, const Frame *frame) {
    instance->native.exit &= ~(uint64_t)EXIT_RETURNED;
    if (instance->pc == op + 1 && instance->frame == frame &&
        frames_running(instance) == registers && may_go_on(instance)) {
        instance->native.exit = 0;
    }
}

void crossing_detour(Instance *instance, const Op *op, Stepper *stepper) {
    const Value *registers = frames_running(instance);
    const Frame *frame = instance->frame;
    uint64_t level = frames_level(instance);
    Stride stride = stepper(instance, op);
    if (stride == (Stride)(op + 1) && frames_level(instance) == level) {
        return;
    }
    crossing_leave(instance, stride, false);
    if (instance->pc != NULL && frames_level(instance) > level && may_go_on(instance) &&
        frames_was_called_by(instance, op) &&
        (uintptr_t)__builtin_frame_address(0) > instance->native.floor) {
        const Entrance *entrance = tier_entrance(instance->options.tier, instance->pc);
        uint64_t exit = instance->native.exit;
        instance->native.exit = 0;
        if (entrance == NULL || !run_unit(instance, entrance->routine)) {
            instance->native.exit = exit;
        }
    }
    if (instance->native.exit != 0) {
        crossing_rejoin(instance, op, registers, frame);
    }
}
