/* The twin of ../trees.crexx. */
#include "twin.h"

typedef struct Tree {
    int64_t label;
    struct Tree *left;
    struct Tree *right;
} Tree;

static Tree *grow(int depth, int64_t label) {
    Tree *tree = twin_allocate(sizeof(Tree));
    tree->label = label;
    tree->left = depth > 0 ? grow(depth - 1, 2 * label) : NULL;
    tree->right = depth > 0 ? grow(depth - 1, 2 * label + 1) : NULL;
    return tree;
}

static int64_t sum(const Tree *tree) {
    return tree->label + (tree->left != NULL ? sum(tree->left) + sum(tree->right) : 0);
}

static void fell(Tree *tree) {
    if (tree->left != NULL) {
        fell(tree->left);
        fell(tree->right);
    }
    free(tree);
}

int main(int count, char **words) {
    int64_t rounds = twin_size(count, words);
    Tree *lasting = grow(12, 1);
    int64_t total = 0;
    for (int64_t round = 1; round <= rounds; round++) {
        Tree *passing = grow(10, round);
        total += sum(passing);
        fell(passing);
    }
    total += sum(lasting);
    fell(lasting);
    return twin_finish(total);
}
