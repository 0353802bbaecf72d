/* DATE and TIME, on Classic's calendar and clock. Their formats differ from Classic's, and are
 * named by words that can be shortened. */
#include "builtins/date.h"
#include "builtins/time.h"
#include "builtins/typed/outside.h"
#include "host/identity.h"

#include <limits.h>
#include <stdio.h>

enum {
    JULIAN_DAY_OF_BASE = 1721426,
    MOST_DIGITS = 18,
};

/* One that has no fields is a count: `scale` for each day since the base day `origin`. */
typedef struct {
    char start[3]; /* As much of its name as tells it from those that follow. */
    char fields[10];
    char separator[2];
    int32_t origin;
    int32_t scale;
} Format;

static const Format formats[] = {
    {"B", .scale = 1},
    {"UN", .origin = CLOCK_EPOCH_DAY, .scale = 1},
    {"JD", .origin = -JULIAN_DAY_OF_BASE, .scale = 1},
    {"EP", .origin = CLOCK_EPOCH_DAY, .scale = CLOCK_DAY},
    {"C"},
    {"J", "Yj"},
    {"DE", "d/m/y", "-"},
    {"XD", "d/m/Y", "-"},
    {"D", "j"},
    {"W", "W"},
    {"M", "B"},
    {"N", "D/b/Y", " "},
    {"XN", "d/B/Y", " "},
    {"Q", "W,/B/d,/Y", " "},
    {"E", "d/m/y", "/"},
    {"XE", "d/m/Y", "/"},
    {"U", "m/d/Y", "/"},
    {"XU", "m/d/Y", "/"},
    {"O", "y/m/d", "/"},
    {"XO", "Y/m/d", "/"},
    {"G", "d/m/y", "."},
    {"XG", "d/m/Y", "."},
    {"I", "Y/m/d", "-"},
    {"ST", "Ymd"},
    {"S", "Y/m/d"},
};

static const Format *format_of(Runtime *runtime, Value name) {
    TextBuffer buffer;
    Text text = name != VALUE_EMPTY ? string_text(runtime, name, &buffer) : text_of("N");
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (format->start[0] == text_upper(text.bytes[0]) &&
            (format->start[1] == '\0' ||
             (text.length > 1 && format->start[1] == text_upper(text.bytes[1])))) {
            return format;
        }
    }
    signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS, "DATE has no format \"%.*s\"",
                  SIGNALS_QUOTED(text));
}

/* Reading dates */

/* The next run of letters, or of at most `most` digits, after whatever else there is. */
static Text take_field(Text *text, size_t most) {
    const char *at = text->bytes;
    const char *end = text_end(*text);
    while (at < end && !text_is_digit(*at) && text_upper(*at) == text_lower(*at)) {
        at++;
    }
    const char *start = at;
    while (at < end && (text_is_digit(*start) ? text_is_digit(*at) && (size_t)(at - start) < most
                                              : text_upper(*at) != text_lower(*at))) {
        at++;
    }
    *text = text_between(at, end);
    return text_between(start, at);
}

/* Any marks can stand between the fields, and the year is in this century if it has two digits. */
static int64_t read_fields(Text text, const char *fields, Text separator) {
    int64_t year = 0;
    int64_t month = 1;
    int64_t day = 1;
    int64_t later = 0;
    for (const char *field = fields; *field != '\0'; field++) {
        char kind = text_lower(*field);
        if (kind == '/' || kind == ',') {
            clock_take_text(&text, separator);
            continue;
        }
        Text spelt = take_field(&text, kind == 'y' ? 4 : kind == 'j' ? 3 : 2);
        int64_t number = clock_take_digits(&(Text){spelt.bytes, spelt.length}, 1, MOST_DIGITS);
        if (kind == 'y') {
            year = number + (number >= 0 && spelt.length <= 2 ? 2000 : 0);
        } else if (kind == 'm' || kind == 'b') {
            month = number >= 0 ? number : date_month(spelt);
        } else if (kind == 'd') {
            day = number;
        } else if (kind == 'j') {
            later = number - 1;
        }
    }
    int64_t base = date_base(year, month, day);
    bool fits = base >= 0 && later >= 0 && base + later <= date_base(year, 12, 31);
    return fits && take_field(&text, 1).length == 0 ? base + later : -1;
}

static int64_t read_count(Value count, const Format *format) {
    int64_t units = value_integer(count);
    return value_is_integer(count) && format->scale != 0
               ? units / format->scale - (units % format->scale < 0) + format->origin
               : -1;
}

/* The first character of one that was given. */
static Text separator_of(Runtime *runtime, Value given, TextBuffer *buffer) {
    Text text = string_text(runtime, given, buffer);
    return text.length > 0 ? utf8_take(&text) : text;
}

static int64_t read_date(Runtime *runtime, Value date, Value format_name, Value separator) {
    const Format *format = format_of(runtime, format_name);
    TextBuffer buffers[2];
    Text text = string_text(runtime, date, &buffers[0]);
    int64_t base =
        format->fields[0] == '\0'
            ? read_count(date, format)
            : read_fields(text, format->fields, separator_of(runtime, separator, &buffers[1]));
    if (base < 0 || base >= CLOCK_DAYS) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "\"%.*s\" is not a date of the years 1 to 9999 in the format %s",
                      SIGNALS_QUOTED(text), format->start);
    }
    return base;
}

