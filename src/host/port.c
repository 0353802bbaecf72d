/* Opening, reading and writing descriptors. */
#include "host/port.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

/* After an interrupt, how long a pipe may take nothing before writing to it is given up. */
enum {
    GRACE_SLICES = 5
};

int port_duplicate(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int port_avoid_standard(int descriptor) {
    if (descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int copy = port_duplicate(descriptor);
    close(descriptor);
    return copy;
}

int port_examine(Port *port) {
    struct stat status;
    if (fstat(port->descriptor, &status) != 0) {
        return errno;
    }
    if (S_ISDIR(status.st_mode)) {
        return EISDIR;
    }
    if (S_ISREG(status.st_mode) || S_ISBLK(status.st_mode)) {
        port->kind = PORT_FILE;
    } else if (S_ISCHR(status.st_mode)) {
        port->kind = isatty(port->descriptor) ? PORT_TERMINAL : PORT_DEVICE;
    } else {
        port->kind = PORT_PIPE;
    }
    port->identity = (FileIdentity){status.st_dev, status.st_ino};
    return 0;
}

static bool is_named_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

int port_open(Port *port, const char *path, int flags) {
    int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
    if (descriptor < 0) {
        int problem = errno;
        return problem == ENXIO && is_named_pipe(path) ? EAGAIN : problem;
    }
    Port opened = {.descriptor = port_avoid_standard(descriptor)};
    if (opened.descriptor < 0) {
        return EMFILE;
    }
    int problem = port_examine(&opened);
    if (problem == 0 && port->kind == PORT_FILE && !port_is_file(&opened, port->identity)) {
        problem = ESTALE;
    }
    if (problem != 0) {
        close(opened.descriptor);
        return problem;
    }
    *port = opened;
    return 0;
}

int port_set_aside(Port *port) {
    int descriptor = port->descriptor;
    port->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0 || errno == EINTR ? 0 : errno;
}

int64_t port_size(const Port *port) {
    struct stat status;
    if (fstat(port->descriptor, &status) != 0) {
        return 0;
    }
    if (S_ISBLK(status.st_mode)) {
        off_t end = lseek(port->descriptor, 0, SEEK_END);
        return end > 0 ? end : 0;
    }
    return status.st_size;
}

int port_read(const Port *port, char *bytes, size_t room, int64_t offset, size_t *count) {
    bool is_file = port->kind == PORT_FILE;
    *count = 0;
    if (port->kind == PORT_CALLBACK) {
        const HostCallbacks *callbacks = port->callbacks;
        int problem =
            callbacks->read != NULL ? callbacks->read(callbacks->context, bytes, room, count) : 0;
        *count = problem == 0 ? size_min(*count, room) : 0;
        return problem;
    }
    if (!is_file && !wait_is_ready(port->descriptor, POLLIN)) {
        return EAGAIN;
    }
    ssize_t result = 0;
    do {
        result = is_file ? pread(port->descriptor, bytes, room, offset)
                         : read(port->descriptor, bytes, room);
    } while (result < 0 && errno == EINTR && is_file);
    if (result < 0) {
        return errno == EINTR ? EAGAIN : errno;
    }
    *count = (size_t)result;
    return 0;
}

int port_call_back(const Port *port, bool is_error, Text text, bool can_wait) {
    const HostCallbacks *callbacks = port->callbacks;
    return callbacks->write != NULL && text.length > 0
               ? callbacks->write(callbacks->context, is_error, text, can_wait)
               : 0;
}

/* An interrupt does not end this wait at once: a reader that is only slow should get everything. */
static int wait_for_room(Port *port, const Waiter *waiter) {
    for (int idle_slices = 0; idle_slices < GRACE_SLICES;) {
        int problem = wait_slice(waiter, &(struct pollfd){port->descriptor, POLLOUT}, 1);
        if (problem == 0 || waiter->never_waits) {
            return problem;
        }
        idle_slices += problem == EINTR || port->stalled;
    }
    port->stalled = true;
    return EINTR;
}

int port_write(Port *port, const Waiter *waiter, Text *text, int64_t offset) {
    bool full = false;
    while (text->length > 0) {
        size_t length = text->length;
        /* A standard descriptor is shared with other processes, so it cannot be made non-blocking.
         * But a pipe that polls as writable takes PIPE_BUF bytes without blocking. */
        bool must_not_block = waiter->never_waits || port->stalled || wait_is_interrupted(waiter);
        if (port->kind != PORT_FILE && (full || must_not_block)) {
            int problem = wait_for_room(port, waiter);
            if (problem != 0) {
                return problem;
            }
            length = must_not_block ? size_min(length, PIPE_BUF) : length;
        }
        ssize_t count = offset == PORT_NO_OFFSET
                            ? write(port->descriptor, text->bytes, length)
                            : pwrite(port->descriptor, text->bytes, length, offset);
        full = count < 0 && errno == EAGAIN;
        if (count > 0) {
            *text = text_between(text->bytes + count, text_end(*text));
            offset += offset == PORT_NO_OFFSET ? 0 : count;
            port->stalled = false;
        } else if (count == 0 || !wait_was_cut_short(errno)) {
            return count == 0 ? EIO : errno;
        }
    }
    return 0;
}
