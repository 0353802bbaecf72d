/* The functions that work on words. */
#include "value/words.h"

#include "base/edges.h"
#include "builtins/argument.h"
#include "value/charges.h"
#include "value/pieces.h"

Value builtin_words(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    charges_owe(runtime, text.length, RATE_GLANCE);
    return value_from_integer((int64_t)words_count(runtime, arguments[0], text));
}

/* For finding a place in a text by counting its words. */
ALWAYS_INLINE void charge_to(Runtime *runtime, Text text, const char *place) {
    charges_owe(runtime, (size_t)(place - text.bytes), RATE_GLANCE);
}

/* The word that the second argument numbers in `text`, the first. A missing one is empty. */
ALWAYS_INLINE Text numbered_word(Runtime *runtime, const Value *arguments, Text text) {
    size_t index = argument_position(runtime, arguments, 1, 1) - 1;
    const char *start = words_find(runtime, arguments[0], text, index);
    const char *end = scan_past_word(start, text_end(text));
    charge_to(runtime, text, end);
    return text_between(start, end);
}

Value builtin_word(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    return pieces_part(runtime, arguments[0], text, numbered_word(runtime, arguments, text));
}

Value builtin_wordlength(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(
        (int64_t)numbered_word(runtime, arguments, TEXT(runtime, arguments[0])).length);
}

Value builtin_wordindex(Runtime *runtime, const Value *arguments, size_t count) {
    size_t index = argument_position(runtime, arguments, 1, 1) - 1;
    Text text = TEXT(runtime, arguments[0]);
    const char *start = words_find(runtime, arguments[0], text, index);
    charge_to(runtime, text, start);
    return value_from_integer(start < text_end(text) ? start - text.bytes + 1 : 0);
}

/* The words that the second and third arguments choose from `text`, and the blanks after them. */
static Text chosen_words(Runtime *runtime, const Value *arguments, Text text) {
    size_t index = argument_position(runtime, arguments, 1, 1) - 1;
    size_t count = argument_count(runtime, arguments, 2, SIZE_MAX);
    const char *start = words_find(runtime, arguments[0], text, index);
    return text_between(start, words_skip(runtime, arguments[0], text, start, index, count));
}

Value builtin_subword(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    Text words = chosen_words(runtime, arguments, text);
    charge_to(runtime, text, text_end(words));
    const char *end = lanes_past_last(words.bytes, text_end(words), lanes_not_blank, NULL);
    return pieces_part(runtime, arguments[0], text, text_between(words.bytes, end));
}

Value builtin_delword(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    Text words = chosen_words(runtime, arguments, text);
    Value rest = pieces_without(runtime, arguments[0], text, words);
    charge_to(runtime, text, text_end(words));
    return rest;
}

/* WORDPOS */

static bool ends_word(const char *at, const char *end) {
    return at == end || text_is_blank(*at);
}

/* The places in the block at `at`, which is a blank, where a word has the length of `word` and its
 * first and last bytes. There is room for it there. */
static uint64_t likely_places(const char *at, const char *end, Text word) {
    uint64_t letters = lanes_test_block(at, end, lanes_not_blank, NULL);
    return ~(letters << 1) & lanes_test_block(at, end, lanes_equal, word.bytes) &
           lanes_test_block(at + word.length - 1, end, lanes_equal, text_end(word) - 1) &
           ~lanes_test_block(at + word.length, end, lanes_not_blank, NULL);
}

/* The first place in `text` where `word` is a whole word, or null. Where it is part of one word it
 * is often part of many, as in a list of numbers, so the next block is then sifted all at once. */
static const char *find_word(Text text, Text word) {
    const char *end = text_end(text);
    const char *at = text.bytes;
    for (const char *match; (match = scan_find(text_between(at, end), word)) != NULL;) {
        at = match + word.length;
        if (ends_word(at, end) && (match == text.bytes || text_is_blank(match[-1]))) {
            return match;
        }
        at = scan_past_word(at, end);
        if ((size_t)(end - at) <= word.length) {
            break;
        }
        for (uint64_t mask = likely_places(at, end, word); mask != 0; mask &= mask - 1) {
            match = at + lanes_lowest(mask);
            if (scan_common_prefix(match, word.bytes, word.length) == word.length) {
                return match;
            }
        }
        at += size_min(LANES_BLOCK, (size_t)(end - at));
    }
    return NULL;
}

/* Whether `text` starts with the words of `phrase`. Adds the bytes that it passed to `effort`. As
 * far as the two are spaced alike, they are compared in one go. */
static bool starts_with_words(Text text, Text phrase, size_t *effort) {
    const char *at = text.bytes;
    const char *wanted = phrase.bytes;
    bool agrees = true;
    while (agrees && (wanted = scan_past_blanks(wanted, text_end(phrase))) < text_end(phrase)) {
        at = scan_past_blanks(at, text_end(text));
        size_t common = scan_common_prefix(
            at, wanted,
            size_min((size_t)(text_end(text) - at), (size_t)(text_end(phrase) - wanted)));
        at += common;
        wanted += common;
        agrees = common > 0 && (text_is_blank(at[-1]) || (ends_word(at, text_end(text)) &&
                                                          ends_word(wanted, text_end(phrase))));
    }
    *effort += (size_t)(at - text.bytes + (wanted - phrase.bytes));
    return agrees;
}

