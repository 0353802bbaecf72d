/* The twin of ../sieve.crexx. */
#include "twin.h"

static int64_t count_primes(int64_t limit) {
    bool *is_prime = twin_allocate((size_t)limit + 1);
    for (int64_t n = 1; n <= limit; n++) {
        is_prime[n] = true;
    }
    int64_t count = 0;
    for (int64_t n = 2; n <= limit; n++) {
        if (is_prime[n]) {
            count++;
            for (int64_t multiple = n + n; multiple <= limit; multiple += n) {
                is_prime[multiple] = false;
            }
        }
    }
    free(is_prime);
    return count;
}

int main(int count, char **words) {
    int64_t rounds = twin_size(count, words);
    int64_t total = 0;
    for (int64_t round = 1; round <= rounds; round++) {
        total += count_primes(5000 + round % 10);
    }
    return twin_finish(total);
}
