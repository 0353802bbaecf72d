/* The options of Level B's TRACE, which are read when it is compiled and when it runs. */
#pragma once

#include "base/text.h"

/* One of the letters ACEFILNR, or OFF, REXX, ASM or LLM. It is "" if the option is not valid. */
const char *trace_mode_of(Text option);
