/* Passing over the dull stretches of long texts at twice the width of Lanes, on processors that
 * turn out to have AVX2. Elsewhere these pass over nothing, and the callers do all the work.
 *
 * Each takes whole blocks of LANES_BLOCK bytes, and always leaves at least one byte before `end`.
 */
#pragma once

#include "base/lanes.h"

enum {
    WIDE_WORTHWHILE = 4 * LANES_BLOCK, /* For anything shorter the call costs more than it saves. */
    WIDE_PROBES = 4,
};

/* Passes blocks in which no place has the bytes of `needle` at all of `offsets` from it. */
const char *wide_pass_misses(const char *at, const char *end, const char *needle,
                             const size_t offsets[WIDE_PROBES]);

/* Passes blocks while at most `*count` words start in them, and takes those from `*count`.
 * `in_word` is as for scan_word_starts(). */
const char *wide_pass_words(const char *at, const char *end, size_t *count, bool *in_word);
