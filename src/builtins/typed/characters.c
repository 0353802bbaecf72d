/* The primitives that replace, reorder, list or look for single characters. */
#include "base/scan.h"
#include "builtins/typed/strings.h"
#include "host/library.h"
#include "value/charges.h"

#include <stdlib.h>

static Value from_scratch(Runtime *runtime, const char *end) {
    return string_from_text(runtime, text_between(runtime->scratch.items, end));
}

/* For work that is done in the scratch, and so holds nothing. */
ALWAYS_INLINE void poll_if_long(Runtime *runtime, Text rest) {
    if (UNLIKELY(rest.length > UINT16_MAX)) {
        runtime_poll(runtime);
    }
}

/* Case and order */

/* Takes the ASCII that `text` starts with, and writes it in one case. LANES more may follow. */
ALWAYS_INLINE char *take_ascii_case(char *to, Text *text, bool upper) {
    for (size_t run = LANES; run == LANES; to += run) {
        size_t length = size_min(text->length, LANES);
        Lanes bytes =
            length == LANES ? lanes_load(text->bytes) : lanes_load_few(text->bytes, length);
        lanes_store(to, lanes_flip_case(bytes, upper ? 'a' : 'A'));
        run = lanes_lowest(lanes_mask(utf8_beyond_ascii(bytes, NULL)) | 1U << length);
        *text = pieces_after(*text, run);
    }
    return to;
}

static NOINLINE Value change_wide_case(Runtime *runtime, Text text, bool upper) {
    charges_owe(runtime, text.length, RATE_STEP);
    /* A letter may grow from two bytes. */
    char *to = strings_scratch(runtime, 2 * text.length + LANES);
    for (to = take_ascii_case(to, &text, upper); text.length > 0;) {
        Text character = utf8_take(&text);
        uint32_t code = utf8_decode(character);
        uint32_t other = library_change_case(&runtime->fault, code, upper);
        to = other != code ? utf8_put(to, other) : text_copy(to, character);
        to = take_ascii_case(to, &text, upper);
        poll_if_long(runtime, text);
    }
    charges_owe(runtime, (size_t)(to - runtime->scratch.items), RATE_SCAN);
    return from_scratch(runtime, to);
}

static Value change_case(Runtime *runtime, Value string, bool upper) {
    if (!unicode_is_ascii(runtime, string)) {
        return change_wide_case(runtime, TEXT(runtime, string), upper);
    }
    return upper ? string_upper(runtime, string) : string_lower(runtime, string);
}

PRIMITIVE(rxfnsb, upper) {
    return change_case(runtime, arguments[0], true);
}

PRIMITIVE(rxfnsb, lower) {
    return change_case(runtime, arguments[0], false);
}

PRIMITIVE(rxfnsb, reverse) {
    if (unicode_is_ascii(runtime, arguments[0])) {
        return builtin_reverse(runtime, arguments, 1);
    }
    Text text = TEXT(runtime, arguments[0]);
    StringDraft draft;
    char *to = string_begin(runtime, &draft, text.length);
    while (text.length > 0) {
        Text run = utf8_take_ascii(&text);
        for (size_t index = 0; index < run.length; index++) {
            to[text.length + index] = run.bytes[run.length - 1 - index];
        }
        if (text.length > 0) {
            Text character = utf8_take(&text);
            text_copy(to + text.length, character);
        }
    }
    return string_finish(runtime, &draft);
}

PRIMITIVE(rxfnsb, sequence) {
    uint32_t first = (uint32_t)primitive_rxfnsb_c2d(runtime, &arguments[0]);
    uint32_t last = (uint32_t)primitive_rxfnsb_c2d(runtime, &arguments[1]);
    if (first > last) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "a sequence cannot go down, from U+%04X to U+%04X", first, last);
    }
    char *to = strings_scratch(runtime, ((size_t)last - first + 1) * UTF8_LONGEST);
    for (uint32_t code = first; code <= last; code++) {
        to = utf8_is_scalar(code) ? utf8_put(to, code) : to;
    }
    return from_scratch(runtime, to);
}

/* The notice is part of what cREXX's programs print. */
PRIMITIVE(rxfnsb, xrange) {
    Value notice = string_from_text(runtime, text_of("xrange is deprecated; using sequence"));
    primitive_vm_say(runtime, &notice);
    value_release(runtime, notice);
    return primitive_rxfnsb_sequence(runtime, arguments);
}

