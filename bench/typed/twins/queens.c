/* The twin of ../queens.crexx. */
#include "twin.h"

enum {
    SIZE = 8,
};

typedef struct {
    bool rows[2 * SIZE + 1];
    bool rising[2 * SIZE + 1];
    bool falling[2 * SIZE + 1];
} Board;

static bool is_free(const Board *board, int row, int column) {
    return board->rows[row] && board->rising[row + column] && board->falling[row - column + SIZE];
}

static void mark(Board *board, int row, int column, bool is_clear) {
    board->rows[row] = is_clear;
    board->rising[row + column] = is_clear;
    board->falling[row - column + SIZE] = is_clear;
}

static int64_t solutions(Board *board, int column) {
    if (column > SIZE) {
        return 1;
    }
    int64_t count = 0;
    for (int row = 1; row <= SIZE; row++) {
        if (is_free(board, row, column)) {
            mark(board, row, column, false);
            count += solutions(board, column + 1);
            mark(board, row, column, true);
        }
    }
    return count;
}

int main(int count, char **words) {
    int64_t total = 0;
    for (int64_t rounds = twin_size(count, words); rounds > 0; rounds--) {
        Board board;
        for (int i = 1; i <= 2 * SIZE; i++) {
            board.rows[i] = board.rising[i] = board.falling[i] = true;
        }
        total += solutions(&board, 1);
    }
    return twin_finish(total);
}
