/* Searching and splitting that leave quoted text alone.
 *
 * A quote of either kind runs to the next of its kind, or to the end. A doubled quote therefore
 * needs no rule of its own: it ends one quotation and starts another. */
#include "builtins/typed/parts.h"

static inline Lanes quotes(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == '"') | (Lanes)(bytes == '\'');
}

static const char *past_quotation(const char *quote, const char *end) {
    const char *close = scan_find_byte(text_between(quote + 1, end), *quote);
    return close != NULL ? close + 1 : end;
}

/* Where `needle` first starts outside quotes, or null. */
static const char *find_unquoted(Text text, Text needle) {
    const char *at = text.bytes;
    const char *end = text_end(text);
    const char *found = scan_find(text, needle);
    while (found != NULL) {
        const char *quote = lanes_first(at, found + 1, quotes, NULL);
        if (quote > found) {
            break;
        }
        at = past_quotation(quote, end);
        if (at > found) {
            found = scan_find(text_between(at, end), needle);
        }
    }
    return found;
}

/* What is left of the text of `value` from a position. */
static Text text_from(Runtime *runtime, Value value, Text text, Value position) {
    return text_between(unicode_find(runtime, value, text, parts_index(position)), text_end(text));
}

PRIMITIVE(rxfnsb, qpos) {
    Value subject = arguments[1];
    Text text = TEXT(runtime, subject);
    const char *found =
        find_unquoted(text_from(runtime, subject, text, arguments[2]), TEXT(runtime, arguments[0]));
    return found != NULL ? unicode_index(runtime, subject, text, found) + 1 : 0;
}

/* As in cREXX, every field but the last is stripped. */
PRIMITIVE(rxfnsb, qsplit) {
    Text rest = TEXT(runtime, arguments[0]);
    Text separator = TEXT(runtime, arguments[1]);
    Value fields = 0;
    for (const char *found; (found = find_unquoted(rest, separator)) != NULL;) {
        Text field = parts_strip(text_between(rest.bytes, found));
        parts_append(runtime, &fields, string_part(runtime, arguments[0], field));
        rest = text_between(found + separator.length, text_end(rest));
    }
    parts_append(runtime, &fields, string_part(runtime, arguments[0], rest));
    return fields;
}

/* Splitting outside brackets */

typedef struct {
    Text pairs;        /* Openers and their closers, by turns. */
    VECTOR(Text) owed; /* The closers of those that are open. */
    bool matters[256]; /* By first byte: the quotes, brackets and separator. */
} Brackets;

/* A closer that is not the one owed is ordinary text. */
static void follow_bracket(Heap *heap, Brackets *brackets, Text character) {
    if (brackets->owed.count != 0 && text_equal(character, VECTOR_LAST(&brackets->owed))) {
        brackets->owed.count--;
        return;
    }
    for (Text pairs = brackets->pairs; pairs.length != 0;) {
        Text opener = utf8_take(&pairs);
        Text closer = pairs.length != 0 ? utf8_take(&pairs) : pairs;
        if (text_equal(character, opener)) {
            VECTOR_PUSH(heap, &brackets->owed, closer);
            return;
        }
    }
}

static const char *find_outside(Heap *heap, Brackets *brackets, Text text, Text separator) {
    const char *end = text_end(text);
    for (const char *at = text.bytes; at < end;) {
        if (!brackets->matters[(unsigned char)*at]) {
            at++;
        } else if (*at == '"' || *at == '\'') {
            at = past_quotation(at, end);
        } else {
            const char *next = utf8_next(at, end);
            follow_bracket(heap, brackets, text_between(at, next));
            if (brackets->owed.count == 0 && parts_starts_with(text_between(at, end), separator)) {
                return at;
            }
            at = next;
        }
    }
    return NULL;
}

PRIMITIVE(rxfnsb, qsplitsafe) {
    Text rest = text_from(runtime, arguments[0], TEXT(runtime, arguments[0]), arguments[2]);
    Text separator = TEXT(runtime, arguments[1]);
    Brackets brackets = {TEXT(runtime, arguments[3]), .matters = {['"'] = true, ['\''] = true}};
    if (utf8_count(brackets.pairs) % 2 != 0) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "qsplitsafe needs a closer for each opener in \"%.*s\"",
                      SIGNALS_QUOTED(brackets.pairs));
    }
    for (size_t index = 0; index < brackets.pairs.length; index++) {
        brackets.matters[(unsigned char)brackets.pairs.bytes[index]] = true;
    }
    if (separator.length != 0) {
        brackets.matters[(unsigned char)separator.bytes[0]] = true;
    }
    Value fields = 0;
    const char *found;
    while ((found = find_outside(&runtime->heap, &brackets, rest, separator)) != NULL) {
        Text field = text_between(rest.bytes, found);
        parts_append(runtime, &fields, string_part(runtime, arguments[0], field));
        rest = text_between(found + separator.length, text_end(rest));
    }
    parts_append(runtime, &fields, string_part(runtime, arguments[0], rest));
    VECTOR_FREE(&runtime->heap, &brackets.owed);
    return fields;
}

