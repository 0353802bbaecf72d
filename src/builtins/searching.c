/* The functions that look for one string in another, or compare the two. */
#include "base/scan.h"
#include "builtins/argument.h"
#include "value/charges.h"
#include "value/pieces.h"

/* The position of `found` in `text`, or zero for null. */
static Value position_of(Text text, const char *found) {
    return value_from_integer(found != NULL ? found - text.bytes + 1 : 0);
}

static Value position_before_end(Text text, const char *found) {
    return position_of(text, found < text_end(text) ? found : NULL);
}

NOINLINE static Value search_forward(Runtime *runtime, const Value *arguments) {
    size_t offset = argument_position(runtime, arguments, 2, 1) - 1;
    Text needle = TEXT(runtime, arguments[0]);
    Text haystack = TEXT(runtime, arguments[1]);
    Text rest = pieces_after(haystack, offset);
    return position_of(haystack, charges_find(runtime, rest, needle));
}

/* Looking for one character in a few, the commonest use by far, needs no stack frame. */
Value builtin_pos(Runtime *runtime, const Value *arguments, size_t count) {
    Value haystack = arguments[1];
    uint64_t offset = argument_given(arguments, 2) ? arguments[2] - 1 : 0;
    char byte = 0;
    if (!argument_is_byte(arguments[0], &byte) || offset >= LANES_BLOCK) {
        return search_forward(runtime, arguments);
    }
    uint64_t mask = 0;
    Packed packed;
    if (string_is_heap(haystack) && string_of(haystack)->length <= LANES_BLOCK) {
        const String *string = string_of(haystack);
        mask = lanes_test_block(string->bytes, string->bytes + string->length, lanes_equal, &byte);
    } else if (pieces_pack(haystack, &packed)) {
        mask = lanes_mask(lanes_equal(lanes_of_word(packed.bytes), &byte)) &
               ((1U << packed.length) - 1);
    } else {
        return search_forward(runtime, arguments);
    }
    mask &= UINT64_MAX << offset;
    return value_from_integer(__builtin_ffsll((long long)mask));
}

Value builtin_lastpos(Runtime *runtime, const Value *arguments, size_t count) {
    size_t limit = argument_position(runtime, arguments, 2, SIZE_MAX);
    Text needle = TEXT(runtime, arguments[0]);
    Text haystack = TEXT(runtime, arguments[1]);
    return position_of(haystack,
                       charges_find_last(runtime, pieces_fitted(haystack, limit).text, needle));
}

Value builtin_abbrev(Runtime *runtime, const Value *arguments, size_t count) {
    size_t least = argument_count(runtime, arguments, 2, 0);
    Text whole = TEXT(runtime, arguments[0]);
    Text start = TEXT(runtime, arguments[1]);
    charges_owe(runtime, size_min(whole.length, start.length), RATE_SCAN);
    return value_from_integer(start.length >= least && start.length <= whole.length &&
                              scan_common_prefix(whole.bytes, start.bytes, start.length) ==
                                  start.length);
}

Value builtin_compare(Runtime *runtime, const Value *arguments, size_t count) {
    char pad = argument_pad(runtime, arguments, 2, ' ');
    Text left = TEXT(runtime, arguments[0]);
    Text right = TEXT(runtime, arguments[1]);
    size_t shared = size_min(left.length, right.length);
    size_t common = scan_common_prefix(left.bytes, right.bytes, shared);
    if (common < shared) {
        return position_of(left, left.bytes + common);
    }
    Text longer = left.length > right.length ? left : right;
    return position_before_end(
        longer, lanes_first(longer.bytes + shared, text_end(longer), lanes_unequal, &pad));
}

/* COUNTSTR and CHANGESTR */

enum {
    MATCHES_KEPT = 32
};

/* The occurrences of a needle, not overlapping. The first few need not be searched for again. */
typedef struct {
    size_t count;
    size_t kept;
    const char *first[MATCHES_KEPT];
} Matches;

