/* The built-in functions that report on the running program. */
#include "builtins/argument.h"
#include "value/concat.h"
#include "value/number.h"
#include "vm/frames.h"
#include "vm/trace.h"

static Value word(Runtime *runtime, const char *text) {
    return string_from_text(runtime, text_of(text));
}

Value builtin_address(Runtime *runtime, const Value *arguments, size_t count) {
    static const char *const resources[] = {"NORMAL", "STREAM", "STEM", "FIFO", "LIFO"};
    const Environment *environment = &instance_of(runtime)->settings.environment;
    char option = argument_option(runtime, arguments, 0, "EINO", 'N');
    if (option == 'N') {
        return value_retain(environment->name);
    }
    Channel channel =
        option == 'I' ? CHANNEL_INPUT : (option == 'O' ? CHANNEL_OUTPUT : CHANNEL_ERROR);
    Redirection redirection = environment->channels[channel];
    const char *position = redirection.resource & RESOURCE_APPEND ? "APPEND" : "REPLACE";
    Value words[] = {word(runtime, channel == CHANNEL_INPUT ? "INPUT" : position),
                     word(runtime, resources[redirection.resource % RESOURCE_APPEND]),
                     redirection.name};
    return concat_many(runtime, words, redirection.name != VALUE_EMPTY ? 3 : 2, 2 | 4);
}

Value builtin_arg(Runtime *runtime, const Value *arguments, size_t count) {
    const Frame *frame = instance_of(runtime)->frame;
    if (count == 0) {
        return value_from_integer(frame->argument_count);
    }
    if (!argument_given(arguments, 0)) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 5), text_of("1"));
    }
    size_t position = argument_position(runtime, arguments, 0, 1);
    char option = argument_option(runtime, arguments, 1, "ENO", 'N');
    Value value = position <= frame->argument_count ? frame->values[position - 1] : VALUE_NONE;
    if (option == 'N') {
        return value != VALUE_NONE ? value_retain(value) : VALUE_EMPTY;
    }
    return value_from_integer((value != VALUE_NONE) == (option == 'E'));
}

Value builtin_condition(Runtime *runtime, const Value *arguments, size_t count) {
    const Settings *settings = &instance_of(runtime)->settings;
    const Trapped *trapped = &settings->trapped;
    const Modes *modes = &settings->modes;
    const char *state = modes->delayed >> trapped->condition & 1 ? "DELAY" : "ON";
    char option = argument_option(runtime, arguments, 0, "CDEIS", 'I');
    if (modes->trapped_by == TRAP_OFF) {
        return VALUE_EMPTY;
    }
    switch (option) {
    case 'C':
        return word(runtime, opcodes_condition_names[trapped->condition]);
    case 'D':
        return value_retain(trapped->description);
    case 'E':
        return value_retain(trapped->extra);
    case 'I':
        return word(runtime, modes->trapped_by == TRAP_CALL ? "CALL" : "SIGNAL");
    default:
        return word(runtime, modes->actions[trapped->condition] == TRAP_OFF ? "OFF" : state);
    }
}

Value builtin_digits(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(runtime->numeric.digits);
}

Value builtin_form(Runtime *runtime, const Value *arguments, size_t count) {
    return word(runtime, runtime->numeric.engineering ? "ENGINEERING" : "SCIENTIFIC");
}

Value builtin_fuzz(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(runtime->numeric.fuzz);
}

/* The digits after the period are the subcode, so 40.1 and 40.10 are one error but 40.12 another.
 */
static ErrorCode error_argument(Runtime *runtime, const Value *arguments) {
    enum {
        LAST_MAJOR = 90,
        MOST_PLACES = 3,
    };
    Value number = number_of(runtime, arguments[0]);
    if (number == VALUE_NONE) {
        argument_reject(runtime, ERROR(40, 11), arguments, 0);
    }
    int64_t coefficient =
        value_is_decimal(number) ? value_coefficient(number) : value_integer(number);
    int places = value_is_decimal(number) ? -value_exponent(number) : 0;
    for (; places > 0 && coefficient % 10 == 0; places--) {
        coefficient /= 10;
    }
    for (; places < 0 && coefficient >= 0 && coefficient <= LAST_MAJOR; places++) {
        coefficient *= 10;
    }
    int64_t unit = places >= 0 && places <= MOST_PLACES ? (int64_t)text_powers_of_ten[places] : 0;
    if (value_is_object(number) || unit == 0 || coefficient < 0 ||
        coefficient / unit > LAST_MAJOR || coefficient % unit * 10 > 9 * unit) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 17), TEXT(runtime, arguments[0]));
    }
    /* No subcode starts with a zero. */
    bool is_unused = coefficient % unit * 10 < unit && places > 0;
    return is_unused ? ERROR(1, 0) : ERROR(coefficient / unit, coefficient % unit);
}

Value builtin_errortext(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        SYSTEM_ERRORS = 100, /* Regina numbers the system's errors from here. */
    };
    Value number = number_of(runtime, arguments[0]);
    if (value_is_integer(number) && value_integer(number) > SYSTEM_ERRORS) {
        argument_option(runtime, arguments, 1, "NS", 'N');
        return builtin_unixerror(runtime, &(Value){number - SYSTEM_ERRORS}, 1);
    }
    ErrorCode code = error_argument(runtime, arguments);
    argument_option(runtime, arguments, 1, "NS", 'N');
    return word(runtime, error_text(code));
}

Value builtin_sourceline(Runtime *runtime, const Value *arguments, size_t count) {
    const Image *image = frames_scope(instance_of(runtime))->image;
    int64_t lines = (int64_t)image->line_starts.count;
    if (count == 0) {
        return value_from_integer(lines);
    }
    size_t number = argument_position(runtime, arguments, 0, 1);
    if (number > (size_t)lines) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 34), TEXT(runtime, arguments[0]),
                    TEXT_OF_INTEGER(lines));
    }
    return string_from_text(runtime, image_line(image, number));
}

Value builtin_trace(Runtime *runtime, const Value *arguments, size_t count) {
    Instance *instance = instance_of(runtime);
    bool interactive = instance->settings.modes.interactive;
    char setting[] = {'?', instance->settings.modes.trace};
    if (count > 0 && !trace_change(instance, TEXT(runtime, arguments[0]))) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 28), text_of("1"), text_of("ACEFILNOR"),
                    TEXT(runtime, arguments[0]));
    }
    return string_inline((Text){setting + !interactive, 1 + (size_t)interactive});
}
