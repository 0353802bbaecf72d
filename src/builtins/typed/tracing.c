/* The part of TRACE that the compiler shares. The rest is in stdlib/rxfnsb/trace.crexx. */
#include "base/trace_mode.h"
#include "builtins/typed/primitive.h"

PRIMITIVE(rxfnsb, _trace_mode_from_option) {
    return string_from_text(runtime, text_of(trace_mode_of(TEXT(runtime, arguments[0]))));
}