static void find_matches(Runtime *runtime, Text haystack, Text needle, Matches *matches) {
    size_t count = 0;
    matches->kept = 0;
    if (needle.length == 1) {
        matches->count = scan_count_byte(haystack, needle.bytes[0]);
        return;
    }
    for (const char *match; (match = scan_find(haystack, needle)) != NULL; count++) {
        if (count < MATCHES_KEPT) {
            matches->first[matches->kept++] = match;
        } else {
            runtime_poll(runtime);
        }
        haystack = text_between(match + needle.length, text_end(haystack));
    }
    matches->count = count;
}

Value builtin_countstr(Runtime *runtime, const Value *arguments, size_t count) {
    Matches matches;
    find_matches(runtime, TEXT(runtime, arguments[1]), TEXT(runtime, arguments[0]), &matches);
    return value_from_integer((int64_t)matches.count);
}

/* These two give up, and return false, for an interrupt. */

static bool replace_matches(Runtime *runtime, char *to, Text haystack, Text needle,
                            Text replacement, const Matches *matches) {
    const char *at = haystack.bytes;
    const char *end = text_end(haystack);
    for (size_t i = 0; i < matches->count; i++) {
        if (i >= MATCHES_KEPT && runtime_must_halt(runtime)) {
            return false;
        }
        const char *match =
            i < matches->kept ? matches->first[i] : scan_find(text_between(at, end), needle);
        to = text_copy(text_copy(to, text_between(at, match)), replacement);
        at = match + needle.length;
    }
    text_copy(to, text_between(at, end));
    return true;
}

/* A single byte may be frequent, so all of its places in a block are found together. */
static bool replace_byte(Runtime *runtime, char *to, Text haystack, char byte, Text replacement) {
    const char *at = haystack.bytes;
    const char *end = text_end(haystack);
    for (size_t offset = 0; offset < haystack.length; offset += LANES_BLOCK) {
        if (offset > 0 && runtime_must_halt(runtime)) {
            return false;
        }
        const char *block = haystack.bytes + offset;
        uint64_t mask = lanes_test_block(block, end, lanes_equal, &byte);
        for (; mask != 0; mask &= mask - 1) {
            const char *match = block + lanes_lowest(mask);
            to = text_copy(text_copy(to, text_between(at, match)), replacement);
            at = match + 1;
        }
    }
    text_copy(to, text_between(at, end));
    return true;
}

Value builtin_changestr(Runtime *runtime, const Value *arguments, size_t count) {
    Text needle = TEXT(runtime, arguments[0]);
    Text haystack = TEXT(runtime, arguments[1]);
    Text replacement = TEXT(runtime, arguments[2]);
    Matches matches;
    find_matches(runtime, haystack, needle, &matches);
    if (matches.count == 0) {
        return value_retain(arguments[1]);
    }
    size_t unchanged = haystack.length - matches.count * needle.length;
    StringDraft draft;
    char *to = charges_begin_string(
        runtime, &draft, pieces_length(runtime, unchanged, matches.count, replacement.length));
    bool is_whole = needle.length == 1
                        ? replace_byte(runtime, to, haystack, needle.bytes[0], replacement)
                        : replace_matches(runtime, to, haystack, needle, replacement, &matches);
    Value changed = string_finish(runtime, &draft);
    if (UNLIKELY(!is_whole)) {
        value_release(runtime, changed);
        fault_unwind(&runtime->fault, UNWIND_HALT);
    }
    return changed;
}

/* VERIFY. Each way of doing it finds the first byte whose being in the reference is as `wanted`. */

enum {
    FEW_BYTES = 4,   /* So few are looked for one by one, with nothing prepared. */
    MOST_RANGES = 4, /* Enough for letters of both cases, digits and one more character. */
};

typedef struct {
    Lanes lows[MOST_RANGES];
    Lanes spans[MOST_RANGES];
    Lanes inverted;
} Ranges;

