/* Cursors remember where the words and code points of long strings are. They live in a small
 * set-associative cache, keyed by the address of a String.
 *
 * All that a cursor knows is about a prefix of its string, which appending cannot change. Cursors
 * hold no references: a counted string that may have one has its `has_cursor` bit set. */
#pragma once

#include "value/string.h"

enum {
    CURSORS_SET_BITS = 4,
    CURSORS_WAYS = 4,
};

/* Offsets in a holder's storage, and how many of its words start between them. */
typedef struct {
    size_t start;
    size_t end;
    size_t count;
} Stretch;

/* A byte offset, and how many code points start before it. */
typedef struct {
    size_t offset;
    size_t index;
} Mark;

typedef struct {
    const String *string; /* Null in a free cursor. */
    uint64_t last_used;

    /* For words.c. */
    VECTOR(size_t) starts; /* Of every word that starts in the first `listed` bytes. */
    size_t listed;
    size_t count; /* Of the words that start in the first `counted` bytes. */
    size_t counted;
    unsigned scans;
    Stretch stretch;

    /* For unicode.c. */
    Mark end;                  /* As the string was when its code points were last counted. */
    Mark latest;               /* The code point that was last found. */
    VECTOR(size_t) milestones; /* The offsets of evenly spaced code points, from the first. */
    size_t blanks_checked;     /* So many bytes have been searched for blanks beyond ASCII. */
    Value plain; /* Owned. Those bytes with plain blanks, or zero if they had no other. */
} Cursor;

struct Cursors {
    uint64_t uses;
    Cursor sets[1 << CURSORS_SET_BITS][CURSORS_WAYS];
};

static inline Cursor *cursors_set(Cursors *cursors, const String *string) {
    uint64_t hash = (uintptr_t)string * UINT64_C(0x9E3779B97F4A7C15);
    return cursors->sets[hash >> (64 - CURSORS_SET_BITS)];
}

/* Null if the string has none. */
static inline Cursor *cursors_lookup(Runtime *runtime, const String *string) {
    if ((!string->object.has_cursor && !string->object.immortal) || runtime->cursors == NULL) {
        return NULL;
    }
    Cursor *set = cursors_set(runtime->cursors, string);
    for (size_t way = 0; way < CURSORS_WAYS; way++) {
        if (set[way].string == string) {
            return &set[way];
        }
    }
    return NULL;
}

/* Gives a string a blank cursor: the one left at its address, or the least recently used. */
Cursor *cursors_claim(Runtime *runtime, String *string);

/* The string's cursor, which is blank if it had none. */
ALWAYS_INLINE Cursor *cursors_of(Runtime *runtime, String *string) {
    Cursor *cursor = cursors_lookup(runtime, string);
    if (cursor == NULL) {
        cursor = cursors_claim(runtime, string);
    }
    cursor->last_used = ++runtime->cursors->uses;
    return cursor;
}

/* Drops any cursor of a string that is about to be freed, moved, or changed other than by
 * appending. */
void cursors_forget(Runtime *runtime, String *string);

/* Passes any cursor of `from` on to `to`, a new string whose text starts with all of its text. */
void cursors_follow(Runtime *runtime, String *from, String *to);
