/* Chains of slots, and the lists that are chains with a cursor. */
#include "builtins/typed/chain.h"

#include "builtins/typed/arrays.h"
#include "value/charges.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 8,
};

Value chain_grown(Runtime *runtime, const Chain *chain, size_t extra) {
    size_t capacity = chain != NULL ? (size_t)little(chain->capacity) * 2 : FIRST_CAPACITY;
    Value binary = aggregate_make_array(runtime, SHAPE_BYTES, chain_size(capacity, extra));
    Chain *grown = (Chain *)aggregate_array(binary)->items;
    if (chain != NULL) {
        memcpy(grown, chain, chain_size(little(chain->capacity), 0));
    }
    grown->capacity = little_of(capacity);
    return binary;
}

void chain_remove(Chain *chain, Slot slot) {
    ChainLink link = *chain_link(chain, slot);
    chain_link(chain, little(link.previous))->next = link.next;
    chain_link(chain, little(link.next))->previous = link.previous;
    chain->count = little_of(little(chain->count) - 1);
    chain->is_shuffled = little_of(little(chain->count) != 0 &&
                                   (little(chain->is_shuffled) || little(link.next) != 0));
    chain_link(chain, slot)->next = chain->vacant;
    chain->vacant = little_of(little(chain->is_shuffled) ? slot : 0);
}

PRIMITIVE(vm, chain_count) {
    const Chain *chain = chain_of(arguments[0], 0);
    return chain != NULL ? little(chain->count) : 0;
}

PRIMITIVE(vm, chain_first) {
    const Chain *chain = chain_of(arguments[0], 0);
    return chain != NULL ? little(chain->links[0].next) : 0;
}

PRIMITIVE(vm, chain_last) {
    const Chain *chain = chain_of(arguments[0], 0);
    return chain != NULL ? little(chain->links[0].previous) : 0;
}

static Value arrange(Runtime *runtime, Value array, Shape shape, Chain *chain) {
    if (chain == NULL) {
        return 0;
    }
    if (!little(chain->is_shuffled) && little(chain->count) == aggregate_count(array)) {
        return value_retain(array);
    }
    charges_owe(runtime, chain_reduce(chain, little(chain->count)) * sizeof(Value), RATE_STEP);
    Value result = aggregate_make_array(runtime, shape, chain_reduce(chain, little(chain->count)));
    Array *arranged = aggregate_array(result);
    Slot slot = 0;
    for (size_t index = 0; index < arranged->count; index++) {
        slot = little(chain_link(chain, slot)->next);
        arranged->items[index] = value_retain(arrays_item(array, slot, arranged->items[index]));
    }
    return result;
}

PRIMITIVE(vm, chain_strings) {
    return arrange(runtime, arguments[0], SHAPE_STRINGS, chain_of(arguments[1], 0));
}

PRIMITIVE(vm, chain_objects) {
    return arrange(runtime, arguments[0], SHAPE_VALUES, chain_of(arguments[1], 0));
}

/* Lists */

/* The slot at a position from 0 to the count, reached from the cursor or the nearer end. */
static Slot seek(Runtime *runtime, Chain *chain, int64_t position) {
    if (!little(chain->is_shuffled)) {
        return position;
    }
    int64_t to_end = little(chain->count) + INT64_C(1) - position;
    int64_t steps = position <= to_end ? position : -to_end;
    Slot slot = 0;
    if (llabs(position - little(chain->position)) < llabs(steps)) {
        steps = position - little(chain->position);
        slot = little(chain->cursor);
    }
    charges_owe(runtime, chain_reduce(chain, llabs(steps)) * sizeof(ChainLink), RATE_STEP);
    for (Slot left = chain_reduce(chain, llabs(steps)); left > 0; left--) {
        slot = steps > 0 ? little(chain_link(chain, slot)->next)
                         : little(chain_link(chain, slot)->previous);
    }
    return slot;
}

PRIMITIVE(vm, list_position) {
    const Chain *chain = chain_of(arguments[0], 0);
    return chain != NULL ? little(chain->position) : 0;
}

/* A position outside the list is its nearer end. The cursor stays with its item. */
PRIMITIVE(vm, list_insert) {
    Value *binary = primitive_lent(arguments[0]);
    Chain *chain = chain_of(*binary, 0);
    if (chain_is_full(chain)) {
        value_store(runtime, binary, chain_grown(runtime, chain, 0));
    }
    chain = chain_own(runtime, binary);
    size_t before =
        value_integer(arguments[1]) < 1 ? 0 : size_min(arguments[1] - 1, little(chain->count));
    Slot slot = chain_insert(chain, seek(runtime, chain, before));
    if (little(chain->position) == 0) {
        chain->cursor = little_of(slot);
        chain->position = little_of(1);
    } else if (before < little(chain->position)) {
        chain->position = little_of(little(chain->position) + 1);
    }
    return slot;
}

/* The cursor goes to the next item, or else to the last. */
PRIMITIVE(vm, list_remove) {
    Value *binary = primitive_lent(arguments[0]);
    Chain *chain = chain_of(*binary, 0);
    if (chain == NULL || little(chain->count) == 0) {
        return 0;
    }
    chain = chain_own(runtime, binary);
    Slot slot = little(chain->cursor);
    ChainLink link = *chain_link(chain, slot);
    chain_remove(chain, slot);
    chain->cursor = little_of(little(link.next) != 0 ? little(link.next) : little(link.previous));
    chain->position = little_of(little(chain->position) - (little(link.next) == 0));
    return slot;
}

static Slot move_cursor(Runtime *runtime, Value *binary, uint64_t position, bool is_relative) {
    Chain *chain = chain_of(*binary, 0);
    if (chain == NULL) {
        return 0;
    }
    position += is_relative ? little(chain->position) : 0;
    if (position - 1 >= little(chain->count)) {
        return 0;
    }
    if (position != little(chain->position)) {
        chain = chain_own(runtime, binary);
        chain->cursor = little_of(seek(runtime, chain, position));
        chain->position = little_of(position);
    }
    return little(chain->cursor);
}

PRIMITIVE(vm, list_move) {
    return move_cursor(runtime, primitive_lent(arguments[0]), arguments[1], false);
}

PRIMITIVE(vm, list_step) {
    return move_cursor(runtime, primitive_lent(arguments[0]), arguments[1], true);
}