/* The offset past the run of consecutive bytes at `first`. One may wrap round, but not for ever. */
ALWAYS_INLINE size_t past_run(Text reference, size_t first) {
    size_t end = size_min(reference.length, first + UINT8_MAX + 1);
    Lanes expected = lanes_of(reference.bytes[first]) + LANES_NUMBERS;
    for (size_t offset = first;; offset += LANES, expected += LANES) {
        size_t count = size_min(end - offset, LANES);
        const char *at = reference.bytes + offset;
        Lanes bytes = count == LANES ? lanes_load(at) : lanes_load_few(at, count);
        size_t same = lanes_lowest(lanes_mask((Lanes)(bytes != expected)) | 1U << count);
        if (same < LANES) {
            return offset + same;
        }
    }
}

/* Fails unless the reference is a few runs of consecutive bytes, as most are. */
static bool find_ranges(Text reference, bool wanted, Ranges *ranges) {
    size_t first = 0;
    size_t next = 0;
    for (size_t range = 0; range < MOST_RANGES; range++) {
        if (next < reference.length) {
            first = next;
            next = past_run(reference, first);
        }
        ranges->lows[range] = lanes_of(reference.bytes[first]);
        ranges->spans[range] = lanes_of((char)(next - 1 - first));
    }
    ranges->inverted = lanes_of(wanted ? 0 : -1);
    return next == reference.length;
}

static inline Lanes in_ranges(Lanes bytes, const void *context) {
    const Ranges *ranges = context;
    Lanes inside = {0};
#pragma GCC unroll 4
    for (size_t range = 0; range < MOST_RANGES; range++) {
        inside |= (Lanes)(bytes - ranges->lows[range] <= ranges->spans[range]);
    }
    return inside ^ ranges->inverted;
}

static const char *verify_by_table(const char *at, const char *end, Text reference, bool wanted) {
    bool listed[UINT8_MAX + 1];
#pragma GCC unroll 16
    for (size_t i = 0; i < sizeof listed; i += LANES) {
        lanes_store((char *)&listed[i], (Lanes){0});
    }
    for (size_t i = 0; i < reference.length; i++) {
        listed[(unsigned char)reference.bytes[i]] = true;
    }
    while (at < end && listed[(unsigned char)*at] != wanted) {
        at++;
    }
    return at;
}

/* For a reference that fills at most two vectors: each byte is compared with all of it at once. */
static const char *verify_by_lanes(const char *at, const char *end, Text reference, bool wanted) {
    size_t length = size_min(reference.length, LANES);
    Lanes head = lanes_load_few(reference.bytes, length);
    Lanes tail = length == LANES ? lanes_load(text_end(reference) - LANES) : head;
    unsigned used = (1U << length) - 1;
    while (at < end &&
           ((lanes_mask(lanes_equal(head, at) | lanes_equal(tail, at)) & used) != 0) != wanted) {
        at++;
    }
    return at;
}

static const char *verify(Text subject, Text reference, bool wanted) {
    const char *at = subject.bytes;
    const char *end = text_end(subject);
    if (reference.length == 0) {
        return wanted ? end : at;
    }
    if (subject.length <= LANES && reference.length <= 2 * LANES) {
        return verify_by_lanes(at, end, reference, wanted);
    }
    if (subject.length <= FEW_BYTES) {
        while (at < end && (scan_find_byte(reference, *at) != NULL) != wanted) {
            at++;
        }
        return at;
    }
    Ranges ranges;
    return find_ranges(reference, wanted, &ranges) ? lanes_first(at, end, in_ranges, &ranges)
                                                   : verify_by_table(at, end, reference, wanted);
}

Value builtin_verify(Runtime *runtime, const Value *arguments, size_t count) {
    bool wanted = argument_option(runtime, arguments, 2, "MN", 'N') == 'M';
    size_t offset = argument_position(runtime, arguments, 3, 1) - 1;
    Text text = TEXT(runtime, arguments[0]);
    Text rest = pieces_after(text, offset);
    Text reference = TEXT(runtime, arguments[1]);
    const char *found = verify(rest, reference, wanted);
    charges_owe(runtime, (size_t)(found - rest.bytes) + reference.length, RATE_SCAN);
    return position_before_end(text, found);
}
