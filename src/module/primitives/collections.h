/* Primitives for arrays, binaries and the cores of the collection classes. */
#pragma once

#define ARRAY_PRIMITIVES(X)                                                                     \
    X(rxfnsb, arrayappend, "i", "&Ssi", "1", OWN)                                               \
    X(rxfnsb, arrayprepend, "i", "&Ssi", "1", OWN)                                              \
    X(rxfnsb, arrayinsert, "i", "&Siis", "1, 0, ''", OWN)                                       \
    X(rxfnsb, arraydelete, "i", "&Sii", "1, 0", OWN)                                            \
    X(rxfnsb, arraydrop, "i", "&S", "", FIXED)                                                  \
    X(rxfnsb, arraymove, "i", "&Siii", "1, 0, 1", OWN)                                          \
    X(rxfnsb, arrayhi, "i", "&Ssi", "'GET', 0", FIXED)                                          \
    X(rxfnsb, arraypop, "s", "&Ss", "''", FIXED)                                                \
    X(rxfnsb, arrayshift, "s", "&Ss", "''", FIXED)                                              \
    X(rxfnsb, arrayget, "s", "Sis", "''", FIXED)                                                \
    X(rxfnsb, arrayset, "i", "&Siss", "''", OWN)                                                \
    X(rxfnsb, arraycopy, "S", "Sii", "1, 0", OWN)                                               \
    X(rxfnsb, arrayreverse, "i", "&S", "", OWN)                                                 \
    X(rxfnsb, arraysort, "i", "&Sisi", "1, 'ASC', 1", BULK)                                     \
    X(rxfnsb, arrayfind, "i", "sSii", "1, 1", OWN)                                              \
    X(rxfnsb, arrayindexof, "i", "Ssii", "1, 1", OWN)                                           \
    X(rxfnsb, arraycontains, "i", "Ssi", "1", OWN)                                              \
    X(rxfnsb, arrayjoin, "s", "Ss", "''", STEP)                                                 \
    X(rxfnsb, arraydump, "i", "Siisss", "1, 0, 'IC', '', ''", BULK)                             \
    X(rxfnsb, arrayformat, "S", "Siisss", "1, 0, 'IC', '', ''", BULK)                           \
    X(rxfnsb, objectarrayappend, "i", "&Ooi", "1", OWN)                                         \
    X(rxfnsb, objectarrayprepend, "i", "&Ooi", "1", OWN)                                        \
    X(rxfnsb, objectarrayinsert, "i", "&Oiio", "1, 0, ", OWN)                                   \
    X(rxfnsb, objectarraydelete, "i", "&Oii", "1, 0", OWN)                                      \
    X(rxfnsb, objectarraydrop, "i", "&O", "", FIXED)                                            \
    X(rxfnsb, objectarraymove, "i", "&Oiii", "1, 0, 1", OWN)                                    \
    /* An element, or the same taken out. Outside the array it is an object without a class. */ \
    X(vm, objects_get, "o", "Oi", "", FIXED)                                                    \
    X(vm, objects_take, "o", "&Oi", "", OWN)                                                    \
    /* "{a=1, b=2}" from keys and values. */                                                    \
    X(vm, strings_describe, "s", "SS", "", STEP)

