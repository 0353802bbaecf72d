/* Finding variables by name, and names by register. */
#include "vm/variables.h"

#include "base/scan.h"
#include "base/symbol.h"
#include "value/charges.h"
#include "value/string.h"
#include "vm/conditions.h"
#include "vm/late.h"

/* The register of a simple or stem symbol; null if this activation has none. */
static Value *find_named(Instance *instance, Value name) {
    Runtime *runtime = &instance->runtime;
    const Window *window = frames_window(instance->registers);
    int32_t offset = layout_find(runtime, &window->scope->layout, name);
    if (offset == LAYOUT_ABSENT && window->size > window->scope->size) {
        offset = layout_find(runtime, &late_extension(instance, window->scope)->layout, name);
    }
    return (size_t)offset < window->size ? frames_register(instance->registers, offset) : NULL;
}

static Value *find(Instance *instance, Text symbol) {
    if (symbol.length <= VALUE_SHORT_LIMIT) {
        return find_named(instance, string_from_packed(lanes_load_word(symbol.bytes, symbol.length),
                                                       symbol.length));
    }
    Value name = string_from_text(&instance->runtime, symbol);
    Value *place = find_named(instance, name);
    value_release(&instance->runtime, name);
    return place;
}

static Value *ensure(Instance *instance, Text symbol) {
    Value *place = find(instance, symbol);
    if (place != NULL) {
        return place;
    }
    Runtime *runtime = &instance->runtime;
    Layout *layout = late_layout(instance);
    Value name = string_from_text(runtime, symbol);
    int32_t offset = layout_bind(runtime, layout, name);
    value_release(runtime, name);
    frames_widen(instance, heap_round((size_t)offset + sizeof(Value)));
    return frames_register(instance->registers, offset);
}

Text variables_stem_part(Text symbol) {
    const char *period = scan_find_byte(symbol, '.');
    return period != NULL ? text_between(symbol.bytes, period + 1) : symbol;
}

static bool is_stem(Text name) {
    return text_end(name)[-1] == '.';
}

/* Only symbols and the numbers of work registers are ever names, so one that is found is valid. */
Value *variables_find_simple(Instance *instance, Value name) {
    return number_is_ready(name) || name == VALUE_EMPTY || is_stem(TEXT(&instance->runtime, name))
               ? NULL
               : find_named(instance, name);
}

/* Spells the symbol with its tail substituted, in the scratch space. */
static Text derive(Instance *instance, Text symbol) {
    Runtime *runtime = &instance->runtime;
    Bytes *name = &runtime->scratch;
    Text stem = variables_stem_part(symbol);
    name->count = 0;
    vector_append_text(&runtime->heap, name, stem);
    for (const char *at = text_end(stem); at < text_end(symbol);) {
        Text part = variables_stem_part(text_between(at, text_end(symbol)));
        bool has_period = is_stem(part);
        at = text_end(part);
        part.length -= has_period;
        const Value *place =
            part.length > 0 && !text_is_digit(part.bytes[0]) ? find(instance, part) : NULL;
        TextBuffer buffer;
        if (place != NULL && *place != VALUE_NONE) {
            part = string_text(runtime, *place, &buffer);
        }
        vector_append_text(&runtime->heap, name, part);
        vector_append_text(&runtime->heap, name, (Text){".", has_period});
    }
    charges_owe(runtime, name->count, RATE_SCAN);
    return vector_text(name);
}

Value variables_derived_name(Instance *instance, Text symbol) {
    return string_from_text(&instance->runtime, derive(instance, symbol));
}

Value variables_tail(Instance *instance, Text symbol) {
    Text tail = text_between(text_end(variables_stem_part(symbol)), text_end(symbol));
    if (tail.length > 0 && scan_find_byte(tail, '.') == NULL) {
        const Value *place = !text_is_digit(tail.bytes[0]) ? find(instance, tail) : NULL;
        Value part = place != NULL && *place != VALUE_NONE
                         ? value_retain(*place)
                         : string_from_text(&instance->runtime, tail);
        charges_owe(&instance->runtime,
                    symbol.length - tail.length + string_length(&instance->runtime, part),
                    RATE_SCAN);
        return part;
    }
    Text name = derive(instance, symbol);
    return string_from_text(
        &instance->runtime,
        text_between(name.bytes + variables_stem_part(symbol).length, text_end(name)));
}

