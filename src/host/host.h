/* The Host is an instance's only door to the operating system.
 *
 * Any operation may unwind with UNWIND_PENDING. It has then had no effect that the program can see,
 * and is asked again, with the same arguments, when the instance resumes.
 *
 * The process is expected to ignore SIGPIPE and SIGXFSZ, so that they arrive as failed writes, and
 * not to ignore SIGCHLD, which would discard the status of commands. */
#pragma once

#include "host/callbacks.h"
#include "host/grants.h"

typedef struct Host Host;

enum {
    HOST_NOTHING = -1 /* In place of a descriptor: no input, or output that is discarded. */
};

typedef struct {
    int input; /* File descriptors of the default streams. The host does not close them. */
    int output;
    int error;
    bool never_waits; /* Answer "pending" instead of blocking. */
    unsigned grants;
    HostCallbacks callbacks;
} HostOptions;

Host *host_create(Runtime *runtime, const HostOptions *options);

/* Flushes and closes everything, without unwinding. If any output was lost, now or earlier, and the
 * program was not told, it says so on the error stream and returns false. The host's memory goes
 * with the runtime's heap. */
bool host_finish(Host *host);

/* Writes out all buffered output, as is due before sleeping or reading a file behind the streams'
 * backs. A failure is kept for the stream's next use. */
void host_flush(Host *host);

/* These go round each operation that a metered program asks for. One that was pending is asked
 * again with no response between, and so counts once. */
void host_count_request(Host *host);
void host_count_response(Host *host);

/* Raises error 48.1 if the line, or an earlier one, cannot be written. */
void host_say(Host *host, Value line);

/* Writes to the error stream, after what SAY has written. Never unwinds. */
void host_report(Host *host, Text text);
/* The same, but to the default output if that takes it. */
void host_report_on_output(Host *host, Text text);

/* The next line of the default input; "" and false at its end. */
bool host_read_line(Host *host, Value *line);

/* The first line of the queue, or if that is empty of the default input. */
Value host_pull(Host *host);
void host_push(Host *host, Value line);
void host_queue(Host *host, Value line);

/* VALUE_NONE if the environment variable is not set. */
Value host_get_variable(Host *host, Text name);
/* For this instance and the commands that it starts. */
void host_set_variable(Host *host, Text name, Text value);

/* Microseconds since 1970-01-01 UTC. */
int64_t host_now(Host *host);
/* Microseconds of processor time that the calling thread has used. */
int64_t host_processor_time(Host *host);
/* Seconds that local time is ahead of UTC at that moment. Zero without the clock. */
int64_t host_zone_offset(Host *host, int64_t microseconds);

/* These need no instance. */
uint64_t host_entropy(void);
size_t host_memory_size(void); /* Physical memory, or the control group's limit if lower. */
/* Appends a whole file, or standard input for a null path. Returns 0 or an errno. */
int host_read_file(Heap *heap, const char *path, Bytes *contents);
const char *host_describe_reading(int problem);
