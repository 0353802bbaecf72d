/* DATE. One table of layouts drives both reading and writing dates. */
#include "builtins/date.h"

#include "builtins/clock.h"

#include <strings.h>

typedef struct {
    char fields[6];
    char separator; /* The default; zero for none. */
} DateLayout;

static const DateLayout layouts['Z' - 'A' + 1] = {
    ['E' - 'A'] = {"d/m/y", '/'}, ['I' - 'A'] = {"Y/m/d", '-'}, ['J' - 'A'] = {"yj"},
    ['L' - 'A'] = {"D/B/Y", ' '}, ['M' - 'A'] = {"B"},          ['N' - 'A'] = {"D/b/Y", ' '},
    ['O' - 'A'] = {"y/m/d", '/'}, ['S' - 'A'] = {"Y/m/d"},      ['U' - 'A'] = {"m/d/y", '/'},
    ['W' - 'A'] = {"W"},
};

static const char month_names[12][10] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};

static const struct {
    char bytes[10];
    uint8_t length;
} day_names[7] = {{"Monday", 6}, {"Tuesday", 7},  {"Wednesday", 9}, {"Thursday", 8},
                  {"Friday", 6}, {"Saturday", 8}, {"Sunday", 6}};

static Text day_name(size_t day_of_week) {
    return (Text){day_names[day_of_week].bytes, day_names[day_of_week].length};
}

/* The calendar */

typedef struct {
    int64_t year;
    int64_t month; /* These three count from one. */
    int64_t day;
    int64_t day_of_year;
    int64_t day_of_week; /* From zero, for Monday. */
} Date;

/* Unsigned divisions of 32 bits are much the quickest. `year` is at least 1. */
static int64_t days_before_year(int64_t year) {
    uint32_t past = (uint32_t)year - 1;
    return past * 365 + past / 4 - past / 100 + past / 400;
}

/* Month 13 gives the length of the year. */
static int64_t days_before_month(int64_t year, int64_t month) {
    static const int16_t days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    bool is_leap = (year & ((uint32_t)year % 25 != 0 ? 3 : 15)) == 0;
    return days[month - 1] + (month > 2 && is_leap);
}

/* As in Neri and Schneider's "Euclidean affine functions and their application to calendar
 * algorithms". Years are taken to start in March, so that a leap day is the last. */
ALWAYS_INLINE Date date_of(int64_t base) {
    enum {
        MARCH_TO_JANUARY = 306,
        FOUR_YEARS = 1461,
        FOUR_CENTURIES = 146097,
        ONE_DAY = 2141, /* In a month of 65,536. */
        MARCH = 197913,
    };
    uint32_t quarters = 4 * ((uint32_t)base + MARCH_TO_JANUARY) + 3;
    uint32_t of_century = quarters % FOUR_CENTURIES | 3;
    uint32_t of_year = of_century % FOUR_YEARS / 4;
    bool is_early = of_year >= MARCH_TO_JANUARY;
    uint32_t months = MARCH + ONE_DAY * of_year;
    uint32_t year = quarters / FOUR_CENTURIES * 100 + of_century / FOUR_YEARS + is_early;
    return (Date){year, (months >> 16) - (is_early ? 12 : 0), (uint16_t)months / ONE_DAY + 1,
                  base - days_before_year(year) + 1, (uint32_t)base % 7};
}

int64_t date_base(int64_t year, int64_t month, int64_t day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 ||
        (day > 28 && day > days_before_month(year, month + 1) - days_before_month(year, month))) {
        return -1;
    }
    return days_before_year(year) + days_before_month(year, month) + day - 1;
}

int64_t date_month(Text name) {
    for (size_t i = 0; i < COUNT_OF(month_names) && name.length >= 3; i++) {
        if (name.length <= strlen(month_names[i]) &&
            strncasecmp(name.bytes, month_names[i], name.length) == 0) {
            return (int64_t)i + 1;
        }
    }
    return 0;
}

static int64_t today(Runtime *runtime) {
    return clock_day(clock_local_now(runtime));
}