/* Pairs of delimiters */

typedef struct {
    Text open;
    Text close;
    bool inclusive; /* Whether a pair's text has its delimiters. */
    Text rest;
} PairSearch;

/* The closer that balances an opener which ends at `at`, or null. Where both delimiters start at
 * one place, it is a closer. */
static const char *find_closer(const PairSearch *search, const char *at) {
    const char *end = text_end(search->rest);
    const char *closer = NULL;
    for (size_t depth = 1; depth != 0;) {
        if (closer == NULL || closer < at) {
            closer = find_unquoted(text_between(at, end), search->close);
        }
        if (closer == NULL) {
            break;
        }
        size_t reach =
            size_min((size_t)(closer - at) + search->open.length - 1, (size_t)(end - at));
        const char *opener = find_unquoted((Text){at, reach}, search->open);
        depth = opener != NULL ? depth + 1 : depth - 1;
        at = opener != NULL ? opener + search->open.length : closer + search->close.length;
    }
    return closer;
}

/* Takes the next outermost pair. False if there is none, or if it is never closed. */
static bool take_pair(PairSearch *search, Text *pair) {
    const char *opener = find_unquoted(search->rest, search->open);
    const char *closer = opener != NULL ? find_closer(search, opener + search->open.length) : NULL;
    if (closer == NULL) {
        return false;
    }
    search->rest = text_between(closer + search->close.length, text_end(search->rest));
    *pair = search->inclusive ? text_between(opener, search->rest.bytes)
                              : text_between(opener + search->open.length, closer);
    return true;
}

static bool is_inclusive(Runtime *runtime, Value mode) {
    char letter = strings_option(runtime, mode);
    return letter == 'I' || letter == 'C';
}

/* It is a macro because the texts last only as long as the block that asks for them. */
#define PAIR_SEARCH(mode)                                                                      \
    {                                                                                          \
        TEXT(runtime, arguments[0]), TEXT(runtime, arguments[1]), is_inclusive(runtime, mode), \
            TEXT(runtime, arguments[2])                                                        \
    }

PRIMITIVE(rxfnsb, qextractpair) {
    PairSearch search = PAIR_SEARCH(arguments[4]);
    search.rest = text_from(runtime, arguments[2], search.rest, arguments[3]);
    Text pair;
    return take_pair(&search, &pair) ? string_part(runtime, arguments[2], pair) : VALUE_EMPTY;
}

PRIMITIVE(rxfnsb, qextractall) {
    PairSearch search = PAIR_SEARCH(arguments[3]);
    Value pairs = 0;
    for (Text pair; take_pair(&search, &pair);) {
        parts_append(runtime, &pairs, string_part(runtime, arguments[2], pair));
    }
    return pairs;
}

PRIMITIVE(rxfnsb, qremoveall) {
    PairSearch search = PAIR_SEARCH(arguments[3]);
    const char *kept = search.rest.bytes;
    parts_begin(runtime);
    for (Text pair; take_pair(&search, &pair); kept = text_end(pair)) {
        parts_put(runtime, text_between(kept, pair.bytes));
    }
    parts_put(runtime, text_between(kept, text_end(search.rest)));
    return parts_finish(runtime);
}

/* Comments */

/* Quotes mean nothing in a comment. One without a closer leaves the end of its line. */
static const char *past_comment(Text body, Text close) {
    const char *found = close.length != 0 ? scan_find(body, close) : scan_find_byte(body, '\n');
    if (found == NULL) {
        return text_end(body);
    }
    if (close.length != 0) {
        return found + close.length;
    }
    return found > body.bytes && found[-1] == '\r' ? found - 1 : found;
}

PRIMITIVE(rxfnsb, qstripcomment) {
    Text open = TEXT(runtime, arguments[0]);
    Text close = TEXT(runtime, arguments[1]);
    Text rest = TEXT(runtime, arguments[2]);
    const char *end = text_end(rest);
    parts_begin(runtime);
    for (const char *found; (found = find_unquoted(rest, open)) != NULL;) {
        parts_put(runtime, text_between(rest.bytes, found));
        rest = text_between(past_comment(text_between(found + open.length, end), close), end);
    }
    parts_put(runtime, rest);
    return parts_finish(runtime);
}
