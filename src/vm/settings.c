/* Changing, saving and restoring a routine's settings. */
#include "vm/settings.h"

#include "value/number.h"
#include "vm/frames.h"

enum {
    INLINE_DIGITS = 19, /* Every inline whole number has at most so many. */
};

static const Numeric default_numeric = {.digits = NUMERIC_DEFAULT_DIGITS};

static const Modes initial_modes = {.trace = 'N'};

ALWAYS_INLINE void set_numeric(Instance *instance, Numeric numeric) {
    int32_t digits = numeric.digits - numeric.fuzz;
    instance->runtime.numeric = numeric;
    instance->whole_limit =
        digits < INLINE_DIGITS ? text_powers_of_ten[digits] - 1 : VALUE_INTEGER_MAX;
    instance->whole_span = digits >= NUMERIC_DEFAULT_DIGITS ? 2 * instance->whole_limit + 1 : 0;
}

ALWAYS_INLINE void change_numeric(Instance *instance, Numeric numeric) {
    Frame *frame = frames_routine(instance);
    if (!(frame->flags & FRAME_NUMERIC)) {
        VECTOR_PUSH(&instance->runtime.heap, &instance->saved_numerics, instance->runtime.numeric);
        frame->flags |= FRAME_NUMERIC;
    }
    set_numeric(instance, numeric);
}

void settings_restore_numeric(Instance *instance) {
    set_numeric(instance, instance->saved_numerics.items[--instance->saved_numerics.count]);
}

ALWAYS_INLINE int64_t whole_setting(Runtime *runtime, Value value, int64_t least, ErrorCode code) {
    int64_t whole = value_integer(value);
    if ((!value_is_integer(value) && !number_to_whole(runtime, value, true, &whole)) ||
        whole < least) {
        FAULT_RAISE(&runtime->fault, code, TEXT(runtime, value));
    }
    return whole;
}

static bool asks_for_engineering(Runtime *runtime, Value value) {
    TextBuffer buffer;
    Text text = string_text(runtime, value, &buffer);
    char letter = text.length > 0 ? text_upper(text.bytes[0]) : '\0';
    if (letter != 'E' && letter != 'S') {
        FAULT_RAISE(&runtime->fault, ERROR(33, 3), text);
    }
    return letter == 'E';
}

void settings_set_numeric(Instance *instance, NumericPart part, Value value) {
    Runtime *runtime = &instance->runtime;
    bool engineering = runtime->numeric.engineering;
    int64_t digits = runtime->numeric.digits;
    int64_t fuzz = runtime->numeric.fuzz;
    if (part == NUMERIC_FORM) {
        engineering = value != VALUE_NONE && asks_for_engineering(runtime, value);
    } else if (part == NUMERIC_FUZZ) {
        fuzz = value != VALUE_NONE ? whole_setting(runtime, value, 0, ERROR(26, 6)) : 0;
    } else {
        digits = value != VALUE_NONE ? whole_setting(runtime, value, 1, ERROR(26, 5))
                                     : NUMERIC_DEFAULT_DIGITS;
    }
    if (digits <= fuzz) {
        FAULT_RAISE(&runtime->fault, ERROR(33, 1), TEXT_OF_INTEGER(digits), TEXT_OF_INTEGER(fuzz));
    }
    if (digits > NUMERIC_MAX_DIGITS) {
        FAULT_RAISE(&runtime->fault, ERROR(33, 2), TEXT(runtime, value));
    }
    change_numeric(instance, (Numeric){(int32_t)digits, (int32_t)fuzz, engineering});
}

/* The other settings */

ALWAYS_INLINE void count_value(Runtime *runtime, Value value, bool retains) {
    if (retains) {
        value_retain(value);
    } else {
        value_release(runtime, value);
    }
}

ALWAYS_INLINE void count_values(Runtime *runtime, const Settings *settings, bool retains) {
    const Environment *environments[] = {&settings->environment, &settings->previous_environment};
    for (size_t index = 0; index < COUNT_OF(environments); index++) {
        count_value(runtime, environments[index]->name, retains);
        for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
            count_value(runtime, environments[index]->channels[channel].name, retains);
        }
    }
    for (size_t condition = 0; condition < CONDITION_COUNT; condition++) {
        count_value(runtime, settings->labels[condition], retains);
    }
    count_value(runtime, settings->trapped.description, retains);
    count_value(runtime, settings->trapped.extra, retains);
}

Settings *settings_change(Instance *instance) {
    Frame *frame = frames_routine(instance);
    if (!(frame->flags & FRAME_SETTINGS)) {
        VECTOR_PUSH(&instance->runtime.heap, &instance->saved_settings, instance->settings);
        count_values(&instance->runtime, &instance->settings, true);
        frame->flags |= FRAME_SETTINGS;
    }
    instance->has_initial_modes = false;
    return &instance->settings;
}

void settings_restore(Instance *instance) {
    count_values(&instance->runtime, &instance->settings, false);
    instance->settings = instance->saved_settings.items[--instance->saved_settings.count];
    settings_apply(instance);
}

void settings_restore_modes(Instance *instance) {
    instance->settings.modes = instance->saved_modes.items[--instance->saved_modes.count];
    settings_apply(instance);
}

void settings_apply(Instance *instance) {
    const Modes *modes = &instance->settings.modes;
    bool is_program = !instance->tracer.at_pause;
    char trace = modes->trace;
    instance->has_initial_modes =
        memcmp(modes->actions, (uint8_t[CONDITION_COUNT]){TRAP_OFF}, CONDITION_COUNT) == 0 &&
        modes->trapped_by == TRAP_OFF && trace == 'N' && !modes->interactive &&
        modes->options == 0 && modes->clock.elapsed_start == 0;
    instance->runtime.traps_lost_digits =
        is_program && modes->actions[CONDITION_LOSTDIGITS] != TRAP_OFF;
    instance->runtime.defers_halt = is_program && modes->actions[CONDITION_HALT] == TRAP_CALL;
    instance->is_traced = is_program && (modes->interactive || trace == 'A' || trace == 'I' ||
                                         trace == 'L' || trace == 'R');
}

void settings_init(Instance *instance) {
    Settings *settings = &instance->settings;
    const char *environment = instance->options.environment;
    settings->environment.name =
        string_from_text(&instance->runtime, text_of(environment != NULL ? environment : "SYSTEM"));
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        instance->redirections[channel].name = VALUE_EMPTY;
        settings->environment.channels[channel].name = VALUE_EMPTY;
    }
    settings->previous_environment = settings->environment;
    value_retain(settings->environment.name);
    settings->trapped.description = settings->trapped.extra = VALUE_EMPTY;
    settings->modes = initial_modes;
    set_numeric(instance, default_numeric);
    settings_apply(instance);
}

/* It inherits only the environment of commands. */
void settings_start_program(Instance *instance) {
    if (!runtime_has_default_numeric(&instance->runtime)) {
        change_numeric(instance, default_numeric);
    }
    if (instance->has_initial_modes) {
        return;
    }
    VECTOR_PUSH(&instance->runtime.heap, &instance->saved_modes, instance->settings.modes);
    instance->frame->flags |= FRAME_MODES;
    instance->settings.modes = initial_modes;
    instance->has_initial_modes = true;
    instance->is_traced = instance->runtime.traps_lost_digits = instance->runtime.defers_halt =
        false;
}
