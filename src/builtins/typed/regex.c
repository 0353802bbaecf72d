/* The regular-expression functions. Each leaves its latest match for regexdetails(). */
#include "builtins/typed/parts.h"
#include "builtins/typed/regex_engine.h"
#include "value/charges.h"
#include "vm/instance.h"

#define NO_MATCH ((Text){NULL, 0})

static void note_match(const RegexSearch *search, Text match) {
    Runtime *runtime = search->runtime;
    LatestMatch *state = &instance_of(runtime)->typed.match;
    state->start = state->length = 0;
    if (match.bytes != NULL) {
        state->start = unicode_index(runtime, search->subject, search->text, match.bytes) + 1;
        state->length = utf8_count(match);
    }
}

PRIMITIVE(rxfnsb, regexfind) {
    RegexSearch search;
    regex_engine_begin(runtime, &search, arguments[0], arguments[1], REGEX_LEFTMOST);
    size_t index = parts_index(arguments[2]);
    const char *from = unicode_find(runtime, search.subject, search.text, index);
    bool is_beyond =
        from == text_end(search.text) && index > unicode_length(runtime, search.subject);
    Text match;
    bool found = !is_beyond && regex_engine_find(&search, from, &match);
    note_match(&search, found ? match : NO_MATCH);
    return found;
}

/* Looking for the leftmost match is much quicker, and shows where the one that is wanted can be. */
PRIMITIVE(rxfnsb, regexmatch) {
    RegexSearch search;
    regex_engine_begin(runtime, &search, arguments[0], arguments[1], REGEX_LEFTMOST);
    Text match;
    bool found = regex_engine_find(&search, search.text.bytes, &match);
    if (found && scan_find_byte(search.pattern, '|') != NULL) {
        regex_engine_begin(runtime, &search, arguments[0], arguments[1], REGEX_FIRST_ALTERNATIVE);
        regex_engine_find(&search, match.bytes, &match);
    }
    note_match(&search, found ? match : NO_MATCH);
    return found;
}

/* The third is where the next search should start, which is past even an empty match. */
PRIMITIVE(rxfnsb, regexdetails) {
    const LatestMatch *state = &instance_of(runtime)->typed.match;
    Value details = aggregate_make_array(runtime, SHAPE_WORDS, 3);
    Value *items = aggregate_array(details)->items;
    items[0] = state->start;
    items[1] = state->length;
    items[2] = state->start != 0 ? state->start + size_max(state->length, 1) : 0;
    return details;
}

PRIMITIVE(rxfnsb, regexsubstr) {
    const LatestMatch *state = &instance_of(runtime)->typed.match;
    return unicode_part(runtime, arguments[0], TEXT(runtime, arguments[0]),
                        parts_index(state->start), state->length);
}

/* Every match in turn */

typedef struct {
    RegexSearch search;
    bool overlaps;
    const char *from; /* Null once the end has been tried. */
    Text match;
    Value *results;
} Matches;

static void begin_matches(Runtime *runtime, Matches *matches, const Value *arguments) {
    regex_engine_begin(runtime, &matches->search, arguments[0], arguments[1], REGEX_LEFTMOST);
    matches->overlaps = false;
    matches->from = matches->search.text.bytes;
    matches->match = NO_MATCH;
    matches->results = &regex_engine_state(runtime)->results;
    value_store(runtime, matches->results, 0);
}

static bool next_match(Matches *matches) {
    Text *match = &matches->match;
    if (matches->from == NULL || !regex_engine_find(&matches->search, matches->from, match)) {
        *match = NO_MATCH;
        return false;
    }
    const char *end = text_end(matches->search.text);
    if (match->length != 0 && !matches->overlaps) {
        matches->from = text_end(*match);
    } else {
        matches->from = match->bytes < end ? utf8_next(match->bytes, end) : NULL;
    }
    return true;
}

static void add_result(Matches *matches, Text part) {
    Runtime *runtime = matches->search.runtime;
    fuel_spend(runtime, FUEL_SIZED, CHARGES_PER_ELEMENT + charges_units(part.length, RATE_SCAN));
    parts_append(runtime, matches->results, string_part(runtime, matches->search.subject, part));
}

