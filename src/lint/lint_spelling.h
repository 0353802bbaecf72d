/* Finding the name that a misspelt one was meant to be. */
#pragma once

#include "base/vector.h"

typedef struct {
    Text text;
    uint64_t letters; /* A bit for each character in it. */
} KnownName;

/* All zeros is an empty vocabulary. */
typedef struct {
    VECTOR(KnownName) names;
    size_t effort; /* Spent on searches so far. */
} Vocabulary;

typedef enum {
    LIKENESS_FAIR,   /* Worth offering for a name that is known to be wrong. */
    LIKENESS_STRONG, /* Evidence in itself that the name is wrong. */
} Likeness;

void lint_spelling_add(Heap *heap, Vocabulary *vocabulary, Text name);

/* The nearest other name, ignoring letter case, or an empty text. The effort of all searches
 * together is bounded, so in a huge program the later ones find nothing. */
Text lint_spelling_suggest(Vocabulary *vocabulary, Text name, Likeness likeness);
