/* Primitives for arrays, binaries and the cores of the collection classes. */
#pragma once

#define ARRAY_PRIMITIVES(X)                                                                     \
    X(rxfnsb, arrayappend, "i", "&Ssi", "1")                                                    \
    X(rxfnsb, arrayprepend, "i", "&Ssi", "1")                                                   \
    X(rxfnsb, arrayinsert, "i", "&Siis", "1, 0, ''")                                            \
    X(rxfnsb, arraydelete, "i", "&Sii", "1, 0")                                                 \
    X(rxfnsb, arraydrop, "i", "&S", "")                                                         \
    X(rxfnsb, arraymove, "i", "&Siii", "1, 0, 1")                                               \
    X(rxfnsb, arrayhi, "i", "&Ssi", "'GET', 0")                                                 \
    X(rxfnsb, arraypop, "s", "&Ss", "''")                                                       \
    X(rxfnsb, arrayshift, "s", "&Ss", "''")                                                     \
    X(rxfnsb, arrayget, "s", "Sis", "''")                                                       \
    X(rxfnsb, arrayset, "i", "&Siss", "''")                                                     \
    X(rxfnsb, arraycopy, "S", "Sii", "1, 0")                                                    \
    X(rxfnsb, arrayreverse, "i", "&S", "")                                                      \
    X(rxfnsb, arraysort, "i", "&Sisi", "1, 'ASC', 1")                                           \
    X(rxfnsb, arrayfind, "i", "sSii", "1, 1")                                                   \
    X(rxfnsb, arrayindexof, "i", "Ssii", "1, 1")                                                \
    X(rxfnsb, arraycontains, "i", "Ssi", "1")                                                   \
    X(rxfnsb, arrayjoin, "s", "Ss", "''")                                                       \
    X(rxfnsb, arraydump, "i", "Siisss", "1, 0, 'IC', '', ''")                                   \
    X(rxfnsb, arrayformat, "S", "Siisss", "1, 0, 'IC', '', ''")                                 \
    X(rxfnsb, objectarrayappend, "i", "&Ooi", "1")                                              \
    X(rxfnsb, objectarrayprepend, "i", "&Ooi", "1")                                             \
    X(rxfnsb, objectarrayinsert, "i", "&Oiio", "1, 0, ")                                        \
    X(rxfnsb, objectarraydelete, "i", "&Oii", "1, 0")                                           \
    X(rxfnsb, objectarraydrop, "i", "&O", "")                                                   \
    X(rxfnsb, objectarraymove, "i", "&Oiii", "1, 0, 1")                                         \
    /* An element, or the same taken out. Outside the array it is an object without a class. */ \
    X(vm, objects_get, "o", "Oi", "")                                                           \
    X(vm, objects_take, "o", "&Oi", "")                                                         \
    /* "{a=1, b=2}" from keys and values. */                                                    \
    X(vm, strings_describe, "s", "SS", "")

#define BINARY_PRIMITIVES(X)                                                                 \
    X(vm, binary_join, "y", "yy", "")                                                        \
    /* This and the two that compare a field at an offset give -1, 0 or 1. */                \
    X(vm, binary_compare, "i", "yy", "")                                                     \
    X(vm, binary_compare_at, "i", "yiy", "")                                                 \
    X(vm, binary_compare_text_at, "i", "yis", "")                                            \
    /* Fields at an offset: so many bytes, so many code points, or text that a zero ends. */ \
    X(vm, binary_bytes_at, "y", "yii", "")                                                   \
    X(vm, binary_characters_at, "s", "yii", "")                                              \
    X(vm, binary_text_at, "s", "yi", "")                                                     \
    X(vm, binary_put_text_at, "v", "&yis", "")                                               \
    X(rxfnsb, binlength, "i", "y", "")                                                       \
    X(rxfnsb, binbyte, "i", "yi", "")                                                        \
    X(rxfnsb, binsetbyte, "y", "yii", "")                                                    \
    X(rxfnsb, binsubstr, "y", "yii", "-1")                                                   \
    X(rxfnsb, binconcat, "y", "yy", "")                                                      \
    X(rxfnsb, binoverlay, "y", "yyi", "")                                                    \
    X(rxfnsb, bininsert, "y", "yyi", "")                                                     \
    X(rxfnsb, bindelstr, "y", "yii", "0")                                                    \
    X(rxfnsb, binpos, "i", "yyi", "1")                                                       \
    X(rxfnsb, bincompare, "i", "yy", "")                                                     \
    X(rxfnsb, bin2x, "s", "y", "")                                                           \
    X(rxfnsb, x2bin, "y", "s", "")                                                           \
    X(rxfnsb, binresize, "i", "&yi", "")                                                     \
    X(rxfnsb, binclear, "i", "&y", "")                                                       \
    X(rxfnsb, binfill, "i", "&yi", "")                                                       \
    X(rxfnsb, binfillat, "i", "&yiii", "")                                                   \
    X(rxfnsb, bincopy, "i", "&yiyii", "")                                                    \
    X(rxfnsb, binmemmove, "i", "&yiii", "")                                                  \
    X(rxfnsb, binappend, "i", "&yy", "")                                                     \
    X(rxfnsb, binupdate, "i", "&yiy", "")                                                    \
    X(rxfnsb, binmakegap, "i", "&yii", "")                                                   \
    X(rxfnsb, bindrop, "i", "&yii", "")

/* A collection keeps its items in numbered slots of ordinary arrays, and their order in a binary:
 * a chain (builtins/typed/chain.h), which starts empty. The slot 0 means that there is none. */
#define CHAIN_PRIMITIVES(X)                                                                     \
    X(vm, chain_count, "i", "y", "")                                                            \
    X(vm, chain_first, "i", "y", "")                                                            \
    X(vm, chain_last, "i", "y", "")                                                             \
    /* The items of an array in the order of a chain. */                                        \
    X(vm, chain_strings, "S", "Sy", "")                                                         \
    X(vm, chain_objects, "O", "Oy", "")                                                         \
    /* A list is a chain with a cursor, which has a position from 1 unless the list is empty.   \
     * The others give a slot: that of a new item at a position, of the cursor's item as it is  \
     * removed, or of the one that the cursor moves to, by position or by distance. */          \
    X(vm, list_position, "i", "y", "")                                                          \
    X(vm, list_insert, "i", "&yi", "")                                                          \
    X(vm, list_remove, "i", "&y", "")                                                           \
    X(vm, list_move, "i", "&yi", "")                                                            \
    X(vm, list_step, "i", "&yi", "")                                                            \
    /* An index is a chain that finds the slots of an array of keys. They are in the order that \
     * they came in, unless it began as keys_sorted. keys_add negates the slot of a new key. */ \
    X(vm, keys_sorted, "y", "", "")                                                             \
    X(vm, keys_find, "i", "Sys", "")                                                            \
    X(vm, keys_add, "i", "&S&ys", "")                                                           \
    X(vm, keys_remove, "i", "&S&ys", "")

#define COLLECTION_PRIMITIVES(X) \
    ARRAY_PRIMITIVES(X)          \
    BINARY_PRIMITIVES(X)         \
    CHAIN_PRIMITIVES(X)
