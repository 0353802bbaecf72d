/* Charging for a call by the sizes of its arguments and its result.
 *
 * Each wrapper knows its own parameters, so when nothing is long it is a few tests and a jump. */
#include "builtins/tariffs.h"

#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "value/charges.h"

enum {
    BYTES_PER_ELEMENT = 16, /* What a string weighs for being in an array. */
    PRODUCT_SHIFT = 4,
};

typedef struct {
    uint64_t total;
    uint64_t longest;
} Weight;

static void add(Weight *weight, uint64_t bytes) {
    weight->total = size_min(weight->total + bytes, FUEL_DEAREST);
    weight->longest = size_max(weight->longest, bytes);
}

/* `letter` is a type, as in module/primitives.h. */
static void weigh(Runtime *runtime, Weight *weight, char letter, Value word) {
    if (letter == 's' || letter == 'd') {
        add(weight, word != VALUE_NONE ? string_length(runtime, word) : 0);
    } else if (letter == 'y') {
        add(weight, aggregate_count(word));
    } else if (letter == 'S') {
        for (size_t index = 0; index < aggregate_count(word); index++) {
            Value item = aggregate_array(word)->items[index];
            add(weight, BYTES_PER_ELEMENT + string_length(runtime, item));
        }
    } else if (letter >= 'A' && letter <= 'Z') {
        add(weight, aggregate_count(word) * sizeof(Value));
    }
}

static uint64_t units_for(Tariff tariff, Weight weight) {
    bool scans = tariff == TARIFF_SCAN || tariff == TARIFF_HOST;
    uint64_t units = charges_units(weight.total, scans ? RATE_SCAN : RATE_STEP);
    return tariff == TARIFF_PRODUCT && units > 0
               ? units +
                     charges_times(weight.longest, (weight.total - weight.longest) >> PRODUCT_SHIFT)
               : units;
}

static FuelAttempt begin(Runtime *runtime, Tariff tariff, Weight arguments) {
    FuelAttempt outer =
        fuel_begin(&runtime->fuel, tariff >= TARIFF_HOST ? FUEL_COMMITTED : FUEL_REPEATABLE);
    fuel_charge(runtime, FUEL_SIZED, units_for(tariff, arguments));
    return outer;
}

/* The others make an attempt whatever their arguments, since their bodies charge in steps. */
ALWAYS_INLINE bool is_free_if_short(Tariff tariff) {
    return tariff == TARIFF_SCAN || tariff == TARIFF_HOST;
}

/* Classic functions */

static NOINLINE Value call_builtin(Runtime *runtime, const Value *arguments, size_t count,
                                   BuiltinBody *body, Tariff tariff) {
    Weight weight = {0};
    for (size_t index = 0; index < count; index++) {
        add(&weight, charges_length(runtime, arguments[index]));
    }
    FuelAttempt outer = begin(runtime, tariff, weight);
    Value result = body(runtime, arguments, count);
    charges_owe_value(runtime, result, RATE_SCAN);
    fuel_end(&runtime->fuel, outer);
    return result;
}

ALWAYS_INLINE Value wrap_builtin(Runtime *runtime, const Value *arguments, size_t count,
                                 BuiltinBody *body, Tariff tariff, size_t most) {
    bool is_free = is_free_if_short(tariff) && most != BUILTIN_ANY;
#pragma GCC unroll 5
    for (size_t index = 0; index < size_min(most, BUILTIN_PADDED); index++) {
        is_free = is_free && !charges_may_be_long(arguments[index]);
    }
    if (!is_free) {
        return call_builtin(runtime, arguments, count, body, tariff);
    }
    Value result = body(runtime, arguments, count);
    if (tariff == TARIFF_HOST) {
        charges_owe_value(runtime, result, RATE_SCAN);
    }
    return result;
}

#define X(name, body, required, most, effect, tariff)                                            \
    static inline Value charged_##name(Runtime *runtime, const Value *arguments, size_t count) { \
        return wrap_builtin(runtime, arguments, count, builtin_##body, TARIFF_##tariff, most);   \
    }
BUILTINS(X)
#undef X

BuiltinBody *tariffs_builtin(Builtin builtin) {
    switch (builtin) {
#define X(name, body, required, most, effect, tariff) \
    case BUILTIN_##name:                              \
        return TARIFF_##tariff > TARIFF_OWN ? charged_##name : builtin_##body;
        BUILTINS(X)
#undef X
    default:
        return NULL;
    }
}

/* Primitives */

static Weight weigh_parameters(Runtime *runtime, const char *letters, const Value *arguments,
                               bool only_lent) {
    Weight weight = {0};
    for (; *letters != '\0' && *letters != '*' && *letters != '+'; letters++, arguments++) {
        if (*letters == '&') {
            weigh(runtime, &weight, *++letters, *primitive_lent(*arguments));
        } else if (!only_lent) {
            weigh(runtime, &weight, *letters, *arguments);
        }
    }
    return weight;
}

static NOINLINE Value call_primitive(Runtime *runtime, const Value *arguments, PrimitiveBody *body,
                                     Tariff tariff, const PrimitiveInfo *info) {
    FuelAttempt outer =
        begin(runtime, tariff, weigh_parameters(runtime, info->parameters, arguments, false));
    Value result = body(runtime, arguments);
    Weight made = weigh_parameters(runtime, info->parameters, arguments, true);
    weigh(runtime, &made, info->result[0], result);
    charges_owe(runtime, made.total, RATE_SCAN);
    fuel_end(&runtime->fuel, outer);
    return result;
}

/* Where this is true of one parameter, those after it may be out of step with their letters. */
ALWAYS_INLINE bool may_be_long(char letter, const Value *argument) {
    if (letter == 's' || letter == 'd') {
        return charges_may_be_long(*argument);
    }
    return letter == 'y' ? aggregate_count(*argument) >= CHARGES_SHORTEST : letter < 'a';
}

ALWAYS_INLINE Value wrap_primitive(Runtime *runtime, const Value *arguments, PrimitiveBody *body,
                                   Tariff tariff, Primitive primitive, Text letters, char gives) {
    bool is_free = is_free_if_short(tariff) && gives >= 'a';
#pragma GCC unroll 10
    for (size_t index = 0; index < letters.length; index++) {
        is_free = is_free && !may_be_long(letters.bytes[index], &arguments[index]);
    }
    if (!is_free) {
        return call_primitive(runtime, arguments, body, tariff, &primitives[primitive]);
    }
    Value result = body(runtime, arguments);
    if (tariff == TARIFF_HOST && gives == 's') {
        charges_owe_value(runtime, result, RATE_SCAN);
    }
    return result;
}

#define X(space, name, result, parameters, defaults, tariff)                                   \
    static inline Value charged_##space##_##name(Runtime *runtime, const Value *arguments) {   \
        return wrap_primitive(runtime, arguments, primitive_##space##_##name, TARIFF_##tariff, \
                              PRIMITIVE_##space##_##name,                                      \
                              (Text){parameters, sizeof(parameters) - 1}, (result)[0]);        \
    }
PRIMITIVES(X)
#undef X

PrimitiveBody *tariffs_primitive(Primitive primitive) {
    switch (primitive) {
#define X(space, name, result, parameters, defaults, tariff) \
    case PRIMITIVE_##space##_##name:                         \
        return TARIFF_##tariff > TARIFF_OWN ? charged_##space##_##name : primitive_##space##_##name;
        PRIMITIVES(X)
#undef X
    default:
        return NULL;
    }
}
