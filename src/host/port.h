/* A Port is a descriptor and what is known of the thing behind it. Nothing here buffers or unwinds.
 * Functions that return an int give 0 or an errno. */
#pragma once

#include "host/callbacks.h"
#include "host/wait.h"

#include <sys/types.h>

typedef enum {
    PORT_CLOSED,
    PORT_UNEXAMINED, /* A standard stream that has not been used yet. */
    PORT_FILE,       /* It has a size and positions, and never makes anyone wait. */
    PORT_PIPE,       /* Or a socket. */
    PORT_DEVICE,
    PORT_TERMINAL,
    PORT_CALLBACK, /* A standard stream that the embedder serves, or that nobody does. */
} PortKind;

typedef struct {
    dev_t device;
    ino_t inode;
} FileIdentity;

typedef struct {
    int descriptor; /* Negative while closed, and while a file is set aside. */
    PortKind kind;
    bool stalled; /* The last write was given up, for an interrupt. */
    union {
        FileIdentity identity;
        const HostCallbacks *callbacks;
    };
} Port;

#define PORT_NONE ((Port){.descriptor = -1})

/* In place of an offset: wherever the descriptor stands, which for appending is the end. */
#define PORT_NO_OFFSET INT64_MAX

/* Opens a closed port, or one that was set aside: ESTALE if the path now leads to another file.
 * Does not wait for the other end of a named pipe; EAGAIN if writing needs one. */
int port_open(Port *port, const char *path, int flags);

int port_examine(Port *port);

/* Closes the descriptor, and remembers the rest for port_open(). */
int port_set_aside(Port *port);

static inline bool port_is_file(const Port *port, FileIdentity identity) {
    return port->kind == PORT_FILE && port->identity.inode == identity.inode &&
           port->identity.device == identity.device;
}

/* Zero if it cannot be told. */
int64_t port_size(const Port *port);

/* Reads what there is, without waiting; `count` is zero at the end. Only files heed `offset`. */
int port_read(const Port *port, char *bytes, size_t room, int64_t offset, size_t *count);

/* Writes all of `text` unless it fails or is cut short, and leaves in `text` what remains. */
int port_write(Port *port, const Waiter *waiter, Text *text, int64_t offset);

/* Offers the text to a port of PORT_CALLBACK. */
int port_call_back(const Port *port, bool is_error, Text text, bool can_wait);

/* A close-on-exec copy of a descriptor that cannot be mistaken for a standard one, or -1. */
int port_duplicate(int descriptor);

/* Takes over a descriptor, and returns it or, if its number is a standard one's, such a copy. */
int port_avoid_standard(int descriptor);
