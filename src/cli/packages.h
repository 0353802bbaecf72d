/* Function packages for the command. Its instance gets an embedder only when it asks for one, so
 * other programs pay nothing. */
#pragma once

#include "vm/instance.h"

/* InstanceOptions.load_package. */
bool packages_load(Instance *instance, const Value *arguments, size_t count, Value *result);
