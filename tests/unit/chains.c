/* The cores of the collection classes: trees stay shallow, and damaged bytes do no harm. */
#include "builtins/typed/tree.h"
#include "check.h"

enum {
    KEY_RANGE = 500,
    MEMORY_LIMIT = 1 << 30,
};

static uint32_t roll(uint64_t *state, uint32_t sides) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)(*state >> 32) % sides;
}

/* Checks the balance of a subtree, and that it has the chain's slots from `*next` on. */
static uint32_t checked_height(Tree tree, Slot slot, Slot parent, Slot *next) {
    if (slot == 0) {
        return 0;
    }
    const Branch *branch = tree_branch(tree, slot);
    uint32_t left = checked_height(tree, little(branch->children[0]), slot, next);
    CHECK(slot == *next && little(branch->parent) == parent);
    *next = little(chain_link(tree.chain, slot)->next);
    uint32_t right = checked_height(tree, little(branch->children[1]), slot, next);
    CHECK(left <= right + 1 && right <= left + 1 &&
          little(branch->height) == size_max(left, right) + 1);
    return little(branch->height);
}

static void test_balance(Runtime *runtime) {
    Value keys = 0;
    Value index = primitive_vm_keys_sorted(runtime, NULL);
    uint64_t state = 1;
    for (uint32_t step = 0; step < 20000; step++) {
        Value arguments[] = {VALUE_FROM_POINTER(&keys), VALUE_FROM_POINTER(&index),
                             step < KEY_RANGE ? KEY_RANGE - step : roll(&state, KEY_RANGE)};
        bool removes = roll(&state, 10) < step / 1000 % 10;
        (removes ? primitive_vm_keys_remove : primitive_vm_keys_add)(runtime, arguments);
        Chain *chain = chain_of(index, 0);
        Tree tree = {chain, (Branch *)text_end(aggregate_text(index)) - little(chain->capacity)};
        Slot next = little(chain->links[0].next);
        checked_height(tree, little(tree.branches[0].children[0]), 0, &next);
        CHECK(next == 0);
    }
}

static void damage(Runtime *runtime, uint64_t *state, Value *keys, Value *index) {
    size_t words = aggregate_count(*index) / sizeof(uint32_t);
    if (words == 0 || roll(state, 20) == 0) {
        aggregate_resize(runtime, index, SHAPE_BYTES, roll(state, 1000));
        aggregate_resize(runtime, keys, SHAPE_STRINGS, roll(state, 20));
        return;
    }
    uint32_t word = roll(state, 4) == 0 ? UINT32_MAX - roll(state, 3) : roll(state, 20);
    size_t offset = roll(state, roll(state, 2) == 0 ? words : size_min(words, 8)) * sizeof word;
    memcpy(aggregate_bytes(aggregate_array(*index)) + offset, &word, sizeof word);
}

/* Every call must return, and the sanitizer watches what they touch. */
static void test_damage(Runtime *runtime, uint64_t state) {
    Value keys = 0;
    Value index = state % 2 == 0 ? primitive_vm_keys_sorted(runtime, NULL) : 0;
    for (int step = 0; step < 200 && aggregate_count(index) < 20000; step++) {
        Value key = roll(&state, 30);
        const Value read[] = {keys, index, key};
        const Value lent[] = {VALUE_FROM_POINTER(&keys), VALUE_FROM_POINTER(&index), key};
        Value listed = primitive_vm_chain_strings(runtime, read);
        CHECK(aggregate_count(listed) <= size_max(aggregate_count(index), aggregate_count(keys)));
        value_release(runtime, listed);
        CHECK(primitive_vm_keys_find(runtime, read) <= aggregate_count(keys));
        if (roll(&state, 3) == 0) {
            primitive_vm_keys_remove(runtime, lent);
        } else {
            primitive_vm_keys_add(runtime, lent);
        }
        if (roll(&state, 8) == 0) {
            damage(runtime, &state, &keys, &index);
        }
        PrimitiveBody *const others[] = {primitive_vm_list_insert, primitive_vm_list_remove,
                                         primitive_vm_list_move, primitive_vm_list_step};
        uint32_t choice = roll(&state, 40);
        if (choice < COUNT_OF(others)) {
            others[choice](runtime, lent + 1);
        }
    }
    value_release(runtime, keys);
    value_release(runtime, index);
}

int main(void) {
    Runtime runtime;
    runtime_init(&runtime, MEMORY_LIMIT, 1);
    test_balance(&runtime);
    for (uint64_t seed = 0; seed < 2000; seed++) {
        test_damage(&runtime, seed);
    }
    runtime_destroy(&runtime);
    return 0;
}