/* Writes the words with one space before, between and after them. */
static char *write_framed(char *to, Text text) {
    Edges edges = edges_start(text);
    *to++ = ' ';
    for (Text word; (word = edges_take_word(&edges, text)).length > 0; *to++ = ' ') {
        to = text_copy(to, word);
    }
    return to;
}

/* Finds a phrase in linear time, by evening out the blanks and searching for it as a substring. */
COLD static const char *find_framed(Runtime *runtime, Text text, Text phrase) {
    runtime->scratch.count = 0;
    VECTOR_RESERVE(&runtime->heap, &runtime->scratch, phrase.length + text.length + 4);
    char *needle = runtime->scratch.items;
    char *haystack = write_framed(needle, phrase);
    const char *end = write_framed(haystack, text);
    const char *match = scan_find(text_between(haystack, end), text_between(needle, haystack));
    if (match == NULL) {
        return NULL;
    }
    return scan_skip_words(text.bytes, text_end(text),
                           scan_count_words(text_between(haystack, match)));
}

/* Tries the rest of the phrase wherever its first word is, unless that keeps nearly working. */
static const char *find_phrase(Runtime *runtime, Text text, Text phrase) {
    enum {
        EFFORT_PER_BYTE = 8
    };
    Text others = phrase;
    Text first = scan_take_word(&others);
    size_t effort = 0;
    Text rest = text;
    for (const char *match; (match = find_word(rest, first)) != NULL;) {
        rest = text_between(match + first.length, text_end(text));
        if (others.length == 0 || starts_with_words(rest, others, &effort)) {
            return match;
        }
        runtime_poll(runtime);
        if (effort > EFFORT_PER_BYTE * (text.length - rest.length + phrase.length)) {
            return find_framed(runtime, rest, phrase);
        }
    }
    return NULL;
}

Value builtin_wordpos(Runtime *runtime, const Value *arguments, size_t count) {
    size_t position = argument_position(runtime, arguments, 2, 1);
    Text phrase = TEXT(runtime, arguments[0]);
    Text text = TEXT(runtime, arguments[1]);
    const char *start =
        position > 1 ? words_find(runtime, arguments[1], text, position - 1) : text.bytes;
    const char *match = find_phrase(runtime, text_between(start, text_end(text)), phrase);
    return value_from_integer(
        match != NULL ? (int64_t)(position + scan_count_words(text_between(start, match))) : 0);
}

/* SPACE. Tabs count as spaces here. */

typedef struct {
    size_t spaces;
    size_t gaps; /* Runs of spaces. */
} Spacing;

static Spacing measure_spacing(Text text) {
    Spacing spacing = {0, 0};
    uint64_t carry = 0;
    for (size_t offset = 0; offset < text.length; offset += LANES_BLOCK) {
        uint64_t spaces =
            lanes_test_block(text.bytes + offset, text_end(text), pieces_spacing, NULL);
        spacing.spaces += lanes_count(spaces);
        spacing.gaps += lanes_count(spaces & ~(spaces << 1 | carry));
        carry = spaces >> 63;
    }
    return spacing;
}

/* Writes the `length` bytes of `text` with each gap replaced. It neither starts nor ends with one.
 */
static void write_spaced(char *to, size_t length, Text text, char pad, size_t width) {
    const char *to_end = to + length;
    const char *end = text_end(text);
    const char *word = text.bytes;
    uint64_t carry = 0;
    for (size_t offset = 0; offset < text.length; offset += LANES_BLOCK) {
        const char *block = text.bytes + offset;
        uint64_t spaces = lanes_test_block(block, end, pieces_spacing, NULL);
        uint64_t gaps = spaces & ~(spaces << 1 | carry);
        uint64_t words = ~spaces & (spaces << 1 | carry);
        if (carry != 0 && words != 0) {
            word = block + lanes_lowest(words);
            words &= words - 1;
        }
        for (; gaps != 0; gaps &= gaps - 1, words &= words - 1) {
            size_t size = (size_t)(block + lanes_lowest(gaps) - word);
            /* Copying too much is quicker than branching on the size, where there is room. */
            if (size <= LANES && width <= 1 && end - word >= LANES && to_end - to > LANES) {
                lanes_store(to, lanes_load(word));
                to[size] = pad;
                to += size + width;
            } else {
                to = pieces_fill(text_copy(to, (Text){word, size}), pad, width);
            }
            word = words != 0 ? block + lanes_lowest(words) : end;
        }
        carry = spaces >> 63;
    }
    text_copy(to, text_between(word, end));
}

Value builtin_space(Runtime *runtime, const Value *arguments, size_t count) {
    size_t width = argument_count(runtime, arguments, 1, 1);
    char pad = argument_pad(runtime, arguments, 2, ' ');
    Text text = TEXT(runtime, arguments[0]);
    Text inner = pieces_trim_end(pieces_trim_start(text));
    Spacing spacing = measure_spacing(inner);
    if (spacing.gaps == 0 || (spacing.gaps == spacing.spaces && width == 1 && pad == ' ' &&
                              scan_find_byte(inner, '\t') == NULL)) {
        charges_owe(runtime, text.length, RATE_SCAN);
        return pieces_part(runtime, arguments[0], text, inner);
    }
    size_t length = pieces_length(runtime, inner.length - spacing.spaces, spacing.gaps, width);
    charges_make(runtime, size_max(length, text.length));
    StringDraft draft;
    write_spaced(string_begin(runtime, &draft, length), length, inner, pad, width);
    return string_finish(runtime, &draft);
}
