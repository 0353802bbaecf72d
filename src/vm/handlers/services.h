/* Handlers for built-in functions, the host, settings and tracing. */
#pragma once

#include "value/charges.h"
#include "vm/conditions.h"
#include "vm/handlers/machine.h"
#include "vm/late.h"
#include "vm/options.h"
#include "vm/overrides.h"
#include "vm/slow.h"
#include "vm/stops.h"
#include "vm/tier/tier.h"
#include "vm/trace.h"

ALWAYS_INLINE Flow call_builtin(Machine *machine, size_t count) {
    const Op *pc = machine->pc;
    Value arguments[BUILTIN_PADDED];
    arguments[0] = operand(machine, pc->b);
    arguments[1] = count > 1 ? operand(machine, pc->c) : VALUE_NONE;
    arguments[2] = count > 2 ? operand(machine, pc->d) : VALUE_NONE;
    for (size_t index = 3; index < BUILTIN_PADDED; index++) {
        arguments[index] = VALUE_NONE;
    }
    return yield(machine, pc->body(synchronise(machine), arguments, count));
}

HANDLER(BUILTIN_ONE) {
    return call_builtin(machine, 1);
}

HANDLER(BUILTIN_TWO) {
    return call_builtin(machine, 2);
}

HANDLER(BUILTIN_THREE) {
    return call_builtin(machine, 3);
}

ALWAYS_INLINE Value call_builtin_with_list(const Machine *machine) {
    const Op *pc = machine->pc;
    const Value *arguments = calls_gather(synced(machine), code_list(pc) + 1, (size_t)pc->b);
    return pc->body(runtime_of(machine), arguments, (size_t)pc->b);
}

HANDLER(BUILTIN_MANY) {
    return yield(machine, call_builtin_with_list(machine));
}

HANDLER(BUILTIN_STATEFUL) {
    bool was_traced = machine->instance->is_traced;
    Value result = call_builtin_with_list(machine);
    if (machine->instance->is_traced != was_traced) {
        late_follow_trace(machine->instance);
    }
    calls_deliver(machine->instance, result);
    return FLOW_RELOAD;
}

HANDLER(LENGTH) {
    return yield(machine, string_length(synchronise(machine), operand(machine, machine->pc->b)));
}

HANDLER(CHARACTER) {
    Pair pair = peek_pair(machine, FORM_ANY);
    Value index = pair.right - 1;
    if (string_is_heap(pair.left) && index < string_of(pair.left)->length) {
        return yield(machine, value_from_byte(string_of(pair.left)->bytes[index]));
    }
    if (value_is_short(pair.left) && index < value_short_length(pair.left)) {
        return yield(machine, value_from_byte((char)(pair.left >> index * 8)));
    }
    if (pair.left <= VALUE_INTEGER_MAX && index < (Value)text_count_digits(pair.left)) {
        return yield(machine,
                     pair.left /
                         text_powers_of_ten[(Value)text_count_digits(pair.left) - pair.right] % 10);
    }
    return call_builtin(machine, 3);
}

HANDLER(OVERLAY) {
    const Op *pc = machine->pc;
    return string_overlay(synchronise(machine), *register_at(machine, pc->a), peek(machine, pc->b),
                          peek(machine, pc->d))
               ? FLOW_NEXT
               : call_builtin(machine, 3);
}

HANDLER(ABS) {
    Value value = peek(machine, machine->pc->b);
    if (LIKELY(is_whole(machine, value))) {
        return yield(machine, value_integer(value) < 0 ? 0 - value : value);
    }
    return call_builtin(machine, 1);
}

ALWAYS_INLINE Flow choose_extreme(Machine *machine, bool least) {
    Pair pair = peek_pair(machine, FORM_ANY);
    if (LIKELY(are_whole(machine, FORM_ANY, pair))) {
        bool is_less = value_integer(pair.left) < value_integer(pair.right);
        return yield(machine, is_less == least ? pair.left : pair.right);
    }
    return call_builtin(machine, 2);
}

HANDLER(MIN) {
    return choose_extreme(machine, true);
}

HANDLER(MAX) {
    return choose_extreme(machine, false);
}

HANDLER(RESET_CLOCK) {
    settings_change(synced(machine))->modes.clock.clause_time = 0;
    return FLOW_NEXT;
}

