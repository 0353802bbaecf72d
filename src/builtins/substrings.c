/* The functions that cut, pad and splice strings by position. */
#include "base/scan.h"
#include "builtins/argument.h"
#include "value/charges.h"
#include "value/pieces.h"

Value builtin_length(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer((int64_t)string_length(runtime, arguments[0]));
}

/* LEFT, SUBSTR and RIGHT first try to make a short result in a register. */

NOINLINE static Value extract_text(Runtime *runtime, Value subject, size_t offset, size_t length,
                                   char pad) {
    Text text = TEXT(runtime, subject);
    if (offset + length <= text.length) {
        return pieces_part(runtime, subject, text, (Text){text.bytes + offset, length});
    }
    return PIECES_JOIN(runtime, pad, pieces_fitted(pieces_after(text, offset), length));
}

/* `length` bytes of `subject` from `offset`, padded where it has none. */
ALWAYS_INLINE Value extract(Runtime *runtime, Value subject, size_t offset, size_t length,
                            char pad) {
    if (length <= VALUE_SHORT_LIMIT) {
        if (string_is_heap(subject) && offset + length <= string_of(subject)->length) {
            const char *start = string_of(subject)->bytes + offset;
            return length == 1 ? value_from_byte(*start)
                               : string_from_packed(lanes_load_word(start, length), length);
        }
        Packed packed;
        if (offset + length <= VALUE_SHORT_LIMIT && pieces_pack(subject, &packed)) {
            uint64_t padded = packed.bytes | LANES_EACH(pad) << packed.length * 8;
            return length == 1 ? value_from_byte((char)(padded >> offset * 8))
                               : string_from_packed(
                                     pieces_first_bytes(padded >> offset * 8, length), length);
        }
    }
    return extract_text(runtime, subject, offset, length, pad);
}

Value builtin_left(Runtime *runtime, const Value *arguments, size_t count) {
    size_t length = argument_count(runtime, arguments, 1, 0);
    return extract(runtime, arguments[0], 0, length, argument_pad(runtime, arguments, 2, ' '));
}

NOINLINE static Value extract_rest(Runtime *runtime, Value subject, size_t offset) {
    Text text = TEXT(runtime, subject);
    return pieces_part(runtime, subject, text, pieces_after(text, offset));
}

Value builtin_substr(Runtime *runtime, const Value *arguments, size_t count) {
    size_t offset = argument_position(runtime, arguments, 1, 1) - 1;
    size_t length = argument_count(runtime, arguments, 2, 0);
    char pad = argument_pad(runtime, arguments, 3, ' ');
    return argument_given(arguments, 2) ? extract(runtime, arguments[0], offset, length, pad)
                                        : extract_rest(runtime, arguments[0], offset);
}

NOINLINE static Value right_of_text(Runtime *runtime, Value subject, size_t length, char pad) {
    Text text = TEXT(runtime, subject);
    if (length <= text.length) {
        return pieces_part(runtime, subject, text, (Text){text_end(text) - length, length});
    }
    return PIECES_JOIN(runtime, pad, pieces_padding(length - text.length), {text, 0});
}

Value builtin_right(Runtime *runtime, const Value *arguments, size_t count) {
    Value subject = arguments[0];
    size_t length = argument_count(runtime, arguments, 1, 0);
    char pad = argument_pad(runtime, arguments, 2, ' ');
    if (length == 1 && subject <= VALUE_INTEGER_MAX) {
        return value_from_integer(value_integer(subject) % 10);
    }
    if (subject <= VALUE_INTEGER_MAX && (size_t)text_count_digits(subject) == length) {
        return subject;
    }
    Packed packed;
    if (length > VALUE_SHORT_LIMIT || !pieces_pack(subject, &packed)) {
        return right_of_text(runtime, subject, length, pad);
    }
    size_t padding = VALUE_SHORT_LIMIT - packed.length;
    uint64_t padded = packed.bytes << padding * 8 | pieces_first_bytes(LANES_EACH(pad), padding);
    return string_from_packed(padded >> (VALUE_SHORT_LIMIT - length) * 8, length);
}

