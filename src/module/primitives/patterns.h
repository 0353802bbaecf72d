/* Primitives for quote-aware text, regular expressions and JSON. */
#pragma once

#define PATTERN_PRIMITIVES(X)
