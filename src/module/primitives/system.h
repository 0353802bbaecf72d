/* Primitives for PARSE, ADDRESS, TRACE, files and the clock. */
#pragma once

#define SYSTEM_PRIMITIVES(X)
