/* A transfer's stream has no name in the catalog, but is active there, so its buffers and those of
 * the program's streams are kept true to each other. */
#include "host/transfer.h"

#include "host/file.h"

typedef struct {
    Catalog *catalog;
    Stream stream;
    TransferBody *body;
    void *context;
    int problem;
} Transfer;

static void run(void *context) {
    Transfer *transfer = context;
    int problem = transfer->body(transfer->catalog, &transfer->stream, transfer->context);
    transfer->problem = problem != 0 ? problem : stream_flush(transfer->catalog, &transfer->stream);
}

int transfer_with(Catalog *catalog, Value name, TransferBody *body, void *context) {
    Fault *fault = &catalog->waiter.runtime->fault;
    Transfer transfer = {catalog, {.name = name}, body, context, EAGAIN};
    catalog_close(catalog, &transfer.stream);
    Unwind reason = fault_protect(fault, run, &transfer);
    catalog_close(catalog, &transfer.stream);
    if (reason != UNWIND_NONE && reason != UNWIND_PENDING) {
        fault_unwind(fault, reason);
    }
    return transfer.problem != 0 ? transfer.problem : writer_take_failure(&transfer.stream.writer);
}

/* Copying */

typedef struct {
    Stream *source;
    struct stat status;
    Value target_name;
} Copy;

static int copy_bytes(Catalog *catalog, Stream *source, Stream *target) {
    int problem = 0;
    while (problem == 0 && (problem = stream_await(catalog, source)) == 0) {
        runtime_poll(catalog->waiter.runtime);
        Text bytes = reader_unread(&source->reader);
        problem = stream_write(catalog, target, bytes, false);
        source->reader.next += bytes.length;
    }
    return problem == STREAM_AT_END ? stream_flush(catalog, target) : problem;
}

/* The permissions go first, so that private bytes are never open to others. A file system that
 * cannot hold permissions or times still gets the bytes. */
static int fill_target(Catalog *catalog, Stream *target, void *context) {
    const Copy *copy = context;
    const Port *port = &target->writer.port;
    int problem = stream_ready(catalog, target, SIDE_WRITE);
    if (problem != 0 || port_is_file(port, copy->source->reader.port.identity)) {
        return problem != 0 ? problem : EINVAL;
    }
    if (port->kind == PORT_FILE) {
        fchmod(port->descriptor, copy->status.st_mode & ACCESSPERMS);
    }
    problem = stream_replace(catalog, target);
    problem = problem != 0 ? problem : copy_bytes(catalog, copy->source, target);
    if (problem == 0 && port->kind == PORT_FILE) {
        futimens(port->descriptor,
                 (const struct timespec[]){copy->status.st_atim, copy->status.st_mtim});
    }
    return problem;
}

static int open_source(Catalog *catalog, Stream *source, void *context) {
    Copy *copy = context;
    copy->source = source;
    int problem = stream_ready(catalog, source, SIDE_READ);
    if (problem == 0 && fstat(source->reader.port.descriptor, &copy->status) != 0) {
        problem = errno;
    }
    return problem != 0 ? problem : transfer_with(catalog, copy->target_name, fill_target, copy);
}

int transfer_copy(Catalog *catalog, Value from, Value to) {
    return transfer_with(catalog, from, open_source, &(Copy){.target_name = to});
}
