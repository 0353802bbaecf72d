/* Handlers for calls, returns and the other transfers of control. */
#pragma once

#include "vm/conditions.h"
#include "vm/expose.h"
#include "vm/handlers/machine.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/routines.h"
#include "vm/sites.h"
#include "vm/slow.h"

/* Fills in a frame with the site's arguments, but does not push it. Null if the stack had to be
 * moved first, and the instruction must be run again. */
ALWAYS_INLINE Frame *prepare_frame(const Machine *machine, size_t kept, const Scope *scope) {
    const Op *pc = machine->pc;
    size_t count = (size_t)pc->b;
    size_t size = frames_call_size(count + kept, scope);
    if (UNLIKELY(size > frames_free_bytes(machine->instance, machine->registers))) {
        frames_reserve(synced(machine), size);
        return NULL;
    }
    Frame *frame = frames_next(machine->instance, count + kept);
    const int32_t *arguments = code_list(pc) + 1;
    for (size_t index = 0; index < count; index++) {
        Value value = peek(machine, arguments[index]);
        if (UNLIKELY(value == VALUE_NONE)) {
            value = slow_unset_argument(synced(machine), frame, index);
        }
        frame->values[index] = value_retain(value);
    }
    frame->site = pc;
    frame->argument_count = (uint32_t)count;
    frame->flags = 0;
    return frame;
}

/* Pushes a prepared frame, with a window that is given `count` of the registers in the site's list.
 */
ALWAYS_INLINE void enter_scope(Machine *machine, Frame *frame, const Scope *scope, size_t count) {
    Value *registers = frames_open_window(machine->registers, scope);
    const int32_t *exposed = code_list(machine->pc) + 1 + machine->pc->b;
    for (size_t index = 0; index < count; index++) {
        Value *outer = register_at(machine, exposed[index]);
        registers[index] = *outer;
        *outer = VALUE_VOID;
    }
    frame->listed_count = (uint32_t)count;
    frame->below = (uint32_t)((char *)registers - (char *)machine->registers);
    machine->instance->frame = frame;
    machine->instance->registers = machine->registers = registers;
}

/* Pushes one that shares the window, and puts the listed registers aside. */
ALWAYS_INLINE void enter_shared(const Machine *machine, Frame *frame) {
    const Op *pc = machine->pc;
    const int32_t *kept = code_list(pc) + 1;
    for (size_t index = (size_t)pc->b; index < (size_t)pc->b + (size_t)pc->c; index++) {
        Value *work = register_at(machine, kept[index]);
        frame->values[index] = *work;
        *work = VALUE_NONE;
    }
    frame->listed_count = (uint32_t)pc->c;
    frame->below = 0;
    machine->instance->frame = frame;
}

HANDLER(CALL_PROCEDURE) {
    const Scope *scope = machine->pc->scope;
    Frame *frame = prepare_frame(machine, 0, scope);
    if (UNLIKELY(frame == NULL)) {
        return FLOW_RELOAD;
    }
    enter_scope(machine, frame, scope, (size_t)machine->pc->c);
    return jump_to_callee(machine, scope->entry);
}

HANDLER(CALL_SHARED) {
    Frame *frame = prepare_frame(machine, (size_t)machine->pc->c, NULL);
    if (UNLIKELY(frame == NULL)) {
        return FLOW_RELOAD;
    }
    enter_shared(machine, frame);
    return jump_to_callee(machine, machine->pc->target);
}

ALWAYS_INLINE Flow call_external(Machine *machine, const Scope *scope) {
    Frame *frame = prepare_frame(machine, 0, scope);
    if (UNLIKELY(frame == NULL)) {
        return FLOW_RELOAD;
    }
    frame->flags = FRAME_PROGRAM;
    enter_scope(machine, frame, scope, 0);
    Flow flow = jump_to_callee(machine, scope->entry);
    if (LIKELY(machine->instance->has_initial_modes &&
               runtime_has_default_numeric(runtime_of(machine)))) {
        return flow;
    }
    settings_start_program(synced(machine));
    return FLOW_RELOAD;
}

ALWAYS_INLINE Flow call_label(Machine *machine, const Resolution *known) {
    bool is_shared = known->kind == RESOLVED_SHARED;
    Frame *frame = prepare_frame(machine, is_shared ? (size_t)machine->pc->c : 0,
                                 is_shared ? NULL : known->scope);
    if (UNLIKELY(frame == NULL)) {
        return FLOW_RELOAD;
    }
    if (known->sigl != LAYOUT_ABSENT) {
        machine->instance->reserved[RESERVED_SIGL] = known->line;
        store(machine, register_at(machine, known->sigl), known->line);
    }
    if (is_shared) {
        enter_shared(machine, frame);
        if (known->late != NULL) {
            known->late->references++;
            frame->late = known->late;
            frame->flags = FRAME_LATE;
        }
        return jump_to_callee(machine, known->entry);
    }
    enter_scope(machine, frame, known->scope, 0);
    if (known->exposed_count > 0) {
        expose_registers(synced(machine), known->exposed, known->exposed_count);
    }
    return jump_to_callee(machine, known->scope->entry);
}

