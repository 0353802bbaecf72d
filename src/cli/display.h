/* Showing typed values on standard output, much as Level B would spell them. */
#pragma once

#include "cli/locals.h"

/* A line such as `squares: .int[] = [1, 4, 9]`. What is long or deep is cut short. */
void display_local(Instance *instance, Text name, Local local);

/* The text of a number, a boolean or a string. It is handed over. */
Value display_scalar(Runtime *runtime, Local local);
