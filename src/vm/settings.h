/* What a routine inherits from its caller and gives back when it returns, NUMERIC aside. The
 * settings are saved on a routine's first change to them, not on each call. */
#pragma once

#include "module/opcodes.h"
#include "value/runtime.h"

typedef struct Instance Instance;

typedef struct {
    Value name;       /* Of the stream, stem or queue; "" for RESOURCE_NORMAL. */
    uint8_t resource; /* A Resource, plus RESOURCE_APPEND. */
} Redirection;

typedef struct {
    Value name;
    Redirection channels[CHANNEL_COUNT];
} Environment;

/* What CONDITION() reports. */
typedef struct {
    Value description;
    Value extra;
    uint8_t condition;
} Trapped;

/* Microseconds as from host_now(), or zero when not yet read. */
typedef struct {
    int64_t clause_time;
    int64_t elapsed_start;
} Clock;

/* The settings that an external routine does not inherit. They hold no values, so are quick to
 * save. */
typedef struct {
    uint8_t actions[CONDITION_COUNT]; /* The TrapAction of each trap. */
    uint8_t delayed;                  /* A bit for each. */
    uint8_t trapped_by;               /* TRAP_OFF until something has been trapped. */
    char trace;                       /* One of ACEFILNOR. */
    bool interactive;
    uint8_t options; /* See options.h. */
    Clock clock;
} Modes;

typedef struct {
    Environment environment;
    Environment previous_environment;
    Value labels[CONDITION_COUNT]; /* Of the traps. */
    Trapped trapped;
    Modes modes;
} Settings;

/* The running routine's settings, made safe to change. */
Settings *settings_change(Instance *instance);

void settings_init(Instance *instance);

/* Brings what is derived from the traps and the trace setting up to date. */
void settings_apply(Instance *instance);

/* Gives an external routine, whose frame has just been pushed, the settings that it starts with. */
void settings_start_program(Instance *instance);

/* The NUMERIC instruction. VALUE_NONE asks for the default. */
void settings_set_numeric(Instance *instance, NumericPart part, Value value);

/* Pop what the running frame saved. */
void settings_restore(Instance *instance);
void settings_restore_numeric(Instance *instance);
void settings_restore_modes(Instance *instance);
