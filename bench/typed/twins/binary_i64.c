/* The twin of ../binary_i64.crexx. */
#include "twin.h"

enum {
    FIELDS = 65536 / sizeof(int64_t),
};

int main(int count, char **words) {
    static int64_t fields[FIELDS];
    int64_t total = 0;
    for (int64_t rounds = twin_size(count, words); rounds > 0; rounds--) {
        for (int64_t index = 0; index < FIELDS; index++) {
            fields[index] = fields[index] % 1000000000000 * 31 - index * 8;
        }
        for (int64_t index = 0; index < FIELDS; index++) {
            total += fields[index];
        }
        total %= 1000000007;
    }
    return twin_finish(total);
}
