/* TIME: the time of day, its conversions, and the elapsed-time clock. Times of day are handled as
 * microseconds since midnight. */
#include "builtins/time.h"

static Value seconds_value(int64_t microseconds) {
    return microseconds > 0 ? value_from_decimal(microseconds, -6) : value_from_integer(0);
}

Value time_elapsed(Clock *clock, bool reset) {
    int64_t start = clock->elapsed_start != 0 ? clock->elapsed_start : clock->clause_time;
    clock->elapsed_start = reset ? clock->clause_time : start;
    return seconds_value(clock->clause_time - start);
}

/* The seconds in the unit that H, M or S counts; zero for the other formats. */
static int64_t unit_of(char format) {
    return format == 'H' ? 3600 : format == 'M' ? 60 : format == 'S';
}

static char *put_field(char *to, char mark, int64_t field, size_t width) {
    *to = mark;
    return clock_put_digits(to + 1, field, width);
}

Value time_format(Runtime *runtime, int64_t time, char format) {
    int64_t seconds = time / CLOCK_MICROSECONDS;
    if (unit_of(format) != 0) {
        return value_from_integer(seconds / unit_of(format));
    }
    int64_t hour = seconds / 3600;
    int64_t shown = format == 'C' ? (hour + 11) % 12 + 1 : hour;
    TextBuffer buffer;
    char *to = clock_put_digits(buffer.bytes, shown, format == 'C' && shown < 10 ? 1 : 2);
    to = put_field(to, ':', seconds / 60 % 60, 2);
    if (format == 'C') {
        to = text_copy(to, text_of(hour < 12 ? "am" : "pm"));
    } else {
        to = put_field(to, ':', seconds % 60, 2);
    }
    if (format == 'L') {
        to = put_field(to, '.', time % CLOCK_MICROSECONDS, 6);
    }
    return string_from_text(runtime, text_between(buffer.bytes, to));
}

static int64_t take_field(Text *text, char mark, size_t width) {
    return clock_take_text(text, (Text){&mark, 1}) ? clock_take_digits(text, width, width) : -1;
}

/* Reads format C, L or N; -1 if the text does not fit. */
static int64_t parse_fields(Text text, char format) {
    int64_t hour = clock_take_digits(&text, format == 'C' ? 1 : 2, 2);
    int64_t minute = take_field(&text, ':', 2);
    int64_t second = format == 'C' ? 0 : take_field(&text, ':', 2);
    int64_t fraction = format == 'L' ? take_field(&text, '.', 6) : 0;
    if (format == 'C') {
        bool afternoon = clock_take_text(&text, text_of("pm"));
        if (hour < 1 || hour > 12 || !(afternoon || clock_take_text(&text, text_of("am")))) {
            return -1;
        }
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    if (text.length > 0 || (hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 ||
        second > 59) {
        return -1;
    }
    return ((hour * 60 + minute) * 60 + second) * CLOCK_MICROSECONDS + fraction;
}

static int64_t parse_time(Runtime *runtime, const Value *arguments, char format) {
    int64_t time = -1;
    if (format == 'T') {
        int64_t local = clock_to_local(runtime, clock_whole(runtime, arguments, format));
        time = clock_second(local) * CLOCK_MICROSECONDS;
    } else if (unit_of(format) != 0) {
        int64_t units = clock_whole(runtime, arguments, format);
        if (units >= 0 && units < CLOCK_DAY / unit_of(format)) {
            time = units * unit_of(format) * CLOCK_MICROSECONDS;
        }
    } else {
        time = parse_fields(TEXT(runtime, arguments[1]), format);
    }
    if (time < 0) {
        clock_reject(runtime, arguments, format);
    }
    return time;
}

static Value convert_time(Runtime *runtime, const Value *arguments, char format) {
    char input = argument_option(runtime, arguments, 2, "CHLMNST", 'N');
    if (!argument_given(arguments, 1)) {
        clock_reject(runtime, arguments, input);
    }
    if (format == 'E' || format == 'J' || format == 'O' || format == 'R') {
        FAULT_RAISE(&runtime->fault, ERROR(40, 29), (Text){&format, 1});
    }
    int64_t time = parse_time(runtime, arguments, input);
    if (format != 'T') {
        return time_format(runtime, time, format);
    }
    if (input == 'T') {
        return value_from_integer(clock_whole(runtime, arguments, input));
    }
    int64_t now = clock_local_now(runtime);
    return value_from_integer(
        clock_from_local(runtime, now - clock_second(now) + time / CLOCK_MICROSECONDS));
}

Value builtin_time(Runtime *runtime, const Value *arguments, size_t count) {
    char format = argument_option(runtime, arguments, 0, "CEHJLMNORST", 'N');
    if (argument_given(arguments, 1) || argument_given(arguments, 2)) {
        return convert_time(runtime, arguments, format);
    }
    Clock *clock = clock_read(runtime);
    int64_t seconds = clock->clause_time / CLOCK_MICROSECONDS;
    switch (format) {
    case 'E':
    case 'R':
        return time_elapsed(clock, format == 'R');
    case 'J':
        return seconds_value(host_processor_time(instance_of(runtime)->host));
    case 'O':
        return value_from_integer((clock_local_now(runtime) - seconds) * CLOCK_MICROSECONDS);
    case 'T':
        return value_from_integer(seconds);
    default:
        return time_format(runtime,
                           clock_second(clock_local_now(runtime)) * CLOCK_MICROSECONDS +
                               clock->clause_time % CLOCK_MICROSECONDS,
                           format);
    }
}
