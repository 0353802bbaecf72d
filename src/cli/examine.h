/* The debugger's PRINT, SET and conditions in a typed routine. No code can be compiled for its
 * frame, so they understand only places, literals and one comparison. A mistake is explained on
 * standard output. */
#pragma once

#include "vm/walk.h"

/* With no words, shows all of the routine's variables. */
void examine_print(Instance *instance, const Walk *walk, const char *words);

void examine_set(Instance *instance, const Walk *walk, const char *words);

/* A condition that goes wrong holds. */
bool examine_holds(Instance *instance, const Walk *walk, const char *words);