Value builtin_center(Runtime *runtime, const Value *arguments, size_t count) {
    size_t length = argument_count(runtime, arguments, 1, 0);
    char pad = argument_pad(runtime, arguments, 2, ' ');
    Text text = TEXT(runtime, arguments[0]);
    if (length <= text.length) {
        Text middle = {text.bytes + (text.length - length) / 2, length};
        return pieces_part(runtime, arguments[0], text, middle);
    }
    size_t before = (length - text.length) / 2;
    return PIECES_JOIN(runtime, pad, pieces_padding(before), pieces_fitted(text, length - before));
}

Value builtin_strip(Runtime *runtime, const Value *arguments, size_t count) {
    char option = argument_option(runtime, arguments, 1, "LTB", 'B');
    char unwanted = argument_pad(runtime, arguments, 2, ' ');
    Text text = TEXT(runtime, arguments[0]);
    Text kept = text;
    if (option != 'T') {
        kept = argument_given(arguments, 2) ? scan_strip_start(kept, unwanted)
                                            : pieces_trim_start(kept);
    }
    if (option != 'L') {
        kept =
            argument_given(arguments, 2) ? scan_strip_end(kept, unwanted) : pieces_trim_end(kept);
    }
    charges_owe(runtime, text.length - kept.length, RATE_SCAN);
    return pieces_part(runtime, arguments[0], text, kept);
}

Value builtin_delstr(Runtime *runtime, const Value *arguments, size_t count) {
    size_t offset = argument_position(runtime, arguments, 1, 1) - 1;
    size_t length = argument_count(runtime, arguments, 2, VALUE_INTEGER_MAX);
    Text text = TEXT(runtime, arguments[0]);
    return pieces_without(runtime, arguments[0], text,
                          pieces_fitted(pieces_after(text, offset), length).text);
}

/* INSERT and OVERLAY: puts the first argument at `offset` in the second. */
static Value splice(Runtime *runtime, const Value *arguments, size_t offset, bool overwrite) {
    Text added = TEXT(runtime, arguments[0]);
    Text target = TEXT(runtime, arguments[1]);
    size_t length = argument_count(runtime, arguments, 3, added.length);
    char pad = argument_pad(runtime, arguments, 4, ' ');
    Text rest = pieces_after(target, overwrite ? offset + length : offset);
    return PIECES_JOIN(runtime, pad, pieces_fitted(target, offset), pieces_fitted(added, length),
                       {rest, 0});
}

Value builtin_insert(Runtime *runtime, const Value *arguments, size_t count) {
    return splice(runtime, arguments, argument_count(runtime, arguments, 2, 0), false);
}

Value builtin_overlay(Runtime *runtime, const Value *arguments, size_t count) {
    return splice(runtime, arguments, argument_position(runtime, arguments, 2, 1) - 1, true);
}

Value builtin_copies(Runtime *runtime, const Value *arguments, size_t count) {
    enum {
        CACHED_BYTES = 16384
    };
    size_t copies = argument_count(runtime, arguments, 1, 0);
    if (copies <= 1) {
        return copies == 1 ? value_retain(arguments[0]) : VALUE_EMPTY;
    }
    Text text = TEXT(runtime, arguments[0]);
    if (text.length <= 1) {
        return text.length == 0 ? VALUE_EMPTY
                                : PIECES_JOIN(runtime, text.bytes[0], pieces_padding(copies));
    }
    size_t length = pieces_length(runtime, 0, copies, text.length);
    StringDraft draft;
    char *start = charges_begin_string(runtime, &draft, length);
    text_copy(start, text);
    /* What is copied doubles while it still fits the processor's cache. */
    size_t step = text.length;
    for (size_t done = text.length; done < length; done += step) {
        step = size_min(step < CACHED_BYTES ? done : step, length - done);
        memcpy(start + done, start, step);
    }
    return string_finish(runtime, &draft);
}
