/* The words of the OPTIONS instruction that have a meaning here. All are Regina's. Like the other
 * settings they end with their routine, and an external routine starts without them. */
#pragma once

#include "vm/instance.h"

/* Bits of Modes.options. Each is a departure from the default. */
typedef enum {
    OPTION_REPORTS_ON_OUTPUT = 1,
    OPTION_LINES_COUNTS = 2,
    OPTION_LINEOUT_TRUNCATES = 4,
} Option;

static inline bool options_have(const Instance *instance, Option option) {
    return (instance->settings.modes.options & option) != 0;
}

/* The OPTIONS instruction. The standard has it ignore words that it does not know. */
void options_instruction(Instance *instance, Value words);

/* Writes a trace or an error report where the options send it. Never unwinds. */
void options_report(Instance *instance, Text text);
