/* What the C twins share. */
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline int64_t twin_size(int count, char **words) {
    if (count != 2) {
        fprintf(stderr, "usage: %s SIZE\n", words[0]);
        exit(EXIT_FAILURE);
    }
    return strtoll(words[1], NULL, 10);
}

static inline void *twin_allocate(size_t size) {
    void *block = malloc(size);
    if (block == NULL) {
        abort();
    }
    return block;
}

static inline int twin_finish(int64_t checksum) {
    return printf("%" PRId64 "\n", checksum) < 0;
}