/* Tables of characters */

enum {
    LONGEST_SEARCHED = 128, /* A longer table is sorted, if the subject is longer too. */
    REMEMBERED = 32,
};

#define ABSENT SIZE_MAX

typedef struct {
    uint32_t bytes;
    size_t index;
} Entry;

typedef struct {
    Text text;
    uint64_t bytes[(UINT8_MAX + 1) / 64]; /* A bit for each that is in the text. */
    Entry *entries;                       /* In the scratch, or null. */
    size_t count;
} Alphabet;

static uint32_t packed(Text character) {
    return (uint32_t)lanes_load_word(character.bytes, size_min(character.length, UTF8_LONGEST));
}

static bool precedes(const Entry *left, const Entry *right) {
    return left->bytes != right->bytes ? left->bytes < right->bytes : left->index < right->index;
}

static int order_entries(const void *left, const void *right) {
    return precedes(right, left) - precedes(left, right);
}

/* Also reserves `room` bytes of the scratch, which come first. */
static Alphabet make_alphabet(Runtime *runtime, Text table, Text subject, size_t room) {
    Alphabet alphabet = {table};
    for (size_t index = 0; index < table.length; index++) {
        unsigned char byte = (unsigned char)table.bytes[index];
        alphabet.bytes[byte / 64] |= UINT64_C(1) << byte % 64;
    }
    if (table.length <= LONGEST_SEARCHED || subject.length <= LONGEST_SEARCHED) {
        strings_scratch(runtime, room);
        return alphabet;
    }
    size_t size = heap_round(room) + (utf8_count(table) + 1) * sizeof(Entry);
    alphabet.entries = (void *)(strings_scratch(runtime, size) + heap_round(room));
    for (; table.length > 0; alphabet.count++) {
        alphabet.entries[alphabet.count] = (Entry){packed(utf8_take(&table)), alphabet.count};
    }
    heap_check_room(&runtime->heap, alphabet.count * sizeof(Entry));
    qsort(alphabet.entries, alphabet.count, sizeof(Entry), order_entries);
    return alphabet;
}

ALWAYS_INLINE bool has_byte(const Alphabet *alphabet, char byte) {
    return alphabet->bytes[(unsigned char)byte / 64] >> (unsigned char)byte % 64 & 1;
}

/* The index of a character's first appearance, or ABSENT. Without `exactly`, any other will do. */
ALWAYS_INLINE size_t look_up(const Alphabet *alphabet, Text character, bool exactly) {
    char last = text_end(character)[-1];
    if (!has_byte(alphabet, last)) {
        return ABSENT;
    }
    if (!(last & 0x80) && !exactly) {
        return 0;
    }
    if (alphabet->entries == NULL) {
        const char *found = scan_find(alphabet->text, character);
        if (found == NULL) {
            return ABSENT;
        }
        return exactly ? utf8_count(text_between(alphabet->text.bytes, found)) : 0;
    }
    uint32_t bytes = packed(character);
    const Entry *entry = alphabet->entries;
    for (size_t count = alphabet->count; count > 1; count -= count / 2) {
        entry += entry[count / 2 - 1].bytes < bytes ? count / 2 : 0;
    }
    return entry->bytes == bytes ? entry->index : ABSENT;
}

static NOINLINE Value verify_characters(Runtime *runtime, const Value *arguments, bool wanted,
                                        size_t index) {
    Text text = TEXT(runtime, arguments[0]);
    Text rest = text_between(unicode_find(runtime, arguments[0], text, index), text_end(text));
    Alphabet alphabet = make_alphabet(runtime, TEXT(runtime, arguments[1]), rest, 0);
    const char *start = rest.bytes;
    bool is_found = false;
    for (; rest.length > 0 && !is_found; index++) {
        is_found = (look_up(&alphabet, utf8_take(&rest), false) != ABSENT) == wanted;
        poll_if_long(runtime, rest);
    }
    charges_owe(runtime, (size_t)(rest.bytes - start) + alphabet.text.length, RATE_STEP);
    return is_found ? index : 0;
}

PRIMITIVE(rxfnsb, verify) {
    bool wanted = strings_option(runtime, arguments[2]) == 'M';
    size_t position = strings_position(arguments[3], 1);
    return unicode_is_ascii(runtime, arguments[0])
               ? CLASSIC(runtime, verify, arguments[0], arguments[1],
                         value_from_byte(wanted ? 'M' : 'N'), position)
               : verify_characters(runtime, arguments, wanted, position - 1);
}

