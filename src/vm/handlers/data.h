/* Handlers for variables, stems and strings. */
#pragma once

#include "value/concat.h"
#include "vm/handlers/machine.h"
#include "vm/slow.h"

HANDLER(MOVE) {
    return yield(machine, value_retain(operand(machine, machine->pc->b)));
}

HANDLER(LOAD) {
    return yield(machine, machine->pc->value);
}

HANDLER(RESERVED) {
    Value value = machine->instance->reserved[machine->pc->d];
    return yield(machine, value != VALUE_NONE
                              ? value_retain(value)
                              : string_inline(text_of(opcodes_reserved_names[machine->pc->d])));
}

HANDLER(DROP_LIST) {
    variables_drop_listed(synced(machine), operand(machine, machine->pc->b));
    return reload_next(machine);
}

/* Stems */

HANDLER(GET_STEM) {
    Value stem = *register_at(machine, machine->pc->b);
    Value value = stem != VALUE_NONE ? stem_of_value(stem)->fallback : VALUE_NONE;
    return yield(machine, value_retain(resolve(machine, value, machine->pc->b)));
}

HANDLER(SET_STEM) {
    Value value = operand(machine, machine->pc->a);
    Stem *stem = stem_ensure(synchronise(machine), register_at(machine, machine->pc->b));
    stem_reset(runtime_of(machine), stem, value_retain(value));
    return FLOW_NEXT;
}

ALWAYS_INLINE Value *grid_place(const Machine *machine, Value stem) {
    if (UNLIKELY(!value_is_counted(stem))) {
        return NULL;
    }
    const Value *row = stem_array_place(stem_of_value(stem)->grid, peek(machine, machine->pc->c));
    return row != NULL ? stem_array_place(*row, peek(machine, machine->pc->d)) : NULL;
}

ALWAYS_INLINE Flow get_element(Machine *machine, Value stem, const Value *place,
                               Value (*slow)(Instance *instance)) {
    if (LIKELY(place != NULL)) {
        Value fallback = stem_of_value(stem)->fallback;
        Value value = *place != VALUE_NONE ? *place : fallback;
        if (LIKELY(!value_is_marker(value))) {
            return yield(machine, value_retain(value));
        }
    }
    return yield(machine, slow(synced(machine)));
}

HANDLER(GET) {
    Value stem = *register_at(machine, machine->pc->b);
    Value tail = peek(machine, machine->pc->c);
    const Value *place = stem_array_place(stem, tail);
    if (LIKELY(place != NULL) || !value_is_counted(stem) || tail == VALUE_NONE) {
        return get_element(machine, stem, place, slow_get);
    }
    Value value = stem_get_hashed(synchronise(machine), stem_of_value(stem), tail);
    return yield(machine, LIKELY(value != VALUE_NONE) ? value_retain(value)
                                                      : slow_get_unset(machine->instance));
}

HANDLER(GET_TWO) {
    Value stem = *register_at(machine, machine->pc->b);
    return get_element(machine, stem, grid_place(machine, stem), slow_get_two);
}

HANDLER(GET_MANY) {
    return yield(machine, slow_get_many(synced(machine)));
}

ALWAYS_INLINE Flow set_element(Machine *machine, Value *place, void (*slow)(Instance *instance)) {
    Value value = peek(machine, machine->pc->a);
    if (LIKELY(place != NULL && value != VALUE_NONE)) {
        store(machine, place, value_retain(value));
    } else {
        slow(synced(machine));
    }
    return FLOW_NEXT;
}

HANDLER(SET) {
    Value stem = *register_at(machine, machine->pc->b);
    Value tail = peek(machine, machine->pc->c);
    Value value = peek(machine, machine->pc->a);
    Value *place = stem_array_place(stem, tail);
    if (LIKELY(place != NULL) || !value_is_counted(stem) || tail == VALUE_NONE ||
        value == VALUE_NONE) {
        return set_element(machine, place, slow_set);
    }
    stem_set_hashed(synchronise(machine), stem_of_value(stem), tail, value_retain(value));
    return FLOW_NEXT;
}

HANDLER(SET_TWO) {
    return set_element(machine, grid_place(machine, *register_at(machine, machine->pc->b)),
                       slow_set_two);
}

