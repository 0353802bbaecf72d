/* The one slow path of every instruction that has a place. */
#pragma once

#include "value/aggregate.h"
#include "vm/instance.h"

/* Follows the canonical instruction's place, growing and unsharing what it must, or raises the
 * signal for what is wrong with it. Returns the instruction to start again from, which will then
 * find its fast path. */
const Op *places_prepare(Instance *instance);

/* For native code, which may have no frames to unwind. Takes over an array and returns it with one
 * more element, or returns zero with nothing changed if anything else would have to be done.
 * `shape` is for an empty one, and SHAPE_VALUES if it is not known. */
Value places_try_append(Instance *instance, Value array, Shape shape);
