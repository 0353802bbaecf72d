/* Timed waits and the terminal's modes. */
#include "host/console.h"

#include "host/state.h"

#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>

static int64_t monotonic_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* A wait that was pending keeps the deadline that it began with. */
static int64_t begin_wait(Host *host, int64_t microseconds) {
    int64_t kept = host->extras.deadline;
    host->extras.deadline = 0;
    host_flush(host);
    return kept != 0 ? kept : monotonic_microseconds() + microseconds;
}

/* Returns as wait_slice() does, and never unwinds. A negative descriptor is never ready. */
static int wait_until(Host *host, int descriptor, int64_t deadline) {
    const Waiter *waiter = &host->catalog.waiter;
    while (!wait_is_interrupted(waiter)) {
        int64_t left = deadline - monotonic_microseconds();
        size_t slice = left <= 0 || waiter->never_waits
                           ? 0
                           : size_min((size_t)left, WAIT_SLICE_MILLISECONDS * 1000);
        struct timespec timeout = {.tv_nsec = (long)slice * 1000};
        if (ppoll(&(struct pollfd){descriptor, POLLIN}, 1, &timeout, NULL) > 0) {
            return 0;
        }
        if (left <= 0) {
            return ETIMEDOUT;
        }
        if (waiter->never_waits || wait_is_hurried(waiter)) {
            host->extras.deadline = deadline;
            return EAGAIN;
        }
    }
    return EINTR;
}

int64_t console_time_left(const Host *host) {
    if (host->extras.deadline == 0) {
        return 0;
    }
    int64_t left = host->extras.deadline - monotonic_microseconds();
    return left < 1 ? 1 : (int64_t)size_min((size_t)left, CONSOLE_FOREVER / 4);
}

void console_keep_waiting(Host *host, int64_t microseconds) {
    host->extras.deadline = microseconds != 0 ? monotonic_microseconds() + microseconds : 0;
}

void console_sleep(Host *host, int64_t microseconds) {
    grants_require(host->catalog.waiter.runtime, GRANT_CLOCK);
    int64_t deadline = begin_wait(host, microseconds);
    if (microseconds > 0) {
        wait_unwind(&host->catalog.waiter, wait_until(host, -1, deadline));
    }
}

typedef struct {
    Host *host;
    Stream *input;
    int64_t deadline;
    Value key;
} KeyRead;

static void read_key(void *context) {
    KeyRead *read = context;
    Catalog *catalog = &read->host->catalog;
    const Reader *reader = &read->input->reader;
    bool must_wait = reader_available(reader) == 0 && !reader->ended;
    int problem = must_wait ? wait_until(read->host, reader->port.descriptor, read->deadline) : 0;
    if (wait_unwind(&catalog->waiter, problem) == 0) {
        read->input->problem = stream_read(catalog, read->input, 1, &read->key);
    }
}

Value console_read_key(Host *host, bool echoes, int64_t microseconds) {
    Fault *fault = &host->catalog.waiter.runtime->fault;
    Stream *input = &host->catalog.standard[STANDARD_INPUT];
    if (microseconds != CONSOLE_FOREVER) {
        grants_require(host->catalog.waiter.runtime, GRANT_CLOCK);
    }
    if (input->reader.port.kind == PORT_CALLBACK) {
        Value key = VALUE_EMPTY;
        input->problem = stream_read(&host->catalog, input, 1, &key);
        return key;
    }
    KeyRead read = {host, input, begin_wait(host, microseconds), VALUE_EMPTY};
    if (stream_ready(&host->catalog, input, SIDE_READ) != 0) {
        return VALUE_EMPTY;
    }
    int descriptor = input->reader.port.descriptor;
    struct termios usual;
    bool is_terminal = tcgetattr(descriptor, &usual) == 0;
    if (is_terminal) {
        struct termios keyed = usual;
        keyed.c_lflag &= ~(tcflag_t)(ICANON | (echoes ? 0 : ECHO));
        keyed.c_cc[VMIN] = 1;
        keyed.c_cc[VTIME] = 0;
        tcsetattr(descriptor, TCSANOW, &keyed);
    }
    Unwind reason = fault_protect(fault, read_key, &read);
    if (is_terminal) {
        tcsetattr(descriptor, TCSANOW, &usual);
    }
    if (reason != UNWIND_NONE) {
        fault_unwind(fault, reason);
    }
    return read.key;
}

ConsoleSize console_size(Host *host) {
    const Stream *standard = host->catalog.standard;
    const Port *ports[] = {&standard[STANDARD_OUTPUT].writer.port,
                           &standard[STANDARD_ERROR].writer.port,
                           &standard[STANDARD_INPUT].reader.port};
    bool may_ask = grants_have(host->catalog.waiter.runtime, GRANT_ENVIRONMENT);
    for (size_t index = 0; may_ask && index < COUNT_OF(ports); index++) {
        struct winsize size;
        if (ioctl(ports[index]->descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
            return (ConsoleSize){size.ws_row, size.ws_col};
        }
    }
    return (ConsoleSize){24, 80};
}

void console_write(Host *host, Text text) {
    Stream *output = &host->catalog.standard[STANDARD_OUTPUT];
    output->problem = stream_write(&host->catalog, output, text, false);
    if (output->problem != 0) {
        stream_abort(&host->catalog, output, output->problem);
    }
}
