/* Finding code points. A cursor keeps the one that was last found, which makes a walk in either
 * direction a step at a time, and milestones that are laid down only once something jumps. */
#include "value/unicode.h"

#include "base/scan.h"
#include "base/signals.h"
#include "value/charges.h"
#include "value/compare.h"
#include "value/concat.h"
#include "value/cursors.h"
#include "value/floating.h"
#include "value/number.h"
#include "value/pieces.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

enum {
    LONGEST_SCANNED = LANES_BLOCK, /* Up to this many bytes, a scan is as quick as a cursor. */
    MOST_STEPS = 4,                /* Over so few code points, bytes are taken one by one. */
    MILESTONE_GAP = 32,
};

/* Counting */

static bool needs_cursor(Value value, Text text) {
    return text.length > LONGEST_SCANNED && string_is_heap(value);
}

static NOINLINE bool scan_for_ascii(Runtime *runtime, String *string) {
    Text text = {string->bytes, string->length};
    if (text.length <= LONGEST_SCANNED) {
        string->object.is_ascii = utf8_is_ascii(text);
        return string->object.is_ascii;
    }
    const char *other = lanes_first(text.bytes, text_end(text), utf8_beyond_ascii, NULL);
    if (other == text_end(text)) {
        string->object.is_ascii = true;
        return true;
    }
    size_t passed = (size_t)(other - text.bytes);
    cursors_of(runtime, string)->end = (Mark){passed + 1, passed + !utf8_is_continuation(*other)};
    return false;
}

bool unicode_learn_ascii(Runtime *runtime, String *string) {
    if (string->object.immortal) {
        return false;
    }
    const Cursor *cursor = cursors_lookup(runtime, string);
    return (cursor == NULL || cursor->end.offset == 0) && scan_for_ascii(runtime, string);
}

static NOINLINE size_t count_wide(Runtime *runtime, Value value) {
    Text text = TEXT(runtime, value);
    if (!needs_cursor(value, text)) {
        return utf8_count(text);
    }
    Mark *end = &cursors_of(runtime, string_of(value))->end;
    *end = (Mark){text.length, end->index + utf8_count(pieces_after(text, end->offset))};
    return end->index;
}

size_t unicode_count_wide(Runtime *runtime, Value value) {
    const Cursor *cursor = string_is_heap(value) ? cursors_lookup(runtime, string_of(value)) : NULL;
    return cursor != NULL && cursor->end.offset == string_of(value)->length
               ? cursor->end.index
               : count_wide(runtime, value);
}

size_t unicode_length(Runtime *runtime, Value value) {
    if (unicode_is_ascii(runtime, value)) {
        return string_length(runtime, value);
    }
    charges_owe_value(runtime, value, RATE_GLANCE);
    return unicode_count_wide(runtime, value);
}

/* Finding */

static NOINLINE const char *find_by_milestone(Runtime *runtime, Cursor *cursor, Text text,
                                              size_t index) {
    const char *end = text_end(text);
    if (cursor->milestones.count == 0) {
        VECTOR_PUSH(&runtime->heap, &cursor->milestones, 0);
    }
    while (cursor->milestones.count <= index / MILESTONE_GAP) {
        const char *next =
            utf8_skip(text.bytes + VECTOR_LAST(&cursor->milestones), end, MILESTONE_GAP);
        if (next == end) {
            return end;
        }
        VECTOR_PUSH(&runtime->heap, &cursor->milestones, (size_t)(next - text.bytes));
    }
    return utf8_skip(text.bytes + cursor->milestones.items[index / MILESTONE_GAP], end,
                     index % MILESTONE_GAP);
}

/* Goes to a code point from a mark that is at most a few after it. */
ALWAYS_INLINE const char *step(Text text, Mark from, size_t index) {
    const char *at = text.bytes + from.offset;
    for (; from.index > index; from.index--) {
        at = utf8_previous(text.bytes, at);
    }
    if (index - from.index > MOST_STEPS || (at < text_end(text) && utf8_is_continuation(*at))) {
        return utf8_skip(at, text_end(text), index - from.index);
    }
    for (; from.index < index && at < text_end(text); from.index++) {
        at = utf8_next(at, text_end(text));
    }
    return at;
}

