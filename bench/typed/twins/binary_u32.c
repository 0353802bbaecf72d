/* The twin of ../binary_u32.crexx. */
#include "twin.h"

enum {
    FIELDS = 65536 / sizeof(uint32_t),
};

int main(int count, char **words) {
    static uint32_t fields[FIELDS];
    int64_t total = 0;
    for (int64_t rounds = twin_size(count, words); rounds > 0; rounds--) {
        for (int64_t index = 0; index < FIELDS; index++) {
            fields[index] = fields[index] * 31 + (uint32_t)(index * 4);
        }
        for (int64_t index = 0; index < FIELDS; index++) {
            total += fields[index];
        }
        total %= 1000000007;
    }
    return twin_finish(total);
}
