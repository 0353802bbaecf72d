/* The names of signals, and raising them. */
#include "base/signals.h"

#include <stdarg.h>
#include <stdio.h>

static const char names[SIGNAL_LIMIT][24] = {
#define X(name, code) [code] = #name,
    SIGNALS(X)
#undef X
};

const char *signals_name(Signal signal) {
    return signal < SIGNAL_LIMIT ? names[signal] : "";
}

Signal signals_find(Text name) {
    for (Signal signal = SIGNAL_KILL; signal < SIGNAL_LIMIT && name.length > 0; signal++) {
        if (text_is_word(name, names[signal])) {
            return signal;
        }
    }
    return text_is_word(name, "SYNTAX") ? SIGNAL_ERROR : SIGNAL_NONE;
}

Signal signals_of_error(ErrorCode code) {
    switch (ERROR_MAJOR(code)) {
    case SIGNALS_MAJOR:
        return (Signal)ERROR_MINOR(code);
    case 5:
    case 11:
        return SIGNAL_FAILURE;
    case 26:
    case 41:
        return SIGNAL_CONVERSION_ERROR;
    case 42:
        return code == ERROR(42, 3) ? SIGNAL_DIVISION_BY_ZERO : SIGNAL_OVERFLOW_UNDERFLOW;
    case 43:
        return SIGNAL_FUNCTION_NOT_FOUND;
    case 48:
        return SIGNAL_NOTREADY;
    default:
        return SIGNAL_ERROR;
    }
}

noreturn void signals_raise(Fault *fault, Signal signal, const char *format, ...) {
    char message[FAULT_INSERT_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started.
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    FAULT_RAISE(fault, ERROR(SIGNALS_MAJOR, signal), text_of(message));
}
