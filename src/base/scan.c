/* The longer scans.
 *
 * A substring is found by comparing four of its bytes at sixteen places at once. Four make false
 * candidates rare even among digits, and are the whole of a short needle. Repetitive text can still
 * make every place a candidate, so the bytes spent on checking them are counted, and when they
 * outrun the search it is handed to the C library's two-way algorithm. */
#include "base/scan.h"

#include "base/wide.h"

const char *scan_past_many_blanks(const char *at, const char *end) {
    return lanes_first(at, end, lanes_not_blank, NULL);
}

size_t scan_count_words(Text text) {
    bool in_word = false;
    size_t count = 0;
    if (text.length >= WIDE_WORTHWHILE) {
        size_t left = SIZE_MAX;
        const char *end = text_end(text);
        text = text_between(wide_pass_words(text.bytes, end, &left, &in_word), end);
        count = SIZE_MAX - left;
    }
    for (size_t offset = 0; offset < text.length; offset += LANES_BLOCK) {
        count += lanes_count(scan_word_starts(text.bytes + offset, text_end(text), &in_word));
    }
    return count;
}

/* Removes the lowest `count` bits, which is less than four. */
ALWAYS_INLINE uint64_t drop_few(uint64_t mask, size_t count) {
    mask &= mask - (count > 0);
    mask &= mask - (count > 1);
    return mask & (mask - (count > 2));
}

/* The lane of the start that has `count` before it, found with no branch to mispredict. `totals`
 * tells which byte of the mask has it, and at most four words start in one byte. */
ALWAYS_INLINE size_t select_start(uint64_t starts, uint64_t totals, size_t count) {
    uint64_t beyond = (totals + LANES_EACH(127 - count)) & LANES_EACH(128);
    size_t shift = lanes_lowest(beyond) - 7;
    count -= totals << 8 >> shift & UINT8_MAX;
    return shift + lanes_lowest(drop_few(starts >> shift, count));
}

ALWAYS_INLINE const char *skip_words(const char *at, const char *end, size_t count, bool in_word) {
    for (;; at += LANES_BLOCK) {
        uint64_t starts = scan_word_starts(at, end, &in_word);
        if (count < 4 && drop_few(starts, count) != 0) {
            return at + lanes_lowest(drop_few(starts, count));
        }
        uint64_t totals = lanes_running_totals(starts);
        if (count < totals >> 56) {
            return at + select_start(starts, totals, count);
        }
        if (end - at <= LANES_BLOCK) {
            return end;
        }
        count -= totals >> 56;
    }
}

NOINLINE static const char *skip_many_words(const char *at, const char *end, size_t count) {
    bool in_word = false;
    at = wide_pass_words(at, end, &count, &in_word);
    return skip_words(at, end, count, in_word);
}

const char *scan_skip_words(const char *at, const char *end, size_t count) {
    return count >= LANES_BLOCK / 4 && end - at >= WIDE_WORTHWHILE
               ? skip_many_words(at, end, count)
               : skip_words(at, end, count, false);
}

size_t scan_count_byte(Text text, char byte) {
    size_t count = 0;
    for (size_t offset = 0; offset < text.length; offset += LANES_BLOCK) {
        const char *block = text.bytes + offset;
        count += lanes_count(lanes_test_block(block, text_end(text), lanes_equal, &byte));
    }
    return count;
}

size_t scan_common_prefix(const char *a, const char *b, size_t length) {
    size_t offset = 0;
    for (; length - offset >= LANES; offset += LANES) {
        unsigned mask = lanes_mask((Lanes)(lanes_load(a + offset) != lanes_load(b + offset)));
        if (mask != 0) {
            return offset + lanes_lowest(mask);
        }
    }
    size_t rest = length - offset;
    Lanes differ = (Lanes)(lanes_load_few(a + offset, rest) != lanes_load_few(b + offset, rest));
    return offset + lanes_lowest(lanes_mask(differ) | 1U << rest);
}

/* Substrings */

