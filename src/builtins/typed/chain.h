/* A chain puts numbered slots in an order. It is a doubly linked list that lives in a binary, so it
 * holds no addresses, is copied on write, and is the same on every machine. Its owner keeps the
 * items in arrays, by slot.
 *
 * A module can pass any bytes for a chain. So only the capacity is checked, every slot is reduced
 * to it when it is used, and every loop has a bound: nonsense gives nonsense, and does no harm. */
#pragma once

#include "base/little.h"
#include "builtins/typed/primitive.h"

typedef uint32_t Slot;

typedef struct {
    Little previous;
    Little next;
} ChainLink;

typedef struct {
    Little capacity; /* A power of two. The slot 0 comes before the first and after the last. */
    Little count;
    Little vacant;      /* The first of those that were given up, which are linked by `next`. */
    Little is_shuffled; /* Until it is, each slot is its own position and none is vacant. */
    Little cursor;      /* Of a list. */
    Little position;    /* Of the cursor. */
    ChainLink links[];  /* Then whatever else the owner keeps for each slot. */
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
    return little(chain->capacity) != 0 && chain_size(little(chain->capacity), extra) <= size
               ? chain
               : NULL;
}

/* Unshares a binary that is known to hold a chain. */
static inline Chain *chain_own(Runtime *runtime, Value *binary) {
    if (UNLIKELY(aggregate_is_shared(value_object(*binary)))) {
        aggregate_own(runtime, binary);
    }
    return (Chain *)aggregate_array(*binary)->items;
}

static inline Slot chain_reduce(const Chain *chain, Slot slot) {
    return slot & (little(chain->capacity) - 1);
}

static inline ChainLink *chain_link(Chain *chain, Slot slot) {
    return &chain->links[chain_reduce(chain, slot)];
}

static inline bool chain_is_full(const Chain *chain) {
    return chain == NULL || little(chain->count) >= little(chain->capacity) - 1;
}

/* A new binary with room for twice the slots of `chain`, which may be null, and with its order.
 * The `extra` bytes for each slot are zero. */
Value chain_grown(Runtime *runtime, const Chain *chain, size_t extra);

/* The slot that the next insertion will use. It is never 0. */
static inline Slot chain_spare(const Chain *chain) {
    return size_max(chain_reduce(chain, little(chain->vacant) != 0 ? little(chain->vacant)
                                                                   : little(chain->count) + 1),
                    1);
}

/* Links the spare slot after another. The chain is not full. */
static inline Slot chain_insert(Chain *chain, Slot previous) {
    Slot slot = chain_spare(chain);
    Slot next = little(chain_link(chain, previous)->next);
    if (little(chain->vacant) != 0) {
        chain->vacant = chain_link(chain, slot)->next;
    }
    *chain_link(chain, slot) = (ChainLink){little_of(previous), little_of(next)};
    chain_link(chain, previous)->next = little_of(slot);
    chain_link(chain, next)->previous = little_of(slot);
    chain->is_shuffled = little_of(little(chain->is_shuffled) | (next != 0));
    chain->count = little_of(little(chain->count) + 1);
    return slot;
}

void chain_remove(Chain *chain, Slot slot);
