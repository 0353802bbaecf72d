/* Running a command. A stream is handed to it as a descriptor; memory goes through pipes, which are
 * all served by one poll loop so that no size of input or output can deadlock. */
#include "host/process.h"

#include "host/file.h"
#include "host/host.h"
#include "host/launch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SMALLEST_READ = 4096,
    /* An abandoned command has probably had the same Ctrl-C, and may be tidying up. */
    MILLISECONDS_BEFORE_TERMINATING = 250,
    MILLISECONDS_BEFORE_KILLING = 2000,
    MILLISECONDS_BETWEEN_CHECKS = 5,
    STATUS_UNKNOWN = 255,
};

void process_init(Process *process) {
    *process = (Process){0};
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        process->links[index] = (Link){.name = VALUE_EMPTY, .ours = -1, .theirs = -1};
    }
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* Connecting */

static int connect_memory(Link *link, Side side) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    link->theirs = port_avoid_standard(ends[side == SIDE_READ ? 0 : 1]);
    link->ours = port_avoid_standard(ends[side == SIDE_READ ? 1 : 0]);
    if (link->theirs < 0 || link->ours < 0) {
        return EMFILE;
    }
    return side == SIDE_READ && fcntl(link->ours, F_SETFL, O_NONBLOCK) != 0 ? errno : 0;
}

static int connect_nothing(Link *link) {
    int descriptor = open("/dev/null", O_RDWR | O_CLOEXEC);
    link->theirs = descriptor >= 0 ? port_avoid_standard(descriptor) : -1;
    return link->theirs >= 0 ? 0 : errno;
}

static int open_afresh(Catalog *catalog, const Link *link, Side side) {
    int problem = stream_close(catalog, catalog_enter(catalog, link->name, side));
    if (problem != 0) {
        return problem;
    }
    Stream *stream = catalog_enter(catalog, link->name, side);
    stream->problem = side == SIDE_READ || link->appends ? stream_ready(catalog, stream, side)
                                                         : stream_replace(catalog, stream);
    return stream->problem;
}

/* Until a named pipe has had a writer, reading it would find its end. */
static int await_writer(Catalog *catalog, const Port *port) {
    int problem = port->kind == PORT_PIPE ? ETIMEDOUT : 0;
    while (problem == ETIMEDOUT) {
        problem = wait_slice(&catalog->waiter, &(struct pollfd){port->descriptor, POLLIN}, 1);
    }
    return wait_unwind(&catalog->waiter, problem);
}

static int connect_stream(Catalog *catalog, Link *link, StandardStream target, Side side) {
    Stream *stream = link->name == VALUE_EMPTY ? &catalog->standard[target]
                                               : catalog_enter(catalog, link->name, side);
    if (!stream->is_standard) {
        int problem = open_afresh(catalog, link, side);
        stream = catalog_enter(catalog, link->name, side);
        problem = problem != 0 ? problem : await_writer(catalog, &stream->reader.port);
        if (problem != 0) {
            return problem;
        }
    }
    const Port *port = side == SIDE_READ ? &stream->reader.port : &stream->writer.port;
    int descriptor = port->descriptor;
    if (descriptor < 0 && port->kind == PORT_CALLBACK) {
        return connect_nothing(link);
    }
    if (descriptor == (int)target) {
        return 0;
    }
    link->theirs = port_duplicate(descriptor);
    int problem = link->theirs < 0 ? errno : 0;
    if (!stream->is_standard) {
        /* The command expects a descriptor that blocks. */
        fcntl(descriptor, F_SETFL, side == SIDE_READ ? 0 : O_APPEND);
        stream_close(catalog, stream);
    }
    return problem;
}

static bool writes_to(Catalog *catalog, const Link *link, const struct stat *input) {
    struct stat output;
    return link->kind == LINK_STREAM && link->name != VALUE_EMPTY &&
           file_status(catalog, link->name, &output) == 0 && output.st_dev == input->st_dev &&
           output.st_ino == input->st_ino;
}

/* A file that is both read and written is read first. */
static int secure_input(Catalog *catalog, Process *process) {
    Link *input = &process->links[STANDARD_INPUT];
    struct stat status;
    if (input->kind != LINK_STREAM || input->name == VALUE_EMPTY ||
        file_status(catalog, input->name, &status) != 0 || !S_ISREG(status.st_mode) ||
        !(writes_to(catalog, &process->links[STANDARD_OUTPUT], &status) ||
          writes_to(catalog, &process->links[STANDARD_ERROR], &status))) {
        return 0;
    }
    input->kind = LINK_MEMORY;
    Path path;
    int problem = file_path_of(catalog->waiter.runtime, input->name, &path);
    return problem != 0 ? problem
                        : host_read_file(catalog_heap(catalog), path.bytes, &input->bytes);
}

static int connect_all(Catalog *catalog, Process *process, int descriptors[STANDARD_COUNT]) {
    int problem = secure_input(catalog, process);
    for (StandardStream target = 0; target < STANDARD_COUNT && problem == 0; target++) {
        Link *link = &process->links[target];
        Side side = target == STANDARD_INPUT ? SIDE_READ : SIDE_WRITE;
        if (link->kind == LINK_WITH_OUTPUT) {
            descriptors[target] = descriptors[STANDARD_OUTPUT];
            continue;
        }
        problem = link->kind == LINK_MEMORY ? connect_memory(link, side)
                                            : connect_stream(catalog, link, target, side);
        descriptors[target] = link->theirs >= 0 ? link->theirs : (int)target;
    }
    return problem;
}