/* Hands over the results. */
static Value finish_matches(Matches *matches) {
    note_match(&matches->search, matches->match);
    Value results = *matches->results;
    *matches->results = 0;
    return results;
}

static size_t limit_of(Value limit) {
    return strings_position(limit, SIZE_MAX);
}

PRIMITIVE(rxfnsb, regexfindall) {
    Matches matches;
    begin_matches(runtime, &matches, arguments);
    matches.overlaps = parts_has_option(runtime, arguments[2], 'O');
    for (size_t left = limit_of(arguments[3]); left != 0 && next_match(&matches); left--) {
        add_result(&matches, matches.match);
    }
    return finish_matches(&matches);
}

typedef struct {
    Matches matches;
    bool trims;
    bool drops_empty;
} Split;

static void add_piece(Split *split, Text piece) {
    piece = split->trims ? parts_strip(piece) : piece;
    if (piece.length != 0 || !split->drops_empty) {
        add_result(&split->matches, piece);
    }
}

PRIMITIVE(rxfnsb, regexsplit) {
    Split split;
    begin_matches(runtime, &split.matches, arguments);
    split.trims = parts_has_option(runtime, arguments[2], 'T');
    split.drops_empty = parts_has_option(runtime, arguments[2], 'D');
    bool splits_delimiters = parts_has_option(runtime, arguments[2], 'E');
    size_t limit = limit_of(arguments[3]);
    const char *piece = split.matches.from;
    Text pending = {piece, 0}; /* The characters of a match that are still to delimit. */
    while (aggregate_count(*split.matches.results) + 1 < limit &&
           (pending.length != 0 || next_match(&split.matches))) {
        Text delimiter = pending.length != 0 ? pending : split.matches.match;
        if (splits_delimiters && delimiter.length != 0) {
            pending = delimiter;
            delimiter = utf8_take(&pending);
        }
        add_piece(&split, text_between(piece, delimiter.bytes));
        piece = text_end(delimiter);
    }
    add_piece(&split, text_between(piece, text_end(split.matches.search.text)));
    return finish_matches(&split.matches);
}

/* $0 and $& are the match, and $$ is a dollar sign. */
static void put_replacement(Runtime *runtime, Text replacement, Text match) {
    const char *end = text_end(replacement);
    const char *dollar;
    charges_make(runtime, replacement.length);
    while (end - (dollar = lanes_first(replacement.bytes, end, lanes_equal, "$")) > 1) {
        bool is_match = dollar[1] == '0' || dollar[1] == '&';
        fuel_spend(runtime, FUEL_SIZED, 1 + charges_units(is_match ? match.length : 0, RATE_SCAN));
        parts_put(runtime, text_between(replacement.bytes, dollar));
        parts_put(runtime, is_match ? match : text_of("$"));
        replacement = text_between(dollar + 1 + (is_match || dollar[1] == '$'), end);
    }
    parts_put(runtime, replacement);
}

static Value replace(Runtime *runtime, const Value *arguments, size_t limit) {
    Matches matches;
    begin_matches(runtime, &matches, arguments);
    Text replacement = TEXT(runtime, arguments[2]);
    const char *kept = matches.from;
    parts_begin(runtime);
    for (; limit != 0 && next_match(&matches); limit--) {
        parts_put(runtime, text_between(kept, matches.match.bytes));
        put_replacement(runtime, replacement, matches.match);
        kept = text_end(matches.match);
    }
    parts_put(runtime, text_between(kept, text_end(matches.search.text)));
    finish_matches(&matches);
    return parts_finish(runtime);
}

PRIMITIVE(rxfnsb, regexreplace) {
    return replace(runtime, arguments, SIZE_MAX);
}

PRIMITIVE(rxfnsb, regexreplace_limit) {
    return replace(runtime, arguments, (int64_t)arguments[3] < 0 ? 0 : limit_of(arguments[3]));
}
