/* What handlers are written in terms of.
 *
 * A handler is an inline function of the Machine, which the compiler keeps in registers. It returns
 * a Flow, and each engine turns that into its own kind of dispatch. Three hazards:
 *
 *   - Call synchronise() before anything that can raise a condition, so that its position is known.
 *   - After anything that can move the stack or change NUMERIC, return FLOW_RELOAD.
 *   - Write the result last. It may replace an operand, and the instruction may be run again. */
#pragma once

#include "vm/calls.h"
#include "vm/typed/stack.h"
#include "vm/variables.h"

/* An engine defines this to have its jumps laid out for metered code. Only their speed changes. */
#ifndef MACHINE_EXPECTS_METER
#define MACHINE_EXPECTS_METER false
#endif

typedef struct {
    const Op *pc;
    Value *registers;
    Instance *instance;
    Value whole_limit;
    union {
        Value whole_span;
        /* Typed code has no use for that, and keeps its running frame's site here. Otherwise all
         * that follows a return would wait for the header to be read back. */
        Value site;
    };
} Machine;

typedef enum {
    FLOW_NEXT,
    FLOW_JUMP,    /* To `pc`. */
    FLOW_RESTART, /* To `pc`, to begin again what a slow path has prepared for. */
    FLOW_ATTEND,  /* To `pc`, once what wants attention has had it. */
    FLOW_RELOAD,  /* To the instance's `pc`, with all else read afresh from the instance. */
    FLOW_UNCOVER, /* To the instance's `covered` action, which is the true one at `pc`. */
} Flow;

#define HANDLER(NAME) ALWAYS_INLINE Flow handle_##NAME(Machine *machine)

/* The handlers of CODE_FORMS, from one body that may use `form`. */
#define HANDLER_FORM(NAME, FORM, body) \
    HANDLER(NAME) {                    \
        const Form form = FORM;        \
        return (body);                 \
    }
#define HANDLER_FORMS(NAME, body)          \
    HANDLER_FORM(NAME, FORM_ANY, body)     \
    HANDLER_FORM(NAME##_RR, FORM_RR, body) \
    HANDLER_FORM(NAME##_RI, FORM_RI, body) \
    HANDLER_FORM(NAME##_IR, FORM_IR, body)

ALWAYS_INLINE Machine machine_load(Instance *instance) {
    Value *typed = instance->typed.registers;
    return (Machine){
        instance->pc,
        frames_running(instance),
        instance,
        instance->whole_limit,
        {typed != NULL ? VALUE_FROM_POINTER(stack_header(typed)->site) : instance->whole_span}};
}

ALWAYS_INLINE Runtime *runtime_of(const Machine *machine) {
    return &machine->instance->runtime;
}

ALWAYS_INLINE Runtime *synchronise(const Machine *machine) {
    machine->instance->pc = machine->pc;
    return runtime_of(machine);
}

ALWAYS_INLINE Instance *synced(const Machine *machine) {
    return instance_of(synchronise(machine));
}

ALWAYS_INLINE Value *register_at(const Machine *machine, int32_t offset) {
    return frames_register(machine->registers, offset);
}

/* An operand as it is stored, which is VALUE_NONE for an unset variable. */
ALWAYS_INLINE Value peek(const Machine *machine, int32_t offset) {
    return calls_operand(machine->pc, machine->registers, offset);
}

/* The Rexx value of an operand that has been peeked at. An omitted one stays VALUE_NONE. */
ALWAYS_INLINE Value resolve(const Machine *machine, Value value, int32_t offset) {
    return LIKELY(value != VALUE_NONE) ? value : variables_read_unset(synced(machine), offset);
}

ALWAYS_INLINE Value operand(const Machine *machine, int32_t offset) {
    return resolve(machine, peek(machine, offset), offset);
}

/* Whether `value` is a whole number that DIGITS and FUZZ leave alone. */
ALWAYS_INLINE bool is_whole(const Machine *machine, Value value) {
    return value + machine->whole_limit < machine->whole_span;
}

typedef struct {
    Value left;
    Value right;
} Pair;

ALWAYS_INLINE Value peek_form(const Machine *machine, Form form, int32_t field, bool is_immediate) {
    if (is_immediate) {
        return value_from_integer(field);
    }
    return form == FORM_ANY ? peek(machine, field) : *register_at(machine, field);
}

ALWAYS_INLINE Pair peek_pair(const Machine *machine, Form form) {
    return (Pair){peek_form(machine, form, machine->pc->b, form == FORM_IR),
                  peek_form(machine, form, machine->pc->c, form == FORM_RI)};
}

ALWAYS_INLINE bool are_whole(const Machine *machine, Form form, Pair pair) {
    return (form == FORM_IR || LIKELY(is_whole(machine, pair.left))) &&
           (form == FORM_RI || LIKELY(is_whole(machine, pair.right)));
}

ALWAYS_INLINE Pair resolve_pair(const Machine *machine, Pair pair) {
    Value left = resolve(machine, pair.left, machine->pc->b);
    return (Pair){left, resolve(machine, pair.right, machine->pc->c)};
}

ALWAYS_INLINE Pair operand_pair(const Machine *machine) {
    return resolve_pair(machine, peek_pair(machine, FORM_ANY));
}

ALWAYS_INLINE void store(const Machine *machine, Value *place, Value value) {
    Value old = *place;
    *place = value;
    if (UNLIKELY(value_is_counted(old))) {
        value_release(runtime_of(machine), old);
    }
}

/* Hands `value` over to the instruction's result register. */
ALWAYS_INLINE Flow yield(const Machine *machine, Value value) {
    store(machine, register_at(machine, machine->pc->a), value);
    return FLOW_NEXT;
}

/* Every loop and every recursion passes through here, so none can outrun an interrupt or its fuel.
 * `payer` has the charge, which outside metered code is zero. */
ALWAYS_INLINE Flow transfer(Machine *machine, const Op *target, bool is_charged, const Op *payer,
                            bool is_call) {
    Runtime *runtime = runtime_of(machine);
    unsigned attention = atomic_load_explicit(&runtime->attention, memory_order_relaxed);
    machine->pc = target;
    if (!MACHINE_EXPECTS_METER && LIKELY(attention == 0)) {
        return FLOW_JUMP;
    }
    if (is_charged) {
        runtime->fuel.blocks += (uint64_t)payer->charge.blocks;
        runtime->fuel.balance -= payer->charge.instructions;
    }
    unsigned ignored = ATTENTION_METER | (is_call ? 0 : ATTENTION_DEPTH);
    return LIKELY(runtime->fuel.balance >= 0 && (attention & ~ignored) == 0) ? FLOW_JUMP
                                                                             : FLOW_ATTEND;
}

ALWAYS_INLINE Flow jump(Machine *machine, const Op *target) {
    return transfer(machine, target, true, machine->pc, false);
}

ALWAYS_INLINE Flow jump_to_callee(Machine *machine, const Op *entry) {
    return transfer(machine, entry, false, NULL, true);
}

ALWAYS_INLINE Flow jump_if(Machine *machine, bool condition) {
    return condition ? jump(machine, machine->pc->target) : FLOW_NEXT;
}

/* Goes on with the next instruction, after a call that left the instance's `pc` at this one. */
ALWAYS_INLINE Flow reload_next(const Machine *machine) {
    machine->instance->pc++;
    return FLOW_RELOAD;
}
