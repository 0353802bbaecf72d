/* Words that may be quoted.
 *
 * A word that starts with a quote ends with the next of that kind which is not doubled, or with
 * the text. In any other word a quote is just a character, as in it's. */
#include "builtins/typed/parts.h"

enum {
    SHORTEST_WITH_CURSOR = 128,
};

/* Where the latest search in a long string ended, so that a loop over its words is linear. */
struct QuotedCursor {
    Value subject; /* Held, which keeps its text as it is. */
    size_t passed; /* How many words come before `offset`. */
    size_t offset;
};

static bool is_quoted(Text text) {
    return text.length != 0 && (*text.bytes == '"' || *text.bytes == '\'');
}

static const char *past_quoted_word(const char *at, const char *end) {
    char quote = *at;
    do {
        const char *close = scan_find_byte(text_between(at + 1, end), quote);
        at = close != NULL ? close + 1 : end;
    } while (at < end && *at == quote);
    return at;
}

static inline Lanes may_be_blank(Lanes bytes, const void *unused) {
    return lanes_blank(bytes, unused) | (Lanes)(bytes >= 0xC0);
}

ALWAYS_INLINE const char *past_plain_word(const char *at, const char *end) {
    while ((at = lanes_first(at, end, may_be_blank, NULL)) < end && !text_is_blank(*at) &&
           !utf8_is_blank(text_between(at, utf8_next(at, end)))) {
        at++;
    }
    return at;
}

/* Takes the first word from `text`. It is empty if there is none. */
ALWAYS_INLINE Text take_word(Text *text) {
    const char *end = text_end(*text);
    Text rest = strings_trim_start(*text);
    const char *start = rest.bytes;
    *text = text_between(
        is_quoted(rest) ? past_quoted_word(start, end) : past_plain_word(start, end), end);
    return text_between(start, text->bytes);
}

static Text drop_words(Text text, size_t count) {
    for (; count != 0 && text.length != 0; count--) {
        take_word(&text);
    }
    return text;
}

/* What is left of the text of `subject` after `count` words. */
static Text after_words(Runtime *runtime, Value subject, Text text, size_t count) {
    if (text.length < SHORTEST_WITH_CURSOR) {
        return drop_words(text, count);
    }
    if (runtime->quoted_cursor == NULL) {
        runtime->quoted_cursor = heap_allocate_zeroed(&runtime->heap, sizeof(QuotedCursor));
    }
    QuotedCursor *cursor = runtime->quoted_cursor;
    if (cursor->subject != subject || cursor->passed > count) {
        value_store(runtime, &cursor->subject, value_retain(subject));
        cursor->passed = cursor->offset = 0;
    }
    Text rest = text_between(text.bytes + cursor->offset, text_end(text));
    rest = drop_words(rest, count - cursor->passed);
    cursor->passed = count;
    cursor->offset = (size_t)(rest.bytes - text.bytes);
    return rest;
}

/* The word that the first two arguments name, in `text`. It is empty and at the end if there is
 * none. */
static Text named_word(Runtime *runtime, const Value *arguments, Text text) {
    if ((int64_t)arguments[1] < 1) {
        return (Text){text_end(text), 0};
    }
    Text rest = after_words(runtime, arguments[0], text, parts_index(arguments[1]));
    return take_word(&rest);
}

PRIMITIVE(rxfnsb, qwords) {
    Text rest = TEXT(runtime, arguments[0]);
    size_t count = 0;
    while (take_word(&rest).length != 0) {
        count++;
    }
    return count;
}

PRIMITIVE(rxfnsb, qword) {
    Text word = named_word(runtime, arguments, TEXT(runtime, arguments[0]));
    return string_part(runtime, arguments[0], word);
}

PRIMITIVE(rxfnsb, qwordindex) {
    Text text = TEXT(runtime, arguments[0]);
    Text word = named_word(runtime, arguments, text);
    return word.length != 0 ? unicode_index(runtime, arguments[0], text, word.bytes) + 1 : 0;
}

PRIMITIVE(rxfnsb, qwordlength) {
    Text word = named_word(runtime, arguments, TEXT(runtime, arguments[0]));
    return value_from_integer((int64_t)utf8_count(word));
}

PRIMITIVE(rxfnsb, qsubword) {
    Text text = TEXT(runtime, arguments[0]);
    Text word = named_word(runtime, arguments, text);
    return string_part(runtime, arguments[0], text_between(word.bytes, text_end(text)));
}

/* It is enough for a word to start with what is sought, and its opening quote need not be given. */
PRIMITIVE(rxfnsb, qwordpos) {
    Text sought = parts_strip(TEXT(runtime, arguments[0]));
    size_t passed = parts_index(arguments[2]);
    Text rest = after_words(runtime, arguments[1], TEXT(runtime, arguments[1]), passed);
    for (; rest.length != 0; passed++) {
        Text word = take_word(&rest);
        if (parts_starts_with(word, sought) ||
            (is_quoted(word) &&
             parts_starts_with((Text){word.bytes + 1, word.length - 1}, sought))) {
            return passed + 1;
        }
    }
    return 0;
}
