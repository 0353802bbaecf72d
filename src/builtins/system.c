/* The functions on the process, its environment and its terminal, from Regina and RexxUtil. */
#include "builtins/extras.h"
#include "builtins/stem_array.h"
#include "host/console.h"
#include "host/identity.h"
#include "value/number.h"
#include "vm/command.h"
#include "vm/overrides.h"
#include "vm/variables.h"

#include <stdio.h>

static Host *host_of(Runtime *runtime) {
    return instance_of(runtime)->host;
}

/* The process */

Value builtin_getpid(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(identity_process(runtime));
}

Value builtin_gettid(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(identity_thread(runtime));
}

Value builtin_userid(Runtime *runtime, const Value *arguments, size_t count) {
    return identity_user(runtime);
}

Value builtin_sysqueryprocess(Runtime *runtime, const Value *arguments, size_t count) {
    Text question = TEXT(runtime, arguments[0]);
    if (text_is_word(question, "PID") || text_is_word(question, "TID")) {
        return value_from_integer(text_is_word(question, "PID") ? identity_process(runtime)
                                                                : identity_thread(runtime));
    }
    if (text_is_word(question, "PTIME") || text_is_word(question, "TTIME")) {
        return value_from_integer(host_processor_time(host_of(runtime)));
    }
    if (!text_is_word(question, "PPRIO") && !text_is_word(question, "TPRIO")) {
        extras_refuse(runtime, "argument 1 must be PID, TID, PPRIO, TPRIO, PTIME or TTIME",
                      arguments[0]);
    }
    return extras_string(runtime, "NORMAL");
}

Value builtin_popen(Runtime *runtime, const Value *arguments, size_t count) {
    Instance *instance = instance_of(runtime);
    if (argument_given(arguments, 1)) {
        StemArray array;
        stem_array_open_whole(runtime, arguments[1], &array);
        Value name = string_from_text(runtime, (Text){array.name, array.name_length});
        command_redirect(instance, CHANNEL_OUTPUT, RESOURCE_STEM, name);
        value_release(runtime, name);
    } else {
        command_redirect(instance, CHANNEL_OUTPUT, RESOURCE_LIFO, VALUE_EMPTY);
    }
    command_run(instance, arguments[0], string_inline(text_of("SYSTEM")));
    return value_retain(variables_get(instance, text_of("RC")));
}

/* The system */

Value builtin_uname(Runtime *runtime, const Value *arguments, size_t count) {
    static const char letters[] = "SNRVM";
    char option = argument_option(runtime, arguments, 0, "AMNRSV", 'A');
    struct utsname names = identity_system(runtime);
    const char *parts[] = {names.sysname, names.nodename, names.release, names.version,
                           names.machine};
    if (option != 'A') {
        return extras_string(runtime, parts[strchr(letters, option) - letters]);
    }
    char all[sizeof names];
    snprintf(all, sizeof all, "%s %s %s %s %s", parts[0], parts[1], parts[2], parts[3], parts[4]);
    return extras_string(runtime, all);
}

Value builtin_sysversion(Runtime *runtime, const Value *arguments, size_t count) {
    struct utsname names = identity_system(runtime);
    char version[sizeof names];
    snprintf(version, sizeof version, "%s %s.%s", names.sysname, names.version, names.release);
    return extras_string(runtime, version);
}

Value builtin_unixerror(Runtime *runtime, const Value *arguments, size_t count) {
    size_t number = argument_count(runtime, arguments, 0, 0);
    char buffer[80];
    return extras_string(runtime,
                         strerror_r((int)size_min(number, INT32_MAX), buffer, sizeof buffer));
}

Value builtin_syssystemdirectory(Runtime *runtime, const Value *arguments, size_t count) {
    return extras_string(runtime, "/etc");
}

/* Environment variables */

static Value variable_or_empty(Runtime *runtime, Text name) {
    return overrides_get_variable(instance_of(runtime), name);
}

Value builtin_getenv(Runtime *runtime, const Value *arguments, size_t count) {
    return variable_or_empty(runtime, TEXT(runtime, arguments[0]));
}

Value builtin_syshomedirectory(Runtime *runtime, const Value *arguments, size_t count) {
    return variable_or_empty(runtime, text_of("HOME"));
}

