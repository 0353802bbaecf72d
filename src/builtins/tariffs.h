/* The bodies that a metered image calls: each is the plain one, wrapped as its Tariff asks. */
#pragma once

#include "module/primitives.h"
#include "module/signatures.h"

BuiltinBody *tariffs_builtin(Builtin builtin);
PrimitiveBody *tariffs_primitive(Primitive primitive);
