/* The general cases of the handlers. */
#include "vm/slow.h"

#include "value/arithmetic.h"
#include "value/charges.h"
#include "value/compare.h"
#include "value/concat.h"
#include "value/number.h"
#include "vm/calls.h"
#include "vm/conditions.h"
#include "vm/embedder.h"
#include "vm/trace.h"
#include "vm/variables.h"

static Value peek(const Instance *instance, int32_t offset) {
    return calls_operand(instance->pc, instance->registers, offset);
}

static Value operand(Instance *instance, int32_t offset) {
    Value value = peek(instance, offset);
    return LIKELY(value != VALUE_NONE) ? value : variables_read_unset(instance, offset);
}

/* Stems */

/* An unset variable in a tail stands for its name, and raises nothing. */
ALWAYS_INLINE Value tail_part(Instance *instance, int32_t offset) {
    Value value = peek(instance, offset);
    if (value != VALUE_NONE) {
        return value;
    }
    const Layout *layout = &frames_scope(instance)->layout;
    size_t index = (size_t)offset / sizeof(Value);
    return LIKELY(index < layout->names.count) ? layout->names.items[index]
                                               : variables_register_name(instance, offset);
}

static const Value *listed_tail(Instance *instance) {
    size_t count = (size_t)instance->pc->c;
    VECTOR_RESERVE(&instance->runtime.heap, &instance->gathered, count);
    for (size_t index = 0; index < count; index++) {
        instance->gathered.items[index] = tail_part(instance, code_list(instance->pc)[index]);
    }
    return instance->gathered.items;
}

ALWAYS_INLINE void charge_tail(Runtime *runtime, const Value *parts, size_t count) {
    for (size_t index = 0; UNLIKELY(runtime->fuel.is_metered) && index < count; index++) {
        charges_owe_value(runtime, parts[index], RATE_SCAN);
    }
}

ALWAYS_INLINE Value get(Instance *instance, const Value *parts, size_t count) {
    Value stem = peek(instance, instance->pc->b);
    Value value = VALUE_NONE;
    charge_tail(&instance->runtime, parts, count);
    if (stem != VALUE_NONE) {
        value = count == 1 ? stem_get(&instance->runtime, stem_of_value(stem), parts[0])
                           : stem_get_parts(&instance->runtime, stem_of_value(stem), parts, count);
    }
    return value != VALUE_NONE
               ? value_retain(value)
               : variables_read_unset_element(instance, instance->pc->b, parts, count);
}

Value slow_get(Instance *instance) {
    return get(instance, (Value[]){tail_part(instance, instance->pc->c)}, 1);
}

Value slow_get_unset(Instance *instance) {
    const Op *pc = instance->pc;
    return variables_read_unset_element(instance, pc->b, (Value[]){tail_part(instance, pc->c)}, 1);
}

ALWAYS_INLINE bool is_in_grid(Value stem, Value first, Value second) {
    return value_is_integer(first) && value_is_integer(second) && value_is_counted(stem);
}

/* For a grid, null means that there is no such element. Otherwise it proves nothing. */
ALWAYS_INLINE Value *place_of_two(Instance *instance, Value stem, Value first, Value second) {
    return is_in_grid(stem, first, second)
               ? stem_grid_place(&instance->runtime, stem_of_value(stem), first, second)
               : stem_field_place(&instance->runtime, stem, first, second);
}

NOINLINE static Value get_two(Instance *instance, Value first, Value second) {
    return get(instance, (Value[]){first, second}, 2);
}

Value slow_get_two(Instance *instance) {
    const Op *pc = instance->pc;
    Value first = tail_part(instance, pc->c);
    Value second = tail_part(instance, pc->d);
    Value stem = peek(instance, pc->b);
    const Value *place = place_of_two(instance, stem, first, second);
    Value value = place != NULL ? *place : VALUE_NONE;
    if (value == VALUE_NONE && is_in_grid(stem, first, second)) {
        value = stem_of_value(stem)->fallback;
    }
    return !value_is_marker(value) ? value_retain(value) : get_two(instance, first, second);
}

Value slow_get_many(Instance *instance) {
    return get(instance, listed_tail(instance), (size_t)instance->pc->c);
}