/* The year with these last two digits, from 50 years ago to 49 years ahead. */
static int64_t nearest_year(Runtime *runtime, int64_t last_digits) {
    int64_t earliest = date_of(today(runtime)).year - 50;
    return earliest + (last_digits + 100 - earliest % 100) % 100;
}

/* Writing */

static char *put_field(char *to, char field, const Date *date, Text separator) {
    switch (field) {
    case 'd':
    case 'D':
        return clock_put_digits(to, date->day, field == 'D' && date->day < 10 ? 1 : 2);
    case 'j':
        return clock_put_digits(to, date->day_of_year, 3);
    case 'm':
        return clock_put_digits(to, date->month, 2);
    case 'b':
        return text_copy(to, (Text){month_names[date->month - 1], 3});
    case 'B':
        return text_copy(to, text_of(month_names[date->month - 1]));
    case 'y':
    case 'Y':
        return clock_put_digits(to, date->year, field == 'y' ? 2 : 4);
    case 'W':
        return text_copy(to, day_name((size_t)date->day_of_week));
    case ',':
        return text_copy(to, text_of(","));
    default:
        return text_copy(to, separator);
    }
}

NOINLINE Value date_spell(Runtime *runtime, int64_t base, const char *fields, Text separator) {
    Date date = date_of(base);
    TextBuffer buffer;
    char *to = buffer.bytes;
    for (const char *field = fields; *field != '\0'; field++) {
        to = put_field(to, *field, &date, separator);
    }
    return string_from_text(runtime, text_between(buffer.bytes, to));
}

Value date_format(Runtime *runtime, int64_t base, char format, Text separator) {
    switch (format) {
    case 'B':
        return value_from_integer(base);
    case 'C':
        return value_from_integer(base - days_before_year(date_of(base).year / 100 * 100) + 1);
    case 'D':
        return value_from_integer(date_of(base).day_of_year);
    case 'T':
        return value_from_integer(clock_from_local(runtime, (base - CLOCK_EPOCH_DAY) * CLOCK_DAY));
    case 'W':
        return string_from_text(runtime, day_name((uint32_t)base % 7));
    default:
        return date_spell(runtime, base, layouts[format - 'A'].fields, separator);
    }
}

/* Reading */

static int64_t take_month(Text *text) {
    for (size_t i = 0; i < COUNT_OF(month_names); i++) {
        if (clock_take_text(text, (Text){month_names[i], 3})) {
            return (int64_t)i + 1;
        }
    }
    return -1;
}

static bool take_field(Runtime *runtime, Text *text, char field, Date *date, Text separator) {
    switch (field) {
    case 'd':
    case 'D':
        date->day = clock_take_digits(text, field == 'D' ? 1 : 2, 2);
        return date->day > 0;
    case 'j':
        date->day_of_year = clock_take_digits(text, 3, 3);
        return date->day_of_year > 0;
    case 'm':
    case 'b':
        date->month = field == 'm' ? clock_take_digits(text, 2, 2) : take_month(text);
        return date->month > 0 && date->month <= 12;
    case 'y': {
        int64_t last_digits = clock_take_digits(text, 2, 2);
        date->year = nearest_year(runtime, last_digits);
        return last_digits >= 0;
    }
    case 'Y':
        date->year = clock_take_digits(text, 4, 4);
        return date->year >= 0;
    default:
        return clock_take_text(text, separator);
    }
}

/* The year and the day of the year that `text` gives. The day is zero if it does not fit. */
static Date parse_fields(Runtime *runtime, Text text, char format, Text separator) {
    Date date = {0};
    for (const char *field = layouts[format - 'A'].fields; *field != '\0'; field++) {
        if (!take_field(runtime, &text, *field, &date, separator)) {
            return (Date){0};
        }
    }
    if (date.month != 0) {
        date.day_of_year = days_before_month(date.year, date.month) + date.day;
        if (date.day_of_year > days_before_month(date.year, date.month + 1)) {
            return (Date){0};
        }
    }
    return text.length == 0 ? date : (Date){0};
}

/* Records nearly always have the year, the month and the day in that order, so those are read as
 * one number, which is how they are held if nothing separates them. Otherwise it is out of range.
 */
