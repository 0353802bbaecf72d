/* Primitives for arrays, binaries and hash tables. */
#pragma once

#define COLLECTION_PRIMITIVES(X)                                                             \
    X(vm, binary_join, "y", "yy", "")                                                        \
    /* This and the two that compare a field at an offset give -1, 0 or 1. */                \
    X(vm, binary_compare, "i", "yy", "")                                                     \
    X(vm, binary_compare_at, "i", "yiy", "")                                                 \
    X(vm, binary_compare_text_at, "i", "yis", "")                                            \
    /* Fields at an offset: so many bytes, so many code points, or text that a zero ends. */ \
    X(vm, binary_bytes_at, "y", "yii", "")                                                   \
    X(vm, binary_characters_at, "s", "yii", "")                                              \
    X(vm, binary_text_at, "s", "yi", "")                                                     \
    X(vm, binary_put_text_at, "v", "&yis", "")
