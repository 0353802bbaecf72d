/* The quota on the depth of calls.
 *
 * An instance that has one always wants attention, which jumps ignore and calls do not, so plain
 * calls test nothing more. Returns are not counted either: the instance lists where on the stack
 * its callers are, and the next call drops those that have gone. */
#pragma once

#include "vm/instance.h"

/* Counts the running frame if it is new. If it is one too many, takes it back and raises error 11.
 */
void depth_attend(Instance *instance);