ALWAYS_INLINE const char *find_by_cursor(Runtime *runtime, String *string, Text text,
                                         size_t index) {
    charges_owe(runtime, text.length, RATE_GLANCE);
    Cursor *cursor = cursors_of(runtime, string);
    const char *at = NULL;
    if (index + MOST_STEPS - cursor->latest.index <= MOST_STEPS + MILESTONE_GAP ||
        cursor->latest.offset == 0) {
        at = step(text, cursor->latest, index);
    } else if (cursor->end.offset == text.length && index + MOST_STEPS >= cursor->end.index) {
        at = step(text, cursor->end, index);
    } else {
        at = find_by_milestone(runtime, cursor, text, index);
    }
    if (at < text_end(text)) {
        cursor->latest = (Mark){(size_t)(at - text.bytes), index};
    }
    return at;
}

ALWAYS_INLINE const char *find_wide(Runtime *runtime, Value value, Text text, size_t index) {
    return needs_cursor(value, text) ? find_by_cursor(runtime, string_of(value), text, index)
                                     : utf8_skip(text.bytes, text_end(text), index);
}

const char *unicode_find(Runtime *runtime, Value value, Text text, size_t index) {
    if (index == 0 || index >= text.length || unicode_is_ascii(runtime, value)) {
        return text.bytes + size_min(index, text.length);
    }
    return find_wide(runtime, value, text, index);
}

Value unicode_few_wide(Runtime *runtime, Value value, size_t index, size_t count) {
    Text text = TEXT(runtime, value);
    if (count - 1 >= MOST_STEPS || index >= text.length || utf8_is_continuation(*text.bytes) ||
        charges_apply(runtime, text.length, RATE_GLANCE)) {
        return VALUE_NONE;
    }
    const char *start = find_wide(runtime, value, text, index);
    const char *end = start;
    for (; count > 0 && end < text_end(text); count--) {
        end = utf8_next(end, text_end(text));
    }
    return count == 0 ? pieces_part(runtime, value, text, text_between(start, end)) : VALUE_NONE;
}

size_t unicode_index(Runtime *runtime, Value value, Text text, const char *at) {
    size_t offset = (size_t)(at - text.bytes);
    if (unicode_is_ascii(runtime, value)) {
        return offset;
    }
    if (!needs_cursor(value, (Text){text.bytes, offset})) {
        return utf8_count((Text){text.bytes, offset});
    }
    charges_owe(runtime, text.length, RATE_GLANCE);
    Mark *latest = &cursors_of(runtime, string_of(value))->latest;
    const char *known = text.bytes + latest->offset;
    size_t index = at >= known ? latest->index + utf8_count(text_between(known, at))
                               : latest->index - utf8_count(text_between(at, known));
    *latest = (Mark){offset, index};
    return index;
}

Text unicode_span(Runtime *runtime, Value value, Text text, size_t index, size_t count) {
    Text rest = text_between(unicode_find(runtime, value, text, index), text_end(text));
    if (count >= rest.length) {
        return rest;
    }
    return text_between(rest.bytes, count <= MILESTONE_GAP
                                        ? step(rest, (Mark){0}, count)
                                        : unicode_find(runtime, value, text, index + count));
}

Value unicode_part(Runtime *runtime, Value value, Text text, size_t index, size_t count) {
    if (unicode_is_ascii(runtime, value)) {
        return pieces_part(runtime, value, text,
                           pieces_fitted(pieces_after(text, index), count).text);
    }
    size_t total = count > LONGEST_SCANNED ? unicode_length(runtime, value) : 0;
    Text span = unicode_span(runtime, value, text, index, count);
    Value part = pieces_part(runtime, value, text, span);
    size_t length = total > index ? size_min(count, total - index) : 0;
    if (length > LONGEST_SCANNED && span.length != text.length) {
        if (length == span.length && utf8_is_ascii(span)) {
            value_object(part)->is_ascii = true;
        } else {
            cursors_of(runtime, string_of(part))->end = (Mark){span.length, length};
        }
    }
    return part;
}

