/* A chain puts numbered slots in an order. It is a doubly linked list that lives in a binary, so it
 * holds no addresses and is copied on write. Its owner keeps the items in arrays, by slot.
 *
 * A module can pass any bytes for a chain. So only the capacity is checked, every slot is reduced
 * to it when it is used, and every loop has a bound: nonsense gives nonsense, and does no harm. */
#pragma once

#include "builtins/typed/primitive.h"

typedef uint32_t Slot;

typedef struct {
    Slot previous;
    Slot next;
} ChainLink;

typedef struct {
    uint32_t capacity; /* A power of two. The slot 0 comes before the first and after the last. */
    uint32_t count;
    Slot vacant;          /* The first of those that were given up, which are linked by `next`. */
    uint32_t is_shuffled; /* Until it is, each slot is its own position and none is vacant. */
    Slot cursor;          /* Of a list. */
    uint32_t position;    /* Of the cursor. */
    ChainLink links[];    /* Then whatever else the owner keeps for each slot. */
} Chain;

static inline size_t chain_size(size_t capacity, size_t extra) {
    return sizeof(Chain) + capacity * (sizeof(ChainLink) + extra);
}

/* The chain in a binary that has at least `extra` bytes more for each slot, or null. */
static inline Chain *chain_of(Value binary, size_t extra) {
    size_t size = aggregate_count(binary);
    if (size < sizeof(Chain)) {
        return NULL;
    }
    Chain *chain = (Chain *)aggregate_array(binary)->items;
    return chain->capacity != 0 && chain_size(chain->capacity, extra) <= size ? chain : NULL;
}

/* Unshares a binary that is known to hold a chain. */
static inline Chain *chain_own(Runtime *runtime, Value *binary) {
    if (UNLIKELY(aggregate_is_shared(value_object(*binary)))) {
        aggregate_own(runtime, binary);
    }
    return (Chain *)aggregate_array(*binary)->items;
}

static inline Slot chain_reduce(const Chain *chain, Slot slot) {
    return slot & (chain->capacity - 1);
}

static inline ChainLink *chain_link(Chain *chain, Slot slot) {
    return &chain->links[chain_reduce(chain, slot)];
}

static inline bool chain_is_full(const Chain *chain) {
    return chain == NULL || chain->count >= chain->capacity - 1;
}

/* A new binary with room for twice the slots of `chain`, which may be null, and with its order.
 * The `extra` bytes for each slot are zero. */
Value chain_grown(Runtime *runtime, const Chain *chain, size_t extra);

/* The slot that the next insertion will use. It is never 0. */
static inline Slot chain_spare(const Chain *chain) {
    return size_max(chain_reduce(chain, chain->vacant != 0 ? chain->vacant : chain->count + 1), 1);
}

/* Links the spare slot after another. The chain is not full. */
static inline Slot chain_insert(Chain *chain, Slot previous) {
    Slot slot = chain_spare(chain);
    Slot next = chain_link(chain, previous)->next;
    if (chain->vacant != 0) {
        chain->vacant = chain_link(chain, slot)->next;
    }
    *chain_link(chain, slot) = (ChainLink){previous, next};
    chain_link(chain, previous)->next = slot;
    chain_link(chain, next)->previous = slot;
    chain->is_shuffled |= next != 0;
    chain->count++;
    return slot;
}

void chain_remove(Chain *chain, Slot slot);
