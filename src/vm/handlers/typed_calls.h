/* Handlers for the calls, returns and signals of typed code. */
#pragma once

#include "value/unicode.h"
#include "vm/handlers/typed_places.h"
#include "vm/typed/gates.h"
#include "vm/typed/traps.h"

/* The callee's frame needs the stack up to `reach` bytes above its registers. */
ALWAYS_INLINE Flow invoke(Machine *machine, const Op *entry, size_t reach, size_t parameters_end,
                          size_t cleared) {
    Instance *instance = machine->instance;
    const Op *pc = machine->pc;
    Value *registers = register_at(machine, pc->b);
    if (UNLIKELY((uintptr_t)registers + reach > (uintptr_t)instance->frame)) {
        stack_reserve(synced(machine), (size_t)pc->b + reach);
        machine->registers = instance->typed.registers;
        return FLOW_RESTART;
    }
    size_t below = (size_t)pc->b;
    instance->typed.registers = machine->registers = registers;
    *stack_header(machine->registers) = (Header){pc, below};
    machine->site = VALUE_FROM_POINTER(pc);
    memset((char *)machine->registers + parameters_end, 0, cleared);
    return transfer(machine, entry, true, entry - 1, true);
}

HANDLER(INVOKE) {
    return invoke(machine, machine->pc->target, (size_t)machine->pc->c - (size_t)machine->pc->b,
                  (uint32_t)machine->pc->d, TYPED_CLEARED_SIZE);
}

ALWAYS_INLINE Flow invoke_closure(Machine *machine, const Routine *closure) {
    const Op *pc = machine->pc;
    if (UNLIKELY(closure->signature != pc->routine)) {
        objects_reject_closure(synced(machine), closure, pc->routine);
    }
    return invoke(machine, closure->entry, closure->reach, 0, 0);
}

HANDLER(INVOKE_PROCEDURE) {
    const Op *pc = machine->pc;
    Value value = word_at(machine, pc->d);
    if (LIKELY(outline_is_constant(value))) {
        return invoke_closure(machine, outline_closure_of_constant(value));
    }
    if (UNLIKELY(value == 0)) {
        objects_reject_closure(synced(machine), NULL, pc->routine);
    }
    const Record *procedure = aggregate_record(value);
    const Value *end = procedure->fields + procedure->layout->field_count;
    Flow flow = invoke_closure(machine, outline_closure(procedure));
    if (LIKELY(flow != FLOW_RESTART)) {
        Value *captured = register_at(machine, pc->c);
        for (const Value *field = procedure->fields; field < end; field++) {
            *captured++ = value_retain(*field);
        }
    }
    return flow;
}

ALWAYS_INLINE Flow invoke_method(Machine *machine, Value object) {
    const Op *pc = machine->pc;
    const Method *row =
        LIKELY(object != 0)
            ? methods_find(outline_heading(aggregate_record(object)), pc->routine, (uint32_t)pc->c)
            : NULL;
    if (UNLIKELY(row == NULL)) {
        objects_reject_call(synced(machine), object, pc->routine->owner);
    }
    return invoke(machine, row->entry, row->reach, pc->routine->parameters_end, TYPED_CLEARED_SIZE);
}

HANDLER(INVOKE_METHOD) {
    Lent *receiver = loan_at(machine, machine->pc->b);
    if (UNLIKELY(!loans_are_good(machine->instance, receiver, false))) {
        return refresh_loan(machine, receiver, false);
    }
    return invoke_method(machine, *loans_slot(receiver));
}

HANDLER(INVOKE_METHOD_OF) {
    return invoke_method(machine, word_at(machine, machine->pc->d));
}

HANDLER(CLEAR) {
    stack_clear(machine->registers, machine->pc->c, machine->pc->d);
    return FLOW_NEXT;
}

HANDLER(RELEASE) {
    stack_release(runtime_of(machine), machine->registers, machine->pc->c, machine->pc->d);
    return FLOW_NEXT;
}

ALWAYS_INLINE void return_to_caller(Machine *machine) {
    Instance *instance = machine->instance;
    if (UNLIKELY(machine->registers <= instance->typed.watched)) {
        stack_unwatch(instance);
    }
    machine->pc = VALUE_POINTER(machine->site);
    instance->typed.registers = machine->registers =
        frames_register(machine->registers, -(ptrdiff_t)machine->pc->b);
    machine->site = VALUE_FROM_POINTER(stack_header(machine->registers)->site);
}

HANDLER(GIVE_VALUE) {
    Value result = take(machine, machine->pc->b);
    handle_RELEASE(machine);
    return_to_caller(machine);
    return yield(machine, result);
}

HANDLER(GIVE_WORD) {
    Value result = word_at(machine, machine->pc->b);
    return_to_caller(machine);
    return yield_word(machine, result);
}

HANDLER(GIVE_CONSTANT) {
    Value result = (Value)machine->pc->integer;
    return_to_caller(machine);
    return yield_word(machine, result);
}

HANDLER(GIVE_NOTHING) {
    return_to_caller(machine);
    return FLOW_NEXT;
}

/* Primitives */

ALWAYS_INLINE Value call_primitive(const Machine *machine, size_t count) {
    const Op *pc = machine->pc;
    Value arguments[] = {peek(machine, pc->b), count > 1 ? peek(machine, pc->c) : 0,
                         count > 1 ? peek(machine, pc->d) : 0};
    return pc->primitive(synchronise(machine), arguments);
}

HANDLER(PRIMITIVE_WORD) {
    return yield_word(machine, call_primitive(machine, 3));
}

HANDLER(PRIMITIVE_VALUE) {
    return yield(machine, call_primitive(machine, 3));
}

