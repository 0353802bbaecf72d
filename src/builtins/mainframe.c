/* FIND, INDEX and JUSTIFY: the string functions of CMS and TSO that the standard left out. */
#include "base/edges.h"
#include "builtins/argument.h"
#include "value/charges.h"

/* The two older searches take the haystack first. */
static Value search_swapped(Runtime *runtime, BuiltinBody *search, const Value *arguments,
                            size_t count) {
    return search(runtime, (const Value[]){arguments[1], arguments[0], arguments[2]}, count);
}

Value builtin_find(Runtime *runtime, const Value *arguments, size_t count) {
    return search_swapped(runtime, builtin_wordpos, arguments, count);
}

Value builtin_index(Runtime *runtime, const Value *arguments, size_t count) {
    return search_swapped(runtime, builtin_pos, arguments, count);
}

typedef struct {
    size_t words;
    size_t letters;
} Fit;

/* How much of the text fits in `width`, with one blank between words. */
static Fit fit_words(Text text, size_t width) {
    Fit fit = {0};
    for (Edges edges = edges_start(text); fit.letters + fit.words < width;) {
        size_t length =
            size_min(edges_take_word(&edges, text).length, width - fit.letters - fit.words);
        if (length == 0) {
            break;
        }
        fit = (Fit){fit.words + 1, fit.letters + length};
    }
    return fit;
}

/* Padding that cannot be shared evenly goes to the middle gaps, as in Regina. */
Value builtin_justify(Runtime *runtime, const Value *arguments, size_t count) {
    size_t width = argument_count(runtime, arguments, 1, 0);
    char pad = argument_pad(runtime, arguments, 2, ' ');
    Text text = TEXT(runtime, arguments[0]);
    Fit fit = fit_words(text, width);
    size_t gaps = size_max(fit.words, 2) - 1;
    size_t each = (width - fit.letters) / gaps;
    size_t wider = (width - fit.letters) % gaps;
    size_t first_wider = (gaps - wider) / 2;

    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, width);
    memset(to, pad, width);
    Edges edges = edges_start(text);
    for (size_t index = 0, offset = 0; index < fit.words; index++) {
        Text word = edges_take_word(&edges, text);
        word.length = size_min(word.length, fit.letters);
        text_copy(to + offset, word);
        fit.letters -= word.length;
        offset += word.length + each + (index - first_wider < wider);
    }
    return string_finish(runtime, &draft);
}
