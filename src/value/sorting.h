/* Sorting that can be interrupted. */
#pragma once

#include "value/runtime.h"

/* As for qsort_r(). It must not unwind. */
typedef int SortingOrder(const void *left, const void *right, void *context);

typedef struct {
    Runtime *runtime;
    size_t size; /* Of an item: a whole number of words. */
    SortingOrder *order;
    void *context;
} Sorting;

/* Returns UNWIND_NONE, or the reason for which the caller is to unwind once it has freed what it
 * holds. The items are then all there still, in some order. */
Unwind sorting_sort(const Sorting *sorting, void *items, size_t count);