ALWAYS_INLINE void set(Instance *instance, const Value *parts, size_t count) {
    Runtime *runtime = &instance->runtime;
    Value value = operand(instance, instance->pc->a);
    charge_tail(runtime, parts, count);
    Value *place = frames_register(instance->registers, instance->pc->b);
    Stem *stem = *place != VALUE_NONE ? stem_of_value(*place) : stem_ensure(runtime, place);
    if (count == 1) {
        stem_set(runtime, stem, parts[0], value_retain(value));
    } else {
        stem_set_parts(runtime, stem, parts, count, value_retain(value));
    }
}

void slow_set(Instance *instance) {
    set(instance, (Value[]){tail_part(instance, instance->pc->c)}, 1);
}

NOINLINE static void set_two(Instance *instance, Value first, Value second) {
    set(instance, (Value[]){first, second}, 2);
}

void slow_set_two(Instance *instance) {
    const Op *pc = instance->pc;
    Value first = tail_part(instance, pc->c);
    Value second = tail_part(instance, pc->d);
    Value value = peek(instance, pc->a);
    Value *place = place_of_two(instance, peek(instance, pc->b), first, second);
    if (place != NULL && value != VALUE_NONE) {
        value_store(&instance->runtime, place, value_retain(value));
    } else {
        set_two(instance, first, second);
    }
}

void slow_set_many(Instance *instance) {
    set(instance, listed_tail(instance), (size_t)instance->pc->c);
}

/* Errors */

noreturn void slow_reject_test(Instance *instance, TestKind kind) {
    Runtime *runtime = &instance->runtime;
    Value value = operand(instance, instance->pc->b);
    if (kind == TEST_KIND_COUNT) {
        FAULT_RAISE(&runtime->fault, ERROR(34, 6), text_of("\\"), TEXT(runtime, value));
    }
    FAULT_RAISE(&runtime->fault, ERROR(34, 1 + kind), TEXT(runtime, value));
}

noreturn void slow_reject_logical(Instance *instance, const char *spelling) {
    Runtime *runtime = &instance->runtime;
    Value left = operand(instance, instance->pc->b);
    Value right = operand(instance, instance->pc->c);
    FAULT_RAISE(&runtime->fault, ERROR(34, left > 1 ? 5 : 6), text_of(spelling),
                TEXT(runtime, left > 1 ? left : right));
}

noreturn void slow_raise(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    Value insert = peek(instance, instance->pc->b);
    FAULT_RAISE(&runtime->fault, (ErrorCode)instance->pc->d,
                TEXT(runtime, insert != VALUE_NONE ? insert : VALUE_EMPTY));
}

/* Loops */

Value slow_loop_value(Instance *instance, Value value) {
    static const ErrorCode errors[LOOP_PART_COUNT] = {
        [LOOP_START] = ERROR(41, 6), [LOOP_TO] = ERROR(41, 4),     [LOOP_BY] = ERROR(41, 5),
        [LOOP_FOR] = ERROR(26, 3),   [LOOP_REPEAT] = ERROR(26, 2),
    };
    Runtime *runtime = &instance->runtime;
    LoopPart part = (LoopPart)instance->pc->d;
    int64_t count = 0;
    if (part < LOOP_FOR ? number_of(runtime, value) == VALUE_NONE
                        : !number_to_whole(runtime, value, false, &count) || count < 0) {
        FAULT_RAISE(&runtime->fault, errors[part], TEXT(runtime, value));
    }
    return part < LOOP_FOR ? arithmetic_plus(runtime, value) : value_from_integer(count);
}

bool slow_is_within_limit(Instance *instance, Value control, Value step) {
    Runtime *runtime = &instance->runtime;
    int order = compare_normal(runtime, control, operand(instance, instance->pc->c));
    bool descends = number_is_inline(step)
                        ? number_inline_coefficient(step) < 0
                        : step != VALUE_NONE && compare_normal(runtime, step, 0) < 0;
    return descends ? order >= 0 : order <= 0;
}

Value slow_take_step(Instance *instance, Value step) {
    Runtime *runtime = &instance->runtime;
    Value value = arithmetic_add(runtime, operand(instance, instance->pc->b), step);
    value_store(runtime, frames_register(instance->registers, instance->pc->b), value);
    return value;
}

/* The rest */

