/* The primitives that cut, pad and splice strings by position. */
#include "builtins/typed/strings.h"

#include "base/scan.h"
#include "value/charges.h"

#define NOTHING ((Text){"", 0})

Value strings_find_first(Runtime *runtime, Value string) {
    Text text = TEXT(runtime, string);
    if (text.length == 0) {
        return STRINGS_SPACE;
    }
    text.length = size_min(text.length, UTF8_LONGEST);
    return string_inline(utf8_take(&text));
}

Piece strings_fitted(Runtime *runtime, Value value, Text text, size_t index, size_t count) {
    if (unicode_is_ascii(runtime, value)) {
        return pieces_fitted(pieces_after(text, index), count);
    }
    Text span = unicode_span(runtime, value, text, index, count);
    if (text_end(span) < text_end(text)) {
        return (Piece){span, 0};
    }
    size_t length = unicode_count_wide(runtime, value);
    return (Piece){span, count - size_min(length - size_min(index, length), count)};
}

ALWAYS_INLINE char *put_piece(char *to, Piece piece, Text pad) {
    to = text_copy(to, piece.text);
    if (pad.length == 1) {
        return pieces_fill(to, pad.bytes[0], piece.padding);
    }
    for (size_t done = 0; done < piece.padding; done++) {
        to = text_copy(to, pad);
    }
    return to;
}

Value strings_join(Runtime *runtime, Value pad, Piece first, Piece second, Text last) {
    Text character = TEXT(runtime, pad);
    size_t length = pieces_length(runtime, first.text.length + second.text.length + last.length,
                                  first.padding + second.padding, character.length);
    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, length);
    text_copy(put_piece(put_piece(to, first, character), second, character), last);
    return string_finish(runtime, &draft);
}

PRIMITIVE(vm, binary_of_string) {
    return aggregate_make_binary(runtime, TEXT(runtime, arguments[0]));
}

PRIMITIVE(vm, string_of_binary) {
    unicode_check(runtime, aggregate_text(arguments[0]));
    return string_from_text(runtime, aggregate_text(arguments[0]));
}

PRIMITIVE(rxfnsb, length) {
    return unicode_length(runtime, arguments[0]);
}

/* Extracting */

static COLD noreturn void reject_position(Runtime *runtime, const char *function, Value position) {
    signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                  "the position in %s must be positive, not %lld", function, (long long)position);
}

/* A pad that is about to be used, and that may not be longer than a character. */
static Value checked_pad(Runtime *runtime, Value pad) {
    if (UNLIKELY(unicode_length(runtime, pad) > 1)) {
        Text text = TEXT(runtime, pad);
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "a pad must be one character, not \"%.*s\"", SIGNALS_QUOTED(text));
    }
    return strings_first(runtime, pad);
}

/* Whether Classic's functions, which count bytes, give the same as counting characters. */
ALWAYS_INLINE bool is_bytewise(Runtime *runtime, Value subject, Value pad) {
    return (pad >> 7 == STRINGS_SPACE >> 7 || pad <= 9) && unicode_is_ascii(runtime, subject);
}

static Value cut_characters(Runtime *runtime, Value subject, size_t index, size_t count,
                            Value pad) {
    Text text = TEXT(runtime, subject);
    if (count > LANES_BLOCK && index + count <= unicode_length(runtime, subject)) {
        return unicode_part(runtime, subject, text, index, count);
    }
    Piece piece = strings_fitted(runtime, subject, text, index, count);
    return piece.padding == 0 ? pieces_part(runtime, subject, text, piece.text)
                              : strings_join(runtime, checked_pad(runtime, pad), piece,
                                             pieces_padding(0), NOTHING);
}

static NOINLINE Value extract_characters(Runtime *runtime, Value subject, size_t index,
                                         size_t count, Value pad) {
    Value part = unicode_few_wide(runtime, subject, index, count);
    if (part != VALUE_NONE) {
        return part;
    }
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    part = cut_characters(runtime, subject, index, count, pad);
    fuel_end(&runtime->fuel, outer);
    return part;
}

ALWAYS_INLINE Value extract(Runtime *runtime, Value subject, size_t position, size_t count,
                            Value pad) {
    return is_bytewise(runtime, subject, pad)
               ? CLASSIC(runtime, substr, subject, position, count, pad)
               : extract_characters(runtime, subject, position - 1, count, pad);
}

PRIMITIVE(rxfnsb, substr) {
    size_t position = strings_position(arguments[1], 0);
    if (UNLIKELY(position == 0)) {
        reject_position(runtime, "substr", arguments[1]);
    }
    if ((int64_t)arguments[2] == STRINGS_TO_THE_END) {
        return unicode_part(runtime, arguments[0], TEXT(runtime, arguments[0]), position - 1,
                            STRINGS_ALL);
    }
    return extract(runtime, arguments[0], position, strings_count(arguments[2], 0), arguments[3]);
}

PRIMITIVE(rxfnsb, substro) {
    return primitive_rxfnsb_substr(runtime, arguments);
}

PRIMITIVE(rxfnsb, left) {
    return extract(runtime, arguments[0], 1, strings_count(arguments[1], 0), arguments[2]);
}

PRIMITIVE(rxfnsb, right) {
    size_t count = strings_count(arguments[1], 0);
    if (is_bytewise(runtime, arguments[0], arguments[2])) {
        return CLASSIC(runtime, right, arguments[0], count, arguments[2]);
    }
    Text text = TEXT(runtime, arguments[0]);
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    size_t length = unicode_length(runtime, arguments[0]);
    Value part = count <= length
                     ? unicode_part(runtime, arguments[0], text, length - count, count)
                     : strings_join(runtime, checked_pad(runtime, arguments[2]),
                                    pieces_padding(count - length), pieces_padding(0), text);
    fuel_end(&runtime->fuel, outer);
    return part;
}

