/* Letting time pass, and the terminal. Both waits flush all output first, may unwind as host.h
 * says, and end early for an interrupt that CALL ON HALT defers. */
#pragma once

#include "host/host.h"

#define CONSOLE_FOREVER (INT64_MAX / 2)

void console_sleep(Host *host, int64_t microseconds);

/* The next character of the default input, without waiting for a whole line to be typed. It is ""
 * at the end of the input, and once the time is up. */
Value console_read_key(Host *host, bool echoes, int64_t microseconds);

typedef struct {
    int rows;
    int columns;
} ConsoleSize;

/* Of the terminal on any standard stream, if the environment is granted, or else 24 by 80. */
ConsoleSize console_size(Host *host);

/* To the default output, with no newline. A failure is error 48.1, as for SAY. */
void console_write(Host *host, Text text);

/* For freezing: the microseconds left of a wait that is pending, or zero if none is. */
int64_t console_time_left(const Host *host);
void console_keep_waiting(Host *host, int64_t microseconds);
