/* The parts of handlers that are kept out of the engines. Each works on the instruction at the
 * instance's `pc`. */
#pragma once

#include "vm/frames.h"

Value slow_get(Instance *instance);
Value slow_get_unset(Instance *instance); /* The element is known to have no value. */
Value slow_get_two(Instance *instance);
Value slow_get_many(Instance *instance);
void slow_set(Instance *instance);
void slow_set_two(Instance *instance);
void slow_set_many(Instance *instance);

/* TEST_KIND_COUNT stands for the NOT operator. */
noreturn void slow_reject_test(Instance *instance, TestKind kind);
noreturn void slow_reject_logical(Instance *instance, const char *spelling);
noreturn void slow_raise(Instance *instance);

Value slow_loop_value(Instance *instance, Value value);
bool slow_is_within_limit(Instance *instance, Value control, Value step);
/* Returns the control variable's new value, borrowed. */
Value slow_take_step(Instance *instance, Value step);

/* The value of argument `index`, which has none, while those before it are in `frame`. */
Value slow_unset_argument(Instance *instance, const Frame *frame, size_t index);

void slow_parse_words(Instance *instance);
Value slow_linein(Instance *instance);
Value slow_source(Instance *instance);
void slow_command(Instance *instance, Value command, Value environment);
void slow_trace_value(Instance *instance);
void slow_trace_name(Instance *instance);
