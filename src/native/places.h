/* Reaching what typed code holds. */
#pragma once

#include "native/values.h"

/* The aggregate in the place of a loan, which must be good. */
Ir places_lent_value(Native *native, int32_t loan, bool is_written);

/* What an object or a procedure value points to. It must not be zero. */
Ir places_layout(Native *native, Ir record);
