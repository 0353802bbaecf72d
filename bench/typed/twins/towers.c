/* The twin of ../towers.crexx. */
#include "twin.h"

enum {
    DISKS = 13,
};

typedef struct {
    int disks[DISKS];
    int height;
} Peg;

static void push(Peg *peg, int disk) {
    if (peg->height > 0 && peg->disks[peg->height - 1] < disk) {
        abort();
    }
    peg->disks[peg->height++] = disk;
}

static int pop(Peg *peg) {
    return peg->disks[--peg->height];
}

static int64_t move(int count, Peg *source, Peg *target, Peg *spare) {
    if (count == 0) {
        return 0;
    }
    int64_t moves = move(count - 1, source, spare, target);
    push(target, pop(source));
    return moves + 1 + move(count - 1, spare, target, source);
}

int main(int count, char **words) {
    int64_t total = 0;
    for (int64_t rounds = twin_size(count, words); rounds > 0; rounds--) {
        Peg left = {0};
        Peg middle = {0};
        Peg right = {0};
        for (int disk = DISKS; disk > 0; disk--) {
            push(&left, disk);
        }
        total += move(DISKS, &left, &right, &middle);
        total += pop(&right);
    }
    return twin_finish(total);
}
