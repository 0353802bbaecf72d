/* An AVL tree over the slots of a chain, which tells where in the chain a new key belongs.
 *
 * Nothing is ever looked up in it. The normal comparison is not transitive ("9" < "10" < "1a" <
 * "9"), so a search could miss a key that is there. It trusts its bytes no more than a chain does.
 */
#pragma once

#include "builtins/typed/chain.h"
#include "builtins/typed/ranks.h"

enum {
    TREE_DEPTH_LIMIT = 48, /* No balanced tree of 2^32 slots is deeper. */
};

typedef struct {
    LittleLong rank; /* Of the key. */
    Little children[2];
    Little parent;
    Little height;
} Branch;

/* The root is the first child of the slot 0, whose height stays 0. */
typedef struct {
    Chain *chain;
    Branch *branches;
} Tree;

static inline Branch *tree_branch(Tree tree, Slot slot) {
    return &tree.branches[chain_reduce(tree.chain, slot)];
}

/* Links the chain's spare slot into both, after all the `keys` that are not greater than `key`. */
Slot tree_insert(Runtime *runtime, Tree tree, Value keys, Value key);

/* The slot must still be in the chain. */
void tree_remove(Tree tree, Slot slot);
