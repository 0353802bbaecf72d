/* The part of a walk through words that only long texts need. */
#include "base/edges.h"

uint64_t edges_of_distant_block(Text text, size_t block) {
    return edges_of_block(text, block);
}
