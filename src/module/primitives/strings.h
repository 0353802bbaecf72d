/* Primitives for strings, which are UTF-8 and are indexed by code point. */
#pragma once

#define STRING_PRIMITIVES(X)                               \
    X(vm, binary_of_string, "y", "s", "")                  \
    /* Raises UNICODE_ERROR unless the bytes are UTF-8. */ \
    X(vm, string_of_binary, "s", "y", "")                  \
    X(rxfnsb, length, "i", "s", "")                        \
    X(rxfnsb, substr, "s", "siis", "-256, ' '")            \
    X(rxfnsb, c2d, "i", "s", "")
