/* Passing strings between the two interfaces. */
#pragma once

#include "saa/saa.h"

static inline rgl_string rxstring_view(RXSTRING string) {
    return (rgl_string){string.strptr, RXSTRLEN(string)};
}

static inline bool rxstring_equal(rgl_string one, rgl_string other) {
    return one.length == other.length &&
           (one.length == 0 || memcmp(one.bytes, other.bytes, one.length) == 0);
}

/* Only ASCII has cases here, whatever locale the host has set. */
static inline char rxstring_upper(char byte) {
    return byte >= 'a' && byte <= 'z' ? (char)(byte - 'a' + 'A') : byte;
}

static inline char rxstring_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? (char)(byte - 'A' + 'a') : byte;
}

/* Orders names without regard to case. */
int rxstring_compare_names(rgl_string one, rgl_string other);

/* A copy with a zero byte after it, to be freed; null if there is no memory. */
char *rxstring_copy(rgl_string string);

/* Puts `string` in the buffer that `target` offers, or else in a new block. False if there is no
 * memory for that, and `target` is then unchanged. */
bool rxstring_deliver(RXSTRING *target, rgl_string string);

/* Where a handler puts its result. Many write a zero after the 256 bytes that they are promised, so
 * there is room to spare. */
typedef struct {
    char bytes[RXAUTOBUFLEN + 64];
} ResultBuffer;

RXSTRING rxstring_offer(ResultBuffer *buffer);

/* What the handler left in `result`, borrowed until rxstring_release(). */
rgl_string rxstring_received(RXSTRING result, const ResultBuffer *buffer);
void rxstring_release(RXSTRING result, const ResultBuffer *buffer);

/* Handlers change their arguments in place and rely on a zero after each. A request's strings are
 * its own copies, so whoever is the last to be offered it can be lent those. */
static inline RXSTRING rxstring_lend(rgl_string string) {
    return (RXSTRING){string.length, (char *)string.bytes};
}

/* Others get copies: one block, to be freed. Null if there is no memory. */
RXSTRING *rxstring_copy_all(const rgl_string *strings, size_t count);
