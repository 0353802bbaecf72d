/* Code points are found where a plain walk finds them, whatever the order of the visits, however
 * the string grows or is cut, and even if it is not UTF-8. Comparison keys agree with comparisons.
 */
#include "value/unicode.h"

#include "check.h"
#include "value/compare.h"
#include "value/concat.h"

enum {
    STRINGS = 80, /* More than there are cursors. */
    ROUNDS = 200000,
    LONGEST = 3000,
};

static uint64_t state = 1;

static size_t below(size_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(state >> 33) % limit;
}

static size_t plain_count(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++) {
        count += !utf8_is_continuation(*at);
    }
    return count;
}

static const char *plain_find(Text text, size_t index) {
    const char *at = text.bytes;
    for (size_t seen = 0; index > 0 && at < text_end(text); at++) {
        if (!utf8_is_continuation(*at) && seen++ == index) {
            break;
        }
    }
    return at;
}

/* The first kind is ASCII, the second is UTF-8, and the third is anything. */
static Value make_run(Runtime *runtime, size_t kind) {
    static const char *const parts[] = {"a", "7", " ", "é", "€", "😀", "\xC2\xA0", "\x80", "\xE2"};
    static const size_t choices[] = {3, 7, 9};
    char bytes[200 * UTF8_LONGEST];
    char *to = bytes;
    for (size_t count = below(1 + below(200)); count > 0; count--) {
        to = text_copy(to, text_of(parts[below(choices[kind])]));
    }
    return string_from_text(runtime, text_between(bytes, to));
}

static void check_blanks(Runtime *runtime, Value value) {
    Value twin = unicode_with_plain_blanks(runtime, value);
    Text text = TEXT(runtime, value);
    Text plain = TEXT(runtime, twin);
    CHECK(plain.length == text.length);
    for (const char *at = plain.bytes; text.length > 0;) {
        Text character = utf8_take(&text);
        CHECK(text_equal((Text){at, character.length},
                         text_is(character, "\xC2\xA0") ? text_of("  ") : character));
        at += character.length;
    }
    value_release(runtime, twin);
}

static void visit(Runtime *runtime, Value value) {
    Text text = TEXT(runtime, value);
    size_t length = plain_count(text.bytes, text_end(text));
    size_t index = below(length + 3);
    for (size_t steps = below(6); steps > 0; steps--, index = size_max(index + below(9), 4) - 4) {
        CHECK(unicode_find(runtime, value, text, index) == plain_find(text, index));
    }
    size_t count = 1 + below(4);
    Value few = unicode_few_wide(runtime, value, index, count);
    if (few != VALUE_NONE) {
        CHECK(index + count <= length);
        CHECK(text_equal(TEXT(runtime, few),
                         text_between(plain_find(text, index), plain_find(text, index + count))));
        value_release(runtime, few);
    } else {
        CHECK(index + count > length || utf8_is_continuation(*text.bytes));
    }
    if (below(2) == 0) {
        CHECK(unicode_length(runtime, value) == length);
        CHECK(unicode_is_ascii(runtime, value) == utf8_is_ascii(text));
    } else {
        const char *at = text.bytes + below(text.length + 1);
        CHECK(unicode_index(runtime, value, text, at) == plain_count(text.bytes, at));
    }
}

static void cut(Runtime *runtime, Value *slot) {
    Text text = TEXT(runtime, *slot);
    size_t index = below(1 + below(text.length + 1));
    size_t count = 1 + below(2 * text.length + 1);
    Value part = unicode_part(runtime, *slot, text, index, count);
    CHECK(text_equal(TEXT(runtime, part),
                     text_between(plain_find(text, index), plain_find(text, index + count))));
    value_store(runtime, slot, part);
}

