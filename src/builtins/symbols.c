/* SYMBOL and VALUE, which reach variables by name. */
#include "base/symbol.h"
#include "builtins/argument.h"
#include "vm/overrides.h"
#include "vm/variables.h"

/* The first argument in upper case, which the template keeps alive. */
static Text symbol_argument(Runtime *runtime, const Value *arguments) {
    return template_take(runtime, &instance_of(runtime)->template,
                         string_upper(runtime, arguments[0]));
}

/* The register of that symbol, if it is a simple one that has a value. Most are. */
static Value *simple_variable(Instance *instance) {
    Value *place = variables_find_simple(instance, instance->template.subject);
    return place != NULL && *place != VALUE_NONE ? place : NULL;
}

/* Borrowed; VALUE_NONE if it has no value. */
static Value symbol_value(Instance *instance, Text symbol, SymbolKind kind) {
    if (kind != SYMBOL_CONSTANT) {
        return variables_get(instance, symbol);
    }
    for (size_t index = 0; index < RESERVED_COUNT; index++) {
        if (text_is(symbol, opcodes_reserved_names[index])) {
            return instance->reserved[index];
        }
    }
    return VALUE_NONE;
}

Value builtin_symbol(Runtime *runtime, const Value *arguments, size_t count) {
    Text symbol = symbol_argument(runtime, arguments);
    Instance *instance = instance_of(runtime);
    if (simple_variable(instance) != NULL) {
        return STRING_SHORT("VAR");
    }
    SymbolKind kind = symbol_kind(symbol);
    if (kind == SYMBOL_INVALID) {
        return STRING_SHORT("BAD");
    }
    return symbol_value(instance, symbol, kind) != VALUE_NONE ? STRING_SHORT("VAR")
                                                              : STRING_SHORT("LIT");
}

static Value environment_value(Runtime *runtime, const Value *arguments) {
    TextBuffer buffer;
    Text pool = string_text(runtime, arguments[2], &buffer);
    if (!text_is_word(pool, "ENVIRONMENT") && !text_is_word(pool, "SYSTEM") &&
        !text_is_word(pool, "OS2ENVIRONMENT")) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 37), pool);
    }
    Value old = overrides_get_variable(instance_of(runtime), TEXT(runtime, arguments[0]));
    template_take(runtime, &instance_of(runtime)->template, old);
    if (argument_given(arguments, 1)) {
        overrides_set_variable(instance_of(runtime), TEXT(runtime, arguments[0]),
                               TEXT(runtime, arguments[1]), &arguments[1]);
    }
    return value_retain(old);
}

Value builtin_value(Runtime *runtime, const Value *arguments, size_t count) {
    Instance *instance = instance_of(runtime);
    if (argument_given(arguments, 2)) {
        return environment_value(runtime, arguments);
    }
    Text symbol = symbol_argument(runtime, arguments);
    Value *place = simple_variable(instance);
    if (place != NULL) {
        Value old = *place;
        *place = value_retain(argument_given(arguments, 1) ? arguments[1] : old);
        return old;
    }
    SymbolKind kind = symbol_kind(symbol);
    if (kind == SYMBOL_INVALID || (kind == SYMBOL_CONSTANT && argument_given(arguments, 1))) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 26), TEXT(runtime, arguments[0]));
    }
    Value old = value_retain(symbol_value(instance, symbol, kind));
    if (old == VALUE_NONE) {
        old = kind == SYMBOL_CONSTANT ? string_from_text(runtime, symbol)
                                      : variables_derived_name(instance, symbol);
    }
    if (argument_given(arguments, 1)) {
        variables_set(instance, symbol, value_retain(arguments[1]));
    }
    return old;
}
