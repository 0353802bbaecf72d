/* Primitives for strings, which are UTF-8 and are indexed by code point. */
#pragma once

/* Defaults that stand for an omitted argument. They are cREXX's, as a program could pass them. */
#define STRINGS_TO_THE_END (-256)
#define STRINGS_ANY_BLANK "UTF8WSP"
#define STRINGS_NO_TABLE "?????"

#define STRING_PRIMITIVES(X)                                     \
    X(vm, binary_of_string, "y", "s", "")                        \
    /* Raises UNICODE_ERROR unless the bytes are UTF-8. */       \
    X(vm, string_of_binary, "s", "y", "")                        \
    /* Cutting and padding. */                                   \
    X(rxfnsb, length, "i", "s", "")                              \
    X(rxfnsb, substr, "s", "siis", "-256, ' '")                  \
    X(rxfnsb, substro, "s", "siis", "-256, ' '")                 \
    X(rxfnsb, left, "s", "sis", "0, ' '")                        \
    X(rxfnsb, right, "s", "sis", "' '")                          \
    X(rxfnsb, center, "s", "sis", "' '")                         \
    X(rxfnsb, centre, "s", "sis", "' '")                         \
    X(rxfnsb, strip, "s", "sss", "'B', 'UTF8WSP'")               \
    X(rxfnsb, delstr, "s", "sii", "0")                           \
    X(rxfnsb, insert, "s", "ssiis", "-1, -1, ' '")               \
    X(rxfnsb, overlay, "s", "ssiis", "1, 0, ''")                 \
    X(rxfnsb, splice, "s", "ssii", "1, 0")                       \
    X(rxfnsb, copies, "s", "si", "")                             \
    /* Searching. */                                             \
    X(rxfnsb, pos, "i", "ssi", "1")                              \
    X(rxfnsb, index, "i", "ssi", "1")                            \
    X(rxfnsb, lastpos, "i", "ssi", "0")                          \
    X(rxfnsb, abbrev, "s", "ssi", "0")                           \
    X(rxfnsb, compare, "i", "sss", "' '")                        \
    X(rxfnsb, countstr, "i", "ss", "")                           \
    X(rxfnsb, changestr, "s", "sss", "")                         \
    /* Characters. */                                            \
    X(rxfnsb, upper, "s", "s", "")                               \
    X(rxfnsb, lower, "s", "s", "")                               \
    X(rxfnsb, reverse, "s", "s", "")                             \
    X(rxfnsb, verify, "i", "sssi", "'N', 1")                     \
    X(rxfnsb, translate, "s", "ssss", "'????\?', '????\?', ' '") \
    X(rxfnsb, filter, "s", "ss", "")                             \
    X(rxfnsb, sequence, "s", "ss", "")                           \
    X(rxfnsb, xrange, "s", "ss", "")                             \
    /* Words. */                                                 \
    X(rxfnsb, words, "i", "s", "")                               \
    X(rxfnsb, word, "s", "si", "")                               \
    X(rxfnsb, wordindex, "i", "si", "")                          \
    X(rxfnsb, wordlength, "s", "si", "")                         \
    X(rxfnsb, wordpos, "i", "ssi", "1")                          \
    X(rxfnsb, find, "i", "ssi", "1")                             \
    X(rxfnsb, subword, "s", "sii", "-1")                         \
    X(rxfnsb, delword, "s", "sii", "-1")                         \
    X(rxfnsb, wordrep, "s", "siss", "'N'")                       \
    X(rxfnsb, space, "s", "sis", "1, ' '")                       \
    X(rxfnsb, justify, "s", "sis", "' '")                        \
    /* Codes and bases. */                                       \
    X(rxfnsb, c2d, "i", "s", "")                                 \
    X(rxfnsb, d2c, "s", "ii", "-1")                              \
    X(rxfnsb, c2x, "s", "s", "")                                 \
    X(rxfnsb, x2c, "s", "s", "")                                 \
    X(rxfnsb, x2d, "i", "si", "-1")                              \
    X(rxfnsb, d2x, "s", "ii", "-1")                              \
    X(rxfnsb, x2b, "s", "si", "-1")                              \
    X(rxfnsb, b2x, "s", "s", "")                                 \
    X(rxfnsb, b2d, "i", "s", "")                                 \
    X(rxfnsb, d2b, "s", "i", "")                                 \
    X(_rxsysb, reradix, "s", "sii", "")                          \
    X(rxfnsb, fnv, "i", "s", "")