static void check_indexing(Runtime *runtime) {
    Value strings[STRINGS];
    for (size_t which = 0; which < STRINGS; which++) {
        strings[which] = VALUE_EMPTY;
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t which = below(1 + below(STRINGS));
        Value *slot = &strings[which];
        Value run = make_run(runtime, below(8) == 0 ? which % 3 : 0);
        size_t action = string_length(runtime, *slot) > LONGEST ? 0 : below(8);
        if (action == 0) {
            cut(runtime, slot);
        } else if (action == 1) {
            concat_append_one(runtime, slot, run, false);
        } else if (action == 2) {
            value_store(runtime, slot, concat_two(runtime, *slot, run, false));
        } else if (action == 3 && !string_overwrite(*slot, text_of("a short é text"))) {
            value_store(runtime, &strings[(which + 3) % STRINGS], value_retain(*slot));
        } else if (action == 4 && which % 3 != 2 && which % 2 == 0) {
            Text text = TEXT(runtime, *slot);
            if (utf8_valid_length(text) == text.length) {
                check_blanks(runtime, *slot);
            }
        }
        visit(runtime, *slot);
        value_release(runtime, run);
    }
}

static void check_encoding(void) {
    for (uint32_t code = 0; code <= UTF8_LAST_CODE; code++) {
        char bytes[UTF8_LONGEST];
        Text text = text_between(bytes, utf8_put(bytes, code));
        CHECK(utf8_valid_length(text) == (utf8_is_scalar(code) ? text.length : 0));
        CHECK(utf8_decode(text) == (utf8_is_scalar(code) ? code : UTF8_REPLACEMENT));
    }
    static const char *const malformed[] = {
        "a\x80",         "a\xC0\x80",         "a\xC1\xBF",         "a\xC3",
        "a\xC3z",        "a\xE0\x9F\xBF",     "a\xE2\x82",         "a\xF0\x8F\xBF\xBF",
        "a\xF8\x88\x80", "a\xF4\x90\x80\x80", "a\xF7\xBF\xBF\xBF", "a\xFF",
    };
    for (size_t index = 0; index < COUNT_OF(malformed); index++) {
        CHECK(utf8_valid_length(text_of(malformed[index])) == 1);
    }
}

/* Each lane's count must be taken before it overflows. */
static void check_long_count(void) {
    static char bytes[5 * UINT8_MAX * LANES];
    for (size_t index = 0; index < sizeof bytes; index++) {
        bytes[index] = index % LANES == 3 ? '\x80' : 'a';
    }
    for (size_t length = 0; length <= sizeof bytes; length += 1 + below(LANES_BLOCK)) {
        CHECK(utf8_count((Text){bytes, length}) == plain_count(bytes, bytes + length));
    }
}

static void check_keys(Runtime *runtime) {
    static const char spellings[] =
        "|  |a|a  | a|a\t|é|a longer word|a longer word  |0|-0|0.00|12| 12 |012|12.0|1.2e1|+12|- "
        "12|"
        "- 12 |0.1|.10|1e-1|0.10000000000000000001|1e30|1E+30|1e400|1E+400 |nan|9007199254740992|"
        "9007199254740993|9223372036854775807|9223372036854775808|-9223372036854775808|15e-1|1.5|";
    Value values[sizeof spellings];
    size_t count = 0;
    for (const char *at = spellings; *at != '\0'; at = strchr(at, '|') + 1) {
        values[count++] = string_from_text(runtime, text_between(at, strchr(at, '|')));
    }
    for (size_t pair = 0; pair < count * count; pair++) {
        Value left = values[pair / count];
        Value right = values[pair % count];
        int order = unicode_compare(runtime, left, right);
        CHECK(order == -unicode_compare(runtime, right, left));
        CHECK((order == 0) == compare_strict_equal(runtime, unicode_comparison_key(runtime, left),
                                                   unicode_comparison_key(runtime, right)));
    }
}

int main(void) {
    static Runtime runtime;
    runtime_init(&runtime, SIZE_MAX, 1);
    check_encoding();
    check_long_count();
    check_keys(&runtime);
    check_indexing(&runtime);
    runtime_destroy(&runtime);
    return 0;
}
