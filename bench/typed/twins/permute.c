/* The twin of ../permute.crexx. */
#include "twin.h"

static void swap(int64_t *items, int i, int j) {
    int64_t kept = items[i];
    items[i] = items[j];
    items[j] = kept;
}

static int64_t permute(int64_t *items, int count) {
    if (count == 1) {
        return items[0];
    }
    int64_t total = 0;
    for (int i = count - 1; i >= 0; i--) {
        swap(items, i, count - 1);
        total += permute(items, count - 1);
        swap(items, i, count - 1);
    }
    return total;
}

int main(int count, char **words) {
    int64_t rounds = twin_size(count, words);
    int64_t items[7];
    int64_t total = 0;
    for (int64_t round = 1; round <= rounds; round++) {
        for (int i = 0; i < 7; i++) {
            items[i] = i + 1 + round;
        }
        total += permute(items, 7);
    }
    return twin_finish(total);
}
