/* Reading the clock, and converting between UTC and local time. */
#include "builtins/clock.h"

Clock *clock_read(Runtime *runtime) {
    Clock *clock = &settings_change(instance_of(runtime))->modes.clock;
    if (clock->clause_time == 0) {
        clock->clause_time = host_now(instance_of(runtime)->host);
    }
    return clock;
}

static int64_t zone_offset(Runtime *runtime, int64_t seconds) {
    return host_zone_offset(instance_of(runtime)->host, seconds * CLOCK_MICROSECONDS);
}

int64_t clock_to_local(Runtime *runtime, int64_t seconds) {
    /* The zone is asked only about times that it could bring into range. */
    int64_t day = clock_day(seconds);
    int64_t local =
        day >= -1 && day <= CLOCK_DAYS ? seconds + zone_offset(runtime, seconds) : seconds;
    if (clock_day(local) < 0 || clock_day(local) >= CLOCK_DAYS) {
        fault_raise(&runtime->fault, ERROR(40, 18));
    }
    return local;
}

/* The offsets of a day before and a day after are the only two that can apply. A local time that
 * occurs twice is taken as the earlier; one that the clocks skip, as if they had not yet done so.
 */
int64_t clock_from_local(Runtime *runtime, int64_t local_seconds) {
    int64_t before = zone_offset(runtime, local_seconds - CLOCK_DAY);
    int64_t after = zone_offset(runtime, local_seconds + CLOCK_DAY);
    bool has_changed = zone_offset(runtime, local_seconds - before) != before &&
                       zone_offset(runtime, local_seconds - after) == after;
    return local_seconds - (has_changed ? after : before);
}

void clock_reject(Runtime *runtime, const Value *arguments, char format) {
    Value found = argument_given(arguments, 1) ? arguments[1] : VALUE_EMPTY;
    FAULT_RAISE(&runtime->fault, ERROR(40, 19), TEXT(runtime, found), (Text){&format, 1});
}

int64_t clock_whole(Runtime *runtime, const Value *arguments, char format) {
    enum {
        MOST_DIGITS = 18
    };
    if (value_is_integer(arguments[1])) {
        return value_integer(arguments[1]);
    }
    Text text = TEXT(runtime, arguments[1]);
    int64_t whole = clock_take_digits(&text, 1, MOST_DIGITS);
    if (whole < 0 || text.length > 0) {
        clock_reject(runtime, arguments, format);
    }
    return whole;
}