int process_start(Catalog *catalog, Process *process, const EnvironmentVariables *variables,
                  Text command, bool uses_shell) {
    grants_require(catalog->waiter.runtime, GRANT_COMMANDS);
    wait_unwind(&catalog->waiter, catalog_flush(catalog));
    Launch launch = {.text = command, .uses_shell = uses_shell, .variables = variables};
    int problem = connect_all(catalog, process, launch.descriptors);
    if (problem == 0) {
        pid_t id = 0;
        catalog_lend_input(catalog);
        problem = launch_start(catalog->waiter.runtime, &launch, &id);
        process->id = problem == 0 ? id : 0;
    }
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        close_end(&process->links[index].theirs);
    }
    return problem;
}

/* Waiting */

/* A command need not read all its input. */
static void feed(Process *process) {
    Link *link = &process->links[STANDARD_INPUT];
    ssize_t count = write(link->ours, vector_text(&link->bytes).bytes + process->fed,
                          link->bytes.count - process->fed);
    process->fed += count > 0 ? (size_t)count : 0;
    if (count < 0 && errno != EPIPE && !wait_was_cut_short(errno)) {
        process->problem = errno;
    }
    if (process->fed == link->bytes.count || (count < 0 && !wait_was_cut_short(errno))) {
        close_end(&link->ours);
    }
}

static void drain(Heap *heap, Process *process, Link *link) {
    Bytes *bytes = &link->bytes;
    VECTOR_RESERVE(heap, bytes, SMALLEST_READ);
    ssize_t count = read(link->ours, bytes->items + bytes->count, bytes->capacity - bytes->count);
    if (count > 0) {
        bytes->count += (size_t)count;
    } else if (count == 0 || errno != EINTR) {
        process->problem = count < 0 ? errno : process->problem;
        close_end(&link->ours);
    }
}

/* Serves the pipes that are ready. Returns false once all are closed. */
static bool serve_pipes(Catalog *catalog, Process *process) {
    const Waiter *waiter = &catalog->waiter;
    struct pollfd pipes[STANDARD_COUNT];
    bool any_open = false;
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        pipes[index] =
            (struct pollfd){process->links[index].ours, index == STANDARD_INPUT ? POLLOUT : POLLIN};
        any_open |= pipes[index].fd >= 0;
    }
    if (!any_open) {
        return false;
    }
    runtime_poll(waiter->runtime);
    if (wait_slice(waiter, pipes, STANDARD_COUNT) != 0 && waiter->never_waits) {
        wait_unwind(waiter, EAGAIN);
    }
    if (pipes[STANDARD_INPUT].revents != 0) {
        feed(process);
    }
    for (size_t index = STANDARD_OUTPUT; index < STANDARD_COUNT; index++) {
        if (pipes[index].revents != 0) {
            drain(catalog_heap(catalog), process, &process->links[index]);
        }
    }
    return true;
}

/* Whether the process has ended. The status is left alone if someone else has collected it. */
static bool reap(Catalog *catalog, Process *process, int flags, int *status) {
    pid_t result = waitpid(process->id, status, flags);
    if (result == 0 || (result < 0 && errno == EINTR)) {
        return false;
    }
    process->id = 0;
    catalog_refresh(catalog);
    return true;
}

int process_wait(Catalog *catalog, Process *process) {
    const Waiter *waiter = &catalog->waiter;
    while (serve_pipes(catalog, process)) {
    }
    int status = W_EXITCODE(STATUS_UNKNOWN, 0);
    for (bool ended = false; !ended;) {
        runtime_poll(waiter->runtime);
        ended = reap(catalog, process, waiter->never_waits ? WNOHANG : 0, &status);
        if (!ended && waiter->never_waits) {
            wait_unwind(waiter, EAGAIN);
        }
    }
    if (process->problem != 0) {
        char reason[FAULT_INSERT_LIMIT];
        (void)snprintf(reason, sizeof reason, "a command's pipe: %s", strerror(process->problem));
        FAULT_RAISE(&waiter->runtime->fault, ERROR(48, 1), text_of(reason));
    }
    if (WIFEXITED(status)) {
        return WEXITSTATUS(status);
    }
    /* A Ctrl-C that ended the command is a HALT, and no failure of the command's. */
    runtime_poll(waiter->runtime);
    return -WTERMSIG(status);
}

static bool ends_within(Catalog *catalog, Process *process, int milliseconds) {
    for (; !reap(catalog, process, WNOHANG, NULL); milliseconds -= MILLISECONDS_BETWEEN_CHECKS) {
        if (milliseconds <= 0) {
            return false;
        }
        poll(NULL, 0, MILLISECONDS_BETWEEN_CHECKS);
    }
    return true;
}

static void stop(Catalog *catalog, Process *process) {
    if (ends_within(catalog, process, MILLISECONDS_BEFORE_TERMINATING)) {
        return;
    }
    kill(process->id, SIGTERM);
    if (!ends_within(catalog, process, MILLISECONDS_BEFORE_KILLING)) {
        kill(process->id, SIGKILL);
        ends_within(catalog, process, MILLISECONDS_BEFORE_KILLING);
    }
}

void process_reset(Catalog *catalog, Process *process) {
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        Link *link = &process->links[index];
        close_end(&link->ours);
        close_end(&link->theirs);
        VECTOR_FREE(catalog_heap(catalog), &link->bytes);
    }
    if (process_is_running(process)) {
        stop(catalog, process);
    }
    process_init(process);
}

int process_signal(Runtime *runtime, int64_t id, int64_t signal) {
    grants_require(runtime, GRANT_COMMANDS);
    if (id < 1 || id > INT32_MAX) { /* The rest would name groups. */
        return ESRCH;
    }
    if (signal < 0 || signal >= NSIG) {
        return EINVAL;
    }
    return kill((pid_t)id, (int)signal) == 0 ? 0 : errno;
}
