/* A Layout gives each of a scope's names its register.
 *
 * Temporaries and loop slots, the work registers, have whole numbers for names. A layout may extend
 * another, which is how a running instance adds to the read-only layout of a scope. */
#pragma once

#include "value/table.h"

typedef struct Layout {
    const struct Layout *base; /* Or null. It extends nothing itself. */
    Table offsets;
    VECTOR(Value) names;  /* Of the registers after those of the base. */
    VECTOR(int32_t) work; /* Which of those are work registers. */
} Layout;

enum {
    LAYOUT_ABSENT = -1,
};

/* Registers come in twos, to be filled two at a time, so a base may end with one that is unused. */
static inline size_t layout_count(const Layout *layout) {
    return layout->names.count +
           (layout->base != NULL ? (layout->base->names.count + 1) / 2 * 2 : 0);
}

/* The bytes that the registers take. */
static inline uint32_t layout_size(const Layout *layout) {
    return (uint32_t)heap_round(layout_count(layout) * sizeof(Value));
}

/* The offset of the name's register, or LAYOUT_ABSENT. */
int32_t layout_find(Runtime *runtime, const Layout *layout, Value name);

/* The same, giving it a register if it has none. */
int32_t layout_bind(Runtime *runtime, Layout *layout, Value name);

/* Borrowed. */
Value layout_name(const Layout *layout, int32_t offset);

/* Forgets the layout's own names. */
void layout_clear(Runtime *runtime, Layout *layout);
