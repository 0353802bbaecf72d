/* Rexx's two kinds of comparison. Orders are -1, 0 or 1. */
#pragma once

#include "value/runtime.h"

/* As = < > do: under DIGITS and FUZZ if both are numbers, and else padded with spaces. */
int compare_normal(Runtime *runtime, Value left, Value right);

/* compare_normal() == 0, which can often be told sooner. */
bool compare_normal_equal(Runtime *runtime, Value left, Value right);

/* Two numbers (see number.h), by the sign of their difference at `digits`. */
int compare_numbers(Runtime *runtime, Value left, Value right, int32_t digits);

/* Bytewise, with spaces after the shorter. */
int compare_padded_texts(Runtime *runtime, Text a, Text b);

/* As << and >> do. */
int compare_strict(Runtime *runtime, Value left, Value right);

bool compare_objects_equal(Runtime *runtime, Value left, Value right);
bool compare_object_operands(Runtime *runtime, Value left, Value right);

/* The operator ==. */
static inline bool compare_operands_equal(Runtime *runtime, Value left, Value right) {
    return value_is_object(left) && value_is_object(right)
               ? compare_object_operands(runtime, left, right)
               : left == right;
}

/* The same without a charge, for tables and caches. */
static inline bool compare_strict_equal(Runtime *runtime, Value left, Value right) {
    return left == right || (value_is_object(left) && value_is_object(right) &&
                             compare_objects_equal(runtime, left, right));
}