/* The present */

static int64_t seconds_now(Runtime *runtime) {
    return host_now(outside_host(runtime)) / CLOCK_MICROSECONDS;
}

PRIMITIVE(rxfnsb, date) {
    const Format *format = format_of(runtime, arguments[0]);
    int64_t base = arguments[1] == VALUE_EMPTY
                       ? clock_day(clock_to_local(runtime, seconds_now(runtime)))
                       : read_date(runtime, arguments[1], arguments[2], arguments[4]);
    if (format->scale != 0) {
        return value_from_integer((base - format->origin) * format->scale);
    }
    if (format->fields[0] == '\0') {
        return date_format(runtime, base, format->start[0], text_of(""));
    }
    TextBuffer buffer;
    bool is_in_words = format->separator[0] == ' ';
    return date_spell(runtime, base, format->fields,
                      is_in_words || arguments[3] == VALUE_EMPTY
                          ? text_of(format->separator)
                          : separator_of(runtime, arguments[3], &buffer));
}

static Value elapsed(Runtime *runtime, int64_t now, bool resets) {
    int64_t *start = &outside_host(runtime)->extras.elapsed_start;
    Clock clock = {now, *start};
    Value seconds = time_elapsed(&clock, resets);
    *start = clock.elapsed_start;
    return seconds;
}

static Value zone_names(Runtime *runtime) {
    char names[128];
    (void)snprintf(names, sizeof names, "%s;%s", identity_zone(runtime, false),
                   identity_zone(runtime, true));
    return outside_admit(runtime, string_from_text(runtime, text_of(names)));
}

PRIMITIVE(rxfnsb, time) {
    TextBuffer buffer;
    Text option =
        arguments[0] != VALUE_EMPTY ? string_text(runtime, arguments[0], &buffer) : text_of("N");
    char letter = (char)(option.length == 1 ? text_upper(option.bytes[0]) : '?');
    int64_t now = host_now(outside_host(runtime));
    if (letter == 'E' || letter == 'R') {
        return elapsed(runtime, now, letter == 'R');
    }
    if (letter == 'T') {
        return value_from_integer(host_processor_time(outside_host(runtime)));
    }
    int64_t seconds = now / CLOCK_MICROSECONDS;
    int64_t local = clock_to_local(runtime, seconds);
    int64_t time = clock_second(local) * CLOCK_MICROSECONDS + now % CLOCK_MICROSECONDS;
    if (letter != '\0' && strchr("CHLMNS", letter) != NULL) {
        return time_format(runtime, time, letter);
    }
    if (text_is_word(option, "UTC")) {
        return time_format(runtime, clock_second(seconds) * CLOCK_MICROSECONDS, 'N');
    }
    return text_is_word(option, "US")   ? value_from_integer(time)
           : text_is_word(option, "TS") ? value_from_integer(CLOCK_MICROSECONDS)
           : text_is_word(option, "ZD") ? value_from_integer(seconds - local)
           : text_is_word(option, "ZN") ? zone_names(runtime)
                                        : string_from_text(runtime, text_of("time invalid option"));
}

PRIMITIVE(vm, timestamp) {
    int64_t seconds = seconds_now(runtime);
    int64_t local = arguments[0] ? seconds : clock_to_local(runtime, seconds);
    int minutes = (int)((local - seconds) / 60);
    Value date = date_spell(runtime, clock_day(local), "Y/m/d", text_of("-"));
    Value time = time_format(runtime, clock_second(local) * CLOCK_MICROSECONDS, 'N');
    char stamp[48];
    (void)snprintf(stamp, sizeof stamp, "%.10sT%.8s%+05d", TEXT(runtime, date).bytes,
                   TEXT(runtime, time).bytes, minutes / 60 * 100 + minutes % 60);
    value_release(runtime, date);
    value_release(runtime, time);
    return string_from_text(runtime, text_of(stamp));
}

/* The platform, the bits of a pointer, the product, and the day of its release. */
PRIMITIVE(rxfnsb, version) {
    Text release = text_of(REGULUS_PARSE_VERSION);
    scan_take_word(&release);
    scan_take_word(&release);
    Value day = date_spell(runtime, read_fields(release, "D/b/Y", text_of("")), "Ymd", release);
    struct utsname system = grants_have(runtime, GRANT_ENVIRONMENT)
                                ? identity_system(runtime)
                                : (struct utsname){.sysname = "unix"};
    system.sysname[0] = text_lower(system.sysname[0]);
    char version[sizeof system];
    (void)snprintf(version, sizeof version, "%s %zu regulus-" REGULUS_VERSION " %.8s",
                   system.sysname, sizeof(void *) * CHAR_BIT, TEXT(runtime, day).bytes);
    value_release(runtime, day);
    return string_from_text(runtime, text_of(version));
}
