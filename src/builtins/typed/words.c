/* The primitives that work on words. Any of Unicode's blanks separates them, so they are looked for
 * in a twin of the string that has only plain ones. */
#include "value/words.h"

#include "builtins/typed/strings.h"
#include "value/charges.h"

ALWAYS_INLINE Value plain_twin(Runtime *runtime, Value string) {
    return unicode_is_ascii(runtime, string) ? value_retain(string)
                                             : unicode_with_plain_blanks(runtime, string);
}

typedef enum {
    ENDING_WORD,   /* At the end of the last word. */
    ENDING_BLANKS, /* After the blanks that follow it. */
} Ending;

/* The text of up to `count` words from the one that an int numbers. It is empty, and at the end of
 * the text, if there is no such word. */
ALWAYS_INLINE Text find_words(Runtime *runtime, Value string, Text text, Value number, size_t count,
                              Ending ending) {
    size_t index = strings_position(number, STRINGS_ALL) - 1;
    if (index >= text.length) {
        return (Text){text_end(text), 0};
    }
    Value twin = plain_twin(runtime, string);
    TextBuffer buffer;
    Text plain = twin == string ? text : string_text(runtime, twin, &buffer);
    const char *start = words_find(runtime, twin, plain, index);
    const char *end = NULL;
    if (count == 1 && ending == ENDING_WORD) {
        end = scan_past_word(start, text_end(plain));
    } else {
        end = words_skip(runtime, twin, plain, start, index, count);
        charges_owe(runtime, (size_t)(end - start), RATE_GLANCE);
        end = ending == ENDING_WORD ? lanes_past_last(start, end, lanes_not_blank, NULL) : end;
    }
    charges_owe(runtime, (size_t)(end - plain.bytes), RATE_GLANCE);
    Text words = {text.bytes + (start - plain.bytes), (size_t)(end - start)};
    value_release(runtime, twin);
    return words;
}

static Text find_word(Runtime *runtime, const Value *arguments, Text text) {
    return find_words(runtime, arguments[0], text, arguments[1], 1, ENDING_WORD);
}

PRIMITIVE(rxfnsb, words) {
    Value twin = plain_twin(runtime, arguments[0]);
    Text text = TEXT(runtime, twin);
    charges_owe(runtime, text.length, RATE_GLANCE);
    size_t count = words_count(runtime, twin, text);
    value_release(runtime, twin);
    return count;
}

PRIMITIVE(rxfnsb, word) {
    Text text = TEXT(runtime, arguments[0]);
    return pieces_part(runtime, arguments[0], text, find_word(runtime, arguments, text));
}

PRIMITIVE(rxfnsb, wordindex) {
    Text text = TEXT(runtime, arguments[0]);
    Text word = find_word(runtime, arguments, text);
    return word.length > 0 ? unicode_index(runtime, arguments[0], text, word.bytes) + 1 : 0;
}

PRIMITIVE(rxfnsb, wordlength) {
    return utf8_count(find_word(runtime, arguments, TEXT(runtime, arguments[0])));
}

PRIMITIVE(rxfnsb, subword) {
    Text text = TEXT(runtime, arguments[0]);
    Text words = find_words(runtime, arguments[0], text, arguments[1],
                            strings_count(arguments[2], STRINGS_ALL), ENDING_WORD);
    return pieces_part(runtime, arguments[0], text, words);
}

PRIMITIVE(rxfnsb, delword) {
    Text text = TEXT(runtime, arguments[0]);
    Text words = find_words(runtime, arguments[0], text, arguments[1],
                            strings_count(arguments[2], STRINGS_ALL), ENDING_BLANKS);
    return pieces_without(runtime, arguments[0], text, words);
}

PRIMITIVE(rxfnsb, wordrep) {
    Text text = TEXT(runtime, arguments[0]);
    Text word = find_word(runtime, arguments, text);
    if (word.length == 0) {
        return value_retain(arguments[0]);
    }
    Piece added = {TEXT(runtime, arguments[2]), 0};
    if (strings_option(runtime, arguments[3]) == 'P') {
        added = strings_fitted(runtime, arguments[2], added.text, 0, utf8_count(word));
    }
    return strings_join(runtime, STRINGS_SPACE, (Piece){text_between(text.bytes, word.bytes), 0},
                        added, text_between(text_end(word), text_end(text)));
}

PRIMITIVE(rxfnsb, wordpos) {
    Value phrase = plain_twin(runtime, arguments[0]);
    Value twin = plain_twin(runtime, arguments[1]);
    Value position = CLASSIC(runtime, wordpos, phrase, twin, strings_position(arguments[2], 1));
    value_release(runtime, phrase);
    value_release(runtime, twin);
    return position;
}

PRIMITIVE(rxfnsb, find) {
    return primitive_rxfnsb_wordpos(runtime, arguments);
}

/* Spacing */

static inline Lanes is_line_end(Lanes bytes, const void *unused) {
    return lanes_within(bytes, '\n', '\r');
}

/* The words with `width` of a one-byte pad between them. Classic's SPACE leaves line ends alone. */
static Value space_words(Runtime *runtime, Value string, size_t width, Value pad) {
    Value twin = plain_twin(runtime, string);
    Text text = TEXT(runtime, twin);
    if (lanes_first(text.bytes, text_end(text), is_line_end, NULL) < text_end(text)) {
        Value line_ends = string_inline(text_of("\n\v\f\r"));
        value_store(runtime, &twin, CLASSIC(runtime, translate, twin, VALUE_EMPTY, line_ends));
    }
    value_store(runtime, &twin, CLASSIC(runtime, space, twin, width, pad));
    return twin;
}

PRIMITIVE(rxfnsb, space) {
    size_t width = strings_count(arguments[1], 0);
    Value pad = strings_first(runtime, arguments[2]);
    if (string_length(runtime, pad) == 1) {
        return space_words(runtime, arguments[0], width, pad);
    }
    Value spaced = space_words(runtime, arguments[0], width, STRINGS_SPACE);
    value_store(runtime, &spaced, CLASSIC(runtime, changestr, STRINGS_SPACE, spaced, pad));
    return spaced;
}

/* Classic's JUSTIFY lays out an outline that has a byte for each character. */
PRIMITIVE(rxfnsb, justify) {
    Value words = space_words(runtime, arguments[0], 1, STRINGS_SPACE);
    Text text = TEXT(runtime, words);
    char *to = strings_scratch(runtime, text.length);
    for (Text rest = text; rest.length > 0;) {
        *to++ = utf8_take(&rest).bytes[0] == ' ' ? ' ' : 'x';
    }
    Value outline = string_from_text(runtime, text_between(runtime->scratch.items, to));
    value_store(runtime, &outline,
                CLASSIC(runtime, justify, outline, strings_count(arguments[1], 0)));

    Text places = TEXT(runtime, outline);
    Text pad = TEXT(runtime, strings_first(runtime, arguments[2]));
    to = strings_scratch(runtime, text.length + places.length * pad.length);
    for (size_t index = 0; index < places.length; index++) {
        while (text.length > 0 && text.bytes[0] == ' ') {
            utf8_take(&text);
        }
        to = text_copy(to, places.bytes[index] == ' ' ? pad : utf8_take(&text));
    }
    value_release(runtime, outline);
    value_release(runtime, words);
    return string_from_text(runtime, text_between(runtime->scratch.items, to));
}
