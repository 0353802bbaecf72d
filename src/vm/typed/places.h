/* The one slow path of every instruction that has a place. */
#pragma once

#include "vm/instance.h"

/* Follows the canonical instruction's place, growing and unsharing what it must, or raises the
 * signal for what is wrong with it. Returns the instruction to start again from, which will then
 * find its fast path. */
const Op *places_prepare(Instance *instance);
