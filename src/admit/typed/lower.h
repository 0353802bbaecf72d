/* Translating a typed module, once it has been checked. */
#pragma once

#include "admit/typed/outline.h"

/* Notes which methods only return an attribute, for the callers in any module. */
void lower_find_getters(Runtime *home, Outline *outline);

/* Lays out the routines' frames, and makes the image's code. */
void lower_outline(Runtime *home, Outline *outline);

/* Points its calls at their callees, when those have all been translated too. */
void lower_bind_calls(Outline *outline);