enum {
    PROBES = WIDE_PROBES,
    CANDIDATE_COST = 8,    /* What checking a candidate costs besides its bytes. */
    WASTE_PER_BYTE = 4,    /* What may be spent on false candidates for each byte passed, */
    WASTE_ALLOWANCE = 512, /* and at the start. */
};

typedef struct {
    Text needle;
    size_t offsets[PROBES];
    Lanes bytes[PROBES];
    size_t wasted;
} Search;

ALWAYS_INLINE Search search_for(Text needle) {
    size_t last = needle.length - 1;
    size_t third = needle.length / 3;
    return (Search){
        .needle = needle,
        .offsets = {0, third, last - third, last},
        .bytes = {lanes_of(needle.bytes[0]), lanes_of(needle.bytes[third]),
                  lanes_of(needle.bytes[last - third]), lanes_of(needle.bytes[last])},
    };
}

ALWAYS_INLINE Lanes probe(const Search *search, const char *at, size_t index) {
    return (Lanes)(lanes_load(at + search->offsets[index]) == search->bytes[index]);
}

/* Tests the LANES places from `at`, at each of which the needle must fit. */
ALWAYS_INLINE Lanes probe_all(const Search *search, const char *at) {
    return (probe(search, at, 0) & probe(search, at, 1)) &
           (probe(search, at, 2) & probe(search, at, 3));
}

/* The same for a whole block of places, most of which have no candidate. */
ALWAYS_INLINE uint64_t probe_block(const Search *search, const char *at) {
    Lanes a = probe_all(search, at);
    Lanes b = probe_all(search, at + 16);
    Lanes c = probe_all(search, at + 32);
    Lanes d = probe_all(search, at + 48);
    if (LIKELY(lanes_mask((a | b) | (c | d)) == 0)) {
        return 0;
    }
    return lanes_mask(a) | lanes_mask(b) << 16 | (uint64_t)lanes_mask(c) << 32 |
           (uint64_t)lanes_mask(d) << 48;
}

ALWAYS_INLINE Lanes probe_few(const Search *search, const char *at, size_t places, size_t index) {
    return (Lanes)(lanes_load_few(at + search->offsets[index], places) == search->bytes[index]);
}

/* The candidates among `places` from `at`, which are at most a block. */
ALWAYS_INLINE uint64_t candidates(const Search *search, const char *at, size_t places) {
    if (places == LANES_BLOCK) {
        return probe_block(search, at);
    }
    if (places < LANES) {
        Lanes passed = probe_few(search, at, places, 0) & probe_few(search, at, places, 1) &
                       probe_few(search, at, places, 2) & probe_few(search, at, places, 3);
        return lanes_mask(passed) & ((1U << places) - 1);
    }
    size_t last = places - LANES;
    uint64_t mask = (uint64_t)lanes_mask(probe_all(search, at + last)) << last;
    for (size_t offset = 0; offset < last; offset += LANES) {
        mask |= (uint64_t)lanes_mask(probe_all(search, at + offset)) << offset;
    }
    return mask;
}

ALWAYS_INLINE bool confirm(Search *search, const char *candidate) {
    Text needle = search->needle;
    if (needle.length <= PROBES) {
        return true;
    }
    size_t common = scan_common_prefix(candidate, needle.bytes, needle.length);
    search->wasted += CANDIDATE_COST + common;
    return common == needle.length;
}

ALWAYS_INLINE bool is_wasteful(const Search *search, size_t passed) {
    return search->wasted > WASTE_ALLOWANCE + WASTE_PER_BYTE * (passed + search->needle.length);
}

static const char *find_two_way(const char *at, const char *end, Text needle) {
    return memmem(at, (size_t)(end - at), needle.bytes, needle.length);
}