HANDLER(SET_MANY) {
    slow_set_many(synced(machine));
    return FLOW_NEXT;
}

/* Strings */

HANDLER(UPPER) {
    return yield(machine, string_upper(synchronise(machine), operand(machine, machine->pc->b)));
}

HANDLER(LOWER) {
    return yield(machine, string_lower(synchronise(machine), operand(machine, machine->pc->b)));
}

HANDLER(CONCAT) {
    Pair pair = operand_pair(machine);
    return yield(machine, concat_two(synchronise(machine), pair.left, pair.right, machine->pc->d));
}

ALWAYS_INLINE const Value *gather(const Machine *machine, Value values[CONCAT_MOST]) {
    const int32_t *list = code_list(machine->pc);
    for (size_t index = 0; index < (size_t)machine->pc->c; index++) {
        values[index] = operand(machine, list[index]);
    }
    return values;
}

HANDLER(CONCAT_MANY) {
    const Op *pc = machine->pc;
    Value values[CONCAT_MOST];
    return yield(machine, concat_many(synchronise(machine), gather(machine, values), (size_t)pc->c,
                                      (unsigned)pc->b));
}

HANDLER(APPEND) {
    Value *target = register_at(machine, machine->pc->a);
    if (UNLIKELY(*target == VALUE_NONE)) {
        return handle_CONCAT(machine);
    }
    concat_append_one(synchronise(machine), target, operand(machine, machine->pc->c),
                      machine->pc->d);
    return FLOW_NEXT;
}

HANDLER(APPEND_MANY) {
    const Op *pc = machine->pc;
    Value *target = register_at(machine, pc->a);
    if (UNLIKELY(*target == VALUE_NONE)) {
        return handle_CONCAT_MANY(machine);
    }
    Value values[CONCAT_MOST];
    concat_append_many(synchronise(machine), target, gather(machine, values), (size_t)pc->c,
                       (unsigned)pc->b);
    return FLOW_NEXT;
}

/* PARSE */

HANDLER(PARSE_BEGIN) {
    Value subject = value_retain(operand(machine, machine->pc->b));
    template_take(synchronise(machine), &machine->instance->template, subject);
    return FLOW_NEXT;
}

HANDLER(PARSE_FIND) {
    template_find(synchronise(machine), &machine->instance->template,
                  operand(machine, machine->pc->b), machine->pc->d);
    return FLOW_NEXT;
}

HANDLER(PARSE_MOVE) {
    template_move(synchronise(machine), &machine->instance->template,
                  operand(machine, machine->pc->b), (MoveKind)machine->pc->d);
    return FLOW_NEXT;
}

HANDLER(PARSE_TO_END) {
    template_to_end(&machine->instance->template);
    return FLOW_NEXT;
}

HANDLER(PARSE_SKIP) {
    template_skip_word(runtime_of(machine), &machine->instance->template);
    return FLOW_NEXT;
}

HANDLER(PARSE_SKIP_REST) {
    template_skip_rest(runtime_of(machine), &machine->instance->template);
    return FLOW_NEXT;
}

HANDLER(PARSE_WORD) {
    template_word(synchronise(machine), &machine->instance->template,
                  register_at(machine, machine->pc->a));
    return FLOW_NEXT;
}

HANDLER(PARSE_REST) {
    template_rest(synchronise(machine), &machine->instance->template,
                  register_at(machine, machine->pc->a));
    return FLOW_NEXT;
}

HANDLER(PARSE_WORDS) {
    slow_parse_words(synced(machine));
    return FLOW_NEXT;
}

HANDLER(COLUMNS) {
    const Op *pc = machine->pc;
    template_columns(synchronise(machine), register_at(machine, pc->a), operand(machine, pc->b),
                     (size_t)pc->c, (size_t)pc->d);
    return FLOW_NEXT;
}

HANDLER(LAST_BYTES) {
    Value subject = operand(machine, machine->pc->b);
    if (subject <= VALUE_INTEGER_MAX && machine->pc->c == 1) {
        return yield(machine, subject % 10);
    }
    return yield(machine,
                 template_last_bytes(synchronise(machine), subject, (size_t)machine->pc->c));
}
