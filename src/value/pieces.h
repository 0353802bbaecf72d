/* Putting a result together from pieces of text and runs of padding. A result short enough to be
 * inline is assembled in a register. */
#pragma once

#include "base/lanes.h"
#include "value/charges.h"
#include "value/string.h"

/* Some text and then `padding` copies of the pad. Neither is longer than VALUE_INTEGER_MAX. */
typedef struct {
    Text text;
    size_t padding;
} Piece;

static inline Piece pieces_padding(size_t length) {
    return (Piece){{"", 0}, length};
}

/* `text` cut or padded to `length`. */
static inline Piece pieces_fitted(Text text, size_t length) {
    size_t kept = size_min(text.length, length);
    return (Piece){{text.bytes, kept}, length - kept};
}

/* What is left of `text`, if anything, after `offset` bytes. */
static inline Text pieces_after(Text text, size_t offset) {
    return text_between(text.bytes + size_min(offset, text.length), text_end(text));
}

/* What STRIP and SPACE take for blanks: spaces and tabs. Line ends separate words, but no other
 * interpreter removes them here, and programs rely on that. */
static inline Lanes pieces_spacing(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == ' ') | (Lanes)(bytes == '\t');
}

static inline Lanes pieces_not_spacing(Lanes bytes, const void *unused) {
    return ~pieces_spacing(bytes, unused);
}

ALWAYS_INLINE Text pieces_trim_start(Text text) {
    if (text.length == 0 || !text_is_blank(text.bytes[0])) {
        return text;
    }
    const char *end = text_end(text);
    return text_between(lanes_first(text.bytes, end, pieces_not_spacing, NULL), end);
}

ALWAYS_INLINE Text pieces_trim_end(Text text) {
    const char *end = text_end(text);
    if (text.length == 0 || !text_is_blank(end[-1])) {
        return text;
    }
    return text_between(text.bytes, lanes_past_last(text.bytes, end, pieces_not_spacing, NULL));
}

/* memset, without the call for the commonest lengths. */
ALWAYS_INLINE char *pieces_fill(char *to, char pad, size_t length) {
    if (length > LANES) {
        memset(to, pad, length);
    } else if (length >= 8) {
        memset(to, pad, 8);
        memset(to + length - 8, pad, 8);
    } else if (length >= 4) {
        memset(to, pad, 4);
        memset(to + length - 4, pad, 4);
    } else if (length > 0) {
        to[0] = to[length / 2] = to[length - 1] = pad;
    }
    return to + length;
}

/* `base + count * each`, as the length of a result. */
static inline size_t pieces_length(Runtime *runtime, size_t base, size_t count, size_t each) {
    size_t product = 0;
    if (__builtin_mul_overflow(count, each, &product) || product > VALUE_INTEGER_MAX) {
        heap_exhausted(&runtime->heap);
    }
    return base + product;
}

/* A text of up to VALUE_SHORT_LIMIT bytes in a register, the first lowest and the rest zero. */
typedef struct {
    uint64_t bytes;
    size_t length;
} Packed;

/* Succeeds for a short string, and for a whole number that is as short and has no sign. */
ALWAYS_INLINE bool pieces_pack(Value value, Packed *packed) {
    if (value_is_short(value)) {
        *packed = (Packed){value << 8 >> 8, value_short_length(value)};
        return true;
    }
    if (value < TEXT_EIGHT_DIGITS / 10) {
        packed->bytes = text_few_digits(value, &packed->length);
        return true;
    }
    return false;
}

/* The first `length` bytes of a word, which are not all of it. */
static inline uint64_t pieces_first_bytes(uint64_t bytes, size_t length) {
    return bytes & ((UINT64_C(1) << length * 8) - 1);
}

/* Few joined strings are numbers, so they are written in place and the exceptions are undone. */
static inline Value pieces_canonical(Runtime *runtime, String *string) {
    if (string->length <= VALUE_INLINE_LIMIT && string_may_start_number(string->storage[0])) {
        Value number = string_inline_number((Text){string->storage, string->length});
        if (number != VALUE_NONE) {
            string_destroy(runtime, string);
            return number;
        }
    }
    return value_from_object(&string->object);
}

/* There are at most three pieces. */
ALWAYS_INLINE Value pieces_join(Runtime *runtime, char pad, size_t count, const Piece *pieces) {
    size_t length = 0;
#pragma GCC unroll 3
    for (size_t i = 0; i < count; i++) {
        length += pieces[i].text.length + pieces[i].padding;
    }
    if (length <= VALUE_SHORT_LIMIT) {
        uint64_t pads = LANES_EACH(pad);
        uint64_t bytes = 0;
#pragma GCC unroll 3
        for (size_t i = count; i > 0; i--) {
            Piece piece = pieces[i - 1];
            bytes = bytes << piece.padding * 8 | pieces_first_bytes(pads, piece.padding);
            bytes = bytes << piece.text.length * 8 |
                    lanes_load_word(piece.text.bytes, piece.text.length);
        }
        return string_from_packed(bytes, length);
    }
    charges_make(runtime, length);
    String *string = string_allocate(runtime, length, length);
    char *to = string->storage;
#pragma GCC unroll 3
    for (size_t i = 0; i < count; i++) {
        to = pieces_fill(text_copy(to, pieces[i].text), pad, pieces[i].padding);
    }
    return pieces_canonical(runtime, string);
}

#define PIECES_JOIN(runtime, pad, ...) \
    pieces_join((runtime), (pad), COUNT_OF(((Piece[]){__VA_ARGS__})), (Piece[]){__VA_ARGS__})

/* The value of `part` of `whole`, whose text is `text`. */
ALWAYS_INLINE Value pieces_part(Runtime *runtime, Value whole, Text text, Text part) {
    if (part.length == 1) {
        return value_from_byte(part.bytes[0]);
    }
    if (part.length == text.length) {
        return value_retain(whole);
    }
    if (part.length <= VALUE_SHORT_LIMIT) {
        return string_from_packed(lanes_load_word(part.bytes, part.length), part.length);
    }
    return string_part(runtime, whole, part);
}

/* The value of the rest of it. */
ALWAYS_INLINE Value pieces_without(Runtime *runtime, Value whole, Text text, Text part) {
    Text before = text_between(text.bytes, part.bytes);
    Text after = text_between(text_end(part), text_end(text));
    if (part.length == 0) {
        return value_retain(whole);
    }
    if (before.length == 0 || after.length == 0) {
        return pieces_part(runtime, whole, text, before.length == 0 ? after : before);
    }
    return PIECES_JOIN(runtime, ' ', {before, 0}, {after, 0});
}