static Value filter_bytes(Runtime *runtime, Text text, Text unwanted) {
    bool drops[UINT8_MAX + 1] = {0};
    for (size_t index = 0; index < unwanted.length; index++) {
        drops[(unsigned char)unwanted.bytes[index]] = true;
    }
    char *to = strings_scratch(runtime, text.length);
    for (size_t index = 0; index < text.length; index++) {
        *to = text.bytes[index];
        to += !drops[(unsigned char)text.bytes[index]];
    }
    return from_scratch(runtime, to);
}

PRIMITIVE(rxfnsb, filter) {
    Text text = TEXT(runtime, arguments[0]);
    Text unwanted = TEXT(runtime, arguments[1]);
    if (unicode_is_ascii(runtime, arguments[1]) || unicode_is_ascii(runtime, arguments[0])) {
        return filter_bytes(runtime, text, unwanted);
    }
    Alphabet alphabet = make_alphabet(runtime, unwanted, text, text.length);
    char *to = runtime->scratch.items;
    while (text.length > 0) {
        Text character = utf8_take(&text);
        to = look_up(&alphabet, character, false) == ABSENT ? text_copy(to, character) : to;
        poll_if_long(runtime, text);
    }
    return from_scratch(runtime, to);
}

/* Takes the bytes that `text` starts with which are ASCII, and are not in the alphabet. */
ALWAYS_INLINE char *copy_others(const Alphabet *alphabet, char *to, Text *text) {
    const char *at = text->bytes;
    for (; at < text_end(*text) && !(*at & 0x80) && !has_byte(alphabet, *at); at++) {
        *to++ = *at;
    }
    *text = text_between(at, text_end(*text));
    return to;
}

static NOINLINE Value translate_characters(Runtime *runtime, Value subject, Value output,
                                           Value input, Value pad) {
    Text text = TEXT(runtime, subject);
    Text outputs = TEXT(runtime, output);
    Text spare = TEXT(runtime, pad);
    Alphabet alphabet =
        make_alphabet(runtime, TEXT(runtime, input), text, UTF8_LONGEST * text.length);
    /* Most texts use few characters many times. A long output table is charged at each use. */
    uint32_t known[REMEMBERED] = {0};
    Text results[REMEMBERED];
    bool remembers = !charges_apply(runtime, outputs.length, RATE_GLANCE);
    char *to = copy_others(&alphabet, runtime->scratch.items, &text);
    while (text.length > 0) {
        Text character = utf8_take(&text);
        uint32_t key = packed(character);
        size_t slot = (unsigned char)text_end(character)[-1] % REMEMBERED;
        if (known[slot] != key || key == 0 || character.length > UTF8_LONGEST || !remembers) {
            size_t index = look_up(&alphabet, character, true);
            if (index != ABSENT) {
                Text found = unicode_span(runtime, output, outputs, index, 1);
                character = found.length > 0 ? pieces_fitted(found, UTF8_LONGEST).text : spare;
            }
            known[slot] = key;
            results[slot] = character;
        }
        to = copy_others(&alphabet, text_copy(to, results[slot]), &text);
        poll_if_long(runtime, text);
    }
    return from_scratch(runtime, to);
}

PRIMITIVE(rxfnsb, translate) {
    bool has_output = !STRINGS_IS(arguments[1], STRINGS_NO_TABLE);
    bool has_input = !STRINGS_IS(arguments[2], STRINGS_NO_TABLE);
    Value pad = strings_first(runtime, arguments[3]);
    if (!has_input && !has_output && pad == STRINGS_SPACE) {
        return change_case(runtime, arguments[0], true);
    }
    if (!has_input && (!has_output || arguments[1] == VALUE_EMPTY)) {
        return CLASSIC(runtime, copies, pad, unicode_length(runtime, arguments[0]));
    }
    Value output = has_output ? arguments[1] : STRINGS_SPACE;
    Value input = has_input ? arguments[2] : STRINGS_SPACE;
    return unicode_is_ascii(runtime, input) && unicode_is_ascii(runtime, output) &&
                   unicode_is_ascii(runtime, pad)
               ? CLASSIC(runtime, translate, arguments[0], output, input, pad)
               : translate_characters(runtime, arguments[0], output, input, pad);
}
