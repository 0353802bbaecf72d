/* Walking through all the words of a text.
 *
 * Finding one word after another would make each search wait for the last. Here the places where
 * words start and end are found a block at a time, and then only have to be taken from a mask. */
#pragma once

#include "base/lanes.h"

typedef struct {
    size_t block;    /* Its offset. */
    uint64_t mask;   /* Of the places in it that are yet to be taken. */
    uint64_t second; /* The other mask of a text of two blocks, as lines often are. */
} Edges;

static inline bool edges_have_two_blocks(Text text) {
    return text.length > LANES_BLOCK && text.length <= 2 * LANES_BLOCK;
}

/* For any block but the first. A last one that is partial is read from further back, which takes
 * the same steps at every length. */
ALWAYS_INLINE uint64_t edges_of_block(Text text, size_t block) {
    size_t start = size_min(block, text.length - LANES_BLOCK);
    const char *at = text.bytes + start;
    uint64_t letters =
        lanes_test_block(at, at + LANES_BLOCK, lanes_not_blank, NULL) >> (block - start);
    return letters ^ (letters << 1 | !text_is_blank(text.bytes[block - 1]));
}

uint64_t edges_of_distant_block(Text text, size_t block);

ALWAYS_INLINE Edges edges_start(Text text) {
    uint64_t letters = lanes_test_block(text.bytes, text_end(text), lanes_not_blank, NULL);
    return (Edges){0, letters ^ letters << 1,
                   edges_have_two_blocks(text) ? edges_of_block(text, LANES_BLOCK) : 0};
}

/* The offset of the next edge, or the text's length. */
ALWAYS_INLINE size_t edges_take(Edges *edges, Text text) {
    while (UNLIKELY(edges->mask == 0)) {
        if (text.length - edges->block <= LANES_BLOCK) {
            return text.length;
        }
        edges->block += LANES_BLOCK;
        edges->mask = edges_have_two_blocks(text) ? edges->second
                                                  : edges_of_distant_block(text, edges->block);
    }
    size_t offset = edges->block + lanes_lowest(edges->mask);
    edges->mask &= edges->mask - 1;
    return offset;
}

/* The next word, which after the last is empty and at the end. */
ALWAYS_INLINE Text edges_take_word(Edges *edges, Text text) {
    size_t start = edges_take(edges, text);
    return (Text){text.bytes + start, edges_take(edges, text) - start};
}
