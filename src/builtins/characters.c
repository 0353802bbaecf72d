/* The functions that replace, reorder or list single characters. */
#include "base/scan.h"
#include "builtins/argument.h"
#include "value/charges.h"
#include "value/pieces.h"

enum {
    BYTE_VALUES = UINT8_MAX + 1,
    FEW_BYTES = 4, /* So few are looked up one by one, with nothing prepared. */
    FEW_PAIRS = 8, /* So few are each compared with every byte, which is quicker than a table. */
};

/* Writes `length` consecutive bytes from `first`, wrapping round after the highest. */
static void write_range(char *to, char first, size_t length) {
    Lanes next = lanes_of(first) + LANES_NUMBERS;
    size_t done = 0;
    for (; length - done >= LANES; done += LANES, next += LANES) {
        lanes_store(to + done, next);
    }
    text_copy(to + done, (Text){(const char *)&next, length - done});
}

Value builtin_xrange(Runtime *runtime, const Value *arguments, size_t count) {
    char first = argument_pad(runtime, arguments, 0, 0);
    char last = argument_pad(runtime, arguments, 1, (char)UINT8_MAX);
    size_t length = (size_t)(unsigned char)(last - first) + 1;
    StringDraft draft;
    write_range(string_begin(runtime, &draft, length), first, length);
    return string_finish(runtime, &draft);
}

static void reverse_eight(char *to, const char *from) {
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    bytes = __builtin_bswap64(bytes);
    memcpy(to, &bytes, sizeof bytes);
}

Value builtin_reverse(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    if (text.length <= VALUE_SHORT_LIMIT) {
        uint64_t bytes = __builtin_bswap64(lanes_load_word(text.bytes, text.length) << 8);
        return string_from_packed(bytes >> (VALUE_SHORT_LIMIT - text.length) * 8, text.length);
    }
    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, text.length);
    size_t last = text.length - 8;
    for (size_t offset = 0; offset < last; offset += 8) {
        reverse_eight(to + offset, text.bytes + last - offset);
    }
    reverse_eight(to + last, text.bytes);
    return string_finish(runtime, &draft);
}

/* UPPER or LOWER with a start, a length, and a pad that brings the result up to that length. */
static Value change_case_of_part(Runtime *runtime, const Value *arguments, bool is_upper) {
    Text text = TEXT(runtime, arguments[0]);
    size_t offset = argument_position(runtime, arguments, 1, 1) - 1;
    size_t length = argument_count(runtime, arguments, 2, text.length);
    char pad = argument_pad(runtime, arguments, 3, ' ');
    size_t total = size_max(text.length, length);
    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, total);
    pieces_fill(text_copy(to, text), pad, total - text.length);
    Text part = pieces_fitted(pieces_after(text, offset), length).text;
    string_put_in_case(to + (part.bytes - text.bytes), part, is_upper);
    return string_finish(runtime, &draft);
}

Value builtin_upper(Runtime *runtime, const Value *arguments, size_t count) {
    return count == 1 ? string_upper(runtime, arguments[0])
                      : change_case_of_part(runtime, arguments, true);
}

Value builtin_lower(Runtime *runtime, const Value *arguments, size_t count) {
    return count == 1 ? string_lower(runtime, arguments[0])
                      : change_case_of_part(runtime, arguments, false);
}

/* TRANSLATE. Where a byte is in the input table twice the first counts, so tables are applied from
 * their ends. */

typedef struct {
    Text input;
    Text output;
    char pad;
} Tables;

static char output_at(const Tables *tables, size_t index) {
    return index < tables->output.length ? tables->output.bytes[index] : tables->pad;
}

ALWAYS_INLINE char translate_byte(char byte, const Tables *tables) {
    const char *found = scan_find_byte(tables->input, byte);
    return found != NULL ? output_at(tables, (size_t)(found - tables->input.bytes)) : byte;
}

static void translate_by_search(char *to, Text text, const Tables *tables) {
    for (size_t i = 0; i < text.length; i++) {
        to[i] = translate_byte(text.bytes[i], tables);
    }
}

typedef struct {
    Lanes input;
    Lanes flips; /* The bits that turn the input into its output. */
} Pair;

ALWAYS_INLINE Lanes apply_pairs(Lanes bytes, const Pair *pairs, size_t count) {
    Lanes flips = {0};
    for (size_t i = count; i > 0; i--) {
        Lanes found = (Lanes)(bytes == pairs[i - 1].input);
        flips = (found & pairs[i - 1].flips) | (~found & flips);
    }
    return bytes ^ flips;
}

ALWAYS_INLINE void translate_by_pairs(char *to, Text text, const Tables *tables, size_t count) {
    Pair pairs[FEW_PAIRS];
    for (size_t i = 0; i < count; i++) {
        char input = tables->input.bytes[i];
        pairs[i] = (Pair){lanes_of(input), lanes_of((char)(input ^ output_at(tables, i)))};
    }
    if (text.length < LANES) {
        Lanes bytes = apply_pairs(lanes_load_few(text.bytes, text.length), pairs, count);
        text_copy(to, (Text){(const char *)&bytes, text.length});
        return;
    }
    size_t last = text.length - LANES;
    for (size_t offset = 0; offset < last; offset += LANES) {
        lanes_store(to + offset, apply_pairs(lanes_load(text.bytes + offset), pairs, count));
    }
    lanes_store(to + last, apply_pairs(lanes_load(text.bytes + last), pairs, count));
}

static void translate_by_map(char *to, Text text, const char map[BYTE_VALUES]) {
#pragma GCC unroll 4
    for (size_t i = 0; i < text.length; i++) {
        to[i] = map[(unsigned char)text.bytes[i]];
    }
}

static void translate(char *to, Text text, const Tables *tables) {
    if (text.length <= FEW_BYTES) {
        translate_by_search(to, text, tables);
    } else if (tables->input.length == 1) {
        translate_by_pairs(to, text, tables, 1);
    } else if (tables->input.length <= FEW_PAIRS) {
        translate_by_pairs(to, text, tables, tables->input.length);
    } else {
        char map[BYTE_VALUES];
        write_range(map, 0, BYTE_VALUES);
        for (size_t i = tables->input.length; i > 0; i--) {
            map[(unsigned char)tables->input.bytes[i - 1]] = output_at(tables, i - 1);
        }
        translate_by_map(to, text, map);
    }
}

/* With no input table, the output table is itself the map. */
static void translate_all(char *to, Text text, const Tables *tables) {
    for (size_t i = 0; i < text.length; i++) {
        to[i] = output_at(tables, (unsigned char)text.bytes[i]);
    }
}

Value builtin_translate(Runtime *runtime, const Value *arguments, size_t count) {
    char pad = argument_pad(runtime, arguments, 3, ' ');
    bool has_output = argument_given(arguments, 1);
    bool has_input = argument_given(arguments, 2);
    if (!has_output && !has_input) {
        return string_upper(runtime, arguments[0]);
    }
    Text text = TEXT(runtime, arguments[0]);
    Tables tables = {TEXT(runtime, has_input ? arguments[2] : VALUE_EMPTY),
                     TEXT(runtime, has_output ? arguments[1] : VALUE_EMPTY), pad};
    charges_owe(runtime, text.length + tables.input.length, RATE_SCAN);
    if (has_input && text.length == 1) {
        return value_from_byte(translate_byte(text.bytes[0], &tables));
    }
    StringDraft draft;
    char *to = string_begin(runtime, &draft, text.length);
    if (has_input) {
        translate(to, text, &tables);
    } else {
        translate_all(to, text, &tables);
    }
    return string_finish(runtime, &draft);
}