/* Unsharing one loan's path makes the others stale, so this goes round until all are good. */
ALWAYS_INLINE void gather_loans(const Machine *machine, unsigned lent, Value *arguments) {
    for (unsigned rest = lent; rest != 0;) {
        int index = __builtin_ctz(rest);
        Lent *loan = loan_at(machine, code_list(machine->pc)[index]);
        if (LIKELY(loans_are_good(machine->instance, loan, true))) {
            arguments[index] = VALUE_FROM_POINTER(loans_slot(loan));
            rest &= rest - 1;
        } else {
            refresh_loan(machine, loan, true);
            rest = lent;
        }
    }
}

HANDLER(PRIMITIVE_MANY) {
    const Op *pc = machine->pc;
    Value arguments[PRIMITIVE_MOST_ARGUMENTS];
    for (size_t index = 0; index < (size_t)pc->b; index++) {
        arguments[index] = peek(machine, code_list(pc)[index]);
    }
    gather_loans(machine, (unsigned)pc->c % PRIMITIVE_DISTURBS, arguments);
    for (unsigned rest = (unsigned)pc->c % PRIMITIVE_GIVES_VALUE / PRIMITIVE_DISTURBS; rest != 0;
         rest &= rest - 1) {
        loans_disturb(machine->instance, *(Value *)VALUE_POINTER(arguments[__builtin_ctz(rest)]));
    }
    Value result = pc->primitive(synchronise(machine), arguments);
    return pc->c & PRIMITIVE_GIVES_VALUE ? yield(machine, result) : yield_word(machine, result);
}

HANDLER(STRING_OF_INT) {
    Value word = peek(machine, machine->pc->b);
    return yield(machine, LIKELY(word + VALUE_INTEGER_MAX <= 2 * VALUE_INTEGER_MAX)
                              ? word
                              : call_primitive(machine, 1));
}

HANDLER(INT_OF_STRING) {
    Value text = peek(machine, machine->pc->b);
    return yield_word(machine, LIKELY(value_is_integer(text)) ? text : call_primitive(machine, 1));
}

HANDLER(INT_OF_FLOAT) {
    double number = aggregate_float(peek(machine, machine->pc->b));
    return yield_word(machine,
                      LIKELY(__builtin_fabs(number) < 0x1p62 && (double)(int64_t)number == number)
                          ? (Value)(int64_t)number
                          : call_primitive(machine, 1));
}

HANDLER(TRY_APPEND) {
    const Lent *loan = loan_at(machine, machine->pc->b);
    Array *array =
        loans_are_good(machine->instance, loan, true) ? aggregate_array(*loans_slot(loan)) : NULL;
    if (array == NULL || aggregate_is_shared(&array->object) || array->count == array->capacity) {
        return FLOW_NEXT;
    }
    array->items[array->count++] = value_retain(peek(machine, machine->pc->c));
    machine->pc += 2;
    return FLOW_JUMP;
}

ALWAYS_INLINE bool is_long_ascii(Value text) {
    return string_is_heap(text) && unicode_is_known_ascii(string_of(text));
}

ALWAYS_INLINE bool is_short_ascii(Value text) {
    return value_is_short(text) && (text & LANES_EACH(0x80)) == 0;
}

HANDLER(TEXT_LENGTH) {
    Value text = peek(machine, machine->pc->b);
    if (is_long_ascii(text)) {
        return yield_word(machine, string_of(text)->length);
    }
    return yield_word(machine,
                      is_short_ascii(text) ? value_short_length(text) : call_primitive(machine, 1));
}

HANDLER(TEXT_CHARACTER) {
    const Op *pc = machine->pc;
    Pair pair = peek_pair(machine, FORM_ANY);
    Value index = pair.right - 1;
    if (is_long_ascii(pair.left) && index < string_of(pair.left)->length) {
        return yield(machine, value_from_byte(string_of(pair.left)->bytes[index]));
    }
    if (is_short_ascii(pair.left) && index < value_short_length(pair.left)) {
        return yield(machine, value_from_byte((char)(pair.left >> index * 8)));
    }
    Value arguments[] = {pair.left, pair.right, 1, peek(machine, pc->d)};
    return yield(machine, pc->primitive(synchronise(machine), arguments));
}

HANDLER(TEXT_CODE) {
    Value text = peek(machine, machine->pc->b);
    if (text <= 9) {
        return yield_word(machine, '0' + text);
    }
    return yield_word(machine, text >> 7 == value_from_short(0, 1) >> 7
                                   ? (uint8_t)text
                                   : call_primitive(machine, 1));
}

/* Gates and signals */

HANDLER(ENTER_GATE) {
    gates_enter(synced(machine));
    return FLOW_RELOAD;
}

HANDLER(FINISH) {
    gates_finish(synced(machine), value_retain(peek(machine, machine->pc->b)));
    return FLOW_RELOAD;
}

HANDLER(OPEN_FOREIGN) {
    gates_open_foreign(synced(machine));
    return FLOW_RELOAD;
}

HANDLER(CLOSE_FOREIGN) {
    gates_close_foreign(synced(machine));
    return FLOW_RELOAD;
}

HANDLER(GUARD) {
    traps_guard(synced(machine), (uint32_t)machine->pc->b, machine->pc->target);
    return FLOW_NEXT;
}

HANDLER(UNGUARD) {
    traps_unguard(machine->instance, (uint32_t)machine->pc->b);
    return FLOW_NEXT;
}

HANDLER(HANDLE) {
    traps_handle(synced(machine), (uint32_t)machine->pc->b, machine->pc->routine);
    return FLOW_NEXT;
}

HANDLER(RESUME) {
    traps_resume(synced(machine), peek(machine, machine->pc->b));
    return FLOW_RELOAD;
}
