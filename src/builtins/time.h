/* What both languages' TIME functions share. */
#pragma once

#include "builtins/clock.h"

/* Microseconds since midnight, by one of the letters CHLMNS. */
Value time_format(Runtime *runtime, int64_t time, char format);

/* The seconds from the clock's first such reading, or its latest reset, to its clause's time. */
Value time_elapsed(Clock *clock, bool reset);
