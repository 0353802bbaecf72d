/* A routine's settings, which are written only if it has changed those that it inherited. */
#include "vm/frozen/context.h"

#include "vm/options.h"

enum {
    OPTION_LIMIT = 2 * OPTION_LINEOUT_TRUNCATES,
};

/* Freezing */

static void put_environment(Freezer *freezer, const Environment *environment) {
    pool_put(freezer, environment->name);
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        pool_put(freezer, environment->channels[channel].name);
        wire_put(freezer->output, environment->channels[channel].resource);
    }
}

static void put_settings(Freezer *freezer, const Settings *settings, const Modes *modes) {
    WireOutput *output = freezer->output;
    put_environment(freezer, &settings->environment);
    put_environment(freezer, &settings->previous_environment);
    for (size_t condition = 0; condition < CONDITION_COUNT; condition++) {
        pool_put(freezer, settings->labels[condition]);
        wire_put(output, modes->actions[condition]);
    }
    wire_put(output, modes->delayed);
    wire_put(output, modes->trapped_by);
    wire_put(output, settings->trapped.condition);
    pool_put(freezer, settings->trapped.description);
    pool_put(freezer, settings->trapped.extra);
    wire_put(output, (uint64_t)modes->trace);
    wire_put(output, modes->interactive);
    wire_put(output, modes->options);
    wire_put(output, (uint64_t)modes->clock.clause_time);
    wire_put(output, (uint64_t)modes->clock.elapsed_start);
}

void inherited_freeze(Freezer *freezer, const Level *level) {
    WireOutput *output = freezer->output;
    unsigned flags = level->frame->flags;
    wire_put(output, flags & FRAME_NUMERIC ? (uint64_t)level->numeric->digits : 0);
    if (flags & FRAME_NUMERIC) {
        wire_put(output, (uint64_t)level->numeric->fuzz);
        wire_put(output, level->numeric->engineering);
    }
    wire_put(output, (flags & FRAME_SETTINGS) != 0);
    if (flags & FRAME_SETTINGS) {
        put_settings(freezer, level->settings, level->modes);
    }
}

/* Thawing */

static void take_into(Thawer *thawer, Value *place) {
    value_store(&thawer->instance->runtime, place, pool_take(thawer));
}

static void take_environment(Thawer *thawer, Environment *environment) {
    take_into(thawer, &environment->name);
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        Redirection *redirection = &environment->channels[channel];
        take_into(thawer, &redirection->name);
        redirection->resource =
            (uint8_t)wire_take_below(thawer->input, UINT8_MAX, "a command's resource");
        Resource resource = redirection->resource & ~RESOURCE_APPEND;
        bool has_stem = resource != RESOURCE_STEM || pool_names_stem(thawer, redirection->name);
        thawer_require(thawer, resource <= RESOURCE_LIFO && has_stem, "a malformed redirection");
    }
}

static void take_traps(Thawer *thawer, Settings *settings) {
    WireInput *input = thawer->input;
    Modes *modes = &settings->modes;
    for (size_t condition = 0; condition < CONDITION_COUNT; condition++) {
        take_into(thawer, &settings->labels[condition]);
        modes->actions[condition] = (uint8_t)wire_take_below(
            input, condition < CONDITION_CALLABLE_COUNT ? TRAP_ACTION_COUNT : TRAP_CALL, "a trap");
    }
    modes->delayed = (uint8_t)wire_take_below(input, 1 << CONDITION_COUNT, "a trap's state");
    modes->trapped_by = (uint8_t)wire_take_below(input, TRAP_ACTION_COUNT, "a trap");
    settings->trapped.condition = (uint8_t)wire_take_below(input, CONDITION_COUNT, "a condition");
    take_into(thawer, &settings->trapped.description);
    take_into(thawer, &settings->trapped.extra);
}

static void take_settings(Thawer *thawer, Settings *settings) {
    WireInput *input = thawer->input;
    Modes *modes = &settings->modes;
    take_environment(thawer, &settings->environment);
    take_environment(thawer, &settings->previous_environment);
    take_traps(thawer, settings);
    modes->trace = (char)wire_take_below(input, CHAR_MAX, "a trace setting");
    thawer_require(thawer, modes->trace != '\0' && strchr("ACEFILNOR", modes->trace) != NULL,
                   "an unknown trace setting");
    modes->interactive = wire_take_flag(input);
    modes->options = (uint8_t)wire_take_below(input, OPTION_LIMIT, "a set of options");
    modes->clock.clause_time = (int64_t)wire_take_below(input, CONTEXT_TIME_LIMIT, "a time");
    modes->clock.elapsed_start = (int64_t)wire_take_below(input, CONTEXT_TIME_LIMIT, "a time");
}

static void take_numeric(Thawer *thawer, Value digits) {
    Instance *instance = thawer->instance;
    settings_set_numeric(instance, NUMERIC_FUZZ, 0);
    settings_set_numeric(instance, NUMERIC_DIGITS, digits);
    settings_set_numeric(instance, NUMERIC_FUZZ, wire_take_below(thawer->input, digits, "a fuzz"));
    settings_set_numeric(instance, NUMERIC_FORM,
                         value_from_byte(wire_take_flag(thawer->input) ? 'E' : 'S'));
}

void inherited_thaw(Thawer *thawer) {
    Instance *instance = thawer->instance;
    Value digits = wire_take_below(thawer->input, NUMERIC_MAX_DIGITS + 1, "NUMERIC DIGITS");
    if (digits != 0) {
        take_numeric(thawer, digits);
    }
    if (!wire_take_flag(thawer->input)) {
        return;
    }
    take_settings(thawer, settings_change(instance));
    settings_apply(instance);
    const Modes *modes = &instance->settings.modes;
    bool has_traps = memcmp(modes->actions, (uint8_t[CONDITION_COUNT]){0}, CONDITION_COUNT) != 0;
    thawer_require(thawer,
                   frames_scope(instance)->image->outline == NULL ||
                       (!has_traps && modes->trace == 'N' && !modes->interactive),
                   "typed code with Classic traps or tracing");
}
