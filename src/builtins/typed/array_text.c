/* Arrays of strings as text: joined, and listed for debugging. It is built in the scratch space. */
#include "base/radix.h"
#include "base/scan.h"
#include "builtins/typed/arrays.h"
#include "value/charges.h"
#include "value/pieces.h"
#include "value/unicode.h"

static void put(Runtime *runtime, Text text) {
    vector_append_text(&runtime->heap, &runtime->scratch, text);
}

static Value finish(Runtime *runtime) {
    return string_from_text(runtime, vector_text(&runtime->scratch));
}

PRIMITIVE(rxfnsb, arrayjoin) {
    Text separator = TEXT(runtime, arguments[1]);
    charges_make(runtime, charges_times(aggregate_count(arguments[0]), separator.length));
    runtime->scratch.count = 0;
    for (size_t index = 0; index < aggregate_count(arguments[0]); index++) {
        put(runtime, index > 0 ? separator : text_of(""));
        put(runtime, TEXT(runtime, aggregate_array(arguments[0])->items[index]));
    }
    return finish(runtime);
}

PRIMITIVE(vm, strings_describe) {
    runtime->scratch.count = 0;
    put(runtime, text_of("{"));
    for (size_t index = 0; index < aggregate_count(arguments[0]); index++) {
        put(runtime, text_of(index > 0 ? ", " : ""));
        put(runtime, TEXT(runtime, aggregate_array(arguments[0])->items[index]));
        put(runtime, text_of("="));
        put(runtime, TEXT(runtime, arrays_item(arguments[1], index + 1, VALUE_EMPTY)));
    }
    put(runtime, text_of("}"));
    return finish(runtime);
}

/* Listings */

typedef struct {
    Runtime *runtime;
    Value array;
    size_t first, last;
    Value flags, title, prefix;
    char index_pad;
} Listing;

static Listing listing_of(Runtime *runtime, const Value *arguments, char index_pad) {
    size_t count = aggregate_count(arguments[0]);
    size_t repeated = string_length(runtime, arguments[3]) + string_length(runtime, arguments[5]);
    fuel_charge(runtime, FUEL_SIZED,
                charges_times(count, CHARGES_PER_ELEMENT + (repeated >> RATE_STEP)));
    return (Listing){
        .runtime = runtime,
        .array = arguments[0],
        .first = value_integer(arguments[1]) < 1 ? 1 : arguments[1],
        .last = arguments[2] - 1 < count ? arguments[2] : count,
        .flags = arguments[3],
        .title = arguments[4],
        .prefix = arguments[5],
        .index_pad = index_pad,
    };
}

static bool has_flag(const Listing *listing, char letter) {
    Text flags = TEXT(listing->runtime, listing->flags);
    return scan_find_byte(flags, letter) != NULL ||
           scan_find_byte(flags, text_lower(letter)) != NULL;
}

static bool is_control(char byte) {
    return (unsigned char)byte < ' ' || byte == 0x7F;
}

static void put_number(Runtime *runtime, size_t number, size_t width, char pad) {
    Text digits = TEXT_OF_INTEGER(number);
    for (; width > digits.length; width--) {
        put(runtime, (Text){&pad, 1});
    }
    put(runtime, digits);
}

static void put_quoted(Runtime *runtime, Text text) {
    Text quote = text_of(text.length > 0 && text.bytes[0] == '\'' ? "\"" : "'");
    put(runtime, quote);
    put(runtime, text);
    put(runtime, quote);
}

static void put_title(const Listing *listing) {
    Runtime *runtime = listing->runtime;
    Text title = TEXT(runtime, listing->title);
    put(runtime, TEXT(runtime, listing->prefix));
    put(runtime, scan_strip_end(title, ' ').length > 0 ? title : text_of("Array dump"));
    put(runtime, text_of(" ("));
    if (has_flag(listing, 'C')) {
        put(runtime, text_of("count="));
        put(runtime, TEXT_OF_INTEGER(aggregate_count(listing->array)));
        put(runtime, text_of(", "));
    }
    put(runtime, text_of("range="));
    put(runtime, TEXT_OF_INTEGER(listing->first));
    put(runtime, text_of("-"));
    put(runtime, TEXT_OF_INTEGER(listing->last));
    put(runtime, text_of("), flags="));
    Text flags = TEXT(runtime, listing->flags);
    for (size_t at = 0; at < flags.length; at++) {
        put(runtime, (Text){&(char){text_upper(flags.bytes[at])}, 1});
    }
}

/* The item with each control character as \xNN. It is made past the end of the scratch's text. */
static Value escaped(Runtime *runtime, Value item) {
    Text text = TEXT(runtime, item);
    size_t start = runtime->scratch.count;
    for (const char *at = text.bytes; at < text_end(text); at++) {
        char escape[] = {'\\', 'x', radix_digit(*at >> 4 & 15), radix_digit(*at & 15)};
        put(runtime, is_control(*at) ? (Text){escape, sizeof escape} : (Text){at, 1});
    }
    Value result = string_from_text(runtime, pieces_after(vector_text(&runtime->scratch), start));
    runtime->scratch.count = start;
    return result;
}

static void put_line(const Listing *listing, size_t position) {
    Runtime *runtime = listing->runtime;
    Value item = arrays_item(listing->array, position, VALUE_EMPTY);
    item = has_flag(listing, 'N') ? escaped(runtime, item) : value_retain(item);
    Text text = TEXT(runtime, item);
    Text stripped = scan_strip_start(scan_strip_end(text, ' '), ' ');
    put(runtime, TEXT(runtime, listing->prefix));
    if (has_flag(listing, 'I')) {
        put_number(runtime, position, 6, listing->index_pad);
        put(runtime, text_of(" "));
    }
    if (has_flag(listing, 'L')) {
        put(runtime, text_of("len="));
        put_number(runtime, unicode_length(runtime, item), 5, ' ');
        put(runtime, text_of(" "));
    }
    if (has_flag(listing, 'T')) {
        put_quoted(runtime, text);
        put(runtime, text_of(" -> "));
        put_quoted(runtime, stripped);
    } else if (has_flag(listing, 'E') && stripped.length == 0) {
        put(runtime, text_of("<empty>"));
    } else {
        (has_flag(listing, 'Q') ? put_quoted : put)(runtime, text);
    }
    value_release(runtime, item);
}

/* It is all said at once, so that nothing is repeated if the host makes it wait. */
PRIMITIVE(rxfnsb, arraydump) {
    Listing listing = listing_of(runtime, arguments, '0');
    runtime->scratch.count = 0;
    put_title(&listing);
    size_t count = 0;
    for (; listing.first + count <= listing.last; count++) {
        put(runtime, text_of("\n"));
        put_line(&listing, listing.first + count);
    }
    put(runtime, text_of(count == 0 ? "\n  *** empty ***" : ""));
    arrays_say_scratch(runtime);
    return count;
}

PRIMITIVE(rxfnsb, arrayformat) {
    Listing listing = listing_of(runtime, arguments, ' ');
    if (listing.first > listing.last) {
        return 0;
    }
    runtime->scratch.count = 0;
    put_title(&listing);
    arrays_say_scratch(runtime);
    Value lines = aggregate_make_array(runtime, SHAPE_STRINGS, listing.last - listing.first + 1);
    for (size_t index = 0; index < aggregate_count(lines); index++) {
        runtime->scratch.count = 0;
        put_line(&listing, listing.first + index);
        aggregate_array(lines)->items[index] = finish(runtime);
    }
    return lines;
}