Value builtin_putenv(Runtime *runtime, const Value *arguments, size_t count) {
    Text setting = TEXT(runtime, arguments[0]);
    const char *equals = scan_find_byte(setting, '=');
    Text name = equals != NULL ? text_between(setting.bytes, equals) : setting;
    Value old = variable_or_empty(runtime, name);
    template_take(runtime, &instance_of(runtime)->template, old);
    overrides_set_variable(instance_of(runtime), name,
                           setting.length > name.length + 1
                               ? text_between(text_end(name) + 1, text_end(setting))
                               : (Text){0},
                           NULL);
    return value_retain(old);
}

/* Waiting */

/* Seconds, which may have a fraction, as microseconds. */
static int64_t duration_argument(Runtime *runtime, const Value *arguments, size_t index) {
    enum {
        SIGNIFICANT = 15,
        MOST_WHOLE_DIGITS = 12,
        PLACES = 6,
    };
    Value number = number_of(runtime, arguments[index]);
    if (number == VALUE_NONE) {
        argument_reject(runtime, ERROR(40, 11), arguments, index);
    }
    Decimal seconds;
    number_round(runtime, number, SIGNIFICANT, &seconds);
    if (seconds.negative) {
        argument_reject(runtime, ERROR(40, 13), arguments, index);
    }
    if (seconds.top < -PLACES || seconds.top > MOST_WHOLE_DIGITS) {
        return seconds.top < 0 ? 0 : CONSOLE_FOREVER;
    }
    Small small = number_small(number_from_decimal(runtime, &seconds));
    int shift = small.exponent + PLACES;
    return (int64_t)(shift >= 0 ? small.magnitude * text_powers_of_ten[shift]
                                : small.magnitude / text_powers_of_ten[-shift]);
}

Value builtin_sleep(Runtime *runtime, const Value *arguments, size_t count) {
    console_sleep(host_of(runtime), duration_argument(runtime, arguments, 0));
    return VALUE_EMPTY;
}

Value builtin_syssleep(Runtime *runtime, const Value *arguments, size_t count) {
    builtin_sleep(runtime, arguments, count);
    return value_from_integer(0);
}

Value builtin_sysgetkey(Runtime *runtime, const Value *arguments, size_t count) {
    bool echoes =
        arguments[0] == VALUE_EMPTY || argument_option(runtime, arguments, 0, "ENY", 'E') != 'N';
    int64_t limit = argument_given(arguments, 1) ? duration_argument(runtime, arguments, 1) : 0;
    return console_read_key(host_of(runtime), echoes, limit > 0 ? limit : CONSOLE_FOREVER);
}

/* The terminal, which is taken to follow ECMA-48 */

Value builtin_beep(Runtime *runtime, const Value *arguments, size_t count) {
    argument_position(runtime, arguments, 0, 1);
    argument_count(runtime, arguments, 1, 0);
    console_write(host_of(runtime), text_of("\a"));
    return VALUE_EMPTY;
}

Value builtin_syscls(Runtime *runtime, const Value *arguments, size_t count) {
    console_write(host_of(runtime), text_of("\033[H\033[2J"));
    return value_from_integer(0);
}

/* A terminal does not say where the cursor was without a dialogue, so that is given as 0 0. */
Value builtin_syscurpos(Runtime *runtime, const Value *arguments, size_t count) {
    if (count > 0) {
        char sequence[48];
        size_t row = argument_count(runtime, arguments, 0, 1);
        size_t column = argument_count(runtime, arguments, 1, 1);
        snprintf(sequence, sizeof sequence, "\033[%zu;%zuH", row, column);
        console_write(host_of(runtime), text_of(sequence));
    }
    return extras_string(runtime, "0 0");
}

Value builtin_syscurstate(Runtime *runtime, const Value *arguments, size_t count) {
    Text state = TEXT(runtime, arguments[0]);
    if (!text_is_word(state, "ON") && !text_is_word(state, "OFF")) {
        extras_refuse(runtime, "argument 1 must be ON or OFF", arguments[0]);
    }
    console_write(host_of(runtime), text_of(text_is_word(state, "ON") ? "\033[?25h" : "\033[?25l"));
    return value_from_integer(0);
}

Value builtin_systextscreensize(Runtime *runtime, const Value *arguments, size_t count) {
    ConsoleSize size = console_size(host_of(runtime));
    char words[24];
    snprintf(words, sizeof words, "%d %d", size.rows, size.columns);
    return extras_string(runtime, words);
}

/* The longest line that does not wrap. */
Value builtin_linesize(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(console_size(host_of(runtime)).columns - 1);
}