PRIMITIVE(rxfnsb, center) {
    size_t count = strings_count(arguments[1], 0);
    Text text = TEXT(runtime, arguments[0]);
    size_t length = unicode_length(runtime, arguments[0]);
    if (count <= length) {
        return unicode_part(runtime, arguments[0], text, (length - count) / 2, count);
    }
    size_t before = (count - length) / 2;
    return strings_join(runtime, strings_first(runtime, arguments[2]), pieces_padding(before),
                        (Piece){text, count - length - before}, NOTHING);
}

PRIMITIVE(rxfnsb, centre) {
    return primitive_rxfnsb_center(runtime, arguments);
}

/* Stripping */

Text strings_trim_start(Text text) {
    for (;;) {
        text = text_between(scan_past_blanks(text.bytes, text_end(text)), text_end(text));
        Text rest = text;
        if (text.length == 0 || !(text.bytes[0] & 0x80) || !utf8_is_blank(utf8_take(&rest))) {
            return text;
        }
        text = rest;
    }
}

Text strings_trim_end(Text text) {
    const char *end = text_end(text);
    for (;;) {
        if (end > text.bytes && text_is_blank(end[-1])) {
            end = lanes_past_last(text.bytes, end, lanes_not_blank, NULL);
        }
        if (end == text.bytes || !(end[-1] & 0x80) ||
            !utf8_is_blank(text_between(utf8_previous(text.bytes, end), end))) {
            return text_between(text.bytes, end);
        }
        end = utf8_previous(text.bytes, end);
    }
}

Text strings_strip_start(Text text, Text character) {
    if (character.length == 1) {
        return scan_strip_start(text, character.bytes[0]);
    }
    while (text_equal(pieces_fitted(text, character.length).text, character)) {
        text = pieces_after(text, character.length);
    }
    return text;
}

static Text strip_end(Text text, Text character) {
    if (character.length == 1) {
        return scan_strip_end(text, character.bytes[0]);
    }
    while (text_equal(pieces_after(text, text.length - character.length), character)) {
        text.length -= character.length;
    }
    return text;
}

PRIMITIVE(rxfnsb, strip) {
    char option = strings_option(runtime, arguments[1]);
    bool both = option == 'B' || option == ' ';
    Text text = TEXT(runtime, arguments[0]);
    Text kept = text;
    if (STRINGS_IS(arguments[2], STRINGS_ANY_BLANK)) {
        kept = both || option == 'L' ? strings_trim_start(kept) : kept;
        kept = both || option == 'T' ? strings_trim_end(kept) : kept;
    } else {
        Text character = TEXT(runtime, strings_first(runtime, arguments[2]));
        kept = both || option == 'L' ? strings_strip_start(kept, character) : kept;
        kept = both || option == 'T' ? strip_end(kept, character) : kept;
    }
    charges_owe(runtime, text.length - kept.length, RATE_SCAN);
    return pieces_part(runtime, arguments[0], text, kept);
}

/* Splicing */

PRIMITIVE(rxfnsb, delstr) {
    Text text = TEXT(runtime, arguments[0]);
    Text span = unicode_span(runtime, arguments[0], text, strings_position(arguments[1], 1) - 1,
                             strings_position(arguments[2], STRINGS_ALL));
    return pieces_without(runtime, arguments[0], text, span);
}

/* INSERT and OVERLAY: puts `count` characters of the first argument at `index` in the second. */
static Value put_into(Runtime *runtime, const Value *arguments, size_t index, size_t count,
                      bool overwrite) {
    Text target = TEXT(runtime, arguments[1]);
    Piece before = strings_fitted(runtime, arguments[1], target, 0, index);
    Piece added = strings_fitted(runtime, arguments[0], TEXT(runtime, arguments[0]), 0, count);
    const char *rest = overwrite ? unicode_find(runtime, arguments[1], target, index + count)
                                 : text_end(before.text);
    return strings_join(runtime, strings_first(runtime, arguments[4]), before, added,
                        text_between(rest, text_end(target)));
}

PRIMITIVE(rxfnsb, insert) {
    return put_into(runtime, arguments, strings_count(arguments[2], 0),
                    strings_count(arguments[3], unicode_length(runtime, arguments[0])), false);
}

PRIMITIVE(rxfnsb, overlay) {
    size_t position = strings_position(arguments[2], 0);
    if (position == 0) {
        reject_position(runtime, "overlay", arguments[2]);
    }
    return put_into(runtime, arguments, position - 1,
                    strings_position(arguments[3], unicode_length(runtime, arguments[0])), true);
}

PRIMITIVE(rxfnsb, splice) {
    size_t position = strings_position(arguments[2], 0);
    if (position == 0) {
        return value_retain(arguments[1]);
    }
    Text text = TEXT(runtime, arguments[1]);
    Text span =
        unicode_span(runtime, arguments[1], text, position - 1, strings_count(arguments[3], 0));
    return strings_join(runtime, STRINGS_SPACE, (Piece){text_between(text.bytes, span.bytes), 0},
                        (Piece){TEXT(runtime, arguments[0]), 0},
                        text_between(text_end(span), text_end(text)));
}

PRIMITIVE(rxfnsb, copies) {
    return CLASSIC(runtime, copies, arguments[0], strings_count(arguments[1], 0));
}