/* The earlier arguments are let go of while NOVALUE may unwind. Their registers keep them alive. */
Value slow_unset_argument(Instance *instance, const Frame *frame, size_t index) {
    int32_t offset = code_list(instance->pc)[1 + index];
    if (offset < 0) {
        return VALUE_NONE;
    }
    for (size_t earlier = 0; earlier < index; earlier++) {
        value_release(&instance->runtime, frame->values[earlier]);
    }
    Value name = variables_read_unset(instance, offset);
    for (size_t earlier = 0; earlier < index; earlier++) {
        value_retain(frame->values[earlier]);
    }
    return name;
}

/* `parse value b a with a b` is how Rexx swaps, and needs no text if each value is one word. */
void slow_parse_words(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    const int32_t *list = code_list(instance->pc);
    size_t count = (size_t)instance->pc->b;
    Value values[CONCAT_MOST];
    values[0] = operand(instance, list[0]);
    bool are_words = count == (size_t)instance->pc->c && template_is_one_word(runtime, values[0]);
    for (size_t index = 1; index < count; index++) {
        values[index] = operand(instance, list[index]);
        are_words = are_words && template_is_one_word(runtime, values[index]);
    }
    if (!are_words) {
        Value subject =
            count > 1 ? concat_many(runtime, values, count, ~1U) : value_retain(values[0]);
        template_split(runtime, &instance->template, subject, instance->registers, list + count,
                       (size_t)instance->pc->c);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        value_retain(values[index]);
    }
    for (size_t index = 0; index < count; index++) {
        if (list[count + index] >= 0) {
            value_store(runtime, frames_register(instance->registers, list[count + index]),
                        values[index]);
        } else {
            value_release(runtime, values[index]);
        }
    }
}

Value slow_linein(Instance *instance) {
    Value line = VALUE_EMPTY;
    host_count_request(instance->host);
    bool has_line = host_read_line(instance->host, &line);
    host_count_response(instance->host);
    if (!has_line) {
        conditions_raise(instance, CONDITION_NOTREADY, text_of(""));
    }
    charges_owe_value(&instance->runtime, line, RATE_SCAN);
    return line;
}

Value slow_source(Instance *instance) {
    const Frame *frame = instance->frame;
    while (!(frame->flags & FRAME_PROGRAM)) {
        fuel_owe(&instance->runtime.fuel, FUEL_SIZED, CHARGES_PER_ELEMENT);
        frame = frames_outer(frame);
    }
    const char *type =
        instance->options.call_type != NULL ? instance->options.call_type : "COMMAND";
    if (frame->site != NULL) {
        type = code_list(frame->site)[0] & CALL_WANTS_VALUE ? "FUNCTION" : "SUBROUTINE";
    }
    Value word = string_from_text(&instance->runtime, text_of(type));
    Value source = string_inline(text_of("UNIX"));
    concat_append_one(&instance->runtime, &source, word, true);
    value_release(&instance->runtime, word);
    concat_append_one(&instance->runtime, &source, frames_scope(instance)->image->name, true);
    return source;
}

/* The command may replace the variable that held its own text, so the template keeps that. */
void slow_command(Instance *instance, Value command, Value environment) {
    template_take(&instance->runtime, &instance->template, value_retain(command));
    if (instance->resumed != instance->pc) {
        trace_command(instance, command);
        charges_owe_value(&instance->runtime, command, RATE_STEP);
    }
    instance->resumed = NULL;
    if (instance->embedder != NULL) {
        if (embedder_command(instance, environment)) {
            return;
        }
        environment = peek(instance, instance->pc->c);
    }
    host_count_request(instance->host);
    CommandOutcome outcome = command_run(instance, command, environment);
    host_count_response(instance->host);
    conditions_after_command(instance, command, variables_get(instance, text_of("RC")), outcome);
}

void slow_trace_value(Instance *instance) {
    trace_value(instance, (TraceTag)instance->pc->d,
                TEXT(&instance->runtime, operand(instance, instance->pc->b)));
}

void slow_trace_name(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    const Op *pc = instance->pc;
    Value stem = variables_register_name(instance, pc->b);
    trace_value(instance, TAG_COMPOUND,
                stem_join(runtime, TEXT(runtime, stem), listed_tail(instance), (size_t)pc->c));
}