#define BINARY_PRIMITIVES(X)                                                                 \
    X(vm, binary_join, "y", "yy", "", OWN)                                                   \
    /* This and the two that compare a field at an offset give -1, 0 or 1. */                \
    X(vm, binary_compare, "i", "yy", "", OWN)                                                \
    X(vm, binary_compare_at, "i", "yiy", "", OWN)                                            \
    X(vm, binary_compare_text_at, "i", "yis", "", OWN)                                       \
    /* Fields at an offset: so many bytes, so many code points, or text that a zero ends. */ \
    X(vm, binary_bytes_at, "y", "yii", "", OWN)                                              \
    X(vm, binary_characters_at, "s", "yii", "", OWN)                                         \
    X(vm, binary_text_at, "s", "yi", "", OWN)                                                \
    X(vm, binary_put_text_at, "v", "&yis", "", OWN)                                          \
    X(rxfnsb, binlength, "i", "y", "", FIXED)                                                \
    X(rxfnsb, binbyte, "i", "yi", "", FIXED)                                                 \
    X(rxfnsb, binsetbyte, "y", "yii", "", OWN)                                               \
    X(rxfnsb, binsubstr, "y", "yii", "-1", OWN)                                              \
    X(rxfnsb, binconcat, "y", "yy", "", OWN)                                                 \
    X(rxfnsb, binoverlay, "y", "yyi", "", OWN)                                               \
    X(rxfnsb, bininsert, "y", "yyi", "", OWN)                                                \
    X(rxfnsb, bindelstr, "y", "yii", "0", OWN)                                               \
    X(rxfnsb, binpos, "i", "yyi", "1", OWN)                                                  \
    X(rxfnsb, bincompare, "i", "yy", "", OWN)                                                \
    X(rxfnsb, bin2x, "s", "y", "", SCAN)                                                     \
    X(rxfnsb, x2bin, "y", "s", "", SCAN)                                                     \
    X(rxfnsb, binresize, "i", "&yi", "", OWN)                                                \
    X(rxfnsb, binclear, "i", "&y", "", FIXED)                                                \
    X(rxfnsb, binfill, "i", "&yi", "", OWN)                                                  \
    X(rxfnsb, binfillat, "i", "&yiii", "", OWN)                                              \
    X(rxfnsb, bincopy, "i", "&yiyii", "", OWN)                                               \
    X(rxfnsb, binmemmove, "i", "&yiii", "", OWN)                                             \
    X(rxfnsb, binappend, "i", "&yy", "", OWN)                                                \
    X(rxfnsb, binupdate, "i", "&yiy", "", OWN)                                               \
    X(rxfnsb, binmakegap, "i", "&yii", "", OWN)                                              \
    X(rxfnsb, bindrop, "i", "&yii", "", OWN)

/* A collection keeps its items in numbered slots of ordinary arrays, and their order in a binary:
 * a chain (builtins/typed/chain.h), which starts empty. The slot 0 means that there is none. */
#define CHAIN_PRIMITIVES(X)                                                                     \
    X(vm, chain_count, "i", "y", "", FIXED)                                                     \
    X(vm, chain_first, "i", "y", "", FIXED)                                                     \
    X(vm, chain_last, "i", "y", "", FIXED)                                                      \
    /* The items of an array in the order of a chain. */                                        \
    X(vm, chain_strings, "S", "Sy", "", OWN)                                                    \
    X(vm, chain_objects, "O", "Oy", "", OWN)                                                    \
    /* A list is a chain with a cursor, which has a position from 1 unless the list is empty.   \
     * The others give a slot: that of a new item at a position, of the cursor's item as it is  \
     * removed, or of the one that the cursor moves to, by position or by distance. */          \
    X(vm, list_position, "i", "y", "", FIXED)                                                   \
    X(vm, list_insert, "i", "&yi", "", OWN)                                                     \
    X(vm, list_remove, "i", "&y", "", FIXED)                                                    \
    X(vm, list_move, "i", "&yi", "", OWN)                                                       \
    X(vm, list_step, "i", "&yi", "", OWN)                                                       \
    /* An index is a chain that finds the slots of an array of keys. They are in the order that \
     * they came in, unless it began as keys_sorted. keys_add negates the slot of a new key. */ \
    X(vm, keys_sorted, "y", "", "", FIXED)                                                      \
    X(vm, keys_find, "i", "Sys", "", OWN)                                                       \
    X(vm, keys_add, "i", "&S&ys", "", OWN)                                                      \
    X(vm, keys_remove, "i", "&S&ys", "", OWN)

#define COLLECTION_PRIMITIVES(X) \
    ARRAY_PRIMITIVES(X)          \
    BINARY_PRIMITIVES(X)         \
    CHAIN_PRIMITIVES(X)