NOINLINE static const char *find_anywhere(Text haystack, Text needle) {
    Search search = search_for(needle);
    const char *at = haystack.bytes;
    const char *stop = text_end(haystack) - needle.length + 1;
    for (;; at += LANES_BLOCK) {
        uint64_t mask = 0;
        while (stop - at > LANES_BLOCK && (mask = probe_block(&search, at)) == 0) {
            at += LANES_BLOCK;
            if (stop - at >= WIDE_WORTHWHILE) {
                at = wide_pass_misses(at, stop, needle.bytes, search.offsets);
            }
        }
        if (mask == 0) {
            mask = candidates(&search, at, (size_t)(stop - at));
        }
        for (; mask != 0; mask &= mask - 1) {
            const char *candidate = at + lanes_lowest(mask);
            if (confirm(&search, candidate)) {
                return candidate;
            }
            if (is_wasteful(&search, (size_t)(candidate - haystack.bytes))) {
                return find_two_way(candidate, text_end(haystack), needle);
            }
        }
        if (stop - at <= LANES_BLOCK) {
            return NULL;
        }
    }
}

/* A text that fills at most one vector is loaded once, and the mask for each byte of the needle
 * strikes out more places. */
ALWAYS_INLINE const char *find_in_few(Text haystack, Text needle) {
    Lanes bytes = lanes_load_few(haystack.bytes, haystack.length);
    unsigned places = (2U << (haystack.length - needle.length)) - 1;
    for (size_t index = 0; index < needle.length && places != 0; index++) {
        places &= lanes_mask(lanes_equal(bytes, needle.bytes + index)) >> index;
    }
    return places != 0 ? haystack.bytes + lanes_lowest(places) : NULL;
}

/* In a short text the first candidate, if there is one, nearly always settles it. */
NOINLINE static const char *find_in_many(Text haystack, Text needle) {
    size_t places = haystack.length - needle.length + 1;
    if (places < LANES_BLOCK) {
        Search search = search_for(needle);
        uint64_t mask = candidates(&search, haystack.bytes, places);
        if (mask == 0 || needle.length <= PROBES) {
            return mask != 0 ? haystack.bytes + lanes_lowest(mask) : NULL;
        }
        haystack = text_between(haystack.bytes + lanes_lowest(mask), text_end(haystack));
        if (scan_common_prefix(haystack.bytes, needle.bytes, needle.length) == needle.length) {
            return haystack.bytes;
        }
    }
    return find_anywhere(haystack, needle);
}

const char *scan_find_several(Text haystack, Text needle) {
    if (needle.length - 1 >= haystack.length) {
        return NULL;
    }
    return haystack.length <= LANES ? find_in_few(haystack, needle)
                                    : find_in_many(haystack, needle);
}

/* The last match at a place before `stop`, using only forward searches: over windows that double
 * going backwards until one has a match, and then halve. */
static const char *find_last_two_way(const char *at, const char *stop, Text needle) {
    const char *last = NULL;
    size_t window = needle.length;
    while (at < stop) {
        window = size_min(2 * window, (size_t)(stop - at + 1) / 2);
        const char *match = find_two_way(stop - window, stop + needle.length - 1, needle);
        if (match != NULL) {
            last = match;
            at = match + 1;
        } else {
            stop -= window;
        }
    }
    return last;
}

const char *scan_find_last(Text haystack, Text needle) {
    if (needle.length - 1 >= haystack.length) {
        return NULL;
    }
    if (needle.length == 1) {
        return memrchr(haystack.bytes, needle.bytes[0], haystack.length);
    }
    Search search = search_for(needle);
    const char *stop = text_end(haystack) - needle.length + 1;
    for (const char *at = stop; at > haystack.bytes;) {
        size_t places = size_min((size_t)(at - haystack.bytes), LANES_BLOCK);
        at -= places;
        uint64_t mask = candidates(&search, at, places);
        for (; mask != 0; mask ^= UINT64_C(1) << lanes_highest(mask)) {
            const char *candidate = at + lanes_highest(mask);
            if (confirm(&search, candidate)) {
                return candidate;
            }
            if (is_wasteful(&search, (size_t)(stop - candidate))) {
                return find_last_two_way(haystack.bytes, candidate, needle);
            }
        }
    }
    return NULL;
}
