/* The functions that cut, pad and splice strings by position. */
#include "base/scan.h"
#include "builtins/argument.h"
#include "value/pieces.h"

Value builtin_length(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer((int64_t)string_length(runtime, arguments[0]));
}

/* `length` bytes of `subject` from `offset`, padded where it has none. */
ALWAYS_INLINE Value extract(Runtime *runtime, Value subject, size_t offset, size_t length,
                            char pad) {
    Text text = TEXT(runtime, subject);
    if (offset + length <= text.length) {
        return pieces_part(runtime, subject, text, (Text){text.bytes + offset, length});
    }
    return PIECES_JOIN(runtime, pad, pieces_fitted(pieces_after(text, offset), length));
}

Value builtin_left(Runtime *runtime, const Value *arguments, size_t count) {
    size_t length = argument_count(runtime, arguments, 1, 0);
    return extract(runtime, arguments[0], 0, length, argument_pad(runtime, arguments, 2, ' '));
}

NOINLINE static Value any_substring(Runtime *runtime, const Value *arguments) {
    size_t offset = argument_position(runtime, arguments, 1, 1) - 1;
    size_t length = argument_count(runtime, arguments, 2, 0);
    char pad = argument_pad(runtime, arguments, 3, ' ');
    if (argument_given(arguments, 2)) {
        return extract(runtime, arguments[0], offset, length, pad);
    }
    Text text = TEXT(runtime, arguments[0]);
    return pieces_part(runtime, arguments[0], text, pieces_after(text, offset));
}

/* Taking one character, the commonest use by far, needs no stack frame. */
Value builtin_substr(Runtime *runtime, const Value *arguments, size_t count) {
    Value subject = arguments[0];
    if (arguments[2] == value_from_integer(1) && !argument_given(arguments, 3)) {
        uint64_t offset = arguments[1] - 1; /* Huge, unless the argument is a positive integer. */
        if (string_is_heap(subject) && offset < string_of(subject)->length) {
            return value_from_byte(string_of(subject)->bytes[offset]);
        }
        if (value_is_short(subject) && offset < value_short_length(subject)) {
            return value_from_byte((char)(subject >> offset * 8));
        }
    }
    return any_substring(runtime, arguments);
}

Value builtin_right(Runtime *runtime, const Value *arguments, size_t count) {
    size_t length = argument_count(runtime, arguments, 1, 0);
    char pad = argument_pad(runtime, arguments, 2, ' ');
    if (arguments[0] <= VALUE_INTEGER_MAX) {
        if (length == 1) {
            return value_from_integer(value_integer(arguments[0]) % 10);
        }
        if (length == (size_t)text_count_digits(arguments[0])) {
            return arguments[0];
        }
    }
    Text text = TEXT(runtime, arguments[0]);
    if (length <= text.length) {
        return pieces_part(runtime, arguments[0], text, (Text){text_end(text) - length, length});
    }
    return PIECES_JOIN(runtime, pad, pieces_padding(length - text.length), {text, 0});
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
    char *start = string_begin(runtime, &draft, length);
    text_copy(start, text);
    /* What is copied doubles while it still fits the processor's cache. */
    size_t step = text.length;
    for (size_t done = text.length; done < length; done += step) {
        step = size_min(step < CACHED_BYTES ? done : step, length - done);
        memcpy(start + done, start, step);
    }
    return string_finish(runtime, &draft);
}
