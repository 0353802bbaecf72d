/* Keeping a tree of slots in order and in balance. */
#include "builtins/typed/tree.h"

#include "builtins/typed/arrays.h"

static void attach(Tree tree, Slot parent, bool side, Slot child) {
    tree_branch(tree, parent)->children[side] = little_of(child);
    tree_branch(tree, child)->parent = little_of(parent);
}

/* Hangs `heir` where `slot` was. */
static void replace(Tree tree, Slot slot, Slot heir) {
    Slot parent = little(tree_branch(tree, slot)->parent);
    attach(tree, parent, little(tree_branch(tree, parent)->children[1]) == slot, heir);
}

static size_t child_height(Tree tree, Slot slot, bool side) {
    return little(tree_branch(tree, little(tree_branch(tree, slot)->children[side]))->height);
}

static void measure(Tree tree, Slot slot) {
    tree_branch(tree, slot)->height =
        little_of(size_max(child_height(tree, slot, false), child_height(tree, slot, true)) + 1);
}

/* Lifts a child above its parent, and returns it. */
static Slot rotate(Tree tree, Slot slot, bool side) {
    Slot child = little(tree_branch(tree, slot)->children[side]);
    replace(tree, slot, child);
    attach(tree, slot, side, little(tree_branch(tree, child)->children[!side]));
    attach(tree, child, !side, slot);
    measure(tree, slot);
    measure(tree, child);
    return child;
}

/* Returns the slot that is then at the top of the subtree. */
static Slot balance(Tree tree, Slot slot) {
    bool taller = child_height(tree, slot, true) > child_height(tree, slot, false);
    if (child_height(tree, slot, taller) <= child_height(tree, slot, !taller) + 1) {
        measure(tree, slot);
        return slot;
    }
    Slot child = little(tree_branch(tree, slot)->children[taller]);
    if (child_height(tree, child, !taller) > child_height(tree, child, taller)) {
        rotate(tree, child, !taller);
    }
    return rotate(tree, slot, taller);
}

static void balance_upwards(Tree tree, Slot slot) {
    for (int level = 0; slot != 0 && level < TREE_DEPTH_LIMIT; level++) {
        uint32_t height = little(tree_branch(tree, slot)->height);
        const Branch *top = tree_branch(tree, balance(tree, slot));
        slot = little(top->height) != height ? little(top->parent) : 0;
    }
}

typedef struct {
    Runtime *runtime;
    Value keys;
    Value key;
    Rank rank;
} Newcomer;

ALWAYS_INLINE bool comes_after(const Newcomer *newcomer, Tree tree, Slot slot) {
    Rank rank = little_long(tree_branch(tree, slot)->rank);
    return ranks_decide(newcomer->rank, rank)
               ? newcomer->rank > rank
               : unicode_compare(newcomer->runtime, newcomer->key,
                                 arrays_item(newcomer->keys, slot, VALUE_EMPTY)) >= 0;
}

Slot tree_insert(Runtime *runtime, Tree tree, Value keys, Value key) {
    Newcomer newcomer = {runtime, keys, key, ranks_of(runtime, key)};
    /* Keys often come in order, so the end is tried first. */
    Slot parent = little(tree.chain->links[0].previous);
    bool side = parent != 0 && comes_after(&newcomer, tree, parent);
    Slot below = side ? 0 : little(tree.branches[0].children[0]);
    for (int level = 0; below != 0 && level < TREE_DEPTH_LIMIT; level++) {
        parent = below;
        side = comes_after(&newcomer, tree, parent);
        below = little(tree_branch(tree, parent)->children[side]);
    }
    Slot slot =
        chain_insert(tree.chain, side ? parent : little(chain_link(tree.chain, parent)->previous));
    *tree_branch(tree, slot) =
        (Branch){.rank = little_long_of(newcomer.rank), .height = little_of(1)};
    attach(tree, parent, side, slot);
    balance_upwards(tree, parent);
    return slot;
}

void tree_remove(Tree tree, Slot slot) {
    const Branch *branch = tree_branch(tree, slot);
    if (little(branch->children[0]) == 0 || little(branch->children[1]) == 0) {
        replace(tree, slot, little(branch->children[little(branch->children[0]) == 0]));
        balance_upwards(tree, little(branch->parent));
        return;
    }
    /* The next in order has no first child, so it can be taken out to stand in for this one. */
    Slot heir = little(chain_link(tree.chain, slot)->next);
    Slot shortened = little(tree_branch(tree, heir)->parent);
    replace(tree, heir, little(tree_branch(tree, heir)->children[1]));
    replace(tree, slot, heir);
    attach(tree, heir, false, little(branch->children[0]));
    attach(tree, heir, true, little(branch->children[1]));
    tree_branch(tree, heir)->height = branch->height;
    balance_upwards(tree, shortened != slot ? shortened : heir);
}