void unicode_check(Runtime *runtime, Text bytes) {
    size_t valid = utf8_valid_length(bytes);
    if (valid < bytes.length) {
        signals_raise(&runtime->fault, SIGNAL_UNICODE_ERROR,
                      "the bytes are not UTF-8 from offset %zu, which holds %02X", valid,
                      (unsigned char)bytes.bytes[valid]);
    }
}

/* Blanks */

static inline Lanes may_start_blank(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == 0xC2) | lanes_within(bytes, '\xE1', '\xE3');
}

/* The first blank that is not ASCII. It is empty if there is none. */
static Text find_wide_blank(const char *at, const char *end) {
    while ((at = lanes_first(at, end, may_start_blank, NULL)) < end) {
        Text character = text_between(at, utf8_next(at, end));
        if (utf8_is_blank(character)) {
            return character;
        }
        at = text_end(character);
    }
    return (Text){end, 0};
}

static Value make_plain(Runtime *runtime, Text text) {
    StringDraft draft;
    char *start = string_begin(runtime, &draft, text.length);
    char *end = text_copy(start, text);
    for (Text blank = {start, 0}; (blank = find_wide_blank(text_end(blank), end)).length > 0;) {
        memset(start + (blank.bytes - start), ' ', blank.length);
    }
    return string_finish(runtime, &draft);
}

Value unicode_with_plain_blanks(Runtime *runtime, Value value) {
    if (unicode_is_ascii(runtime, value)) {
        return value_retain(value);
    }
    Text text = TEXT(runtime, value);
    if (!needs_cursor(value, text)) {
        return find_wide_blank(text.bytes, text_end(text)).length > 0 ? make_plain(runtime, text)
                                                                      : value_retain(value);
    }
    charges_owe(runtime, text.length, RATE_GLANCE);
    Cursor *cursor = cursors_of(runtime, string_of(value));
    Text added = pieces_after(text, cursor->blanks_checked);
    if (cursor->plain == 0 && find_wide_blank(added.bytes, text_end(added)).length > 0) {
        cursor->plain = make_plain(runtime, text);
    } else if (cursor->plain != 0 && added.length > 0) {
        /* This cursor is the most recently used, so appending claims another if it needs one. */
        Value tail = make_plain(runtime, added);
        uint64_t units = runtime->fuel.units[FUEL_SIZED];
        FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_COMMITTED);
        concat_append_one(runtime, &cursor->plain, tail, false);
        fuel_end(&runtime->fuel, outer);
        fuel_forgive(&runtime->fuel, units);
        value_release(runtime, tail);
    }
    cursor->blanks_checked = text.length;
    return value_retain(cursor->plain != 0 ? cursor->plain : value);
}

/* Comparing. A number that an int can hold is taken exactly, and any other as a float. */

typedef struct {
    bool is_whole;
    int64_t whole;
    double number;
} Quantity;

static bool read_whole(const Numeral *numeral, int64_t *whole) {
    if (numeral->exponent != 0 || numeral->fraction.length != 0 ||
        numeral->whole.length > TENS_MOST) {
        return false;
    }
    uint64_t magnitude = limbs_read_one(numeral->whole.bytes, numeral->whole.length);
    *whole = (int64_t)(numeral->negative ? 0 - magnitude : magnitude);
    return magnitude <= (uint64_t)INT64_MAX + numeral->negative;
}

bool unicode_to_integer(Text text, int64_t *integer) {
    Numeral numeral;
    return floating_scan(text, &numeral) && read_whole(&numeral, integer) &&
           scan_past_blanks(text_end(numeral.whole), text_end(text)) == text_end(text);
}

