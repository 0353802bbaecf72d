/* The twin of ../fibonacci.crexx. */
#include "twin.h"

static int64_t fibonacci(int64_t n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

int main(int count, char **words) {
    int64_t rounds = twin_size(count, words);
    int64_t total = 0;
    for (int64_t round = 1; round <= rounds; round++) {
        total += fibonacci(20 + round % 2);
    }
    return twin_finish(total);
}