/* The host */

/* The operand of an instruction that reads all of it, and never waits. */
ALWAYS_INLINE Value charged_operand(const Machine *machine) {
    Value value = operand(machine, machine->pc->b);
    charges_owe_value(runtime_of(machine), value, RATE_STEP);
    return value;
}

HANDLER(PULL) {
    if (overrides_exist(machine->instance)) {
        Instance *instance = synced(machine);
        Value line = overrides_pull(instance);
        charges_owe_value(&instance->runtime, line, RATE_SCAN);
        value_store(&instance->runtime, frames_register(instance->registers, instance->pc->a),
                    line);
        return reload_next(machine);
    }
    Value line = host_pull(synced(machine)->host);
    charges_owe_value(runtime_of(machine), line, RATE_SCAN);
    return yield(machine, line);
}

HANDLER(LINEIN) {
    return yield(machine, slow_linein(synced(machine)));
}

HANDLER(SOURCE) {
    return yield(machine, slow_source(synced(machine)));
}

HANDLER(VERSION) {
    return yield(machine, string_from_text(synchronise(machine), text_of(REGULUS_PARSE_VERSION)));
}

HANDLER(SAY) {
    Value line = operand(machine, machine->pc->b);
    if (overrides_exist(machine->instance)) {
        overrides_say(synced(machine), line);
        charges_owe_value(runtime_of(machine), line, RATE_SCAN);
        return reload_next(machine);
    }
    host_say(synced(machine)->host, line);
    charges_owe_value(runtime_of(machine), line, RATE_SCAN);
    return FLOW_NEXT;
}

HANDLER(PUSH) {
    host_push(synced(machine)->host, operand(machine, machine->pc->b));
    return FLOW_NEXT;
}

HANDLER(QUEUE) {
    host_queue(synced(machine)->host, operand(machine, machine->pc->b));
    return FLOW_NEXT;
}

HANDLER(REDIRECT) {
    const Op *pc = machine->pc;
    command_redirect(synced(machine), (Channel)pc->a, (unsigned)pc->d, charged_operand(machine));
    return FLOW_NEXT;
}

HANDLER(ADDRESS) {
    command_address(synced(machine), charged_operand(machine));
    return FLOW_NEXT;
}

HANDLER(COMMAND) {
    slow_command(synced(machine), operand(machine, machine->pc->b), peek(machine, machine->pc->c));
    return reload_next(machine);
}

/* Settings */

HANDLER(NUMERIC) {
    settings_set_numeric(synced(machine), (NumericPart)machine->pc->d,
                         operand(machine, machine->pc->b));
    machine->whole_limit = machine->instance->whole_limit;
    machine->whole_span = machine->instance->whole_span;
    return FLOW_NEXT;
}

/* The standard lets a processor ignore the words that it does not know. */
HANDLER(OPTIONS) {
    options_instruction(synced(machine), charged_operand(machine));
    return FLOW_NEXT;
}

HANDLER(TRACE) {
    trace_instruction(synced(machine), charged_operand(machine));
    late_follow_trace(machine->instance);
    return reload_next(machine);
}

HANDLER(BREAK) {
    Instance *instance = synced(machine);
    if (instance->passes != machine->pc && !instance->is_querying) {
        stops_stop(instance);
    }
    instance->passes = instance->is_querying ? instance->passes : NULL;
    instance->covered = stops_covered_action(instance);
    return FLOW_UNCOVER;
}

HANDLER(NATIVE) {
    if (!tier_enter(synced(machine))) {
        return FLOW_RELOAD;
    }
    *machine = machine_load(machine->instance);
    return machine->instance->covered != ACTION_COUNT ? FLOW_UNCOVER : FLOW_RESTART;
}

HANDLER(TRACE_CLAUSE) {
    trace_clause(synced(machine));
    return FLOW_NEXT;
}

HANDLER(TRACE_VALUE) {
    slow_trace_value(synced(machine));
    return FLOW_NEXT;
}

HANDLER(TRACE_NAME) {
    slow_trace_name(synced(machine));
    return FLOW_NEXT;
}

HANDLER(PAUSE) {
    trace_pause(synced(machine));
    return FLOW_RELOAD;
}
