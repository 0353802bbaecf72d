/* The primitives that look for one string in another. In UTF-8 a match of bytes is a match of
 * characters, so only the positions have to be translated. */
#include "base/scan.h"
#include "builtins/typed/strings.h"
#include "value/charges.h"

static Value position_of(Runtime *runtime, Value value, Text text, const char *found) {
    return found != NULL ? unicode_index(runtime, value, text, found) + 1 : 0;
}

static NOINLINE Value search_characters(Runtime *runtime, Value needle, Value haystack,
                                        size_t index) {
    Text text = TEXT(runtime, haystack);
    Text rest = text_between(unicode_find(runtime, haystack, text, index), text_end(text));
    return position_of(runtime, haystack, text, charges_find(runtime, rest, TEXT(runtime, needle)));
}

ALWAYS_INLINE Value search(Runtime *runtime, Value needle, Value haystack, Value start) {
    size_t position = strings_position(start, 0);
    if (position == 0) {
        return 0;
    }
    return unicode_is_ascii(runtime, haystack)
               ? CLASSIC(runtime, pos, needle, haystack, position)
               : search_characters(runtime, needle, haystack, position - 1);
}

PRIMITIVE(rxfnsb, pos) {
    return search(runtime, arguments[0], arguments[1], arguments[2]);
}

PRIMITIVE(rxfnsb, index) {
    return search(runtime, arguments[1], arguments[0], arguments[2]);
}

PRIMITIVE(rxfnsb, lastpos) {
    Text text = TEXT(runtime, arguments[1]);
    const char *end =
        unicode_find(runtime, arguments[1], text, strings_position(arguments[2], STRINGS_ALL));
    return position_of(
        runtime, arguments[1], text,
        charges_find_last(runtime, text_between(text.bytes, end), TEXT(runtime, arguments[0])));
}

PRIMITIVE(rxfnsb, abbrev) {
    return unicode_length(runtime, arguments[1]) >= strings_count(arguments[2], 0)
               ? CLASSIC(runtime, abbrev, arguments[0], arguments[1])
               : 0;
}

PRIMITIVE(rxfnsb, compare) {
    Text left = TEXT(runtime, arguments[0]);
    Text right = TEXT(runtime, arguments[1]);
    Value longer = arguments[left.length < right.length];
    Text text = left.length < right.length ? right : left;
    size_t shared = size_min(left.length, right.length);
    const char *at = text.bytes + scan_common_prefix(left.bytes, right.bytes, shared);
    if (at == text.bytes + shared) {
        Text pad = TEXT(runtime, strings_first(runtime, arguments[2]));
        at = strings_strip_start(pieces_after(text, shared), pad).bytes;
    }
    return at < text_end(text)
               ? unicode_index(runtime, longer, text, at) + !utf8_is_continuation(*at)
               : 0;
}

PRIMITIVE(rxfnsb, countstr) {
    return builtin_countstr(runtime, arguments, 2);
}

PRIMITIVE(rxfnsb, changestr) {
    return builtin_changestr(runtime, arguments, 3);
}
