/* Primitives for strings, which are UTF-8 and are indexed by code point. */
#pragma once

/* Defaults that stand for an omitted argument. They are cREXX's, as a program could pass them. */
#define STRINGS_TO_THE_END (-256)
#define STRINGS_ANY_BLANK "UTF8WSP"
#define STRINGS_NO_TABLE "?????"

#define STRING_PRIMITIVES(X)                                           \
    X(vm, binary_of_string, "y", "s", "", SCAN)                        \
    /* Raises UNICODE_ERROR unless the bytes are UTF-8. */             \
    X(vm, string_of_binary, "s", "y", "", SCAN)                        \
    /* Cutting and padding. */                                         \
    X(rxfnsb, length, "i", "s", "", OWN)                               \
    X(rxfnsb, substr, "s", "siis", "-256, ' '", OWN)                   \
    X(rxfnsb, substro, "s", "siis", "-256, ' '", OWN)                  \
    X(rxfnsb, left, "s", "sis", "0, ' '", OWN)                         \
    X(rxfnsb, right, "s", "sis", "' '", OWN)                           \
    X(rxfnsb, center, "s", "sis", "' '", SCAN)                         \
    X(rxfnsb, centre, "s", "sis", "' '", SCAN)                         \
    X(rxfnsb, strip, "s", "sss", "'B', 'UTF8WSP'", OWN)                \
    X(rxfnsb, delstr, "s", "sii", "0", SCAN)                           \
    X(rxfnsb, insert, "s", "ssiis", "-1, -1, ' '", SCAN)               \
    X(rxfnsb, overlay, "s", "ssiis", "1, 0, ''", SCAN)                 \
    X(rxfnsb, splice, "s", "ssii", "1, 0", SCAN)                       \
    X(rxfnsb, copies, "s", "si", "", OWN)                              \
    /* Searching. */                                                   \
    X(rxfnsb, pos, "i", "ssi", "1", OWN)                               \
    X(rxfnsb, index, "i", "ssi", "1", OWN)                             \
    X(rxfnsb, lastpos, "i", "ssi", "0", OWN)                           \
    X(rxfnsb, abbrev, "s", "ssi", "0", SCAN)                           \
    X(rxfnsb, compare, "i", "sss", "' '", SCAN)                        \
    X(rxfnsb, countstr, "i", "ss", "", SCAN)                           \
    X(rxfnsb, changestr, "s", "sss", "", SCAN)                         \
    /* Characters. */                                                  \
    X(rxfnsb, upper, "s", "s", "", OWN)                                \
    X(rxfnsb, lower, "s", "s", "", OWN)                                \
    X(rxfnsb, reverse, "s", "s", "", SCAN)                             \
    X(rxfnsb, verify, "i", "sssi", "'N', 1", OWN)                      \
    X(rxfnsb, translate, "s", "ssss", "'????\?', '????\?', ' '", SCAN) \
    X(rxfnsb, filter, "s", "ss", "", SCAN)                             \
    X(rxfnsb, sequence, "s", "ss", "", STEP)                           \
    X(rxfnsb, xrange, "s", "ss", "", BULK)                             \
    /* Words. */                                                       \
    X(rxfnsb, words, "i", "s", "", OWN)                                \
    X(rxfnsb, word, "s", "si", "", OWN)                                \
    X(rxfnsb, wordindex, "i", "si", "", OWN)                           \
    X(rxfnsb, wordlength, "s", "si", "", OWN)                          \
    X(rxfnsb, wordpos, "i", "ssi", "1", SCAN)                          \
    X(rxfnsb, find, "i", "ssi", "1", SCAN)                             \
    X(rxfnsb, subword, "s", "sii", "-1", OWN)                          \
    X(rxfnsb, delword, "s", "sii", "-1", SCAN)                         \
    X(rxfnsb, wordrep, "s", "siss", "'N'", SCAN)                       \
    X(rxfnsb, space, "s", "sis", "1, ' '", STEP)                       \
    X(rxfnsb, justify, "s", "sis", "' '", STEP)                        \
    /* Codes and bases. */                                             \
    X(rxfnsb, c2d, "i", "s", "", SCAN)                                 \
    X(rxfnsb, d2c, "s", "ii", "-1", FIXED)                             \
    X(rxfnsb, c2x, "s", "s", "", SCAN)                                 \
    X(rxfnsb, x2c, "s", "s", "", SCAN)                                 \
    X(rxfnsb, x2d, "i", "si", "-1", SCAN)                              \
    X(rxfnsb, d2x, "s", "ii", "-1", OWN)                               \
    X(rxfnsb, x2b, "s", "si", "-1", SCAN)                              \
    X(rxfnsb, b2x, "s", "s", "", SCAN)                                 \
    X(rxfnsb, b2d, "i", "s", "", SCAN)                                 \
    X(rxfnsb, d2b, "s", "i", "", FIXED)                                \
    X(_rxsysb, reradix, "s", "sii", "", SCAN)                          \
    X(rxfnsb, fnv, "i", "s", "", SCAN)
