/* Counting the calls of built-in functions and primitives that are requests of the host. Only
 * metered images get these bodies, so plain code pays nothing. */
#pragma once

#include "module/primitives.h"
#include "module/signatures.h"

/* A body that counts and then does what tariffs.h's does, or that itself if it asks for nothing. */
BuiltinBody *requests_builtin(Builtin builtin);
PrimitiveBody *requests_primitive(Primitive primitive);