Value variables_get(Instance *instance, Text symbol) {
    Text name = variables_stem_part(symbol);
    const Value *place = find(instance, name);
    if (place == NULL || *place == VALUE_NONE) {
        return VALUE_NONE;
    }
    if (name.length == symbol.length) {
        return is_stem(name) ? stem_of_value(*place)->fallback : *place;
    }
    Value tail = variables_tail(instance, symbol);
    Value value = stem_get(&instance->runtime, stem_of_value(*place), tail);
    value_release(&instance->runtime, tail);
    return value;
}

Stem *variables_stem(Instance *instance, Text symbol) {
    return stem_ensure(&instance->runtime, ensure(instance, symbol));
}

const Stem *variables_find_stem(Instance *instance, Text symbol) {
    const Value *place = find(instance, symbol);
    return place != NULL && !value_is_marker(*place) ? stem_of_value(*place) : NULL;
}

void variables_set(Instance *instance, Text symbol, Value value) {
    Runtime *runtime = &instance->runtime;
    Text name = variables_stem_part(symbol);
    if (value == VALUE_NONE && find(instance, name) == NULL) {
        return;
    }
    if (name.length < symbol.length) {
        Stem *stem = variables_stem(instance, name);
        Value tail = variables_tail(instance, symbol);
        stem_set(runtime, stem, tail, value);
        value_release(runtime, tail);
    } else if (is_stem(name) && value != VALUE_NONE) {
        stem_reset(runtime, variables_stem(instance, name), value);
    } else {
        value_store(runtime, ensure(instance, name), value);
    }
}

void variables_set_simple(Instance *instance, Value name, Value value) {
    Value *place = find_named(instance, name);
    value_store(&instance->runtime,
                place != NULL ? place : ensure(instance, TEXT(&instance->runtime, name)), value);
}

Text variables_next_listed(Runtime *runtime, Text *list) {
    const char *start = scan_past_blanks(list->bytes, text_end(*list));
    Text word = text_between(start, scan_past_word(start, text_end(*list)));
    *list = text_between(text_end(word), text_end(*list));
    if (word.length > 0 && symbol_kind(word) < SYMBOL_SIMPLE) {
        FAULT_RAISE(&runtime->fault, ERROR(20, 2), word);
    }
    return word;
}

/* The template's subject keeps the list alive, even if an error unwinds. */
void variables_drop_listed(Instance *instance, Value list) {
    Runtime *runtime = &instance->runtime;
    charges_owe_value(runtime, list, RATE_STEP);
    Text rest = template_take(runtime, &instance->template, string_upper(runtime, list));
    for (Text word; (word = variables_next_listed(runtime, &rest)).length > 0;) {
        variables_set(instance, word, VALUE_NONE);
    }
}

Value variables_register_name(Instance *instance, int32_t offset) {
    const Scope *scope = frames_scope(instance);
    return layout_name((uint32_t)offset < scope->size ? &scope->layout
                                                      : &late_extension(instance, scope)->layout,
                       offset);
}

Value variables_read_unset(Instance *instance, int32_t offset) {
    if (offset < 0) {
        return VALUE_NONE;
    }
    Value name = variables_register_name(instance, offset);
    instance->tracer.read_unset = true;
    conditions_raise(instance, CONDITION_NOVALUE, TEXT(&instance->runtime, name));
    return name;
}

Value variables_read_unset_element(Instance *instance, int32_t stem, const Value *parts,
                                   size_t count) {
    Runtime *runtime = &instance->runtime;
    Text name =
        stem_join(runtime, TEXT(runtime, variables_register_name(instance, stem)), parts, count);
    instance->tracer.read_unset = true;
    conditions_raise(instance, CONDITION_NOVALUE, name);
    return string_from_text(runtime, name);
}
