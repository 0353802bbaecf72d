/* What DATE and TIME share: the clause's moment, the time zone, and fields of digits.
 *
 * A moment counts from 1970-01-01 UTC. Local seconds count from that date on the local calendar. */
#pragma once

#include "builtins/argument.h"
#include "vm/instance.h"

enum {
    CLOCK_MICROSECONDS = 1000000, /* In a second. */
    CLOCK_DAY = 86400,            /* Seconds. */
    CLOCK_EPOCH_DAY = 719162,     /* Days from 0001-01-01 to 1970-01-01. */
    CLOCK_DAYS = 3652059,         /* In the years 0001 to 9999. */
};

/* The running routine's clock, with the clause's time read. */
Clock *clock_read(Runtime *runtime);

/* Raises error 40.18 for a time outside the years 0001 to 9999. */
int64_t clock_to_local(Runtime *runtime, int64_t seconds);
int64_t clock_from_local(Runtime *runtime, int64_t local_seconds);

static inline int64_t clock_local_now(Runtime *runtime) {
    return clock_to_local(runtime, clock_read(runtime)->clause_time / CLOCK_MICROSECONDS);
}

/* Days since 0001-01-01, and seconds since midnight. */
static inline int64_t clock_day(int64_t local_seconds) {
    return local_seconds / CLOCK_DAY - (local_seconds % CLOCK_DAY < 0) + CLOCK_EPOCH_DAY;
}

static inline int64_t clock_second(int64_t local_seconds) {
    return local_seconds - (clock_day(local_seconds) - CLOCK_EPOCH_DAY) * CLOCK_DAY;
}

/* Raises error 40.19: the second argument, or its absence, does not fit `format`. */
noreturn void clock_reject(Runtime *runtime, const Value *arguments, char format);

/* The second argument, which must be digits with an optional minus sign. */
int64_t clock_whole(Runtime *runtime, const Value *arguments, char format);

/* Takes a field of `least` to `most` digits from the start of `text`; -1 if there is none. */
ALWAYS_INLINE int64_t clock_take_digits(Text *text, size_t least, size_t most) {
    int64_t field = 0;
    size_t count = 0;
#pragma GCC unroll 4
    for (; count < most; count++) {
        if (count == text->length || !text_is_digit(text->bytes[count])) {
            break;
        }
        field = field * 10 + (text->bytes[count] - '0');
    }
    *text = text_between(text->bytes + count, text_end(*text));
    return count >= least ? field : -1;
}

/* Takes `wanted` from the start of `text`, if it is there. */
static inline bool clock_take_text(Text *text, Text wanted) {
    for (size_t i = 0; i < wanted.length; i++) {
        if (i == text->length || text->bytes[i] != wanted.bytes[i]) {
            return false;
        }
    }
    *text = text_between(text->bytes + wanted.length, text_end(*text));
    return true;
}

/* Writes the last `width` digits of `field`, with leading zeros. */
ALWAYS_INLINE char *clock_put_digits(char *to, int64_t field, size_t width) {
    uint32_t rest = (uint32_t)field;
#pragma GCC unroll 6
    for (size_t i = width; i > 0; i--, rest /= 10) {
        to[i - 1] = (char)('0' + rest % 10);
    }
    return to + width;
}
