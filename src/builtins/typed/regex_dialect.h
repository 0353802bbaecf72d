/* Level B's regular expressions, rewritten for PCRE2.
 *
 * They have no groups or counts, and much that is special to PCRE2 is ordinary in them: ( ) { }
 * anywhere, ^ and $ except at the ends of an alternative, and a quantifier that follows no atom. */
#pragma once

#include "base/vector.h"

/* Which match is wanted of a pattern that has alternatives. */
typedef enum {
    REGEX_LEFTMOST,
    REGEX_FIRST_ALTERNATIVE, /* The first alternative that matches anywhere, at its leftmost. */
} RegexPreference;

/* Whether a pattern matches only its own text, which is not empty. */
bool regex_dialect_is_plain(Text pattern);

/* Appends a pattern for the options UTF, DOTALL and ALLOW_EMPTY_CLASS. It has a callout before
 * each repetition, so that a search which backtracks for long can be interrupted. */
void regex_dialect_translate(Heap *heap, Bytes *output, Text pattern, RegexPreference preference);
