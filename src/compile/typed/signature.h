/* The signatures of primitives, as routines. */
#pragma once

#include "compile/typed/model.h"

/* A new routine that stands for a primitive, or null if there is none. */
Routine *signature_primitive(Compiler *compiler, const Name *space, const Name *name);
