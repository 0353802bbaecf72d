/* The bodies of the built-in functions.
 *
 * The count of arguments has been checked against the signature, and the required ones are there.
 * An omitted argument is VALUE_NONE, and `arguments` is padded with those to the signature's most.
 * Arguments are borrowed and the result is handed over. */
#pragma once

#include "module/signatures.h"
#include "value/runtime.h"

#define X(name, body, required, most, effect, tariff) BuiltinBody builtin_##body;
BUILTINS(X) // NOLINT(readability-redundant-declaration): synonyms share a body.
#undef X

/* For Target.builtins. */
BuiltinBody *builtins_bodies(Builtin builtin, bool is_metered);