static bool read_quantity(Runtime *runtime, Value value, Quantity *quantity) {
    Numeral numeral;
    TextBuffer buffer;
    if (value_is_integer(value)) {
        *quantity = (Quantity){true, value_integer(value)};
        return true;
    }
    *quantity = (Quantity){0};
    charges_owe_value(runtime, value, RATE_SCAN);
    if (value_is_decimal(value)) {
        floating_of_small(number_small(value), &quantity->number);
    } else if (!floating_scan(string_text(runtime, value, &buffer), &numeral)) {
        return false;
    } else if (read_whole(&numeral, &quantity->whole)) {
        return quantity->is_whole = true;
    } else if (!floating_of_numeral(&numeral, &quantity->number)) {
        return false;
    }
    quantity->is_whole = floating_to_integer(quantity->number, &quantity->whole);
    return true;
}

/* A float that is not whole is either too small or too large to tie with an int that was rounded,
 * but for the greatest ints. */
static int compare_quantities(Quantity left, Quantity right) {
    if (left.is_whole && right.is_whole) {
        return ORDER(left.whole, right.whole);
    }
    double a = left.is_whole ? (double)left.whole : left.number;
    double b = right.is_whole ? (double)right.whole : right.number;
    return a != b ? ORDER(a, b) : right.is_whole - left.is_whole;
}

/* Whether the first byte leaves open that a value is a number. */
ALWAYS_INLINE bool may_be_number(Value value) {
    if (value_is_short(value)) {
        return (unsigned char)value <= '9' && !number_is_ruled_out(value);
    }
    return !string_is_heap(value) || (unsigned char)string_of(value)->bytes[0] <= '9';
}

/* The bytes padded with spaces, the first highest. */
ALWAYS_INLINE uint64_t padded(Packed text) {
    return __builtin_bswap64(text.bytes | LANES_EACH(' ') << 8 * text.length);
}

bool unicode_to_float(Runtime *runtime, Value value, double *number) {
    Quantity quantity;
    if (!may_be_number(value) || !read_quantity(runtime, value, &quantity)) {
        return false;
    }
    *number = quantity.is_whole ? (double)quantity.whole : quantity.number;
    return true;
}

static NOINLINE int compare_generally(Runtime *runtime, Value left, Value right) {
    Quantity first;
    Quantity second;
    if (may_be_number(left) && may_be_number(right) && read_quantity(runtime, left, &first) &&
        read_quantity(runtime, right, &second)) {
        return compare_quantities(first, second);
    }
    return compare_padded_texts(runtime, TEXT(runtime, left), TEXT(runtime, right));
}

int unicode_compare(Runtime *runtime, Value left, Value right) {
    if ((left == right && !charges_apply_to(runtime, left)) ||
        (value_is_integer(left) && value_is_integer(right))) {
        return ORDER(value_integer(left), value_integer(right));
    }
    Packed first;
    Packed second;
    if (!(may_be_number(left) && may_be_number(right)) && pieces_pack(left, &first) &&
        pieces_pack(right, &second)) {
        return ORDER(padded(first), padded(second));
    }
    return compare_generally(runtime, left, right);
}

Value unicode_comparison_key(Runtime *runtime, Value value) {
    Quantity quantity;
    charges_owe_value(runtime, value, RATE_SCAN);
    if (!may_be_number(value) || !read_quantity(runtime, value, &quantity)) {
        if (!string_has_outer_space(value)) {
            return value_retain(value);
        }
        Text text = TEXT(runtime, value);
        return pieces_part(runtime, value, text, scan_strip_end(text, ' '));
    }
    if (quantity.is_whole) {
        return number_from_wide(runtime, quantity.whole);
    }
    /* Seventeen digits tell any two floats apart, and spell a number as no other key does. */
    Small digits = small_strip(floating_to_small(quantity.number, 17));
    TextBuffer buffer;
    char *end = text_put_integer(buffer.bytes, small_coefficient(digits));
    *end++ = 'e';
    return string_from_text(runtime,
                            text_between(buffer.bytes, text_put_integer(end, digits.exponent)));
}