HANDLER(CALL_NAMED) {
    const Op *pc = machine->pc;
    const Resolution *known =
        sites_find(machine->instance, pc, peek(machine, sites_name_operand(pc)));
    if (UNLIKELY(known == NULL)) {
        calls_by_name(synced(machine));
    } else if (UNLIKELY(known->size > frames_window(machine->registers)->size)) {
        frames_widen(synced(machine), known->size);
    } else if (LIKELY(known->kind <= RESOLVED_SHARED)) {
        return call_label(machine, known);
    } else if (known->kind == RESOLVED_BUILTIN) {
        calls_by_builtin(synced(machine), known->builtin);
    } else if (machine->instance->embedder == NULL) {
        return call_external(machine, known->scope);
    } else {
        calls_by_name(synced(machine));
    }
    return FLOW_RELOAD;
}

HANDLER(CALL_EXTERNAL) {
    const Import *import = routines_import(machine->instance, machine->pc);
    if (UNLIKELY(import->site != machine->pc)) {
        calls_by_name(synced(machine));
        return FLOW_RELOAD;
    }
    return call_external(machine, import->scope);
}

ALWAYS_INLINE Flow return_to_site(Machine *machine, Value result) {
    const Frame *frame = machine->instance->frame;
    const Op *site = frame->site;
    if (UNLIKELY((frame->flags & ~FRAME_PROGRAM) != 0 ||
                 (result == VALUE_NONE && (code_list(site)[0] & CALL_WANTS_VALUE)))) {
        calls_leave(synced(machine), result);
        return FLOW_RELOAD;
    }
    machine->registers = frames_pop_plain(machine->instance, machine->registers);
    machine->pc = site;
    return yield(machine, result);
}

HANDLER(RETURN) {
    Value result = operand(machine, machine->pc->b);
    if (result == VALUE_NONE) {
        __builtin_unreachable();
    }
    return return_to_site(machine, value_retain(result));
}

HANDLER(RETURN_NOTHING) {
    return return_to_site(machine, VALUE_NONE);
}

HANDLER(EXIT) {
    calls_exit(synced(machine), value_retain(operand(machine, machine->pc->b)));
    return FLOW_RELOAD;
}

HANDLER(ARGUMENT) {
    const Frame *frame = machine->instance->frame;
    uint32_t index = (uint32_t)machine->pc->b;
    Value value = index < frame->argument_count ? frame->values[index] : VALUE_NONE;
    return yield(machine, value != VALUE_NONE ? value_retain(value) : VALUE_EMPTY);
}

HANDLER(EXPOSE) {
    expose_symbol(synced(machine), peek(machine, machine->pc->b), machine->pc->c);
    return reload_next(machine);
}

HANDLER(SET_SIGL) {
    return yield(machine, machine->instance->reserved[RESERVED_SIGL] = (Value)machine->pc->b);
}

HANDLER(KEEP_RESULT) {
    store(machine, &machine->instance->reserved[RESERVED_RESULT],
          value_retain(*register_at(machine, machine->pc->b)));
    return FLOW_NEXT;
}

HANDLER(SIGNAL) {
    calls_signal(synced(machine), operand(machine, machine->pc->b));
    return FLOW_RELOAD;
}

HANDLER(ENTER) {
    meter_depart(synced(machine));
    late_enter(machine->instance, (uint32_t)machine->pc->b);
    return FLOW_RELOAD;
}

HANDLER(INTERPRET) {
    calls_interpret(synced(machine), operand(machine, machine->pc->b), 0);
    return FLOW_RELOAD;
}

HANDLER(END_INTERPRET) {
    calls_end_interpret(synced(machine));
    return FLOW_RELOAD;
}

HANDLER(TRAP) {
    const Op *pc = machine->pc;
    conditions_set_trap(synced(machine), (Condition)pc->a, (TrapAction)pc->d, peek(machine, pc->b));
    return FLOW_NEXT;
}

HANDLER(RAISE) {
    slow_raise(synced(machine));
}

HANDLER(CHARGE) {
    runtime_of(machine)->fuel.balance -= machine->pc->c;
    runtime_of(machine)->fuel.blocks += (uint64_t)machine->pc->d;
    return FLOW_NEXT;
}

HANDLER(POLL) {
    if ((atomic_load_explicit(&runtime_of(machine)->attention, memory_order_relaxed) &
         ATTENTION_URGENT) &&
        conditions_attend(synced(machine), true)) {
        return FLOW_RELOAD;
    }
    return FLOW_NEXT;
}