static Value standard_digits(Value given, Text separator) {
    if (separator.length == 0 || !string_is_heap(given) || string_of(given)->length != 10) {
        return separator.length == 0 && given >= 10000000 ? given : VALUE_NONE;
    }
    const char *at = string_of(given)->bytes;
    uint64_t bytes = lanes_load_word(at, 4) | lanes_load_word(at + 5, 2) << 32 |
                     lanes_load_word(at + 8, 2) << 48;
    return at[4] == separator.bytes[0] && at[7] == at[4] ? string_from_packed_digits(bytes, 8)
                                                         : VALUE_NONE;
}

/* The base day that the second argument gives, which may be out of range. */
static NOINLINE int64_t parse_date(Runtime *runtime, const Value *arguments, char format,
                                   Text separator) {
    Date date = {0};
    if (format == 'B') {
        return clock_whole(runtime, arguments, format);
    }
    if (format == 'T') {
        return clock_day(clock_to_local(runtime, clock_whole(runtime, arguments, format)));
    }
    if (format == 'D') {
        date.year = date_of(today(runtime)).year;
        date.day_of_year = clock_whole(runtime, arguments, format);
    } else {
        date = parse_fields(runtime, TEXT(runtime, arguments[1]), format, separator);
    }
    if (date.day_of_year < 1 || date.day_of_year > days_before_month(date.year, 13)) {
        clock_reject(runtime, arguments, format);
    }
    return date.year > 0 ? days_before_year(date.year) + date.day_of_year - 1 : -1;
}

static int64_t read_date(Runtime *runtime, const Value *arguments, char format, Text separator) {
    Value number = format == 'S' || format == 'I' ? standard_digits(arguments[1], separator) : 0;
    uint32_t digits = number < TEXT_EIGHT_DIGITS ? (uint32_t)number : 0;
    int64_t base = date_base(digits / 10000, digits / 100 % 100, digits % 100);
    return base >= 0 ? base : parse_date(runtime, arguments, format, separator);
}

/* Arguments */

static Text given_separator(Runtime *runtime, Value given, char format, TextBuffer *buffer) {
    Text text = string_text(runtime, given, buffer);
    if (strchr(layouts[format - 'A'].fields, '/') == NULL) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 91),
                    text_of("separator needs one of the formats EILNOSU"), (Text){&format, 1});
    }
    if (text.length > 1 ||
        (text.length == 1 && (text_is_digit(text.bytes[0]) ||
                              text_upper(text.bytes[0]) != text_lower(text.bytes[0])))) {
        FAULT_RAISE(
            &runtime->fault, ERROR(40, 91),
            text_of("separator must be null or one character that is not a letter or a digit"),
            text);
    }
    return text;
}

static Text separator_of(Runtime *runtime, Value given, char format, TextBuffer *buffer) {
    const char *usual = &layouts[format - 'A'].separator;
    return given == VALUE_NONE ? (Text){usual, *usual != '\0'}
                               : given_separator(runtime, given, format, buffer);
}

Value builtin_date(Runtime *runtime, const Value *arguments, size_t count) {
    char format = argument_option(runtime, arguments, 0, "BCDEIJLMNOSTUW", 'N');
    char input = argument_option(runtime, arguments, 2, "BDEIJNOSTU", 'N');
    TextBuffer buffers[2];
    Text separator = separator_of(runtime, arguments[3], format, &buffers[0]);
    Text input_separator = separator_of(runtime, arguments[4], input, &buffers[1]);
    if (!argument_given(arguments, 1)) {
        if (argument_given(arguments, 2) || argument_given(arguments, 4)) {
            clock_reject(runtime, arguments, input);
        }
        return format == 'T'
                   ? value_from_integer(clock_read(runtime)->clause_time / CLOCK_MICROSECONDS)
                   : date_format(runtime, today(runtime), format, separator);
    }
    int64_t base = read_date(runtime, arguments, input, input_separator);
    if (base < 0 || base >= CLOCK_DAYS) {
        fault_raise(&runtime->fault, ERROR(40, 18));
    }
    if (format == 'T' && input == 'T') {
        return value_from_integer(clock_whole(runtime, arguments, input));
    }
    return date_format(runtime, base, format, separator);
}
